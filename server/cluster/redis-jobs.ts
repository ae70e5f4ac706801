import { randomUUID } from 'node:crypto';
import { once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, Queue, WaitingError, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import {
  interrupted,
  type JobRequest,
  type JobRunner,
  type JobStatus,
  type Jobs,
  jobLimits,
  tooManyJobs,
} from '../jobs/jobs.ts';
import type { Log } from '../log.ts';
import { keyPrefix, openWorkerRedis, orUnavailable } from './redis.ts';
import { seal, unseal } from './seal.ts';

interface JobData {
  tenant: string;
  /** A sealed `JobRequest`. */
  request: string;
}

interface Setup {
  url: string;
  redis: Redis;
  key: Buffer;
  runner: JobRunner;
  hasBrowser(): boolean;
  log: Log;
}

const queueName = 'jobs';
const started = 1;
const restMs = 1_000;
const kept = { age: jobLimits.keptSeconds, count: jobLimits.kept };

const unreadable: JobStatus = {
  state: 'failed',
  error: {
    code: 'UNAUTHORIZED',
    message: 'The job was handled under another API_KEY.',
    hint: 'Give every node the same one.',
  },
};

/** Jobs in BullMQ. When a node dies its locks run out, and the others take over its jobs. */
export class RedisJobs implements Jobs {
  readonly #key: Buffer;
  readonly #runner: JobRunner;
  readonly #hasBrowser: () => boolean;
  readonly #queue: Queue<JobData, string>;
  readonly #worker: Worker<JobData, string>;
  readonly #workerRedis: Redis;
  readonly #stop = new AbortController();

  constructor({ url, redis, key, runner, hasBrowser, log }: Setup) {
    this.#key = key;
    this.#runner = runner;
    this.#hasBrowser = hasBrowser;
    setMaxListeners(0, this.#stop.signal);
    this.#queue = new Queue(queueName, { connection: redis, prefix: keyPrefix });
    this.#workerRedis = openWorkerRedis(url, this.#stop.signal);
    this.#worker = new Worker(queueName, (job, token) => this.#process(job, token), {
      connection: this.#workerRedis,
      prefix: keyPrefix,
      concurrency: runner.concurrency,
      lockDuration: 10_000,
      stalledInterval: 2_500,
      maxStalledCount: 3,
      runRetryDelay: 1_000,
      removeOnComplete: kept,
      removeOnFail: kept,
    });
    const report = (err: Error): void => log.debug({ err }, 'The job queue reported an error');
    this.#queue.on('error', report);
    this.#worker.on('error', report);
    this.#workerRedis.on('error', report);
  }

  async add(request: JobRequest): Promise<string> {
    if ((await this.waiting()) >= jobLimits.waiting) throw tooManyJobs();
    const jobId = randomUUID();
    await orUnavailable(
      this.#queue.add('run', { tenant: request.tenant, request: seal(this.#key, request) }, { jobId }),
    );
    return jobId;
  }

  async status(tenant: string, id: string): Promise<JobStatus | undefined> {
    // BullMQ keeps its own records beside the jobs, under names such as "meta".
    if (!/^[\da-f-]{36}$/.test(id)) return undefined;
    const job = await orUnavailable(this.#queue.getJob(id));
    if (job?.data.tenant !== tenant) return undefined;
    // BullMQ drops old results only when another job ends.
    if (job.finishedOn && Date.now() - job.finishedOn > jobLimits.keptSeconds * 1000) return undefined;
    if (job.returnvalue) return unseal<JobStatus>(this.#key, job.returnvalue) ?? unreadable;
    if (job.finishedOn) return interrupted;
    return { state: job.progress === started ? 'running' : 'queued' };
  }

  waiting(): Promise<number> {
    return orUnavailable(this.#queue.getWaitingCount());
  }

  async close(deadline: AbortSignal): Promise<void> {
    // Without Redis no job can report its end, and BullMQ would wait for it to come back.
    if (this.#workerRedis.status === 'ready' && !deadline.aborted) {
      await Promise.race([this.#worker.pause().catch(() => {}), once(deadline, 'abort')]);
    }
    // Cut off first, so that an unfinished job is left as a dead node would leave it, for another to take over.
    this.#workerRedis.disconnect();
    this.#stop.abort();
    await this.#worker.close(true);
  }

  async #process(job: Job<JobData, string>, token?: string): Promise<string> {
    const request = unseal<JobRequest>(this.#key, job.data.request);
    if (!request) return seal(this.#key, unreadable);
    if (job.progress === started && !request.retryIfInterrupted) return seal(this.#key, interrupted);
    if (!this.#hasBrowser()) {
      // Failing is quicker than running, so this node would otherwise take most of the cluster's jobs and fail them.
      await job.moveToWait(token);
      await sleep(restMs, undefined, { signal: this.#stop.signal }).catch(() => {});
      throw new WaitingError();
    }
    try {
      return seal(this.#key, await this.#runner.run(request, this.#stop.signal, () => job.updateProgress(started)));
    } catch {
      // This node is stopping. Another takes the job, and sees from its progress whether it had started.
      if (!this.#stop.signal.aborted) await job.moveToWait(token);
      throw new WaitingError();
    }
  }
}
