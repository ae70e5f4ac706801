import { createHmac } from 'node:crypto';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import type { JobInfo, JobStatus } from '../../sdk/protocol.ts';
import { jobLimits, keyReused, type NewJob, tooManyJobs } from '../jobs/jobs.ts';
import { seal, unseal } from '../jobs/seal.ts';
import { weigh } from '../memory-budget.ts';
import { fractionFor } from '../shares.ts';
import * as scripts from './job-scripts.ts';
import { keyPrefix, orUnavailable } from './redis.ts';

export interface JobRecord {
  state: string;
  tenant: string;
  /** The memory that its request, or later its outcome, takes when read. 0 if that has been dropped. */
  bytes: number;
  /** The node that started it last. */
  node: string;
  starts: number;
  isCancelled: boolean;
  /** How many jobs of its tenant wait. */
  tenantWaiting: number;
}

export const queueName = 'tickets';
const prefix = `${keyPrefix}:job:`;
const keptMs = jobLimits.keptSeconds * 1000;

const count = z.coerce.number().int().min(0);
const described = z.tuple([z.string(), z.string(), count, z.string(), count, z.string(), count, count]);
const listed = z.array(z.tuple([z.string(), z.string(), z.enum(['queued', 'running']).catch('queued')]));

/** What is true of each job, in Redis. Calls fail with `UNAVAILABLE`, or wait, as the connection does. */
export class JobRecords {
  readonly #redis: Redis;
  readonly #key: Buffer;

  constructor(redis: Redis, key: Buffer) {
    this.#redis = redis;
    this.#key = key;
  }

  /** Resolves with its place among its tenant's waiting jobs, or with nothing if it has been started before. */
  async create({ id, fingerprint, request }: NewJob, tenantShare: number): Promise<number | undefined> {
    const { tenant } = request;
    const [bytes, share] = [weigh(request), fractionFor(tenant, tenantShare)];
    // A plain digest would let a reader of Redis try out passwords.
    const mark = fingerprint ? createHmac('sha256', this.#key).update(fingerprint).digest('hex') : '';
    const limits = [share, jobLimits.waiting, jobLimits.bytes, keptMs, `${keyPrefix}:${queueName}:`];
    const answer = await this.#run(scripts.create, id, tenant, mark, bytes, seal(this.#key, request), ...limits);
    if (answer === 'conflict') throw keyReused();
    if (answer === 'full') throw tooManyJobs(bytes > jobLimits.bytes * share);
    return typeof answer === 'number' ? answer : undefined;
  }

  async describe(id: string): Promise<JobRecord | undefined> {
    const [state, tenant, bytes, node, starts, cancel, length, tenantWaiting] = described.parse(
      await this.#run(scripts.describe, id),
    );
    if (!state) return undefined;
    return {
      state,
      tenant,
      bytes: length && Math.max(bytes, length),
      node,
      starts,
      isCancelled: cancel !== '',
      tenantWaiting,
    };
  }

  /** Its request or its outcome. Reserve the record's `bytes` first. Undefined if it was sealed with another key. */
  async read<Value>(id: string): Promise<Value | undefined> {
    const sealed = await orUnavailable(this.#redis.hgetBuffer(prefix + id, 'sealed'));
    return sealed ? unseal<Value>(this.#key, sealed) : undefined;
  }

  /** False if another node was first, or the job has been cancelled. */
  async begin(id: string, node: string, { starts }: JobRecord): Promise<boolean> {
    return (await this.#run(scripts.begin, id, node, starts)) === 1;
  }

  async finish(id: string, tenant: string, status: JobStatus): Promise<void> {
    const limits = [jobLimits.kept, jobLimits.bytes, keptMs];
    await this.#run(scripts.finish, id, tenant, status.state, weigh(status), seal(this.#key, status), ...limits);
  }

  /** True if it had not started, and now never will. */
  async requestCancel(id: string): Promise<boolean> {
    return (await this.#run(scripts.requestCancel, id)) === 'queued';
  }

  async list(tenant = ''): Promise<JobInfo[]> {
    const rows = listed.parse(await this.#run(scripts.list, '', tenant));
    return rows.map(([id, tenant, state]) => ({ id, tenant, state }));
  }

  async waiting(): Promise<number> {
    return Number(await orUnavailable(this.#redis.hget(`${prefix}waiting-count`, '*')));
  }

  #run(script: string, id: string, ...args: (string | number | Buffer)[]): Promise<unknown> {
    return orUnavailable(this.#redis.eval(script, 0, prefix, id, ...args));
  }
}
