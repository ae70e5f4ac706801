import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { maxTimerMs } from '../../sdk/duration.ts';
import { abortable } from '../../util/abortable.ts';
import { formatDuration } from '../duration.ts';
import { CallError, DocumentGone, NotYet } from './call-error.ts';

/** An attempt under way at the deadline may finish: its answer is worth more than a bare timeout. */
const graceMs = 1500;
/** The time that the single attempt of `timeout:0` gets. */
const singleAttemptMs = 5000;
const maxPauseMs = 50;
const maxLogLines = 30;
const ended = new CallError('CANCELLED', 'the command has ended');

/** Waits for `work`, but no longer than `ms`; then gives undefined. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), Math.min(ms, maxTimerMs));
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
  readonly #controller = new AbortController();
  #deadline = 0;
  #timer?: NodeJS.Timeout;
  #lastObstacle?: NotYet;
  readonly #forwardAbort = (): void => this.#controller.abort(this.#parent.reason);
  #timeoutMs: number;
  readonly #parent: AbortSignal;

  constructor(timeoutMs: number, parent: AbortSignal) {
    this.#timeoutMs = timeoutMs;
    this.#parent = parent;
    setMaxListeners(Number.POSITIVE_INFINITY, this.signal);
    this.allow(timeoutMs);
    if (parent.aborted) this.#forwardAbort();
    else parent.addEventListener('abort', this.#forwardAbort);
  }

  /** Fires shortly after the deadline, when the program is cancelled, or when the session ends. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get remainingMs(): number {
    return Math.max(0, this.#deadline - performance.now());
  }

  /** Starts the clock afresh, for a command whose arguments say how long it needs. */
  allow(timeoutMs: number): void {
    this.#timeoutMs = timeoutMs;
    this.#deadline = performance.now() + timeoutMs;
    const hardLimit = timeoutMs === 0 ? singleAttemptMs : Math.min(timeoutMs + graceMs, maxTimerMs);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#controller.abort(this.#timeoutError()), hardLimit);
  }

  /** Says what the command is waiting for, and so what a timeout would be blamed on. */
  waitingFor(obstacle: NotYet | string): void {
    const reason = typeof obstacle === 'string' ? new NotYet('STEP_TIMEOUT', obstacle) : obstacle;
    this.#lastObstacle = reason;
    if (this.callLog.at(-1) === reason.message) return;
    if (this.callLog.push(reason.message) > maxLogLines) this.callLog.splice(1, 1);
  }

  /** Repeats `attempt` while it throws `NotYet`. An attempt that the page has noticed must not throw that. */
  async retry<T>(attempt: (count: number) => Promise<T>): Promise<T> {
    for (let count = 0; ; count++) {
      try {
        const result = await attempt(count);
        this.#lastObstacle = undefined;
        return result;
      } catch (error) {
        if (!(error instanceof NotYet)) throw error;
        this.waitingFor(error);
        // An attempt that lost its document has seen nothing, so even `timeout:0` gets another.
        if (this.remainingMs === 0 && !(error instanceof DocumentGone)) throw this.#timeoutError();
      }
      await this.pause(Math.min(5 * 2 ** count, maxPauseMs, this.remainingMs || maxPauseMs));
    }
  }

  /** Waits for `work` until the deadline. */
  async until<T>(reason: string, work: Promise<T>): Promise<T> {
    this.waitingFor(reason);
    const boxed = abortable(work, this.signal).then((value) => ({ value }));
    const result = await (this.#timeoutMs === 0 ? boxed : within(this.remainingMs, boxed));
    if (!result) throw this.#timeoutError();
    this.#lastObstacle = undefined;
    return result.value;
  }

  async pause(ms: number): Promise<void> {
    await sleep(ms, undefined, { signal: this.signal }).catch(() => this.signal.throwIfAborted());
  }

  #timeoutError(): CallError {
    const { code, message, details } = this.#lastObstacle ?? new NotYet('STEP_TIMEOUT', 'the page did not answer');
    // Established clients recognise a timeout by these words.
    const text = `${message} (context deadline exceeded after ${formatDuration(this.#timeoutMs)})`;
    return new CallError(code, text, { ...details, timedOut: true });
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    this.#parent.removeEventListener('abort', this.#forwardAbort);
    // Releases the waits and calls that the command stopped waiting for.
    this.#controller.abort(ended);
  }
}
