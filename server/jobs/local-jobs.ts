import type { JobInfo, JobStatus } from '../../sdk/protocol.ts';
import { shuttingDown } from '../errors.ts';
import { type MemoryBudget, type Reservation, weigh } from '../memory-budget.ts';
import { Shares } from '../shares.ts';
import type { JobFiles, StoredJob } from './job-files.ts';
import {
  type Acceptance,
  cancelled,
  fitted,
  interrupted,
  type JobRequest,
  type JobRunner,
  type Jobs,
  jobLimits,
  keyReused,
  type NewJob,
  tooManyJobs,
} from './jobs.ts';

interface Job extends Omit<StoredJob, 'request'> {
  /** Of its request, and later of its result. */
  bytes: number;
  memory: Reservation;
  cancel: AbortController;
  expiry?: NodeJS.Timeout;
}

const recordBytes = 1_024;

/** The first, and three more with `retryIfInterrupted`. */
const maxStarts = 4;

const mayStart = ({ starts }: Job, { retryIfInterrupted }: JobRequest): boolean =>
  starts < (retryIfInterrupted ? maxStarts : 1);

/** Jobs in this process's memory, with a copy in files from which the next server goes on. */
export class LocalJobs implements Jobs {
  readonly #runner: JobRunner;
  readonly #budget: MemoryBudget;
  readonly #jobs = new Map<string, Job>();
  /** By tenant, in the order of their turns. */
  readonly #waiting = new Map<string, Map<Job, JobRequest>>();
  readonly #waitingCount: Shares;
  readonly #waitingBytes: Shares;
  readonly #running = new Map<Job, Promise<void>>();
  /** Oldest first. */
  readonly #kept = new Set<Job>();
  readonly #keptCount: Shares;
  readonly #keptBytes: Shares;
  readonly #files?: JobFiles;
  #closed = false;

  static async open(runner: JobRunner, budget: MemoryBudget, files?: JobFiles): Promise<LocalJobs> {
    const jobs = new LocalJobs(runner, budget, files);
    await files?.open((stored) => {
      for (const job of stored) jobs.#restore(job);
      jobs.#startNext();
    });
    return jobs;
  }

  private constructor(runner: JobRunner, budget: MemoryBudget, files?: JobFiles) {
    const { capacity, share } = budget.rule;
    // Neither may leave a tenant without memory to run programs in.
    const bytes = Math.min(jobLimits.bytes, capacity / 4);
    this.#runner = runner;
    this.#budget = budget;
    this.#files = files;
    this.#waitingCount = new Shares({ capacity: jobLimits.waiting, share });
    this.#waitingBytes = new Shares({ capacity: bytes, share });
    this.#keptCount = new Shares({ capacity: jobLimits.kept, share });
    this.#keptBytes = new Shares({ capacity: bytes, share });
  }

