// Functions that run on the server, in its own language: a session gets the compiled text of this file once.
// Those whose names begin with `qa` are the agent's own. Saved logins call them, so their names stay.
import type { ConsoleMessage, NetworkRequest } from '../../sdk/protocol.ts';

type Command<Result = void> = (...args: unknown[]) => Result;
declare const assertThat: Command, assertText: Command, assertNoText: Command, assertVisible: Command;
declare const uploadFiles: Command,
  sleep: Command,
  watchText: Command,
  waitForSettled: Command<boolean>,
  switchTab: Command;
declare const takeScreenshot: Command, openCopy: Command, closeCopy: Command;
declare const text: Command<string>, getValue: Command<string>, getURL: Command<string>, snapshot: Command<string>;
declare const getTexts: Command<string[]>, getAppearedText: Command<string[]>, getWithdrawnText: Command<string[]>;
declare const getErrorMessages: Command<Observation['errors']>, getVisualFlaws: Command<Observation['flaws']>;
declare const watchReaction: Command, hasReacted: Command<boolean>;
declare const countElements: Command<number>, listTabs: Command<unknown[]>;
declare const getNetworkRequests: Command<NetworkRequest[]>, getConsoleMessages: Command<ConsoleMessage[]>;

interface State {
  values: Record<string, string>;
  /** The statement or check that is running. */
  at?: ['program' | 'check', number];
  heldBefore: boolean[];
  /** What alert, confirm and prompt boxes have said since the action began. */
  alerts: string[];
  typed?: string[];
  files?: Record<string, string>;
  download?: { name: string; size: number; text: string };
  /** A copy of a page has no history: no text appeared on it, and it has no downloads. */
  isOnCopy?: boolean;
  /** Where the action began. */
  start?: { url: string; request: number };
  /** The last request that the page is known to have dealt with. */
  caughtUpTo?: number;
  tabs?: number;
  settled?: { url: string; text: string };
  /** The text of the page whose screenshot is already in this message's reply. */
  pictured?: string;
  /** The requests since a program's first click or key have sequence numbers above the first, and up to the second. */
  window?: [number, number?];
  watchesEffects?: boolean;
  regions?: string[];
  origins?: string[];
  ignored?: string[];
}

export var qa: State = { values: {}, heldBefore: [], alerts: [] };

export function qaValue(name: string): string {
  const value = qa.values[name];
  if (value === undefined) throw new Error(`{{${name}}} has no value yet`);
  return value;
}

export function qaQuoted(value: string): string {
  return value.replaceAll('\\', '\\\\').replaceAll('"', '\\"');
}

export function qaSquash(value: string): string {
  return value.replace(/\s+/g, ' ').trim();
}

export function remember(name: string, value: unknown): void {
  const found = qaSquash(String(value ?? ''));
  assertThat(found !== '' && found !== 'NaN', `The page shows nothing to remember as ${name}`);
  qa.values[name] = found;
}

export function upload(selector: string, name: string): void {
  uploadFiles(selector, [{ name: name.split('/').pop(), base64: qa.files?.[name] ?? getValue(`file:${name}`) }]);
}

export function isShown(selector: string, ...options: string[]): boolean {
  return getTexts(selector, ...options).length > 0;
}

/** Fails on an empty list, of which any claim about every item would hold. */
export function qaTexts(selector: string, ...options: string[]): string[] {
  assertVisible(selector, 'anyMatch', ...options);
  return getTexts(selector);
}

export function getDownload(): State['download'] {
  assertThat(Boolean(qa.download) && !qa.isOnCopy, 'No file was downloaded');
  return qa.download;
}

/** Whether a line has a text, and not as part of a longer word or number. */
export function qaHas(line: string, wanted: string): boolean {
  const part = qaSquash(wanted);
  const joins = (left: string, right: string): boolean =>
    /[\wÀ-ӿ]\n[\wÀ-ӿ]|\d\n[.,]\d|\d[.,]\n\d/.test(`${left.slice(-2)}\n${right.slice(0, 2)}`);
  const around = qaSquash(line).split(part);
  return around.some((right, index) => index > 0 && !joins(around[index - 1] ?? '', part) && !joins(part, right));
}

