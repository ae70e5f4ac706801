import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatDuration, MAX_TIMER_MS } from '../duration.ts';
import { DocumentGone, NotYet, StepError } from './step-error.ts';

/** An attempt under way at the deadline may finish: its answer is worth more than a bare timeout. */
const GRACE_MS = 1500;
/** The time that the single attempt of `timeout:0` gets. */
const SINGLE_ATTEMPT_MS = 5000;
const MAX_PAUSE_MS = 50;
const MAX_LOG_LINES = 30;
const ENDED = new StepError('CANCELLED', 'the command has ended');

/** Settles as `work` does, unless the signal fires first. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Waits for `work`, but no longer than `ms`; then gives undefined. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), Math.min(ms, MAX_TIMER_MS));
  });
  try {
    return await Promise.race([work, expiry]);
  } finally {
    clearTimeout(timer);
  }
}

/** One command's time limit, abort signal and call log. */
export class Progress implements Disposable {
  readonly callLog: string[] = [];
  private readonly controller = new AbortController();
  private deadline = 0;
  private timer?: NodeJS.Timeout;
  private lastObstacle?: NotYet;
  private readonly forwardAbort = (): void => this.controller.abort(this.parent.reason);

  constructor(
    private timeoutMs: number,
    private readonly parent: AbortSignal,
  ) {
    setMaxListeners(Number.POSITIVE_INFINITY, this.signal);
    this.allow(timeoutMs);
    if (parent.aborted) this.forwardAbort();
    else parent.addEventListener('abort', this.forwardAbort);
  }

  /** Fires shortly after the deadline, when the program is cancelled, or when the session ends. */
  get signal(): AbortSignal {
    return this.controller.signal;
  }

  get remainingMs(): number {
    return Math.max(0, this.deadline - performance.now());
  }

  /** Starts the clock afresh, for a command whose arguments say how long it needs. */
  allow(timeoutMs: number): void {
    this.timeoutMs = timeoutMs;
    this.deadline = performance.now() + timeoutMs;
    const hardLimit = timeoutMs === 0 ? SINGLE_ATTEMPT_MS : Math.min(timeoutMs + GRACE_MS, MAX_TIMER_MS);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.controller.abort(this.timeoutError()), hardLimit);
  }

  /** Says what the command is waiting for, and so what a timeout would be blamed on. */
  waitingFor(obstacle: NotYet | string): void {
    const reason = typeof obstacle === 'string' ? new NotYet('STEP_TIMEOUT', obstacle) : obstacle;
    this.lastObstacle = reason;
    if (this.callLog.at(-1) === reason.message) return;
    if (this.callLog.push(reason.message) > MAX_LOG_LINES) this.callLog.splice(1, 1);
  }

  /** Repeats `attempt` while it throws `NotYet`. An attempt that the page has noticed must not throw that. */
  async retry<T>(attempt: (count: number) => Promise<T>): Promise<T> {
    for (let count = 0; ; count++) {
      try {
        const result = await attempt(count);
        this.lastObstacle = undefined;
        return result;
      } catch (error) {
        if (!(error instanceof NotYet)) throw error;
        this.waitingFor(error);
        // An attempt that lost its document has seen nothing, so even `timeout:0` gets another.
        if (this.remainingMs === 0 && !(error instanceof DocumentGone)) throw this.timeoutError();
      }
      await this.pause(Math.min(5 * 2 ** count, MAX_PAUSE_MS, this.remainingMs || MAX_PAUSE_MS));
    }
  }

  /** Waits for `work` until the deadline. */
  async until<T>(reason: string, work: Promise<T>): Promise<T> {
    this.waitingFor(reason);
    const boxed = abortable(work, this.signal).then((value) => ({ value }));
    const result = await (this.timeoutMs === 0 ? boxed : within(this.remainingMs, boxed));
    if (!result) throw this.timeoutError();
    this.lastObstacle = undefined;
    return result.value;
  }

  async pause(ms: number): Promise<void> {
    await sleep(ms, undefined, { signal: this.signal }).catch(() => this.signal.throwIfAborted());
  }

  private timeoutError(): StepError {
    const { code, message, details } = this.lastObstacle ?? new NotYet('STEP_TIMEOUT', 'the page did not answer');
    // Established clients recognise a timeout by these words.
    const text = `${message} (context deadline exceeded after ${formatDuration(this.timeoutMs)})`;
    return new StepError(code, text, { ...details, timedOut: true });
  }

  [Symbol.dispose](): void {
    clearTimeout(this.timer);
    this.parent.removeEventListener('abort', this.forwardAbort);
    // Releases the waits and calls that the command stopped waiting for.
    this.controller.abort(ENDED);
  }
}