  async add({ id, fingerprint, request }: NewJob): Promise<Acceptance> {
    if (this.#closed) throw shuttingDown();
    const known = this.#jobs.get(id);
    if (known && known.fingerprint !== fingerprint) throw keyReused();
    if (known) return 'queued';

    const { tenant } = request;
    const bytes = weigh(request);
    if (this.#waitingCount.roomFor(tenant) === 0 || this.#waitingBytes.roomFor(tenant) < bytes)
      throw tooManyJobs(bytes > this.#waitingBytes.mostFor(tenant));
    const memory = this.#budget.reserve(tenant);
    memory.require(recordBytes + bytes, 'The job');
    const job: Job = {
      id,
      tenant,
      fingerprint,
      at: Date.now(),
      starts: 0,
      bytes,
      memory,
      cancel: new AbortController(),
    };
    this.#jobs.set(id, job);
    this.#joinLine(job, request);
    const saving = this.#save(job, request);
    this.#startNext();
    return (await saving) ? 'queued' : 'unsaved';
  }

  async status(id: string, tenant?: string): Promise<JobStatus | undefined> {
    return this.#find(id, tenant)?.status;
  }

  async list(tenant?: string): Promise<JobInfo[]> {
    const open = [...this.#running.keys(), ...[...this.#waiting.values()].flatMap((line) => [...line.keys()])];
    return open
      .filter((job) => tenant === undefined || job.tenant === tenant)
      .map(({ id, tenant, status }) => ({ id, tenant, state: status?.state === 'running' ? 'running' : 'queued' }));
  }

  async cancel(id: string, tenant?: string): Promise<void> {
    const job = this.#find(id, tenant);
    if (!job) return;
    job.cancel.abort(cancelled.reason);
    if (this.#leaveLine(job)) this.#finish(job, cancelled.status);
    await this.#files?.flush();
  }

  async waiting(): Promise<number> {
    return this.#waitingCount.used;
  }

  async close(deadline: AbortSignal): Promise<void> {
    this.#closed = true;
    deadline.addEventListener('abort', () => {
      for (const job of this.#running.keys()) job.cancel.abort();
    });
    await Promise.all(this.#running.values());
  }

  async release(): Promise<void> {
    await this.#files?.close();
    for (const { expiry } of this.#jobs.values()) clearTimeout(expiry);
  }

  async #save({ id, tenant, fingerprint, at, status, starts }: Job, request?: JobRequest): Promise<boolean> {
    return (await this.#files?.save({ id, tenant, fingerprint, at, status, starts, request })) ?? true;
  }

  #restore({ request, ...stored }: StoredJob): void {
    // It came here again, under its idempotency key, before this server had the folder.
    if (this.#jobs.has(stored.id)) return void this.#files?.remove(stored.id);
    const job: Job = {
      ...stored,
      bytes: 0,
      memory: this.#budget.reserve(stored.tenant),
      cancel: new AbortController(),
    };
    this.#jobs.set(job.id, job);
    if (!request) this.#keep(job);
    else if (!mayStart(job, request)) this.#finish(job, interrupted);
    else {
      job.bytes = weigh(request);
      job.memory.force(recordBytes + job.bytes);
      this.#joinLine(job, request);
    }
  }

  #joinLine(job: Job, request: JobRequest): void {
    job.status = { state: 'queued' };
    this.#waiting.set(job.tenant, (this.#waiting.get(job.tenant) ?? new Map()).set(job, request));
    this.#waitingCount.add(job.tenant, 1);
    this.#waitingBytes.add(job.tenant, job.bytes);
  }

  #find(id: string, tenant: string | undefined): Job | undefined {
    const job = this.#jobs.get(id);
    return tenant === undefined || job?.tenant === tenant ? job : undefined;
  }

  #leaveLine(job: Job): boolean {
    const line = this.#waiting.get(job.tenant);
    if (!line?.delete(job)) return false;
    if (line.size === 0) this.#waiting.delete(job.tenant);
    this.#waitingCount.add(job.tenant, -1);
    this.#waitingBytes.add(job.tenant, -job.bytes);
    return true;
  }

  #startNext(): void {
    const { slots } = this.#runner;
    // A tenant that has had its turn goes to the end, where this loop meets it again.
    for (const [tenant, line] of this.#waiting) {
      const [next] = line;
      if (this.#closed || !next || slots.roomFor(tenant) === 0) continue;
      const [job, request] = next;
      this.#leaveLine(job);
      if (this.#waiting.delete(tenant)) this.#waiting.set(tenant, line);
      slots.add(tenant, 1);
      this.#running.set(job, this.#run(job, request));
    }
  }

  async #run(job: Job, request: JobRequest): Promise<void> {
    const markStarted = (): Promise<boolean> => {
      job.status = { state: 'running' };
      job.starts++;
      return this.#save(job, request);
    };
    const status = await this.#runner.run(request, job.cancel.signal, markStarted).catch(() => undefined);
    this.#running.delete(job);
    this.#runner.slots.add(job.tenant, -1);
    const isLeftForNextServer = !status && this.#closed && mayStart(job, request);
    if (isLeftForNextServer) this.#joinLine(job, request);
    else this.#finish(job, status ?? interrupted);
    this.#startNext();
  }

  #finish(job: Job, status: JobStatus): void {
    job.status = fitted(status, (bytes) => bytes <= this.#keptBytes.rule.capacity && this.#makeRoom(job, bytes));
    job.at = Date.now();
    void this.#save(job);
    this.#keep(job);
  }

  #keep(job: Job): void {
    const { tenant, memory } = job;
    job.bytes = weigh(job.status);
    memory.force(recordBytes + job.bytes);
    job.expiry = setTimeout(() => this.#forget(job), Math.max(0, job.at + jobLimits.keptSeconds * 1000 - Date.now()));
    job.expiry.unref();
    if (!job.status) return;
    this.#kept.add(job);
    this.#keptCount.add(tenant, 1);
    this.#keptBytes.add(tenant, job.bytes);
    for (const shares of [this.#keptCount, this.#keptBytes]) {
      while (shares.used > shares.rule.capacity) this.#dropOldestOf(shares.largestHolder());
    }
  }

  /** Makes room by dropping the same tenant's older results, if that is enough. */
  #makeRoom({ tenant, memory }: Job, bytes: number): boolean {
    if (bytes > this.#budget.roomFor(tenant) + this.#keptBytes.heldBy(tenant)) return false;
    while (!memory.resize(recordBytes + bytes)) if (!this.#dropOldestOf(tenant)) return false;
    return true;
  }

  #dropOldestOf(tenant: string | undefined): boolean {
    const job = [...this.#kept].find((kept) => kept.tenant === tenant);
    if (!job) return false;
    // The record stays, so that its idempotency key still keeps it from running again.
    if (job.fingerprint) {
      this.#dropResult(job);
      void this.#save(job);
    } else this.#forget(job);
    return true;
  }

  #dropResult(job: Job): void {
    if (!this.#kept.delete(job)) return;
    this.#keptCount.add(job.tenant, -1);
    this.#keptBytes.add(job.tenant, -job.bytes);
    job.status = undefined;
    job.memory.force(recordBytes);
  }

  #forget(job: Job): void {
    this.#dropResult(job);
    clearTimeout(job.expiry);
    job.memory.release();
    this.#jobs.delete(job.id);
    this.#files?.remove(job.id);
  }
}
