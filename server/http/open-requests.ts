import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/** A reply that its caller has stopped reading is cut off after one to two times this long. */
const patienceMs = { serving: 30_000, draining: 1_500 };

/** The requests that still wait for a reply. A server that is shutting down lets them finish. */
export class OpenRequests {
  readonly #open = new Set<ServerResponse>();
  #patienceMs = patienceMs.serving;

  track(response: ServerResponse): void {
    this.#open.add(response);
    response.on('close', () => this.#open.delete(response));
    response.on('prefinish', () => this.#limitWait(response));
    // A pipelined request behind it may take its time. Node's own listener then sets the limit of an idle connection.
    response.prependListener('finish', () => response.socket?.setTimeout(0));
    if (!response.socket) closeWithConnection(response);
  }

  /** Resolves when there are none, or at the deadline. A held session's stream has had its reply. */
  async settled(deadline: AbortSignal): Promise<void> {
    this.#patienceMs = patienceMs.draining;
    for (const response of this.#open) if (response.writableEnded) this.#limitWait(response);
    const isOwed = (response: ServerResponse): boolean => !response.headersSent || response.writableEnded;
    while (!deadline.aborted && [...this.#open].some(isOwed)) await sleep(20);
  }

  /** A socket is not idle while a write makes progress. */
  #limitWait(response: ServerResponse): void {
    if (!response.writableFinished) response.setTimeout(this.#patienceMs, () => response.destroy());
  }
}

/** Node never closes a pipelined reply whose turn had not come when its connection ended. */
function closeWithConnection(response: ServerResponse): void {
  const { socket } = response.req;
  const close = (): boolean => response.emit('close');
  socket.setMaxListeners(0).once('close', close);
  response.once('socket', () => socket.off('close', close));
}
