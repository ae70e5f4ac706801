import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/** The requests that still wait for their reply, which a server that shuts down lets finish. */
export class Traffic {
  readonly #open = new Set<ServerResponse>();

  track(response: ServerResponse): void {
    this.#open.add(response);
    response.on('close', () => this.#open.delete(response));
  }

  /** Resolves when there are none, or at the deadline. A held session's stream has had its reply. */
  async settled(deadline: AbortSignal): Promise<void> {
    const isOwed = (response: ServerResponse): boolean => !response.headersSent || response.writableEnded;
    while (!deadline.aborted && [...this.#open].some(isOwed)) await sleep(20);
  }
}
