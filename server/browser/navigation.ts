import { messageOf } from '../../util/errors.ts';
import { ApiError } from '../errors.ts';
import { certificateHint } from '../network/index.ts';
import { CallError, DocumentGone } from './call-error.ts';
import { ignoreFailure } from './cdp/session.ts';
import type { BrowserContext } from './context.ts';
import type { Frame } from './frame.ts';
import { type Progress, within } from './progress.ts';
import { originRefusal } from './requests/interception.ts';
import type { RequestFailure } from './requests/traffic.ts';
import type { Tab } from './tab.ts';

export interface Arrival {
  /** 0 when no document came, as with a download. */
  status: number;
  mimeType: string;
  /** The page before is still shown, or another that took its place, and no download came. */
  aborted?: boolean;
}

/** How far a document must have got. */
export type LoadState = 'commit' | 'domcontentloaded' | 'load';

const eventOf = { commit: undefined, domcontentloaded: 'DOMContentLoaded', load: 'load' };
const revisits = ['reload', 'reloadBypassingCache', 'restore', 'restoreWithPost', 'historyDifferentDocument'];

/** A page that does not answer for this long is stuck in a script, and would not let itself be left. */
const frozenAfterMs = 2000;

function isBetweenDocuments(frame: Frame): boolean {
  return !frame.detached && (frame.navigation !== undefined || !frame.reached.has('DOMContentLoaded'));
}

function navigationError(url: string, { blocked, message, netError }: RequestFailure): CallError {
  return new CallError(blocked ? 'URL_BLOCKED' : 'NAVIGATION_FAILED', `${url.slice(0, 200)} did not load: ${message}`, {
    netError,
    hint: certificateHint(netError),
  });
}

export function abortedError(what: string, advice = ''): CallError {
  return new CallError('NAVIGATION_FAILED', `${what.slice(0, 200)} was not opened: net::ERR_ABORTED`, {
    netError: 'net::ERR_ABORTED',
    hint: `The page before it went elsewhere or refused to be left, or the address has no content. After a login, use waitForURL first. ${advice}`.trim(),
  });
}

/** Throws if the frame's latest navigation has ended on Chrome's error page. */
function requireLoaded({ response, loaderId, failure, url, navigation }: Frame): void {
  // Chrome shows that page for a 4xx or 5xx without a body too, but the site did answer.
  const isAnswered = response?.loaderId === (navigation?.loaderId ?? loaderId) && response.status >= 400;
  if (failure && !isAnswered) throw navigationError(navigation?.url ?? url, failure);
}

function throwRefusal(tab: Tab): void {
  const { refusal } = tab;
  tab.refusal = undefined;
  if (refusal) throw refusal;
}

function checkAddress(url: string, { policy, options }: BrowserContext): void {
  if (!URL.canParse(url) || /^[\w.-]+:\d{2,5}(\/|$)/.test(url)) {
    throw new CallError('INVALID_ARGUMENT', `${JSON.stringify(url.slice(0, 200))} is not a full URL`, {
      hint: 'Start it with https:// or http://.',
    });
  }
  try {
    policy.checkUrl(url);
  } catch (error) {
    throw new CallError('URL_BLOCKED', messageOf(error), { hint: error instanceof ApiError ? error.hint : undefined });
  }
  const refusal = originRefusal(url, options);
  if (refusal) throw refusal;
}

/** Holds a command back while its frame is on the way to another document, so that it never reads the old one. */
export async function awaitDocument(frame: Frame, progress: Progress): Promise<void> {
  if (!frame.navigation) return;
  const arrived = frame.tab.when(() => !isBetweenDocuments(frame), progress.signal);
  await progress.until(`the page is still navigating to ${frame.navigation.url.slice(0, 200)}`, arrived);
}

/**
 * Sends input, then waits for any navigation that it started. The input has been delivered by then, so a slow
 * navigation is left for the next command to wait for, and a page that is gone is no reason to send it again.
 * `follow` must let the page's queued tasks run. Its result is given back, unless the page began to leave first.
 */
