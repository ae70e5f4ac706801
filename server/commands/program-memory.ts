import type { SharedMemory } from '../../grammar/index.ts';
import { CallError } from '../browser/call-error.ts';
import { type MemoryBudget, memoryHint, type Reservation, smallBytes, weigh } from '../memory-budget.ts';
import type { ProgramState, SessionState } from './command-call.ts';

/** The interpreter counts a character as one byte, and V8 may take two. */
const worstCase = 2;

/** What the programs of one session or run hold of the server's memory budget. */
export class ProgramMemory {
  readonly variables: SharedMemory;
  readonly #variables: Reservation;
  readonly #output: Reservation;
  readonly #request: Reservation;

  constructor(budget: MemoryBudget, tenant: string) {
    this.#variables = budget.reserve(tenant, smallBytes);
    this.#output = budget.reserve(tenant, smallBytes);
    this.#request = budget.reserve(tenant, smallBytes);
    this.variables = { resize: (bytes) => this.#variables.resize(bytes * worstCase), hint: memoryHint };
  }

  /** For options that outlast the request that brought them. Throws `BUSY` or `TOO_LARGE`. */
  keep(request: object): void {
    this.#request.require(weigh(request), 'The session');
  }

  /** Counts what commands have gathered so far. If that has no room, drops its bulk and fails the command. */
  countOutput({ output, session }: ProgramState): void {
    if (this.#output.resize(output.bytes + carriedBytes(session))) return;
    output.dropFiles();
    session.outHtml = '';
    session.readabilityArticle = null;
    throw new CallError(
      'LIMIT_EXCEEDED',
      'the server has no more memory for this reply, whose screenshots, files, HTML and article were dropped',
      { hint: memoryHint },
    );
  }

  /** After a program, only what carries over to the next is held. */
  settleOutput(session: SessionState): void {
    this.#output.force(carriedBytes(session));
  }

  [Symbol.dispose](): void {
    for (const reservation of [this.#variables, this.#output, this.#request]) reservation.release();
  }
}

function carriedBytes({ outHtml, readabilityArticle: article }: SessionState): number {
  return worstCase * (outHtml.length + (article ? article.content.length + article.textContent.length : 0));
}
