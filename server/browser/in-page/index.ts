// Runs in an isolated world of every frame, before the page's own scripts. The page can neither see nor alter it.

import { askPage } from './ask-page.ts';
import { missingGlyphs, spellMissingGlyphs } from './capture/glyphs.ts';
import { conceal, concealableText, unconceal } from './capture/hide-secrets.ts';
import { redact } from './capture/redaction.ts';
import { beginSecretWatch, endSecretWatch } from './capture/secret-watch.ts';
import { encodePictures } from './capture/video-encoder.ts';
import {
  addStrip,
  beginStrips,
  endStrips,
  fold,
  hasHiddenContent,
  isArriving,
  isBeyondPainting,
  listenForScrolling,
  mainFrameIn,
  narrowForPaper,
  nextStrip,
  showStrips,
  unfold,
  virtualLists,
} from './capture/whole-page.ts';
import { type Answer, type InPageApi, type Query, type Reading, world } from './contract.ts';
import { alterCopy } from './copy/alter.ts';
import { rebuildCopy } from './copy/rebuild.ts';
import { takeCopy } from './copy/take.ts';
import { toBox } from './dom/geometry.ts';
import { handles, held, hold, refOf } from './dom/handles.ts';
import { forgetAll } from './dom/memo.ts';
import { afterFrames, afterQueuedTasks, releaseIdleCallbacks, watchForUnrest } from './dom/motion.ts';
import { overflowOf, pageScroller, scrollPage, scrollPanel } from './dom/scrolling.ts';
import { judgeStyle, propertyNamed } from './dom/styles.ts';
import { describe } from './dom/text.ts';
import { isFrame, revealRootOf, selectAll } from './dom/tree.ts';
import { isPresented, isRendered } from './dom/visibility.ts';
import { aim, throughFrame } from './input/aim.ts';
import { listenForClipboard, setClipboard } from './input/clipboard.ts';
import { dragEffect, endDragWatch, enterDragPhase, watchDrag } from './input/drag-watch.ts';
import { guardKeys, listenForKeys, stopGuardingKeys } from './input/key-guard.ts';
import { guardPress, listenForPresses, missedClick, stopGuarding } from './input/press-guard.ts';
import { hasReacted, watchReaction } from './input/reaction.ts';
import { chooseFromList, openList } from './input/select-list.ts';
import { notReady, notYet, Obstacle, refusal } from './obstacle.ts';
import { auditFrame, finishAudit, hasAxe } from './reading/accessibility.ts';
import { errorMessages } from './reading/error-messages.ts';
import { hasFlag } from './reading/flags.ts';
import { flaws } from './reading/flaws.ts';
import { findSuspect } from './reading/legibility.ts';
import { isIdle, quietMs, staysIdle } from './reading/quiet.ts';
import {
  pageContains,
  propertyOf,
  readFrom,
  readVisible,
  requireVisible,
  stateOf,
  valueStateOf,
  watchForSkipping,
} from './reading/reading.ts';
import { reducedHtml } from './reading/reduced-html.ts';
import { shownHtml } from './reading/shown-html.ts';
import { outermostMatches, snapshot } from './reading/snapshot.ts';
import { readTable, tableOf } from './reading/table.ts';
import { watchText } from './reading/text-watch.ts';
import { choose, findAll, follow } from './selectors/selectors.ts';
import { stableSelectorOf } from './selectors/stable-selector.ts';
import { currentOf } from './selectors/successor.ts';
import { testIds } from './selectors/test-ids.ts';
import { UnlinkedEditor } from './semantics/editors.ts';
import * as fields from './semantics/fields.ts';
import { giveFocus, holdsFocus } from './semantics/focus.ts';
import { attributeFormsOf, shownTextOf, summariesOf } from './semantics/inspection.ts';
import { isDisabled, tickOf } from './semantics/roles.ts';
import { listDatabases, readDatabase, writeDatabase } from './storage/indexed-db.ts';

/** The target is named before the action, which may change or remove it. */
function actOn<T>(query: Query, act: (element: Element) => T): Reading<T> {
  const element = choose({ ...query, frontFirst: true });
  const target = stableSelectorOf(element, true);
  return { value: act(element), target, ref: refOf(element) };
}

