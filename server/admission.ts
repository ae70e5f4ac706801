import { maxTimerMs } from '../sdk/duration.ts';
import { ApiError } from './errors.ts';
import { Shares } from './shares.ts';
import { defaultTenant } from './tenants.ts';

interface Limits {
  capacity: number;
  maxWaiting: number;
  maxWaitMs: number;
  /** Of the places, and of the queue: see `ShareRule`. All, by default. */
  share?: number;
  /** Says which limit was reached: the server's, or with `shareHeld` that of a tenant who holds so many places. */
  refusal(shareHeld?: number): ApiError;
}

interface Waiter {
  tenant: string;
  admit(): void;
  refuse(reason: unknown): void;
}

/** Lets callers in, in order of arrival and each tenant up to its share, and keeps a bounded queue of the rest. */
export class Admission {
  onRoomChange?: () => void;
  readonly #limits: Limits;
  readonly #waiting = new Set<Waiter>();
  readonly #places: Shares;
  readonly #queue: Shares;
  #closedBecause?: ApiError;

  constructor(limits: Limits) {
    const { capacity, maxWaiting, share = 1 } = limits;
    this.#limits = limits;
    this.#places = new Shares({ capacity, share });
    this.#queue = new Shares({ capacity: maxWaiting, share });
  }

  get inside(): number {
    return this.#places.used;
  }

  get waiting(): number {
    return this.#waiting.size;
  }

  get room(): number {
    return this.roomFor(defaultTenant);
  }

  get isClosed(): boolean {
    return this.#closedBecause !== undefined;
  }

  roomFor(tenant: string): number {
    return this.#closedBecause ? 0 : this.#places.roomFor(tenant);
  }

  /** Resolves with the function to call, once, on leaving. */
  async enter(signal: AbortSignal, tenant = defaultTenant): Promise<() => void> {
    signal.throwIfAborted();
    if (this.#closedBecause) throw this.#closedBecause;
    if (this.roomFor(tenant) > 0) {
      this.#places.add(tenant, 1);
      this.onRoomChange?.();
    } else await this.#wait(signal, tenant);
    return () => this.#leave(tenant);
  }

  /** Refuses those who wait and all who come later. */
  close(reason: ApiError): void {
    this.#closedBecause ??= reason;
    this.refuseWaiting(reason);
    this.onRoomChange?.();
  }

  /** Applies to one tenant, or to all if none is given. */
  refuseWaiting(reason: Error, tenant?: string): void {
    for (const waiter of this.#waiting) if (tenant === undefined || waiter.tenant === tenant) waiter.refuse(reason);
  }

  #wait(signal: AbortSignal, tenant: string): Promise<void> {
    const refusal = (): ApiError => this.#limits.refusal(this.room > 0 ? this.#places.heldBy(tenant) : undefined);
    if (this.#queue.roomFor(tenant) === 0) throw refusal();
    return new Promise((resolve, reject) => {
      const stopWaiting = (): void => {
        this.#waiting.delete(waiter);
        this.#queue.add(tenant, -1);
        clearTimeout(timer);
        signal.removeEventListener('abort', giveUp);
      };
      const waiter: Waiter = {
        tenant,
        admit: () => {
          stopWaiting();
          this.#places.add(tenant, 1);
          resolve();
        },
        refuse: (reason) => {
          stopWaiting();
          reject(reason);
        },
      };
      const giveUp = (): void => waiter.refuse(signal.reason);
      const timer = setTimeout(() => waiter.refuse(refusal()), Math.min(this.#limits.maxWaitMs, maxTimerMs));
      signal.addEventListener('abort', giveUp);
      this.#waiting.add(waiter);
      this.#queue.add(tenant, 1);
    });
  }

  #leave(tenant: string): void {
    this.#places.add(tenant, -1);
    // The place is handed over in the same turn, so that a newcomer cannot take it from those in line.
    for (const waiter of this.#waiting) {
      if (this.room === 0) break;
      if (this.roomFor(waiter.tenant) > 0) waiter.admit();
    }
    this.onRoomChange?.();
  }
}

export function busy(message: string, hint: string): ApiError {
  return new ApiError('BUSY', message, { hint, retryAfterSeconds: 2 });
}

/** `things` is a plural, such as "sessions". */
export function shareTaken(held: number, things: string): ApiError {
  return busy(
    `Your tenant has its share of the server's ${things}: ${held}.`,
    'End one of them, try again shortly, or raise BAAS_TENANT_SHARE.',
  );
}
