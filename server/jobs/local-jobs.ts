import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { shuttingDown } from '../errors.ts';
import {
  interrupted,
  type JobRequest,
  type JobRunner,
  type JobStatus,
  type Jobs,
  jobLimits,
  tooManyJobs,
} from './jobs.ts';

/** For waiting requests, and again for results, which may hold screenshots. */
const maxCharacters = 256 * 2 ** 20;

/** Jobs in this process's memory. They end with it. */
export class LocalJobs implements Jobs {
  readonly #runner: JobRunner;
  readonly #jobs = new Map<string, { tenant: string; status: JobStatus }>();
  readonly #waiting = new SizedQueue<JobRequest>();
  readonly #finished = new SizedQueue<NodeJS.Timeout>();
  readonly #running = new Set<Promise<void>>();
  readonly #stop = new AbortController();
  #closed = false;

  constructor(runner: JobRunner) {
    this.#runner = runner;
    setMaxListeners(0, this.#stop.signal);
  }

  async add(request: JobRequest): Promise<string> {
    if (this.#closed) throw shuttingDown();
    if (this.#waiting.count >= jobLimits.waiting || this.#waiting.size > maxCharacters) throw tooManyJobs();
    const id = randomUUID();
    this.#jobs.set(id, { tenant: request.tenant, status: { state: 'queued' } });
    this.#waiting.push(id, request, JSON.stringify(request).length);
    this.#startNext();
    return id;
  }

  async status(tenant: string, id: string): Promise<JobStatus | undefined> {
    const job = this.#jobs.get(id);
    return job?.tenant === tenant ? job.status : undefined;
  }

  async waiting(): Promise<number> {
    return this.#waiting.count;
  }

  async close(deadline: AbortSignal): Promise<void> {
    this.#closed = true;
    deadline.addEventListener('abort', () => this.#stop.abort());
    await Promise.all(this.#running);
    while (this.#finished.count > 0) this.#forgetOldest();
  }

  #startNext(): void {
    const next = !this.#closed && this.#running.size < this.#runner.concurrency && this.#waiting.shift();
    if (!next) return;
    const running = this.#run(next.id, next.item).then(() => {
      this.#running.delete(running);
      this.#startNext();
    });
    this.#running.add(running);
  }

  async #run(id: string, request: JobRequest): Promise<void> {
    const report = (status: JobStatus): void => void this.#jobs.set(id, { tenant: request.tenant, status });
    const status = await this.#runner
      .run(request, this.#stop.signal, () => report({ state: 'running' }))
      .catch(() => interrupted);
    report(status);
    // Results expire in the order in which they came, so whichever timer fires, it is the oldest one's.
    const expiry = setTimeout(() => this.#forgetOldest(), jobLimits.keptSeconds * 1000);
    this.#finished.push(id, expiry, JSON.stringify(status).length);
    while (this.#finished.count > jobLimits.kept || this.#finished.size > maxCharacters) this.#forgetOldest();
  }

  #forgetOldest(): void {
    const oldest = this.#finished.shift();
    if (!oldest) return;
    clearTimeout(oldest.item);
    this.#jobs.delete(oldest.id);
  }
}

class SizedQueue<Item> {
  size = 0;
  readonly #entries: { id: string; item: Item; size: number }[] = [];

  get count(): number {
    return this.#entries.length;
  }

  push(id: string, item: Item, size: number): void {
    this.#entries.push({ id, item, size });
    this.size += size;
  }

  shift(): { id: string; item: Item } | undefined {
    const entry = this.#entries.shift();
    this.size -= entry?.size ?? 0;
    return entry;
  }
}
