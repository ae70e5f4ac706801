import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { dirname, extname, join, resolve } from 'node:path';
import { z } from 'zod';
import { namesIn } from '../../base/files.ts';
import { fold } from '../../base/text.ts';
import { RUN_RECORD_VERSION, type RunRecord } from '../record.ts';
import { hasCode, runFiles, runsDir } from './files.ts';
import { recordOutline } from './outline.ts';
import { parseRunId } from './run-id.ts';

/** Its message says what is wrong and what to do, and is meant for the user. */
export class RunError extends Error {
  override readonly name = 'RunError';
}

export interface StoredRun {
  path: string;
  record: RunRecord;
}

/** The ids of the runs in a folder, finished or not, latest minute first. */
export async function runIdsIn(folder: string): Promise<string[]> {
  return (await namesIn(folder)).filter(parseRunId).reverse();
}

export function readRunAt(path: string): Promise<StoredRun> {
  return readRecord(join(path, runFiles.json));
}

/** People say a run's two words, and write them in any case and with a space. */
export function asRunName(reference: string): string {
  return fold(reference).replaceAll(' ', '-');
}

/** `reference` is `last`, a run's id, the two words of one, or the path of its folder or of a file in it. */
export async function readRun(projectDir: string, reference: string): Promise<StoredRun> {
  const parent = runsDir(projectDir);
  const ids = await runIdsIn(parent);
  const wanted = asRunName(reference);
  const finished = ids.filter((id) => existsSync(join(parent, id, runFiles.json)));
  const matches = wanted === 'last' ? finished : ids.filter((id) => id === wanted || parseRunId(id)?.name === wanted);
  if (matches.length > 0) return readNewest(parent, matches);

  const path = resolve(projectDir, reference);
  const entry = await stat(path).catch(() => undefined);
  if (entry?.isDirectory()) return readRunAt(path);
  if (entry) return readRecord(extname(path).toLowerCase() === '.json' ? path : join(dirname(path), runFiles.json));

  const latest = finished.slice(0, 5).join(', ');
  if (!latest) throw new RunError(`There is no finished run in ${parent}. Run \`baas qa\` in this folder first.`);
  throw new RunError(`There is no run "${reference}". Give "last", a path, or one of: ${latest}.`);
}

/** `ids` come latest minute first. Within a minute, only their records tell the order. */
async function readNewest(parent: string, ids: string[]): Promise<StoredRun> {
  const minutes = ids.map((id) => parseRunId(id)?.minute);
  const sameMinute = ids.filter((_, index) => minutes[index] === minutes[0]);
  const runs = await Promise.all(sameMinute.map((id) => readRunAt(join(parent, id))));
  return runs.reduce((newest, run) => (run.record.startedAt > newest.record.startedAt ? run : newest));
}

async function readRecord(file: string): Promise<StoredRun> {
  const path = dirname(file);
  let stored: unknown;
  try {
    stored = JSON.parse(new TextDecoder().decode(await readFile(file)));
  } catch (cause) {
    if (!hasCode(cause, 'ENOENT'))
      throw new RunError(`${file} cannot be read as JSON. Run the tests again.`, { cause });
    throw new RunError(`${path} has no ${runFiles.json}: it is not a run, or the run has not finished.`);
  }
  if (z.object({ version: z.number().gt(RUN_RECORD_VERSION) }).safeParse(stored).success) {
    throw new RunError(`${file} was written by a later version of baas. Upgrade to read it.`);
  }
  const [issue] = recordOutline.safeParse(stored).error?.issues ?? [];
  if (issue) throw new RunError(`${file} is not the record of a run (${[...issue.path, issue.message].join(': ')}).`);
  return { path, record: stored as RunRecord };
}
