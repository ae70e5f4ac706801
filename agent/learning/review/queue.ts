// Takes up the pending reviews of a project, one run at a time.

import { describeError } from '../../base/errors.ts';
import { hasRecord, runsIn } from '../../results/store/read-run.ts';
import { hasPendingReview, lockReview } from './pending-review.ts';
import { type ReviewEvent, type Reviewed, reviewRun } from './stages.ts';

/** Of the time limit, for writing the reports. */
const reserveMs = 3_000;

export interface ReviewOptions {
  projectDir: string;
  /** Where the model's settings and the secrets to keep out come from. */
  env: NodeJS.ProcessEnv;
  /** The id of the run to begin with. */
  runId?: string;
  /** Leaves out the reviews of other runs, which may change `qa/`. */
  only?: boolean;
  /** 60 s by default. */
  limitMs?: number;
  signal?: AbortSignal;
  onEvent?(event: ReviewEvent): void;
}

type ReviewedRun = Reviewed & { runId: string };

/** Does what runs have left for after their verdicts, as far as the time allows. It never throws. */
export async function reviewRuns(options: ReviewOptions): Promise<ReviewedRun[]> {
  const { projectDir, env, runId, only, limitMs = 60_000 } = options;
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), limitMs - Math.min(reserveMs, limitMs / 10));
  const signal = AbortSignal.any([timeUp.signal, ...(options.signal ? [options.signal] : [])]);
  const runs = await runsIn(projectDir).catch(() => []);
  const waiting = runs.filter((run) => hasPendingReview(run.path) && hasRecord(run));
  const queue = [...waiting.filter(({ id }) => id === runId), ...waiting.filter(({ id }) => id !== runId && !only)];

  const reviewed: ReviewedRun[] = [];
  for (const { id, path } of queue) {
    if (signal.aborted) break;
    const say = (stage: ReviewEvent['stage'], message: string): void =>
      options.onEvent?.({ runId: id, stage, message });
    let unlock: (() => Promise<void>) | undefined;
    try {
      unlock = await lockReview(path);
      if (unlock && hasPendingReview(path))
        reviewed.push({ runId: id, ...(await reviewRun(path, { projectDir, env, signal, say })) });
    } catch (error) {
      say('unfinished', describeError(error));
      reviewed.push({ runId: id, isFinished: false });
    }
    await unlock?.().catch(() => undefined);
  }
  clearTimeout(timer);
  return reviewed;
}
