import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { JobInfo, JobStatus } from '../../sdk/protocol.ts';
import { type Acceptance, cancelled, type Jobs, type NewJob } from '../jobs/jobs.ts';
import { type MemoryBudget, smallBytes } from '../memory-budget.ts';
import { type JobRecord, JobRecords, queueName } from './job-records.ts';
import { JobWorker, unreadable, type WorkerSetup } from './job-worker.ts';
import { keyPrefix } from './redis.ts';

/** Jobs in Redis, which any node may run. */
export class RedisJobs implements Jobs {
  readonly #records: JobRecords;
  readonly #budget: MemoryBudget;
  readonly #queue: Queue;
  readonly #worker: JobWorker;
  /** The priorities of tickets that Redis has not confirmed. */
  readonly #unconfirmed = new Map<string, number>();
  #confirming?: Promise<void>;
  #closed = false;

  constructor(redis: Redis, setup: WorkerSetup) {
    this.#records = new JobRecords(redis, setup.key);
    this.#budget = setup.budget;
    this.#queue = new Queue(queueName, { connection: redis, prefix: keyPrefix });
    this.#queue.on('error', (err) => setup.log.debug({ err }, 'The job queue reported an error'));
    this.#worker = new JobWorker(setup);
  }

  /**
   * A write that gets no answer may still take effect. A record alone never runs, so its write may be reported as
   * failed. A ticket's may not: from then on the job counts as accepted, and the write is repeated until it is answered.
   */
  async add(job: NewJob): Promise<Acceptance> {
    const place = await this.#records.create(job, this.#budget.rule.share);
    if (place === undefined || (await this.#addTicket(job.id, place))) return 'queued';
    this.#unconfirmed.set(job.id, place);
    this.#confirming ??= this.#confirm();
    return 'unconfirmed';
  }

  async status(id: string, tenant?: string): Promise<JobStatus | undefined> {
    const record = await this.#find(id, tenant);
    if (record?.state === 'queued' || record?.state === 'running') return { state: record.state };
    if (!record?.bytes) return undefined;
    using memory = this.#budget.reserve(record.tenant, smallBytes);
    memory.require(record.bytes, 'The result');
    return (await this.#records.read<JobStatus>(id)) ?? unreadable;
  }

  list(tenant?: string): Promise<JobInfo[]> {
    return this.#records.list(tenant);
  }

  async cancel(id: string, tenant?: string): Promise<void> {
    const record = await this.#find(id, tenant);
    if (!record || !(await this.#records.requestCancel(id))) return;
    await this.#records.finish(id, record.tenant, cancelled.status);
    // A ticket that cannot be removed is harmless, since its worker will find the job ended.
    await this.#queue.remove(id).catch(() => {});
  }

  waiting(): Promise<number> {
    return this.#records.waiting();
  }

  async close(deadline: AbortSignal): Promise<void> {
    await this.#worker.close(deadline);
    while (this.#confirming && !deadline.aborted) await sleep(50);
    this.#closed = true;
  }

  async #find(id: string, tenant: string | undefined): Promise<JobRecord | undefined> {
    // The indexes stand beside the records, under names such as "open".
    const record = /^[\da-f-]{36}$/.test(id) ? await this.#records.describe(id) : undefined;
    return tenant === undefined || record?.tenant === tenant ? record : undefined;
  }

  /** Its place in its own tenant's line is its priority, so tenants take turns. */
  #addTicket(jobId: string, priority: number): Promise<boolean> {
    return this.#queue.add('run', {}, { jobId, priority }).then(
      () => true,
      () => false,
    );
  }

  async #confirm(): Promise<void> {
    for (const [id, priority] of this.#unconfirmed) {
      while (!this.#closed && !(await this.#addTicket(id, priority))) await sleep(500);
      this.#unconfirmed.delete(id);
    }
    this.#confirming = undefined;
  }
}
