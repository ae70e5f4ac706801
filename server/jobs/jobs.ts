import { setTimeout as sleep } from 'node:timers/promises';
import type { JobInfo, JobStatus } from '../../sdk/protocol.ts';
import { busy } from '../admission.ts';
import type { ServerConfig } from '../config.ts';
import { ApiError } from '../errors.ts';
import type { Log } from '../log.ts';
import { weigh } from '../memory-budget.ts';
import type { RunRequest, Runs } from '../sessions/runs.ts';
import { withoutBulk } from '../sessions/without-bulk.ts';
import { Shares } from '../shares.ts';

export interface JobRequest extends RunRequest {
  /** Lets the program run again from its start if its node dies. */
  retryIfInterrupted: boolean;
}

export interface NewJob {
  id: string;
  /** Of a job with an `Idempotency-Key`: tells a repeat from another request under the same key. */
  fingerprint?: string;
  request: JobRequest;
}

/** An `unconfirmed` job runs once Redis answers again. An `unsaved` one would end with the server. */
export type Acceptance = 'queued' | 'unconfirmed' | 'unsaved';

/** One-shot programs that wait their turn without a connection being held. A `tenant` keeps a call to its own jobs. */
export interface Jobs {
  /** Does nothing for a job that has been added before. One for which it rejects does not run. */
  add(job: NewJob): Promise<Acceptance>;
  /** Undefined for a job that is unknown, forgotten or another tenant's. */
  status(id: string, tenant?: string): Promise<JobStatus | undefined>;
  /** Those that have not ended. */
  list(tenant?: string): Promise<JobInfo[]>;
  /** One that is running takes a moment to end. */
  cancel(id: string, tenant?: string): Promise<void>;
  waiting(): Promise<number>;
  /** Starts no more jobs, and lets those that are running finish until the deadline. */
  close(deadline: AbortSignal): Promise<void>;
  /** Leaves the rest to the next server, once no request can cancel one any more. */
  release?(): Promise<void>;
}

/** `bytes` is for waiting requests, and again for results, as `weigh` counts them. */
export const jobLimits = { waiting: 10_000, kept: 1_000, keptSeconds: 3_600, bytes: 512 * 2 ** 20 };

export function tooManyJobs(couldNeverFit: boolean): ApiError {
  if (couldNeverFit) return new ApiError('TOO_LARGE', 'The job is larger than your share of the queue.');
  return busy('Your share of the queue of jobs is full.', 'Try again when some have run, or cancel some.');
}

export function keyReused(): ApiError {
  return new ApiError('CONFLICT', 'This Idempotency-Key came with another job before.', {
    hint: 'Give each job a key of its own, and repeat it only with the same body.',
  });
}

/** Cuts down a result for which there is no room. */
export function fitted(status: JobStatus, hasRoom: (bytes: number) => boolean): JobStatus {
  if (!('result' in status && status.result) || hasRoom(weigh(status))) return status;
  return { ...status, result: withoutBulk(status.result) };
}

/** The reason to abort a job's signal with, and the status of one that had not started. */
export const cancelled = { reason: new Error('The job was cancelled'), status: { state: 'cancelled' } } as const;

export const interrupted: JobStatus = {
  state: 'interrupted',
  error: {
    code: 'INTERRUPTED',
    message: 'The server that was running this job stopped. The program may have run in part.',
    hint: 'If running it twice does no harm, send it with "retryIfInterrupted": true.',
  },
};

/** Runs jobs on this node. */
export class JobRunner {
  /** Jobs take only a part of the room for runs, so that callers who wait on the line are not held up. */
  readonly slots: Shares;
  readonly #runs: Runs;
  readonly #log: Log;

  constructor(runs: Runs, log: Log, { maxRuns, tenantShare }: ServerConfig) {
    this.#runs = runs;
    this.#log = log;
    this.slots = new Shares({ capacity: Math.ceil(maxRuns / 3), share: tenantShare });
  }

  /** Waits for room for as long as it takes. Rejects if the server stops first, or the signal fires for another reason than `cancelled`. */
  async run(request: JobRequest, signal: AbortSignal, onStart: () => unknown): Promise<JobStatus> {
    for (;;) {
      try {
        const result = await this.#runs.run(request, signal, onStart);
        if (signal.reason === cancelled.reason && result.failure) return { state: 'cancelled', result };
        if (result.failure) signal.throwIfAborted();
        return { state: 'completed', result };
      } catch (error) {
        if (signal.reason === cancelled.reason) return cancelled.status;
        if (signal.aborted || this.#runs.admission.isClosed) throw error;
        if (!(error instanceof ApiError && error.code === 'BUSY')) return this.#failure(error);
        await sleep(500, undefined, { signal }).catch(() => {});
      }
    }
  }

  #failure(error: unknown): JobStatus {
    if (error instanceof ApiError)
      return { state: 'failed', error: { code: error.code, message: error.message, hint: error.hint } };
    this.#log.error({ err: error }, 'A job failed unexpectedly');
    return { state: 'failed', error: { code: 'INTERNAL', message: 'The server failed unexpectedly.' } };
  }
}
