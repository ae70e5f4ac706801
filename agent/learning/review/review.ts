import type { Secrets } from '../../base/secrets.ts';
import type { ModelClient } from '../../model/client.ts';
import type { ReviewRecord, RunRecord, TestRecord } from '../../results/record.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import type { Forgotten } from '../knowledge/learned.ts';
import type { PendingReview, RecordedRun } from './pending-review.ts';

/** What the stages of one run's review share. They change `record`, `pending` and `result`, which are then saved. */
export interface Review {
  projectDir: string;
  record: RunRecord;
  pending: PendingReview;
  result: ReviewRecord;
  knowledge: Knowledge;
  forgotten: Forgotten;
  /** The latest runs of the product, oldest first. */
  recorded: RecordedRun[];
  secrets: Secrets;
  /** The tests that a model is asked about, and its entry. It is shown no test that used another. */
  asked: { model?: string; tests: TestRecord[] };
  modelClient: ModelClient;
}
