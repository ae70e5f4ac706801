import { setTimeout as sleep } from 'node:timers/promises';
import type { RunResult } from '../../sdk/protocol.ts';
import { ApiError } from '../errors.ts';
import type { Log } from '../log.ts';
import { busy } from '../sessions/admission.ts';
import type { RunRequest, Runs } from '../sessions/runs.ts';

export interface JobRequest extends RunRequest {
  /** Lets the program run again from its start if its node dies. */
  retryIfInterrupted: boolean;
}

export type JobStatus =
  | { state: 'queued' | 'running' }
  /** The program ran. Whether it succeeded is in the result. */
  | { state: 'completed'; result: RunResult }
  /** `failed` never ran a command, and `interrupted` may have. */
  | { state: 'failed' | 'interrupted'; error: { code: string; message: string; hint?: string } };

/** One-shot programs that wait their turn without a connection being held. */
export interface Jobs {
  /** Resolves with the job's id. */
  add(request: JobRequest): Promise<string>;
  /** Undefined for a job that is unknown, forgotten or another tenant's. */
  status(tenant: string, id: string): Promise<JobStatus | undefined>;
  waiting(): Promise<number>;
  /** Starts no more jobs, and lets those that are running finish until the deadline. */
  close(deadline: AbortSignal): Promise<void>;
}

export const jobLimits = { waiting: 10_000, kept: 1_000, keptSeconds: 3_600 };

export function tooManyJobs(): ApiError {
  return busy('The queue of jobs is full.', 'Try again when some have run.');
}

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
  /** Jobs take only a share of the room for runs, so that callers who wait on the line are not held up. */
  readonly concurrency: number;

  constructor(
    private readonly runs: Runs,
    private readonly log: Log,
    maxRuns: number,
  ) {
    this.concurrency = Math.ceil(maxRuns / 3);
  }

  /** Waits for room for as long as it takes. Rejects if the server stops first, or the signal fires. */
  async run(request: JobRequest, signal: AbortSignal, onStart: () => unknown): Promise<JobStatus> {
    for (;;) {
      try {
        const result = await this.runs.run(request, signal, onStart);
        signal.throwIfAborted();
        return { state: 'completed', result };
      } catch (error) {
        if (signal.aborted || this.runs.admission.isClosed) throw error;
        if (!(error instanceof ApiError && error.code === 'BUSY')) return this.#failure(error);
        await sleep(500, undefined, { signal });
      }
    }
  }

  #failure(error: unknown): JobStatus {
    if (error instanceof ApiError)
      return { state: 'failed', error: { code: error.code, message: error.message, hint: error.hint } };
    this.log.error({ err: error }, 'A job failed unexpectedly');
    return { state: 'failed', error: { code: 'INTERNAL', message: 'The server failed unexpectedly.' } };
  }
}
