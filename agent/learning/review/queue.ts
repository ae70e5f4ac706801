import { join } from 'node:path';
import { describeError } from '../../base/errors.ts';
import { Secrets } from '../../base/secrets.ts';
import { ModelClient, Models } from '../../model/client.ts';
import { Prompts } from '../../model/prompts.ts';
import { readConfig } from '../../project/config.ts';
import { productsOf } from '../../project/products.ts';
import type { ReviewRecord } from '../../results/record.ts';
import { failureCounts } from '../../results/reports/summary.ts';
import { counted } from '../../results/reports/text.ts';
import { readRun, writeRun } from '../../results/store/index.ts';
import { Knowledge } from '../knowledge/knowledge.ts';
import { readForgotten } from '../knowledge/learned.ts';
import { promoteFlows } from './promote.ts';
import { type ReviewContext, RunReview } from './run-review.ts';
import {
  claim,
  finishWork,
  hasUnfinishedWork,
  readWork,
  recordedRuns,
  saveWork,
  unfinishedRuns,
  type Work,
} from './work.ts';

/** A model that is too slow or down must not hold up every later run. */
const triesAllowed = 3;
/** Of the time limit, for writing the reports. */
const reserveMs = 3_000;

export interface ReviewEvent {
  runId: string;
  stage: 'model' | 'failures' | 'knowledge' | 'checks' | 'unfinished';
  /** One line, for a person. */
  message: string;
}

export interface ReviewOptions {
  projectDir: string;
  /** Where the model's settings and the secrets to keep out come from. */
  env: NodeJS.ProcessEnv;
  /** The id of the run to begin with. */
  runId?: string;
  /** Leaves the work of other runs, which may change `qa/`. */
  only?: boolean;
  /** 60 s by default. */
  limitMs?: number;
  signal?: AbortSignal;
  onEvent?(event: ReviewEvent): void;
}

export interface Reviewed {
  runId: string;
  isFinished: boolean;
  review?: ReviewRecord;
}

type Say = (stage: ReviewEvent['stage'], message: string) => void;

/** Does what runs have left for after their verdicts, as far as the time allows. It never throws. */
export async function reviewRuns(options: ReviewOptions): Promise<Reviewed[]> {
  const { projectDir, runId, only, limitMs = 60_000 } = options;
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), limitMs - Math.min(reserveMs, limitMs / 10));
  const signal = AbortSignal.any([timeUp.signal, ...(options.signal ? [options.signal] : [])]);
  const unfinished = await unfinishedRuns(projectDir).catch(() => []);
  const queue = [
    ...unfinished.filter(({ id }) => id === runId),
    ...unfinished.filter(({ id }) => id !== runId && !only),
  ];

  const reviewed: Reviewed[] = [];
  for (const { id, path } of queue) {
    if (signal.aborted) break;
    const say: Say = (stage, message) => options.onEvent?.({ runId: id, stage, message });
    let release: (() => Promise<void>) | undefined;
    try {
      release = await claim(path);
      if (release && (await hasUnfinishedWork(path)))
        reviewed.push({ runId: id, ...(await reviewRun(path, { ...options, signal }, say)) });
    } catch (error) {
      say('unfinished', describeError(error));
      reviewed.push({ runId: id, isFinished: false });
    }
    await release?.().catch(() => undefined);
  }
  clearTimeout(timer);
  return reviewed;
}

async function reviewRun(
  path: string,
  options: ReviewOptions & { signal: AbortSignal },
  say: Say,
): Promise<Omit<Reviewed, 'runId'>> {
  const work = await readWork(path);
  if (!work || work.tries >= triesAllowed) {
    await finishWork(path);
    return { isFinished: true };
  }
  // Counted first, so that work which ends its process is given up too.
  work.tries++;
  await saveWork(path, work);
  const { record } = await readRun(options.projectDir, path);
  const asItWas = JSON.stringify(record);
  const { context, advisorOf } = await open(work, options);
  const review = new RunReview(record, work, context);
  const { result } = review;
  const [learnedBefore, rejectedBefore] = [result.learned.length, result.rejected.length];

  review.classByHistory();
  const { model, tests } = review.forModel;
  const modelClient = advisorOf(model);
  let obstacle: string | undefined;
  const withModel = async (stage: () => Promise<void>): Promise<void> => {
    if (obstacle !== undefined) return;
    obstacle = await untilAborted(stage(), options.signal).then(
      () => undefined,
      (error) => (options.signal.aborted ? 'The time was up, or it was stopped.' : describeError(error)),
    );
    await saveWork(path, work);
  };

  if (tests.length > 0 && !work.candidates) {
    if (modelClient.isAvailable)
      say('model', `${modelClient.consultant.model.name} is reading ${counted(tests.length, 'test')}`);
    await withModel(() => review.read(modelClient));
  }
  say('failures', failureCounts(record.tests) || 'none');

  if (work.mayLearn) result.learned.push(...(await promoteFlows(work, context)));
  const proposed = (work.candidates?.length ?? 0) + result.rejected.length - rejectedBefore;
  const promoted = result.learned.slice(learnedBefore).map(({ text }) => `"${text}" is now a procedure`);
  const news = [...promoted, ...(proposed > 0 ? [`${counted(proposed, 'lesson')} proposed`] : [])];
  say('knowledge', work.mayLearn ? news.join('; ') || 'nothing new' : 'left as it is, as memory was');

  if (work.candidates?.length) await withModel(() => review.check(modelClient));
  const kept = result.learned
    .slice(learnedBefore + promoted.length)
    .map(({ kind, text }) => `kept the ${kind}: ${text}`);
  const refused = result.rejected.length - rejectedBefore;
  if (obstacle === undefined)
    say('checks', [...kept, ...(refused > 0 ? [`${refused} refused`] : [])].join('; ') || 'nothing to check');

  for (const field of ['modelCalls', 'promptTokens', 'completionTokens'] as const)
    result[field] += modelClient.usage[field];
  if (result.modelCalls + result.learned.length + result.rejected.length > 0) record.review = result;
  if (JSON.stringify(record) !== asItWas) await writeRun(path, record);
  const isFinished = obstacle === undefined || work.tries >= triesAllowed;
  if (obstacle !== undefined)
    say('unfinished', `${obstacle} ${isFinished ? 'It is given up.' : 'The next run goes on with it.'}`);
  if (isFinished) await finishWork(path);
  return { isFinished, review: record.review };
}

async function open(
  { product, secrets: names }: Work,
  { projectDir, env, signal }: ReviewOptions & { signal: AbortSignal },
): Promise<{ context: ReviewContext; advisorOf(model: string | undefined): ModelClient }> {
  const config = await readConfig(projectDir);
  const secrets = new Secrets(env);
  for (const name of names) if (env[name]) secrets.load(name);
  const prompts = await Prompts.open(join(projectDir, 'qa', 'prompts'));
  return {
    context: {
      ...{ projectDir, secrets },
      // The run has warned of any damage.
      knowledge: await Knowledge.open(projectDir, { product, products: productsOf(config), warn: () => undefined }),
      forgotten: await readForgotten(projectDir, product),
      recorded: await recordedRuns(projectDir, product),
    },
    advisorOf: (model) => new ModelClient(new Models(config, env).choose(model), { prompts, secrets, signal }),
  };
}

/** Not every wait on a model takes a signal. */
async function untilAborted(promise: Promise<void>, signal: AbortSignal): Promise<void> {
  const done = new AbortController();
  const aborted = new Promise<never>((_resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener('abort', () => reject(signal.reason), { signal: done.signal });
  });
  return Promise.race([promise, aborted]).finally(() => done.abort());
}