export function assertEach(selector: string, wanted: string, ...options: string[]): void {
  const other = qaTexts(selector, ...options).find((line) => !qaHas(line, wanted));
  assertThat(other === undefined, `One of them shows ${JSON.stringify(other?.slice(0, 200))}`);
}

export function assertOrder(selector: string, wanted: string[], ...options: string[]): void {
  const lines = qaTexts(selector, ...options);
  const places = wanted.map((part) => lines.findIndex((line) => qaHas(line, part)));
  const isInOrder = places.every((place, index) => place > (places[index - 1] ?? -1));
  assertThat(isInOrder, `The order is ${JSON.stringify(lines.map((line) => line.slice(0, 60)).slice(0, 12))}`);
}

export function qaAppeared(wanted: string): boolean {
  return !qa.isOnCopy && [...getAppearedText(), ...qa.alerts].some((line) => qaHas(line, wanted));
}

export function assertAppeared(wanted: string, ...options: string[]): void {
  for (let tries = options.length > 0 ? 0 : 20; tries > 0 && !qaAppeared(wanted); tries--) sleep(100);
  const others = JSON.stringify(getAppearedText().slice(-8)).slice(0, 400);
  assertThat(qaAppeared(wanted), `${JSON.stringify(wanted)} did not appear. What did: ${others}`);
}

/** Whether a text that appeared was later replaced, or withdrawn after a failed request. A toast just disappears. */
export function qaIsStale(lines: string[], index: number): boolean {
  const line = lines[index] ?? '';
  const later = lines.slice(index + 1);
  const shapeOf = (words: string): string => words.replace(/\d+([.,]\d+)*/g, '#');
  if (later.some((other) => other !== line && shapeOf(other) === shapeOf(line))) return true;
  const { settled, start } = qa;
  if (!settled || !start || qaHas(settled.text, line)) return false;
  const stays = (other: string): boolean => qaHas(settled.text, other);
  // On a new page, what came between its frame and its data was shown while it loaded.
  if (settled.url !== start.url)
    return later.some(stays) && lines.slice(0, index).some((other) => !later.includes(other) && stays(other));
  // Progress text, such as "Saving…", is expected to be replaced.
  if (line.endsWith('…') || line.endsWith('...')) return false;
  const wasRefused = getNetworkRequests().some(
    ({ sequence, method, status, failure }) =>
      sequence > start.request && method !== 'GET' && (status >= 400 || failure),
  );
  return getWithdrawnText().includes(line) || (wasRefused && later.length > 0);
}

/** Whether a text was shown during the action. A typed value that came and went was taken back by the app. */
export function qaWasAnnounced(wanted: string): boolean {
  if (qa.isOnCopy) return false;
  const lines = qa.typed?.includes(wanted) ? [] : getAppearedText();
  return (
    qa.alerts.some((line) => qaHas(line, wanted)) ||
    lines.some((line, index) => qaHas(line, wanted) && !qaIsStale(lines, index))
  );
}

export function qaFrameShowing(wanted: string): string | undefined {
  const bodies = Array.from({ length: countElements('iframe') }, (_, index) => `iframe >> nth=${index} >> body`);
  return bodies.find((body) => qaHolds(() => assertText(body, wanted, 'timeout:0')));
}

export function assertShown(wanted: string, ...options: string[]): void {
  if (!qaWasAnnounced(wanted) && !qaFrameShowing(wanted)) assertText('body', wanted, ...options);
}

export function assertNotShown(wanted: string, ...options: string[]): void {
  assertNoText('body', wanted, ...options);
  const frame = qaFrameShowing(wanted);
  if (frame) assertNoText(frame, wanted, ...options);
  qaNotBlank();
}

export function qaNotBlank(): void {
  assertThat(text('body').trim() !== '' || isShown('iframe'), 'The page is blank');
}

/** What `work` gives, or null if it fails. */
export function qaTry(work: () => unknown): unknown {
  try {
    return work() ?? null;
  } catch (_error) {
    return null;
  }
}

export function qaHolds(check: () => unknown): boolean {
  return qaTry(() => [check()]) !== null;
}

