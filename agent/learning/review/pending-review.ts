// What a run leaves to be done after its verdict. It is kept in the run's folder, so any later run can complete it.

import { existsSync } from 'node:fs';
import { readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../../util/write-atomically.ts';
import { hasCode } from '../../results/store/files.ts';
import { type RunLocation, runsIn } from '../../results/store/read-run.ts';
import { flowSchema, lessonSchema } from '../knowledge/learned.ts';

const files = { unfinished: 'review.todo.json', finished: 'review.json', lock: 'review.lock' };
const recordedRunsRead = 30;
/** Longer than any review may take. */
const lockLifetimeMs = 15 * 60_000;

const candidate = z.object({
  lesson: lessonSchema,
  /** The id of a lesson that it corrects. */
  replaces: z.string().optional(),
});

const schema = z.object({
  version: z.literal(1),
  startedAt: z.string(),
  product: z.string().optional(),
  /** False when the run was not to change `qa/`. */
  mayLearn: z.boolean(),
  /** The names of the run's secrets. */
  secrets: z.array(z.string()),
  /** In the order of the record. */
  tests: z.array(
    z.object({
      name: z.string(),
      file: z.string(),
      outcome: z.enum(['passed', 'stopped', 'other']),
      stoppedAt: z.string().optional(),
      /** Its model entry, or nothing for the default. Its record is shown to no other model. */
      model: z.string().optional(),
      /** It used a model that can be trusted. */
      usedModel: z.boolean(),
      flow: flowSchema.optional(),
    }),
  ),
  /** How many times the review has been started. */
  tries: z.number(),
  /** Set once the model has read the run. They are not active until they are checked. */
  candidates: z.array(candidate).optional(),
});

export type PendingReview = z.infer<typeof schema>;
export type Candidate = z.infer<typeof candidate>;
export type RecordedRun = RunLocation & { pending: PendingReview };

export function savePendingReview(runPath: string, pending: PendingReview): Promise<void> {
  return writeAtomically(join(runPath, files.unfinished), `${JSON.stringify(pending, null, 2)}\n`);
}

export function finishReview(runPath: string): Promise<void> {
  return rename(join(runPath, files.unfinished), join(runPath, files.finished));
}

export function hasPendingReview(runPath: string): boolean {
  return existsSync(join(runPath, files.unfinished));
}

/** Nothing when there is none, or it is damaged or of a later version. */
export async function readPendingReview(runPath: string): Promise<PendingReview | undefined> {
  const read = (name: string): Promise<string> => readFile(join(runPath, name), 'utf8');
  return read(files.unfinished)
    .catch(() => read(files.finished))
    .then((text) => schema.parse(JSON.parse(text)))
    .catch(() => undefined);
}

/** The latest runs of a product, oldest first. */
export async function recordedRuns(projectDir: string, product: string | undefined): Promise<RecordedRun[]> {
  const runs: RecordedRun[] = [];
  for (const run of (await runsIn(projectDir)).slice(0, recordedRunsRead * 4)) {
    const pending = runs.length < recordedRunsRead ? await readPendingReview(run.path) : undefined;
    if (pending && pending.product === product) runs.push({ ...run, pending });
  }
  return runs.sort((a, b) => a.pending.startedAt.localeCompare(b.pending.startedAt));
}

/** Gives the function that unlocks it, or nothing when another process is reviewing this run. */
export async function lockReview(runPath: string): Promise<(() => Promise<void>) | undefined> {
  const lock = join(runPath, files.lock);
  const unlock = (): Promise<void> => rm(lock, { force: true });
  if (await isAbandoned(lock)) await unlock();
  try {
    await writeFile(lock, String(process.pid), { flag: 'wx' });
    return unlock;
  } catch (error) {
    if (hasCode(error, 'EEXIST', 'ENOENT')) return undefined;
    throw error;
  }
}

async function isAbandoned(lock: string): Promise<boolean> {
  try {
    if (Date.now() - (await stat(lock)).mtimeMs > lockLifetimeMs) return true;
    const owner = Number(await readFile(lock, 'utf8'));
    // Signal 0 only asks whether the process is there.
    if (owner > 0) process.kill(owner, 0);
    return false;
  } catch (error) {
    return hasCode(error, 'ESRCH');
  }
}