export async function withNavigation<T>(
  frame: Frame,
  progress: Progress,
  act: () => Promise<unknown>,
  follow?: () => Promise<T>,
): Promise<T | undefined> {
  const { tab } = frame;
  const before = new Map([...tab.frames.values()].map((one) => [one, one.navigation ?? one.loaderId]));
  tab.refusal = undefined;
  tab.context.lastActionAt = performance.now();
  tab.firstInputAt ??= tab.context.lastActionAt;
  await act();
  const moved = (one: Frame): boolean => before.has(one) && before.get(one) !== (one.navigation ?? one.loaderId);
  // A navigating page answers no call until it has arrived, so its first sign of leaving ends this wait too.
  const done = new AbortController();
  const leaving = tab.when(() => frame.lineage.some(moved), done.signal);
  const following = follow?.() ?? frame.call(progress.signal, 'afterInput').then(() => undefined, unlessGone);
  const followed = await Promise.race([following, leaving.then(() => undefined)]).finally(() => done.abort(null));
  const arriving = (): boolean => frame.lineage.some((one) => moved(one) && isBetweenDocuments(one));
  if (arriving())
    await within(
      progress.remainingMs,
      tab.when(() => !arriving(), progress.signal),
    );
  throwRefusal(tab);
  for (const one of frame.lineage) if (moved(one) && !one.detached) requireLoaded(one);
  return followed;
}

/** For calls that follow input: if the document has gone, the input has had its effect. */
export function unlessGone(error: unknown): undefined {
  if (error instanceof DocumentGone) return undefined;
  throw error;
}

async function thaw({ session, mainFrame }: Tab, { signal }: Progress): Promise<void> {
  // A pending navigation also keeps a page from answering, and a new one replaces it without help.
  if (mainFrame.navigation || mainFrame.url === 'about:blank') return;
  const answered = ignoreFailure(session.send('Runtime.getIsolateId', undefined, signal)).then(() => true);
  if (!(await within(frozenAfterMs, answered)))
    await ignoreFailure(session.send('Runtime.terminateExecution', undefined, signal));
}

/** Waits until the frame has moved and loaded, following any redirect that a script has begun. */
async function arrive(frame: Frame, progress: Progress, until: LoadState, hasMoved: () => boolean): Promise<Arrival> {
  const { tab } = frame;
  const event = eventOf[until];
  const loaded = (): boolean =>
    frame.detached || (hasMoved() && !frame.navigation && (!event || frame.reached.has(event)));
  try {
    await progress.until('the page has not finished loading', tab.when(loaded, progress.signal));
  } catch (error) {
    const open = tab.context.traffic.inFlight().map(({ record }) => record.url);
    if (open.length > 0) progress.callLog.push(`still loading: ${open.slice(0, 5).join(', ')}`);
    throw error;
  }
  tab.context.lost.throwIfAborted();
  throwRefusal(tab);
  if (frame.detached) throw new CallError('NAVIGATION_FAILED', 'the page closed while it loaded');
  requireLoaded(frame);
  const answer = frame.response?.loaderId === frame.loaderId ? frame.response : undefined;
  return { status: answer?.status ?? 200, mimeType: answer?.mimeType ?? 'text/html' };
}