function itemsOf(storage: Storage): { name: string; value: string }[] {
  const names = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
  return names.sort().map((name) => ({ name, value: storage.getItem(name) ?? '' }));
}

const api: InPageApi = {
  listen() {
    listenForPresses();
    listenForKeys();
    listenForClipboard();
  },
  frameCrossing(query) {
    const { elements, rest } = follow(query.selector);
    return rest ? { frame: hold(choose({ ...query, index: undefined }, elements)), rest } : null;
  },
  findFrame(query) {
    const element = choose(query);
    const frame = isFrame(element) ? element : selectAll(element, 'iframe, frame')[0];
    if (!frame) throw notYet('ELEMENT_NOT_FOUND', `${describe(element)} is not a frame and holds none`);
    return hold(frame);
  },
  wakeFrame(handle) {
    const frame = held(handle);
    if (frame.matches('[loading=lazy]')) frame.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  },
  stableSelector: (element) => stableSelectorOf(held(element), false),

  count: ({ selector }) => findAll(selector).length,
  countVisible: ({ selector }) => findAll(selector).filter(isPresented).length,
  require: (query, state) =>
    readFrom(query, (element) => hold(state === 'visible' ? requireVisible(element) : element)),
  read: (query, property) => readFrom(query, (element) => propertyOf(element, property)),
  attribute: (query, name) => readFrom(query, (element) => element.getAttribute(name)),
  attributeOfEach: ({ selector }, name) => findAll(selector).map((element) => element.getAttribute(name)),
  box: (query, scroll) =>
    readFrom(query, (element) => {
      if (!isRendered(element)) throw notReady('hidden', `${describe(element)} is not visible`);
      if (scroll) element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
      return toBox(element.getBoundingClientRect());
    }),
  states: (query) => readVisible(query, stateOf),
  valueStates: (query) => readVisible(query, valueStateOf),
  shownTexts: (query) => readVisible(query, shownTextOf),
  focusStates: (query) => readVisible(query, holdsFocus),
  flags: (query, flag) => readVisible(query, (element) => hasFlag(element, flag)),
  attributes: (query, name) => readVisible(query, (element) => attributeFormsOf(element, name)),
  styles(query, name, value) {
    const property = propertyNamed(name);
    return readVisible(query, (element) => judgeStyle(element, property, value));
  },
  summaries: ({ selector }, limit) => summariesOf(findAll(selector).filter(isPresented).slice(0, limit)),
  findSuspect: ({ selector }, text) => findSuspect(findAll(selector).filter(isPresented), text),
  errorMessages,
  flaws,
  watchReaction,
  hasReacted,
  pageContains,
  title: () => document.title,
  html: (selector, isInner) => shownHtml(selector === null ? undefined : outermostMatches(selector), isInner),
  async table(query, maxRows, budgetMs) {
    const { value, ...naming } = readFrom(query, (element) => readTable(tableOf(element), maxRows, budgetMs));
    return { ...naming, value: await value };
  },
  reducedHtml,
  snapshot,
  hasAxe,
  auditFrame,
  finishAudit,

  aim,
  throughFrame,
  afterFrames,
  guardPress: (surface) => guardPress(surface === null ? null : held(surface)),
  afterInput() {
    stopGuarding();
    stopGuardingKeys();
    releaseIdleCallbacks();
    return afterQueuedTasks();
  },
  async afterClick(type) {
    await api.afterInput();
    forgetAll();
    return missedClick(type);
  },
  watchDrag: (source, maySwipe) => watchDrag(source === null ? undefined : held(source), maySwipe),
  enterDragPhase,
  dragEffect,
  endDragWatch,
  isChecked(handle) {
    const element = currentOf(handle);
    return element ? (tickOf(element) ?? false) : null;
  },

  beginFill: (element, text) => fields.beginFill(held(element), text),
  beginTyping(element, text) {
    stopGuarding();
    const begun = fields.beginTyping(currentOf(element) ?? handles.find(element) ?? document.body, text);
    if (begun.value !== null) guardKeys();
    return { ...begun, field: hold(begun.field) };
  },
  async fieldState(element) {
    const strayedTo = stopGuardingKeys();
    releaseIdleCallbacks();
    await afterQueuedTasks();
    forgetAll();
    return { ...fields.fieldStateOf(currentOf(element)), strayedTo };
  },
  selectOptions: (element, wanted) => fields.selectOptions(held(element), wanted),
  async selectedOptions(element) {
    await afterQueuedTasks();
    forgetAll();
    const list = currentOf(element);
    return list instanceof HTMLSelectElement ? [...list.selectedOptions].map(({ value }) => value) : null;
  },
  openList,
  chooseFromList,
  setValue: (query, value) =>
    actOn(query, (element) => {
      if (isDisabled(element)) throw notReady('disabled', `${describe(element)} is disabled`);
      fields.assignValue(element, value);
      return null;
    }),
  focus: (query) =>
    actOn(query, (element) => {
      giveFocus(element);
      return null;
    }),
  submit: (query) =>
    actOn(query, (element) => {
      fields.submitFormOf(element);
      return null;
    }),
  findFileInput: (query) =>
    actOn(query, (element) => {
      const input = fields.fileInputOf(element);
      if (!input && element.matches('input:not([type=button]), textarea, select')) {
        throw refusal('WRONG_ELEMENT', `${describe(element)} is not a file input`);
      }
      return input ? hold(input) : null;
    }),
  setFiles: (input, files) => fields.setFiles(handles.find(input), files),
  replaceHtml(query, html) {
    choose(query).innerHTML = html;
  },
  scrollIntoView: (query) =>
    actOn(query, (element) => {
      if (element.getClientRects().length === 0) throw notReady('hidden', `${describe(element)} is not visible`);
      element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
      return null;
    }),
  scrollPage,
  scrollPanel: (query, to) => actOn(query, (element) => scrollPanel(element, to)),

  watchText,
  quietMs,
  isIdle,
  staysIdle,
  debounces: () => askPage('baas:debounces') ?? [],
  concealableText,
  conceal,
  unconceal,
  beginSecretWatch,
  endSecretWatch,
  encodePictures,
  redact,
  unfold,
  mainFrameIn,
  narrowForPaper,
  hasHiddenContent,
  hiddenPx: () => overflowOf(pageScroller()),
  virtualLists,
  isBeyondPainting,
  beginStrips,
  nextStrip,
  addStrip,
  endStrips,
  showStrips,
  isArriving,
  fold,
  takeCopy,
  rebuildCopy,
  alterCopy,
  missingGlyphs,
  spellMissingGlyphs,
  setClipboard,
  listDatabases,
  readDatabase,
  writeDatabase,
  readStorage: () => ({ localStorage: itemsOf(localStorage), sessionStorage: itemsOf(sessionStorage) }),
  writeStorage(storage) {
    for (const { name, value } of storage.localStorage) localStorage.setItem(name, value);
    for (const { name, value } of storage.sessionStorage ?? []) sessionStorage.setItem(name, value);
  },
};

function toAnswer(error: unknown): Answer<never> {
  if (error instanceof UnlinkedEditor) return { needsEditors: true };
  if (!(error instanceof Obstacle)) throw error;
  return { obstacle: { code: error.code, reason: error.message, final: error.final, kind: error.kind } };
}

/** Answers in JSON text, which crosses the protocol several times faster than the same data as objects. */
function call(method: keyof InPageApi, args: unknown[], testIdAttribute?: string): string | Promise<string> {
  if (testIdAttribute) testIds.attribute = testIdAttribute;
  forgetAll();
  try {
    const value: unknown = Reflect.apply(api[method], api, args);
    if (!(value instanceof Promise)) return JSON.stringify({ value });
    return value.then((result: unknown) => ({ value: result }), toAnswer).then((answer) => JSON.stringify(answer));
  } catch (error) {
    return JSON.stringify(toAnswer(error));
  } finally {
    forgetAll();
  }
}

// A frame's first real document can inherit the window of its initial blank one, and this world with it.
if (!Object.hasOwn(globalThis, world)) {
  Object.defineProperty(globalThis, world, { value: { call, hold, held, handles, revealRootOf } });
  api.listen();
  watchForUnrest();
  listenForScrolling();
  watchForSkipping();
}