/** What `work` gives on a copy of a page. It throws if `work` does, or there is no such copy. */
export function qaOnCopy(name: string, work: () => unknown): unknown {
  openCopy(name, 'timeout:60s');
  qa.isOnCopy = true;
  try {
    return work();
  } finally {
    qa.isOnCopy = false;
    closeCopy('timeout:60s');
  }
}

/** The browser's error page cannot be read. The step fails by the request that led there. */
export function qaTextsIfAny(selector: string): string[] {
  return (qaTry(() => getTexts(selector)) ?? []) as string[];
}

export function qaLastRequest(): number {
  return getNetworkRequests().at(-1)?.sequence ?? 0;
}

export function qaBegin(): void {
  qa.tabs = listTabs().length;
  qa.start = { url: getURL(), request: qaLastRequest() };
  qa.caughtUpTo = qa.start.request;
  qa.settled = undefined;
  watchText();
  watchReaction();
}

/** Lets the page deal with the requests that the action has caused so far, if there are any. */
export function qaCatchUp(): void {
  if (qaLastRequest() === qa.caughtUpTo) return;
  waitForSettled('timeout:10s');
  qa.caughtUpTo = qaLastRequest();
}

/** Switches to a tab that the click opened, as a person would. An option may ask for the step's screenshot. */
export function qaSettle(...options: string[]): void {
  let isStill = waitForSettled('timeout:10s', ...options);
  const tabs = listTabs().length;
  if (tabs > (qa.tabs ?? tabs)) {
    switchTab(tabs - 1);
    isStill = waitForSettled('timeout:10s', ...options);
  }
  qa.tabs = tabs;
  qa.window?.push(qaLastRequest());
  qa.settled = { url: getURL(), text: qaTextsIfAny('body').join(' ') };
  qa.pictured = isStill && options.length > 0 ? qa.settled.text : undefined;
}

/** For an exported program, which has no agent to watch the page's errors. */
export function qaNoFaults(): void {
  const failed = getNetworkRequests()
    .filter(({ url, status }) => status >= 500 && qa.origins?.some((origin) => url.startsWith(`${origin}/`)))
    .map(({ method, url, status }) => `${method} ${url} answered ${status}`);
  const thrown = getConsoleMessages()
    .filter((message) => message.level === 'error' && message.text.startsWith('Uncaught'))
    .map((message) => message.text);
  const isIgnored = (line: string): boolean =>
    (qa.ignored ?? []).some((part) => line.toLowerCase().includes(part.toLowerCase()));
  const fault = [...failed, ...thrown].find((line) => !isIgnored(line));
  assertThat(fault === undefined, fault ?? '');
}

export interface Observation extends Pick<State, 'at' | 'heldBefore' | 'values' | 'window'> {
  snapshot: string;
  appeared: string[];
  errors?: { text: string; signs: string[] }[];
  flaws?: { unreadable: string[]; overprinted: string[]; brokenPictures: string[]; isUnstyled: boolean };
  hasReacted: boolean;
  ignored?: string[];
  tabs: unknown[];
  console: ConsoleMessage[];
  network: NetworkRequest[];
}

export function qaObserve(afterRequest: number): Observation {
  // A check may have waited for the page to change again.
  if (qa.pictured === undefined || qa.pictured !== qaTextsIfAny('body').join(' '))
    qaHolds(() => takeScreenshot('page', 'viewport', 'timeout:10s'));
  return {
    at: qa.at,
    heldBefore: qa.heldBefore,
    values: qa.values,
    window: qa.window,
    ...(qa.watchesEffects && {
      errors: getErrorMessages('timeout:20s'),
      flaws: getVisualFlaws('timeout:20s'),
      ignored: (qa.regions ?? []).flatMap((region) => qaTextsIfAny(region)),
    }),
    hasReacted: hasReacted('timeout:20s'),
    snapshot: snapshot('maxChars:300000', 'urls:false', 'timeout:20s'),
    appeared: getAppearedText(),
    tabs: listTabs(),
    console: getConsoleMessages(),
    network: getNetworkRequests().filter((request) => request.sequence > afterRequest),
  };
}
