import { MAX_TIMER_MS } from '../duration.ts';
import { ApiError } from '../errors.ts';

interface Limits {
  capacity: number;
  maxWaiting: number;
  maxWaitMs: number;
  /** Says which limit was reached. */
  refusal(): ApiError;
}

interface Waiter {
  admit(): void;
  refuse(reason: unknown): void;
}

/** Lets a number of callers in at a time, in order of arrival, and keeps a bounded queue of the rest. */
export class Admission {
  onRoomChange?: () => void;
  readonly #limits: Limits;
  readonly #waiting = new Set<Waiter>();
  #inside = 0;
  #closedBecause?: ApiError;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  get inside(): number {
    return this.#inside;
  }

  get waiting(): number {
    return this.#waiting.size;
  }

  get room(): number {
    return this.#closedBecause ? 0 : this.#limits.capacity - this.#inside;
  }

  get isClosed(): boolean {
    return this.#closedBecause !== undefined;
  }

  /** Resolves with the function to call, once, on leaving. */
  async enter(signal: AbortSignal): Promise<() => void> {
    signal.throwIfAborted();
    if (this.#closedBecause) throw this.#closedBecause;
    if (this.room > 0) this.#count(1);
    else await this.#wait(signal);
    return () => this.#leave();
  }

  /** Refuses those who wait and all who come later. */
  close(reason: ApiError): void {
    this.#closedBecause ??= reason;
    for (const waiter of this.#waiting) waiter.refuse(reason);
    this.onRoomChange?.();
  }

  #wait(signal: AbortSignal): Promise<void> {
    const { maxWaiting, maxWaitMs, refusal } = this.#limits;
    if (this.#waiting.size >= maxWaiting) throw refusal();
    return new Promise((resolve, reject) => {
      const stopWaiting = (): void => {
        this.#waiting.delete(waiter);
        clearTimeout(timer);
        signal.removeEventListener('abort', giveUp);
      };
      const waiter: Waiter = {
        admit: () => {
          stopWaiting();
          resolve();
        },
        refuse: (reason) => {
          stopWaiting();
          reject(reason);
        },
      };
      const giveUp = (): void => waiter.refuse(signal.reason);
      const timer = setTimeout(() => waiter.refuse(refusal()), Math.min(maxWaitMs, MAX_TIMER_MS));
      signal.addEventListener('abort', giveUp);
      this.#waiting.add(waiter);
    });
  }

  #leave(): void {
    // The place is handed over, never freed, so that a newcomer cannot take it from the first in line.
    const [next] = this.#waiting;
    if (next) next.admit();
    else this.#count(-1);
  }

  #count(change: number): void {
    this.#inside += change;
    this.onRoomChange?.();
  }
}

export function busy(message: string, hint: string): ApiError {
  return new ApiError('BUSY', message, { hint, retryAfterSeconds: 2 });
}
