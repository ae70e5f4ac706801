import type { BaasClient, InputReply, LiveInput } from '../../sdk/index.ts';

interface Listener {
  onReply(reply: InputReply): void;
  onError(error: Error): void;
}

const largestBatch = 200;

/** Sends input in order, one request at a time. Events are batched meanwhile, so no backlog builds up on a slow link. */
export class InputQueue {
  readonly #client: Pick<BaasClient, 'request'>;
  readonly #sessionID: string;
  readonly #listener: Listener;
  #waiting: { tab: string; event: LiveInput }[] = [];
  /** The request in flight. */
  #current?: Promise<InputReply>;

  constructor(client: Pick<BaasClient, 'request'>, sessionID: string, listener: Listener) {
    this.#client = client;
    this.#sessionID = sessionID;
    this.#listener = listener;
  }

  add(tab: string, event: LiveInput): void {
    const last = this.#waiting.at(-1);
    const merged = last?.tab === tab ? merge(last.event, event) : undefined;
    if (last && merged) last.event = merged;
    else this.#waiting.push({ tab, event });
    if (!this.#current) this.#sendNext();
  }

  /** Sends at once and drops the queued events, so that the toolbar works while a page hangs. */
  interrupt(tab: string, ...events: LiveInput[]): void {
    this.#waiting = events.map((event) => ({ tab, event }));
    this.#sendNext();
  }

  async #sendNext(): Promise<void> {
    this.#current = undefined;
    const tab = this.#waiting[0]?.tab;
    if (tab === undefined) return;
    const end = this.#waiting.findIndex((entry, index) => entry.tab !== tab || index === largestBatch);
    const events = this.#waiting.splice(0, end < 0 ? largestBatch : end).map(({ event }) => event);
    const body = { sessionID: this.#sessionID, tab, events };
    const request = this.#client.request<InputReply>('POST', '/api/async/input', { body });
    this.#current = request;
    const [outcome] = await Promise.allSettled([request]);
    if (this.#current !== request) return;
    if (outcome.status === 'fulfilled') {
      this.#listener.onReply(outcome.value);
    } else {
      // The queued events depend on those that failed, so drop them.
      this.#waiting = [];
      this.#listener.onError(outcome.reason);
    }
    this.#sendNext();
  }
}

/** Merges consecutive moves or scrolls. A drag is not merged, since sliders and drawings need its whole path. */
function merge(earlier: LiveInput, later: LiveInput): LiveInput | undefined {
  if (earlier.type === 'move' && later.type === 'move') return earlier.button || later.button ? undefined : later;
  if (earlier.type !== 'wheel' || later.type !== 'wheel') return undefined;
  return { ...later, deltaX: earlier.deltaX + later.deltaX, deltaY: earlier.deltaY + later.deltaY };
}
