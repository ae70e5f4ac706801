import { randomUUID } from 'node:crypto';
import type { Request, Response } from 'express';
import type { Meta, ProgramOutput } from '../../sdk/protocol.ts';
import { type MemoryBudget, type Reservation, smallBytes, weigh } from '../memory-budget.ts';
import { withoutBulk } from '../sessions/without-bulk.ts';
import type { Caller } from './auth.ts';

/** Established clients expect a `cost`, at this rate. */
const costPerMs = 1.333e-7;

const nobody: Caller = { tenant: '', scopes: [] };

type Purpose = 'body' | 'fetched' | 'reply';

/** One request and its reply. */
export class Exchange {
  readonly id = randomUUID();
  caller = nobody;
  /** As it was read, and decompressed. */
  bodyBytes?: Buffer;
  readonly #warnings = new Set<string>();
  readonly #held: Partial<Record<Purpose, Reservation>> = {};
  #fetchedBytes = 0;
  #isClosed = false;
  readonly #startedAt = new Date();
  readonly #startedAtMs = performance.now();
  readonly #hangUp = new AbortController();
  readonly #budget: MemoryBudget;

  constructor(
    readonly request: Request,
    readonly response: Response,
    budget: MemoryBudget,
  ) {
    this.#budget = budget;
    response.setHeader('X-Request-Id', this.id);
    response.on('close', () => {
      this.#isClosed = true;
      for (const reservation of Object.values(this.#held)) reservation.release();
      if (!response.writableFinished) this.#hangUp.abort(new Error('The client hung up.'));
    });
  }

  /** Fires when the client hangs up before it has its reply. */
  get signal(): AbortSignal {
    return this.#hangUp.signal;
  }

  get elapsedMs(): number {
    return performance.now() - this.#startedAtMs;
  }

  meta(): Meta {
    const { elapsedMs } = this;
    return {
      requestUID: this.id,
      requestStartedAt: this.#startedAt.toISOString(),
      requestFinishedAt: new Date().toISOString(),
      requestTime: Math.round(elapsedMs * 1e6),
      cost: elapsedMs * costPerMs,
      isAuthorized: this.caller !== nobody,
    };
  }

  /** Adds a sentence to the reply's `warnings`. */
  warn(sentence: string): void {
    this.#warnings.add(sentence);
  }

  withWarnings<Body>(body: Body): Body {
    if (this.#warnings.size === 0 || Array.isArray(body)) return body;
    return { ...body, warnings: [...this.#warnings, ...(Object(body).warnings ?? [])] };
  }

  /** Counts the body against the memory budget until the reply has been sent. Throws `BUSY` or `TOO_LARGE`. */
  holdBody(bytes: number): void {
    this.#reservation('body').require(bytes, 'The body');
  }

  /** The same for this much more of the files that are fetched for the request. */
  holdFetched(bytes: number): void {
    this.#fetchedBytes += bytes;
    this.#reservation('fetched').require(this.#fetchedBytes, 'The file');
  }

  /** Makes room in the reply for a program's output, or else cuts it down: what has run must not be refused. */
  fit<Output extends ProgramOutput>(output: Output): Output {
    return this.#reservation('reply').resize(weigh(output)) ? output : withoutBulk(output);
  }

  /** Throws `BUSY` or `TOO_LARGE` if a reply that `fit` has not seen has no room to wait for its reader. */
  reply(status: number, body: unknown): void {
    if (status < 400 && !this.#held.reply) this.#reservation('reply').require(weigh(body), 'The reply');
    const json = Buffer.from(JSON.stringify(this.withWarnings(body)));
    this.#reservation('reply').force(json.length);
    this.response
      .writeHead(status, { 'Content-Type': 'application/json; charset=utf-8', 'Content-Length': json.length })
      .end(json);
  }

  #reservation(purpose: Purpose): Reservation {
    const reservation = this.#held[purpose] ?? this.#budget.reserve(this.caller.tenant, smallBytes);
    this.#held[purpose] = reservation;
    if (this.#isClosed) reservation.release();
    return reservation;
  }
}
