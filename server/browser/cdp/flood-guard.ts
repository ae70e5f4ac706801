import { CallError } from '../call-error.ts';
import type { EventGuard } from './pipe-client.ts';

/** However small an event is, it costs as much as this many bytes. */
const eventBytes = 8 * 1024;
/** About 130,000 events. */
const burstBytes = 2 ** 30;
/** About 4,000 events a second. */
const bytesPerMs = 32 * 1024;

/** Stops the pages of one context when they go on sending events faster than any app does. A leaky bucket. */
export class FloodGuard implements EventGuard {
  #level = 0;
  #countedAt = performance.now();

  constructor(readonly fail: (reason: CallError) => void) {}

  count(bytes: number): void {
    const now = performance.now();
    this.#level = Math.max(0, this.#level - (now - this.#countedAt) * bytesPerMs) + Math.max(bytes, eventBytes);
    this.#countedAt = now;
    if (this.#level <= burstBytes) return;
    this.#level = 0;
    this.fail(
      new CallError('LIMIT_EXCEEDED', 'the page was stopped: it sent a flood of logs, requests or other events'),
    );
  }
}
