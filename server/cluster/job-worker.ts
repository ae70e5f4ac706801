import { once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { DelayedError, type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { JobStatus } from '../../sdk/protocol.ts';
import { cancelled, fitted, interrupted, type JobRequest, type JobRunner, jobLimits } from '../jobs/jobs.ts';
import type { Log } from '../log.ts';
import type { MemoryBudget } from '../memory-budget.ts';
import { type JobRecord, JobRecords, queueName } from './job-records.ts';
import { keyPrefix, openWorkerRedis } from './redis.ts';

export interface WorkerSetup {
  url: string;
  key: Buffer;
  nodeId: string;
  runner: JobRunner;
  budget: MemoryBudget;
  hasBrowser(): boolean;
  isAlive(nodeId: string): Promise<boolean>;
  log: Log;
}

export const unreadable: JobStatus = {
  state: 'failed',
  error: {
    code: 'UNAUTHORIZED',
    message: 'The job was handled under another API_KEY.',
    hint: 'Give every node the same one.',
  },
};

const mostStarts = 4;
const retryMs = 1_000;
const restMs = 250;

/**
 * Runs the cluster's jobs on this node. BullMQ hands out a ticket for each, and again when its lock runs out, which a
 * pause of Redis causes as well as a node's death. So a ticket only says to look: the job's record says what to do.
 */
export class JobWorker {
  readonly #setup: WorkerSetup;
  /** Its calls wait for Redis for as long as that takes. */
  readonly #redis: Redis;
  readonly #records: JobRecords;
  readonly #worker: Worker;
  readonly #taken = new Map<string, AbortController>();
  readonly #stop = new AbortController();

  constructor(setup: WorkerSetup) {
    this.#setup = setup;
    setMaxListeners(0, this.#stop.signal);
    this.#redis = openWorkerRedis(setup.url, this.#stop.signal);
    this.#records = new JobRecords(this.#redis, setup.key);
    this.#worker = new Worker(queueName, (ticket, token) => this.#process(ticket, token), {
      connection: this.#redis,
      prefix: keyPrefix,
      concurrency: setup.runner.slots.rule.capacity,
      lockDuration: 10_000,
      stalledInterval: 2_500,
      maxStalledCount: 1_000_000,
      runRetryDelay: retryMs,
      removeOnComplete: { count: 0 },
      removeOnFail: { count: 0 },
    });
    this.#worker.on('error', this.#report);
    this.#redis.on('error', this.#report);
  }

  async close(deadline: AbortSignal): Promise<void> {
    // While Redis is away, BullMQ would wait for it to return. That is worth it only for a result that is not yet
    // stored.
    if ((this.#redis.status === 'ready' || this.#taken.size > 0) && !deadline.aborted) {
      await Promise.race([this.#worker.pause().catch(() => {}), once(deadline, 'abort')]);
    }
    // Cut off first, so that an unfinished job is left as a dead node would leave it, for another to take over.
    this.#redis.disconnect();
    this.#stop.abort();
    for (const job of this.#taken.values()) job.abort();
    await this.#worker.close(true);
  }

  readonly #report = (err: unknown): void => this.#setup.log.debug({ err }, 'The job queue reported an error');

  async #process(ticket: Job, token?: string): Promise<void> {
    const id = String(ticket.id);
    let delayMs = retryMs;
    if (!this.#taken.has(id)) {
      const control = new AbortController();
      this.#taken.set(id, control);
      try {
        const record = await this.#records.describe(id);
        if (record?.state !== 'queued' && record?.state !== 'running') return;
        // The longer a tenant's queue, the longer its tickets are delayed, so that other tenants' tickets reach the
        // front.
        delayMs = Math.min(Math.max(record.tenantWaiting * 100, restMs), 60_000);
        if (await this.#settle(id, record, control)) return;
      } catch (error) {
        this.#report(error);
      } finally {
        this.#taken.delete(id);
      }
    }
    // A ticket that cannot be put back comes back when its lock runs out.
    if (!this.#stop.signal.aborted) await ticket.moveToDelayed(Date.now() + delayMs, token).catch(this.#report);
    // Declining is quicker than running, so this node would otherwise take most of the cluster's tickets.
    await this.#pause(this.#setup.hasBrowser() ? restMs : retryMs);
    throw new DelayedError();
  }

  /** False if the job cannot be brought to its end here and now. */
  async #settle(id: string, record: JobRecord, control: AbortController): Promise<boolean> {
    const { nodeId, runner, budget, hasBrowser, isAlive } = this.#setup;
    const { tenant, state, node, starts, isCancelled } = record;
    if (state === 'running' && node !== nodeId && (await isAlive(node))) return false;
    if (isCancelled) return this.#finish(id, tenant, starts > 0 ? interrupted : cancelled.status);
    using memory = budget.reserve(tenant);
    if (record.bytes > budget.mostFor(tenant)) {
      const { code, message, hint } = budget.refusal(tenant, 'The job', record.bytes);
      return this.#finish(id, tenant, { state: 'failed', error: { code, message, hint } });
    }
    if (!hasBrowser() || runner.slots.roomFor(tenant) === 0 || !memory.resize(record.bytes)) return false;

    runner.slots.add(tenant, 1);
    try {
      const request = await this.#records.read<JobRequest | JobStatus>(id);
      if (!request) return await this.#finish(id, tenant, unreadable);
      // It has ended since its record was read.
      if ('state' in request) return true;
      if (starts >= (request.retryIfInterrupted ? mostStarts : 1)) return await this.#finish(id, tenant, interrupted);
      const status = await this.#run(id, request, record, control);
      return await this.#finish(
        id,
        tenant,
        fitted(status, (bytes) => bytes <= jobLimits.bytes && memory.resize(bytes)),
      );
    } finally {
      runner.slots.add(tenant, -1);
    }
  }

  /** Rejects if this node stops, or may not start it after all. */
  async #run(id: string, request: JobRequest, record: JobRecord, control: AbortController): Promise<JobStatus> {
    const { nodeId, runner } = this.#setup;
    const ended = new AbortController();
    void this.#watchForCancel(id, control, ended.signal);
    try {
      return await runner.run(request, control.signal, async () => {
        if (!(await this.#records.begin(id, nodeId, record).catch(() => false))) control.abort();
        control.signal.throwIfAborted();
      });
    } finally {
      ended.abort();
    }
  }

  async #watchForCancel(id: string, control: AbortController, ended: AbortSignal): Promise<void> {
    while (await sleep(retryMs, true, { signal: ended }).catch(() => false)) {
      const record = await this.#records.describe(id).catch(this.#report);
      if (record?.isCancelled) control.abort(cancelled.reason);
    }
  }

  /** Goes on trying, since an outcome exists nowhere else. */
  async #finish(id: string, tenant: string, status: JobStatus): Promise<true> {
    for (;;) {
      this.#stop.signal.throwIfAborted();
      try {
        await this.#records.finish(id, tenant, status);
        return true;
      } catch (err) {
        this.#setup.log.warn({ err: Object(err).cause }, "Redis did not take a job's result yet");
        await this.#pause(retryMs);
      }
    }
  }

  #pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.#stop.signal }).catch(() => {});
  }
}
