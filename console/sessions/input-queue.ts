import type { BaasClient, InputReply, LiveInput } from '../../sdk/index.ts';

interface Listener {
  onReply(reply: InputReply): void;
  onError(error: Error): void;
}

const largestBatch = 200;

/** Sends input in order, one request at a time. What happens meanwhile goes in the next, so a slow link never lags. */
export class InputQueue {
  readonly #client: Pick<BaasClient, 'request'>;
  readonly #sessionID: string;
  readonly #listener: Listener;
  #waiting: { tab: string; event: LiveInput }[] = [];
  /** The request whose reply is waited for. */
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

  /** For the toolbar, which must work while a page does not answer. What waits was meant for that page. */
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
      // What followed was meant for a page that had seen the lost part.
      this.#waiting = [];
      this.#listener.onError(outcome.reason);
    }
    this.#sendNext();
  }
}

/** A drag keeps its whole path, which a slider or a drawing needs. */
function merge(earlier: LiveInput, later: LiveInput): LiveInput | undefined {
  if (earlier.type === 'move' && later.type === 'move') return earlier.button || later.button ? undefined : later;
  if (earlier.type !== 'wheel' || later.type !== 'wheel') return undefined;
  return { ...later, deltaX: earlier.deltaX + later.deltaX, deltaY: earlier.deltaY + later.deltaY };
}
