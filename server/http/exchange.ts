import { randomUUID } from 'node:crypto';
import type { Request, Response } from 'express';
import type { Meta } from '../../sdk/protocol.ts';
import type { Caller } from './auth.ts';

/** Established clients expect a `cost`, at this rate. */
const costPerMs = 1.333e-7;

const nobody: Caller = { tenant: '', scopes: [] };

/** One request and its reply. */
export class Exchange {
  readonly id = randomUUID();
  caller = nobody;
  readonly #startedAt = new Date();
  readonly #startedAtMs = performance.now();
  readonly #hangUp = new AbortController();

  constructor(
    readonly request: Request,
    readonly response: Response,
  ) {
    response.setHeader('X-Request-Id', this.id);
    response.on('close', () => {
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

  reply(status: number, body: unknown): void {
    const json = Buffer.from(JSON.stringify(body));
    this.response
      .writeHead(status, { 'Content-Type': 'application/json; charset=utf-8', 'Content-Length': json.length })
      .end(json);
  }
}
