// Waiting for a page to finish what it is doing.

import { CallError, NotYet } from '../call-error.ts';
import type { Frame } from '../frame.ts';
import { findFrame, type Scope } from '../locator.ts';
import { Progress, within } from '../progress.ts';
import type { OpenRequest } from '../requests/traffic.ts';
import type { Tab } from '../tab.ts';
import { PollSpotter } from './polling.ts';

const maxSettleMs = 10_000;
/** A script's read that was open before the last action, which therefore did not cause it, is then a long poll. */
const oldLongPollAfterMs = 1000;
/** How long anything else is awaited that the caller has no reason to be waiting for. */
const stalledAfterMs = 5000;
/** A frame that is stuck, such as an advertisement, must not keep the page around it from settling. */
const frameAnswerMs = 250;
const busyPollMs = 10;

/** Nothing tells a long poll from a slow answer at first sight. One that a whole wait has reported is not awaited again. */
const outlasting = new WeakSet<OpenRequest>();
const outlastingMs = 0.9 * maxSettleMs;

const ageOf = ({ startedAt }: OpenRequest): number => performance.now() - startedAt;
const isScriptsRead = ({ record }: OpenRequest): boolean =>
  record.method === 'GET' && (record.type === 'fetch' || record.type === 'xhr');

export function isLeftOver(request: OpenRequest, lastActionAt: number): boolean {
  const patience = isScriptsRead(request) ? oldLongPollAfterMs : stalledAfterMs;
  return request.startedAt < lastActionAt && ageOf(request) > patience;
}

function requireNone(requests: OpenRequest[]): void {
  if (requests.length === 0) return;
  const names = requests.slice(0, 5).map(({ record }) => `${record.method} ${record.url}`);
  throw new NotYet('STEP_TIMEOUT', `requests are still open: ${names.join(', ')}${requests.length > 5 ? ', …' : ''}`);
}

export async function waitForNetworkIdle({ context, progress }: Scope, quietMs: number): Promise<void> {
  const { tab, traffic, lastActionAt } = context;
  const began = performance.now();
  let lastActivity = began;
  const matters = (request: OpenRequest): boolean => {
    // Established programs count on a long poll that the page has already opened not holding this up for good.
    const isLongPoll = request.startedAt < began && isScriptsRead(request) && ageOf(request) > stalledAfterMs;
    return request.frame.tab === tab && !isLongPoll && !isLeftOver(request, lastActionAt);
  };
  using _watch = traffic.watch((request) => {
    if (matters(request)) lastActivity = performance.now();
  });
  await progress.retry(async () => {
    requireNone(traffic.inFlight().filter(matters));
    if (performance.now() - lastActivity < quietMs) {
      throw new NotYet('STEP_TIMEOUT', 'the network has not been quiet for long enough');
    }
  });
}

/** Waits for all of `maxMs`, unless the page can be shown sooner to have nothing under way. */
export async function waitWhileBusy(tab: Tab, maxMs: number, progress: Progress): Promise<void> {
  const { options, traffic } = tab.context;
  if (!options.trackTimers || tab.frames.size > 1) return progress.pause(maxMs);
  const end = performance.now() + maxMs;
  for (let leftMs = maxMs; leftMs > 0; leftMs = end - performance.now()) {
    const asking = tab.mainFrame.call(progress.signal, 'isIdle', leftMs).catch(() => false);
    if ((await within(leftMs, asking)) && !traffic.hasAnyOpen()) return;
    await progress.pause(Math.min(busyPollMs, leftMs));
  }
}

/** For how long a frame's document, and those of the frames in it, have been at rest. */
async function restOf(frame: Frame, signal: AbortSignal, restart: boolean): Promise<number> {
  const inner = [...frame.tab.frames.values()]
    .filter((other) => other !== frame && other.world && other.lineage.includes(frame))
    .map((other) => within(frameAnswerMs, other.call(signal, 'quietMs', restart)).catch(() => undefined));
  const rests = await Promise.all([frame.call(signal, 'quietMs', restart), ...inner]);
  return Math.min(...rests.filter((rest) => rest !== undefined));
}

/**
 * Gives what the page was still busy with when the wait ran out, or undefined once it has settled. `onLull` is called
 * when the page first looks idle, and is told later whether it then stayed so to the end.
 */
export async function waitForSettled(
  scope: Scope,
  quietMs: number,
  maxMs: number = maxSettleMs,
  onLull?: (hasLasted: Promise<boolean>) => void,
): Promise<string | undefined> {
  const { tab, traffic, lastActionAt } = scope.context;
  using progress = new Progress(Math.min(scope.progress.remainingMs, maxMs), scope.progress.signal);
  const polls = new PollSpotter(traffic.justEnded(Number.POSITIVE_INFINITY));
  const matters = (request: OpenRequest): boolean => {
    const isLongPoll = isScriptsRead(request) && (outlasting.has(request) || polls.renews(request, lastActionAt));
    return request.frame.tab === tab && !isLongPoll && !isLeftOver(request, lastActionAt) && !polls.includes(request);
  };
  let lastActivity = performance.now();
  let lastScriptAt = Number.NEGATIVE_INFINITY;
  using _watch = traffic.watch((request) => {
    polls.note(request);
    if (matters(request)) lastActivity = performance.now();
    if (request.record.type === 'script') lastScriptAt = performance.now();
  });
  /** A page that can be shown to have nothing under way need not be watched for the whole of `quietMs`. */
  const isProvablyIdle = async (frame: Frame): Promise<boolean> => {
    const began = performance.now();
    // A script runs some time after it has arrived, and a tab appears some time after it was asked for.
    const mayBeBusy = (): boolean =>
      traffic.hasAnyOpen() ||
      frame.navigation !== undefined ||
      began - Math.max(lastScriptAt, tab.openedWindowAt) < quietMs;
    if (!scope.context.options.trackTimers || tab.frames.size > 1 || mayBeBusy()) return false;
    const ask = (question: 'isIdle' | 'staysIdle'): Promise<boolean | undefined> =>
      within(frameAnswerMs, frame.call(progress.signal, question, quietMs));
    const [isIdle, staysIdle] = [onLull && ask('isIdle'), ask('staysIdle')];
    const hasLasted = staysIdle.then((answer) => answer === true && lastActivity < began && !mayBeBusy());
    const told = isIdle?.then((answer) => answer && onLull?.(hasLasted.catch(() => false)));
    return (await Promise.all([hasLasted, told]))[0];
  };

  try {
    await progress.retry(async (attempt) => {
      const frame = await findFrame({ ...scope, progress });
      const restMs = await restOf(frame, progress.signal, attempt === 0);
      requireNone(traffic.inFlight().filter(matters));
      if (Math.min(restMs, performance.now() - lastActivity) < quietMs && !(await isProvablyIdle(frame))) {
        throw new NotYet('STEP_TIMEOUT', 'the page is still changing');
      }
    });
    return undefined;
  } catch (error) {
    const busyWith = progress.callLog.at(-1);
    if (!busyWith || !(error instanceof CallError && error.details.timedOut)) throw error;
    for (const request of traffic.inFlight()) if (ageOf(request) > outlastingMs) outlasting.add(request);
    return busyWith;
  }
}
