import { formatSize } from '../../util/format.ts';
import { Admission } from '../admission.ts';
import { tooComplex, tooLarge } from '../documents/errors.ts';
import { type DocumentLimits, defaultLimits } from '../documents/limits.ts';
import { ApiError } from '../errors.ts';
import type { Reply, Request } from './messages.ts';
import type { TaskInput, TaskName, TaskOutput } from './tasks.ts';
import { WorkerProcess } from './worker-process.ts';

/** The pool as one tenant uses it. */
export interface TenantPool {
  readonly limits: Readonly<DocumentLimits>;
  run<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    options: { signal: AbortSignal },
  ): Promise<TaskOutput<Name>>;
  /** For work in another program, which takes a worker's place. */
  inTurn<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T>;
}

/** Runs document tasks in child processes, which start on first use and go away when idle. */
export class DocumentPool {
  readonly limits: Readonly<DocumentLimits>;
  readonly #workers = new Set<WorkerProcess>();
  /** Each with the timer that ends it. */
  readonly #idle = new Map<WorkerProcess, NodeJS.Timeout>();
  readonly #admission: Admission;
  readonly #unfinished = new Set<AbortController>();
  #closed = false;

  /** `share` is of the workers and of the queue: see `ShareRule`. */
  constructor(limits: Partial<DocumentLimits> = {}, share?: number) {
    const given = Object.entries(limits).filter(([, value]) => value !== undefined);
    this.limits = { ...defaultLimits, ...Object.fromEntries(given) };
    const { workers: capacity, maxQueued: maxWaiting } = this.limits;
    this.#admission = new Admission({ capacity, maxWaiting, maxWaitMs: Infinity, share, refusal: queueIsFull });
  }

  get load(): { workers: number; running: number; queued: number } {
    return { workers: this.#workers.size, running: this.#admission.inside, queued: this.#admission.waiting };
  }

  forTenant(tenant: string): TenantPool {
    return {
      limits: this.limits,
      run: (task, input, { signal }) => this.run(task, input, { signal, tenant }),
      inTurn: (signal, work) => this.#inTurn(signal, tenant, work),
    };
  }

  /** Rejects with an `ApiError`, or with the signal's reason. */
  async run<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    { signal, tenant }: { signal?: AbortSignal; tenant?: string } = {},
  ): Promise<TaskOutput<Name>> {
    signal?.throwIfAborted();
    if (this.#closed) throw shuttingDown();
    this.#checkSize(input);

    const stop = new AbortController();
    const forwardAbort = (): void => stop.abort(signal?.reason);
    signal?.addEventListener('abort', forwardAbort);
    this.#unfinished.add(stop);
    try {
      const request = { task, input, limits: this.limits };
      const reply = await this.#inTurn(stop.signal, tenant, () => this.#perform(request, stop));
      if ('output' in reply) return reply.output as TaskOutput<Name>;
      const { code, message, hint, cause } = reply.refusal;
      throw new ApiError(code, message, { hint, cause });
    } finally {
      this.#unfinished.delete(stop);
      signal?.removeEventListener('abort', forwardAbort);
    }
  }

  /** Fails the tasks under way, and resolves when every worker is gone. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const task of this.#unfinished) task.abort(shuttingDown());
    await Promise.all([...this.#workers].map((worker) => this.#retire(worker)));
  }

  #checkSize(input: object): void {
    const size = 'bytes' in input && input.bytes instanceof Uint8Array ? input.bytes.length : 0;
    const { maxBytes } = this.limits;
    if (size > maxBytes)
      throw tooLarge(`The file is ${formatSize(size - maxBytes)} over the limit of ${formatSize(maxBytes)}.`);
  }

  async #inTurn<T>(signal: AbortSignal, tenant: string | undefined, work: () => Promise<T>): Promise<T> {
    const leave = await this.#admission.enter(signal, tenant);
    return work().finally(leave);
  }

  async #perform(request: Request, stop: AbortController): Promise<Reply> {
    stop.signal.throwIfAborted();
    const { timeoutMs, maxMemoryBytes, idleMs } = this.limits;
    const worker = this.#takeWorker();
    const late = `The conversion took longer than the limit of ${timeoutMs / 1000} s.`;
    const deadline = setTimeout(() => stop.abort(tooComplex(late)), timeoutMs);
    try {
      const reply = await worker.perform(request, stop.signal);
      // A process rarely gives memory back, and what it holds would count against the next task.
      if (reply.residentBytes > maxMemoryBytes / 3) await this.#retire(worker);
      else this.#idle.set(worker, setTimeout(() => this.#retire(worker), idleMs).unref());
      return reply;
    } catch (error) {
      await this.#retire(worker);
      throw error;
    } finally {
      clearTimeout(deadline);
    }
  }

  #takeWorker(): WorkerProcess {
    // The one that worked last has its converters loaded, and the others can then time out.
    const warmest = [...this.#idle.keys()].at(-1);
    if (warmest) {
      this.#endIdling(warmest);
      return warmest;
    }
    const worker = new WorkerProcess(this.limits.maxMemoryBytes);
    this.#workers.add(worker);
    void worker.ended.then(() => {
      this.#endIdling(worker);
      this.#workers.delete(worker);
    });
    return worker;
  }

  #endIdling(worker: WorkerProcess): void {
    clearTimeout(this.#idle.get(worker));
    this.#idle.delete(worker);
  }

  #retire(worker: WorkerProcess): Promise<void> {
    this.#endIdling(worker);
    return worker.kill();
  }
}

function queueIsFull(): ApiError {
  return new ApiError('BUSY', 'Too many documents are waiting to be converted.', {
    hint: 'Try again in a few seconds.',
    retryAfterSeconds: 5,
  });
}

function shuttingDown(): ApiError {
  return new ApiError('UNAVAILABLE', 'The server is shutting down.', { hint: 'Send the document again.' });
}
