import { hasPendingReview } from '../learning/review/pending-review.ts';
import { type PruneOptions, type Pruning, removeOldRuns } from '../results/history/index.ts';
import type { StoredRun } from '../results/store/index.ts';
import { ticketsWaiting } from '../tickets/publish/publish.ts';

/** Removes old runs, but none that has a result to post or a review to finish. */
export function pruneRuns(projectDir: string, options: Omit<PruneOptions, 'whyNeeded'>): Promise<Pruning> {
  return removeOldRuns(projectDir, { ...options, whyNeeded });
}

async function whyNeeded(run: StoredRun): Promise<string | undefined> {
  const waiting = await ticketsWaiting(run);
  if (waiting.length > 0) return `Its result is not yet posted to ${waiting.join(', ')}.`;
  return hasPendingReview(run.path) ? 'Its review has not finished.' : undefined;
}
