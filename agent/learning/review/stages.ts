// The review of one run: class its failures, propose knowledge, and check what was proposed.

import { join } from 'node:path';
import { aborted } from 'node:util';
import { counted } from '../../../util/format.ts';
import { describeError } from '../../base/errors.ts';
import { Secrets } from '../../base/secrets.ts';
import { ModelClient, Models } from '../../model/client.ts';
import { Prompts } from '../../model/prompts.ts';
import { readConfig } from '../../project/config.ts';
import { productsOf } from '../../project/products.ts';
import type { ReviewRecord } from '../../results/record.ts';
import { failureCounts } from '../../results/reports/summary.ts';
import { readRun, writeRun } from '../../results/store/index.ts';
import { Knowledge } from '../knowledge/knowledge.ts';
import { readForgotten } from '../knowledge/learned.ts';
import { markFlakes } from './classify.ts';
import { classAndPropose, testsForModel, verifyLessons } from './lessons.ts';
import { finishReview, readPendingReview, recordedRuns, savePendingReview } from './pending-review.ts';
import { promoteProcedures } from './promote-procedures.ts';
import type { Review } from './review.ts';

/** A model that is too slow or down must not hold up every later run. */
const triesAllowed = 3;

export interface ReviewEvent {
  runId: string;
  stage: 'model' | 'failures' | 'knowledge' | 'checks' | 'unfinished';
  /** One line, for a person. */
  message: string;
}

export type Reviewed = { isFinished: boolean; review?: ReviewRecord };

interface Options {
  projectDir: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  say(stage: ReviewEvent['stage'], message: string): void;
}

export async function reviewRun(path: string, options: Options): Promise<Reviewed> {
  const { projectDir, env, signal, say } = options;
  const pending = await readPendingReview(path);
  if (!pending || pending.tries >= triesAllowed) {
    await finishReview(path);
    return { isFinished: true };
  }
  // Counted first, so that a review which crashes its process is given up too.
  pending.tries++;
  await savePendingReview(path, pending);

  const { product } = pending;
  const { record } = await readRun(projectDir, path);
  const recordBefore = JSON.stringify(record);
  const config = await readConfig(projectDir);
  const secrets = new Secrets(env);
  for (const name of pending.secrets) if (env[name]) secrets.load(name);
  const result = record.review ?? { modelCalls: 0, promptTokens: 0, completionTokens: 0, learned: [], rejected: [] };
  // The run has already warned of damaged files.
  const knowledge = await Knowledge.open(projectDir, { product, products: productsOf(config), warn: () => undefined });
  const [forgotten, recorded] = [await readForgotten(projectDir, product), await recordedRuns(projectDir, product)];

  markFlakes({ record, pending, recorded });
  const asked = testsForModel(record.tests, pending);
  const model = new Models(config, env).choose(asked.model);
  if (asked.tests.length > 0 && !pending.candidates && !(model instanceof Error))
    say('model', `${model.model.name} is reading ${counted(asked.tests.length, 'test')}`);
  const prompts = await Prompts.open(join(projectDir, 'qa', 'prompts'));
  const modelClient = new ModelClient(model, { prompts, secrets, signal });
  const review = { projectDir, record, pending, result, knowledge, forgotten, recorded, secrets, asked, modelClient };
  const obstacle = await runStages(review, path, options);

  for (const field of ['modelCalls', 'promptTokens', 'completionTokens'] as const)
    result[field] += modelClient.usage[field];
  if (result.modelCalls + result.learned.length + result.rejected.length > 0) record.review = result;
  if (JSON.stringify(record) !== recordBefore) await writeRun(path, record);
  const isFinished = obstacle === undefined || pending.tries >= triesAllowed;
  if (obstacle !== undefined)
    say('unfinished', `${obstacle} ${isFinished ? 'It is given up.' : 'The next run goes on with it.'}`);
  if (isFinished) await finishReview(path);
  return { isFinished, review: record.review };
}

/** Gives what kept the model from its stages, if anything did. The stages that need no model run anyway. */
async function runStages(review: Review, path: string, { signal, say }: Options) {
  const { record, pending, result } = review;
  const rejectedBefore = result.rejected.length;
  let obstacle: string | undefined;
  function tell(stage: ReviewEvent['stage'], news: string[]): void {
    if (news.some(Boolean)) say(stage, news.join('; '));
  }
  async function withModel(stage: typeof verifyLessons): Promise<void> {
    // Not every wait on a model takes a signal.
    const stopped = aborted(signal, review).then(() => signal.throwIfAborted());
    await Promise.race([stage(review), stopped]).catch((error) => {
      obstacle = signal.aborted ? 'The time was up, or it was stopped.' : describeError(error);
    });
    await savePendingReview(path, pending);
  }

  if (!pending.candidates && review.asked.tests.length > 0) await withModel(classAndPropose);
  tell('failures', [failureCounts(record.tests)]);

  const promoted = pending.mayLearn ? await promoteProcedures(review) : [];
  const news = promoted.map((name) => `"${name}" is now a procedure`);
  const proposed = (pending.candidates?.length ?? 0) + result.rejected.length - rejectedBefore;
  if (proposed > 0) news.push(`${counted(proposed, 'lesson')} proposed`);
  tell('knowledge', pending.mayLearn ? news : []);

  const learnedBefore = result.learned.length;
  if (obstacle === undefined && pending.candidates?.length) await withModel(verifyLessons);
  const outcomes = result.learned.slice(learnedBefore).map(({ kind, text }) => `kept the ${kind}: ${text}`);
  if (result.rejected.length > rejectedBefore) outcomes.push(`${result.rejected.length - rejectedBefore} refused`);
  if (obstacle === undefined) tell('checks', outcomes);
  return obstacle;
}
