// Closing a context cuts its requests off, and a click may have begun some that the program did not wait for.
import { ignoreFailure } from '../cdp/session.ts';
import type { BrowserContext } from '../context.ts';
import { Progress, within } from '../progress.ts';
import type { OpenRequest } from '../requests/traffic.ts';
import { PollSpotter } from './polling.ts';
import { isLeftOver } from './settling.ts';

export const maxFinishMs = 5000;
/** The time that a page gets to follow one request with the next. */
const followMs = 100;
const pollMs = 10;
const pageAnswerMs = 1000;
const frameAnswerMs = 250;
/** A read of another type leads to no further request. */
const leadingTypes = new Set(['fetch', 'xhr', 'script', 'document']);

const lateTimer = (dueMs: number): string =>
  `The run ended ${Math.ceil(dueMs / 1000)} s before a timer that its input had set off. If that saves something, wait for it with waitForResponse().`;

/** A write, or a read that input has caused and that a write may follow. */
function mayHaveEffect({ record, frame, startedAt }: OpenRequest): boolean {
  if (record.method !== 'GET' && record.method !== 'HEAD') return true;
  return leadingTypes.has(record.type) && startedAt >= (frame.tab.firstInputAt ?? Number.POSITIVE_INFINITY);
}

/** In how many milliseconds each timer is due that input has set off, such as that of a debounced save. */
async function debouncesIn({ tabs }: BrowserContext, signal: AbortSignal): Promise<number[]> {
  const frames = tabs.flatMap((tab) => (tab.firstInputAt === undefined ? [] : [...tab.frames.values()]));
  const answers = frames.map((frame) =>
    within(frame.parent ? frameAnswerMs : pageAnswerMs, frame.call(signal, 'debounces')).catch(() => undefined),
  );
  return (await Promise.all(answers)).flatMap((dueTimes) => dueTimes ?? []);
}

/** Waits for the requests that could change something, and gives those that are still open after `ms`. Never rejects. */
export async function finishRequests(context: BrowserContext, ms: number, signal: AbortSignal): Promise<OpenRequest[]> {
  const { traffic, lastActionAt, lost, journal } = context;
  const polls = new PollSpotter();
  const matters = (request: OpenRequest): boolean =>
    mayHaveEffect(request) && !isLeftOver(request, lastActionAt) && !polls.includes(request);
  const open = (): OpenRequest[] => [...traffic.inFlight(), ...traffic.openBeacons()].filter(matters);
  /** The latest to begin or end, until its page has had the chance to follow it. */
  let latest = traffic.justEnded(followMs * 5).findLast(matters);
  using _watch = traffic.watch((request) => {
    polls.note(request);
    if (matters(request)) latest = request;
  });
  using progress = new Progress(ms, signal);
  while (progress.remainingMs > 0 && !signal.aborted && !lost.aborted) {
    if (open().length > 0) await ignoreFailure(progress.pause(pollMs));
    else if (latest) {
      const { frame, endedAt = 0 } = latest;
      latest = undefined;
      await ignoreFailure(progress.pause(Math.max(0, endedAt + followMs - performance.now())));
      // On a busy machine the page may not have run meanwhile.
      await within(pageAnswerMs, ignoreFailure(frame.call(progress.signal, 'afterInput')));
    } else {
      const dueTimes = await debouncesIn(context, progress.signal);
      const awaited = dueTimes.filter((dueMs) => dueMs < progress.remainingMs);
      if (awaited.length > 0) await ignoreFailure(progress.pause(Math.max(pollMs, Math.min(followMs, ...awaited))));
      else if (!latest) {
        if (dueTimes.length > 0) journal.warnings.add(lateTimer(Math.min(...dueTimes)));
        break;
      }
    }
  }
  return open();
}