export async function navigate(
  frame: Frame,
  url: string,
  progress: Progress,
  { until = 'load', referrer }: { until?: LoadState; referrer?: string } = {},
): Promise<Arrival> {
  const { tab } = frame;
  checkAddress(url, tab.context);
  await thaw(tab, progress);
  tab.refusal = undefined;
  tab.context.lastActionAt = performance.now();
  const { moves, loaderId: previous } = frame;
  const session = frame.parent ? frame.requireWorld().session : tab.session;
  const sent = session.send(
    'Page.navigate',
    { url, frameId: frame.id, ...(referrer && { referrer, referrerPolicy: 'unsafeUrl' }) },
    progress.signal,
  );
  const { loaderId, errorText, isDownload } = await progress
    .until(`${url.slice(0, 200)} has not answered`, sent)
    .catch((error: unknown) => {
      // Left pending, it would keep every later command waiting.
      ignoreFailure(tab.session.send('Page.stopLoading'));
      throw error;
    });
  if (errorText === 'net::ERR_ABORTED' || isDownload) {
    if (frame.navigation?.loaderId === loaderId) frame.navigationEnded();
    throwRefusal(tab);
    const { response } = frame;
    const isEmpty = response?.loaderId === loaderId && (response?.status === 204 || response?.status === 205);
    // An older Chrome does not say whether it was a download.
    return { status: isEmpty ? response.status : 0, mimeType: '', aborted: isDownload === false };
  }
  if (errorText) frame.failure ??= tab.context.traffic.explain(url, errorText);
  return arrive(frame, progress, until, () => {
    if (!loaderId) return frame.moves > moves || frame.url === url;
    return errorText ? frame.loaderId !== previous : tab.hasShown(frame, loaderId);
  });
}

/** For a navigation whose call does not say what became of it: another may take its place, or the page may stay. */
async function revisit(
  tab: Tab,
  progress: Progress,
  until: LoadState,
  { start, hasMoved }: { start(): Promise<unknown>; hasMoved(): boolean },
): Promise<void> {
  const { session, mainFrame, timesKept } = tab;
  let own: string | undefined;
  let isCancelled = false;
  const listeners = [
    session.on('Page.frameStartedNavigating', ({ frameId, loaderId, navigationType }) => {
      if (frameId === mainFrame.id && revisits.includes(navigationType)) own ??= loaderId;
    }),
    session.on('Network.loadingFailed', ({ requestId, canceled = false }) => {
      isCancelled ||= canceled && requestId === own && !tab.hasShown(mainFrame, own);
      tab.changed();
    }),
  ];
  const hasStayed = (): boolean => isCancelled || tab.timesKept > timesKept;
  try {
    tab.refusal = undefined;
    tab.context.lastActionAt = performance.now();
    await start();
    await progress.until(
      'the page has not answered',
      tab.when(() => hasStayed() || hasMoved(), progress.signal),
    );
    throwRefusal(tab);
    if (!hasStayed()) await arrive(mainFrame, progress, until, () => true);
    if (hasStayed() || (own && !tab.hasShown(mainFrame, own))) throw abortedError('the page');
  } finally {
    for (const stop of listeners) stop();
  }
}

export async function reload(tab: Tab, progress: Progress, until: LoadState = 'load'): Promise<void> {
  await thaw(tab, progress);
  const { loaderId } = tab.mainFrame;
  await revisit(tab, progress, until, {
    start: () => tab.session.send('Page.reload', {}, progress.signal),
    hasMoved: () => tab.mainFrame.loaderId !== loaderId,
  });
}

export async function traverseHistory(
  tab: Tab,
  step: -1 | 1,
  progress: Progress,
  until: LoadState = 'load',
): Promise<void> {
  const { session, mainFrame } = tab;
  await awaitDocument(mainFrame, progress);
  const { entries, currentIndex } = await session.send('Page.getNavigationHistory', undefined, progress.signal);
  const entry = entries[currentIndex + step];
  // The blank page that a tab starts on is not somewhere that the program has been.
  if (!entry || (entry === entries[0] && entry.url === 'about:blank')) {
    throw new CallError(
      'NAVIGATION_FAILED',
      `there is no ${step < 0 ? 'earlier' : 'later'} page in this tab's history`,
    );
  }
  const moves = new Map([...tab.frames.values()].map((frame) => [frame, frame.moves]));
  await revisit(tab, progress, until, {
    start: () => session.send('Page.navigateToHistoryEntry', { entryId: entry.id }, progress.signal),
    hasMoved: () => [...moves].some(([frame, before]) => frame.moves > before),
  });
}

/** For a navigation that is under way or done. */
export async function waitForLoadState(frame: Frame, progress: Progress, until: LoadState): Promise<void> {
  // A blank page that was never navigated to reports no load.
  if (frame.moves > 0 || frame.navigation) await arrive(frame, progress, until, () => true);
}
