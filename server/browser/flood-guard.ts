import type { EventGuard } from './pipe-client.ts';
import { StepError } from './step-error.ts';

/** However small an event is, it costs as much as this many bytes. */
const EVENT_BYTES = 8 * 1024;
/** About 130,000 events. */
const BURST_BYTES = 2 ** 30;
/** About 4,000 events a second. */
const BYTES_PER_MS = 32 * 1024;

/** Stops the pages of one context when they go on sending events faster than any app does. A leaky bucket. */
export class FloodGuard implements EventGuard {
  private level = 0;
  private countedAt = performance.now();

  constructor(readonly fail: (reason: StepError) => void) {}

  count(bytes: number): void {
    const now = performance.now();
    this.level = Math.max(0, this.level - (now - this.countedAt) * BYTES_PER_MS) + Math.max(bytes, EVENT_BYTES);
    this.countedAt = now;
    if (this.level <= BURST_BYTES) return;
    this.level = 0;
    this.fail(
      new StepError('LIMIT_EXCEEDED', 'the page was stopped: it sent a flood of logs, requests or other events'),
    );
  }
}
