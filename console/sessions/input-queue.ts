import type { BaasClient, InputReply, LiveInput } from '../../sdk/index.ts';

interface Listener {
  onReply(reply: InputReply): void;
  onError(error: Error): void;
}

const largestBatch = 200;

/** Sends input in order, one request at a time. What happens meanwhile goes in the next, so a slow link never lags. */
export class InputQueue {
  readonly #waiting: { tab: string; event: LiveInput }[] = [];
  #isSending = false;
  readonly #client: Pick<BaasClient, 'request'>;
  readonly #sessionID: string;
  readonly #listener: Listener;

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
    if (!this.#isSending) this.#sendAll();
  }

  async #sendAll(): Promise<void> {
    this.#isSending = true;
    for (let first = this.#waiting[0]; first; first = this.#waiting[0]) {
      const { tab } = first;
      const end = this.#waiting.findIndex((entry, index) => entry.tab !== tab || index === largestBatch);
      const events = this.#waiting.splice(0, end < 0 ? largestBatch : end).map(({ event }) => event);
      const body = { sessionID: this.#sessionID, tab, events };
      await this.#client
        .request<InputReply>('POST', '/api/async/input', { body })
        .then(this.#listener.onReply, (error) => {
          // What followed was meant for a page that had seen the lost part.
          this.#waiting.length = 0;
          this.#listener.onError(error);
        });
    }
    this.#isSending = false;
  }
}

/** A drag keeps its whole path, which a slider or a drawing needs. */
function merge(earlier: LiveInput, later: LiveInput): LiveInput | undefined {
  if (earlier.type === 'move' && later.type === 'move') return earlier.button || later.button ? undefined : later;
  if (earlier.type !== 'wheel' || later.type !== 'wheel') return undefined;
  return { ...later, deltaX: earlier.deltaX + later.deltaX, deltaY: earlier.deltaY + later.deltaY };
}
