import type { OpenRequest } from '../requests/traffic.ts';

/** An address that is asked for more often than this is being polled. */
const maxRounds = 3;
/** Requests that start this close together are one round. */
const burstMs = 100;
/** A request that starts this soon after another has ended was waiting for its answer, not for a timer. */
const followsWithinMs = 50;
/** An address that is asked again as soon as it has answered, after holding back this long, is a long poll. */
const heldMs = 1000;

interface History {
  rounds: number;
  lastRoundAt: number;
  lastEnded?: { request: OpenRequest; at: number };
}

const addressOf = ({ record }: Pick<OpenRequest, 'record'>): string => `${record.method} ${record.url.split('?')[0]}`;

/** Tells polling, which never ends, from a chain of requests to one address, which does. */
export class PollSpotter {
  readonly #began = performance.now();
  readonly #started = new WeakSet<OpenRequest>();
  readonly #histories = new Map<string, History>();
  readonly #earlier: OpenRequest[];

  /** `earlier` are the requests that ended before the watch began. */
  constructor(earlier: OpenRequest[] = []) {
    this.#earlier = earlier;
  }

  /** Whether it takes the place of the same request, which had been held open since before the last action. */
  renews(request: OpenRequest, lastActionAt: number): boolean {
    const last = this.#histories.get(addressOf(request))?.lastEnded?.request;
    return [...this.#earlier, ...(last ? [last] : [])].some(
      ({ startedAt, endedAt = 0, ...one }) =>
        addressOf(one) === addressOf(request) &&
        startedAt < lastActionAt &&
        endedAt - startedAt > heldMs &&
        request.startedAt >= endedAt &&
        request.startedAt - endedAt < followsWithinMs,
    );
  }

  /** To be called when a request starts, and again when it ends. */
  note(request: OpenRequest): void {
    if (request.record.type !== 'fetch' && request.record.type !== 'xhr') return;
    const history = this.#histories.get(addressOf(request)) ?? { rounds: 0, lastRoundAt: Number.NEGATIVE_INFINITY };
    this.#histories.set(addressOf(request), history);
    if (request.startedAt < this.#began || this.#started.has(request)) {
      history.lastEnded = { request, at: performance.now() };
      return;
    }
    this.#started.add(request);
    if (request.startedAt - history.lastRoundAt < burstMs) return;
    history.lastRoundAt = request.startedAt;
    history.rounds += roundsIn(request, history);
  }

  includes(request: OpenRequest): boolean {
    return (this.#histories.get(addressOf(request))?.rounds ?? 0) > maxRounds;
  }
}

/** How strongly one more request speaks for polling. */
function roundsIn({ url, record, startedAt }: OpenRequest, { lastEnded }: History): number {
  if (!lastEnded || startedAt - lastEnded.at > followsWithinMs) return 1;
  if (lastEnded.at - lastEnded.request.startedAt > heldMs) return 2;
  // The next page of a list, or the next query of a GraphQL client, asks for something new.
  return record.method === 'GET' && url === lastEnded.request.url ? 1 : 0;
}
