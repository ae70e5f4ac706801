// Waiting for a page to finish what it is doing.
import { findFrame, type Scope } from './locator.ts';
import { Progress } from './progress.ts';
import { NotYet, StepError } from './step-error.ts';
import type { OpenRequest } from './traffic.ts';

const MAX_SETTLE_MS = 10_000;
/** A read that has been open this long is a long poll. */
const LONG_POLL_AFTER_MS = 3000;
/** The same, for one that was already open before the last action, which therefore did not cause it. */
const OLD_LONG_POLL_AFTER_MS = 1000;
/** An address that is asked for this often within one wait is being polled. */
const POLLED_AFTER_REQUESTS = 3;

function listed(requests: OpenRequest[]): string {
  const names = requests.slice(0, 5).map(({ record }) => `${record.method} ${record.url}`);
  return `requests are still open: ${names.join(', ')}${requests.length > 5 ? ', …' : ''}`;
}

export async function waitForNetworkIdle({ context, progress }: Scope, quietMs: number): Promise<void> {
  let lastActivity = performance.now();
  const isOurs = ({ frame }: OpenRequest): boolean => frame.tab === context.tab;
  using _watch = context.traffic.watch((request) => {
    if (!context.lost.aborted && context.tabs.length > 0 && isOurs(request)) lastActivity = performance.now();
  });
  await progress.retry(async () => {
    const open = context.traffic.inFlight().filter(isOurs);
    if (open.length > 0) throw new NotYet('STEP_TIMEOUT', listed(open));
    if (performance.now() - lastActivity < quietMs)
      throw new NotYet('STEP_TIMEOUT', 'the network has not been quiet for long enough');
  });
}

/** Gives what the page was still busy with when the wait ran out, or undefined once it has settled. */
export async function waitForSettled(
  scope: Scope,
  quietMs: number,
  maxMs: number = MAX_SETTLE_MS,
): Promise<string | undefined> {
  const { context } = scope;
  using progress = new Progress(Math.min(scope.progress.remainingMs, maxMs), scope.progress.signal);
  const addressOf = ({ record }: OpenRequest): string => `${record.method} ${record.url.split('?')[0]}`;
  const asked = new Map<string, Set<number>>();
  const matters = (request: OpenRequest): boolean => {
    const { record, startedAt, frame } = request;
    const longPollAfter = startedAt < context.lastActionAt ? OLD_LONG_POLL_AFTER_MS : LONG_POLL_AFTER_MS;
    const isScripted = record.type === 'fetch' || record.type === 'xhr';
    const isLongPoll = isScripted && record.method === 'GET' && performance.now() - startedAt > longPollAfter;
    const isPolled = isScripted && (asked.get(addressOf(request))?.size ?? 0) > POLLED_AFTER_REQUESTS;
    return frame.tab === tab && !isLongPoll && !isPolled;
  };
  const { tab } = context;
  let lastActivity = performance.now();
  using _watch = context.traffic.watch((request) => {
    // A burst to one address counts once; polling is spread over time.
    const moment = Math.floor(request.startedAt / 100);
    asked.set(addressOf(request), (asked.get(addressOf(request)) ?? new Set()).add(moment));
    if (matters(request)) lastActivity = performance.now();
  });

  try {
    await progress.retry(async (attempt) => {
      const frame = await findFrame({ ...scope, progress });
      const domQuietMs = await frame.call(progress.signal, 'quietMs', attempt === 0);
      const open = context.traffic.inFlight().filter(matters);
      if (open.length > 0) throw new NotYet('STEP_TIMEOUT', listed(open));
      if (Math.min(domQuietMs, performance.now() - lastActivity) < quietMs)
        throw new NotYet('STEP_TIMEOUT', 'the page is still changing');
    });
    return undefined;
  } catch (error) {
    if (error instanceof StepError && error.details.timedOut && progress.callLog.length > 0)
      return progress.callLog.at(-1);
    throw error;
  }
}
