import { ApiError } from './errors.ts';
import { Shares } from './shares.ts';

/** Never refused, so that a tenant whose share is full can still stop a session or clear a variable. */
export const smallBytes = 64 * 1024;

export const memoryHint = 'Stop sessions or clear variables that are done with, or raise BAAS_MEMORY_BUDGET_MB.';

/** One limit over all that callers make the server hold: bodies, programs' data, jobs and unsent replies. */
export class MemoryBudget extends Shares {
  /** The first `freeBytes` of it are counted, and never refused. */
  reserve(tenant: string, freeBytes = 0): Reservation {
    return new Reservation(this, tenant, freeBytes);
  }

  /** Why a tenant cannot have this much now. Waiting helps only if it could ever fit. */
  refusal(tenant: string, what: string, bytes: number): ApiError {
    if (bytes > this.mostFor(tenant)) {
      return new ApiError('TOO_LARGE', `${what} needs more memory than the server allows you.`, {
        hint: 'Work on less at a time, or raise BAAS_MEMORY_BUDGET_MB.',
      });
    }
    return new ApiError('BUSY', `${what} needs more memory than the server has left for you.`, {
      hint: memoryHint,
      retryAfterSeconds: 2,
    });
  }
}

/** The part of the budget that one thing holds. */
export class Reservation {
  #bytes = 0;
  #isReleased = false;
  readonly #budget: MemoryBudget;
  readonly #tenant: string;
  readonly #freeBytes: number;

  constructor(budget: MemoryBudget, tenant: string, freeBytes: number) {
    this.#budget = budget;
    this.#tenant = tenant;
    this.#freeBytes = freeBytes;
  }

  /** False, with nothing changed, if the tenant has no room to grow to that. */
  resize(bytes: number): boolean {
    const fits = bytes <= this.#freeBytes || bytes - this.#bytes <= this.#budget.roomFor(this.#tenant);
    if (fits) this.force(bytes);
    return fits;
  }

  /** The same, but throws `BUSY` or `TOO_LARGE` about `what`. */
  require(bytes: number, what: string): void {
    if (!this.resize(bytes)) throw this.#budget.refusal(this.#tenant, what, bytes);
  }

  /** Counts memory that is already in use, even if that passes the limit. */
  force(bytes: number): void {
    // Work that was cancelled may report its size after its owner has gone.
    if (this.#isReleased) return;
    this.#budget.add(this.#tenant, Math.ceil(bytes) - this.#bytes);
    this.#bytes = Math.ceil(bytes);
  }

  release(): void {
    this.force(0);
    this.#isReleased = true;
  }

  [Symbol.dispose](): void {
    this.release();
  }
}

export const bytesPerValue = 32;
/** JSON escapes each of these as six characters. */
const escaped = /[^\b\t\n\f\r -\u{d7ff}\u{e000}-\u{10ffff}]/u;

/** An estimate of what plain data takes, as it is or as JSON, without writing it out. */
export function weigh(data: unknown): number {
  if (typeof data === 'string') return bytesPerValue + data.length * (escaped.test(data) ? 6 : 2);
  if (typeof data !== 'object' || data === null) return bytesPerValue;
  if (ArrayBuffer.isView(data)) return data.byteLength;
  let bytes = bytesPerValue;
  if (Array.isArray(data)) for (const item of data) bytes += weigh(item);
  else for (const [key, value] of Object.entries(data)) bytes += key.length * 2 + weigh(value);
  return bytes;
}
