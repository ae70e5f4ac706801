import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { dirname, extname, join, resolve } from 'node:path';
import { z } from 'zod';
import { namesIn } from '../../base/files.ts';
import { fold } from '../../base/text.ts';
import { type RunRecord, runRecordVersion } from '../record.ts';
import { hasCode, runFiles, runsDir } from './files.ts';
import { recordOutline } from './outline.ts';
import { finishIfKilled } from './run-folder.ts';
import { parseRunId } from './run-id.ts';

/** Its message says what is wrong and what to do, and is meant for the user. */
export class RunError extends Error {
  override readonly name = 'RunError';
}

export interface StoredRun {
  path: string;
  record: RunRecord;
}

export type RunLocation = { id: string; path: string };

/** Finished or not, latest minute first. */
export async function runsIn(projectDir: string): Promise<RunLocation[]> {
  const ids = (await namesIn(runsDir(projectDir))).filter(parseRunId).reverse();
  const runs = ids.map((id) => ({ id, path: join(runsDir(projectDir), id) }));
  for (const run of runs) if (!hasRecord(run)) await finishIfKilled(run.path);
  return runs;
}

/** A run that has no record is still going, or was killed as it began. */
export function hasRecord({ path }: RunLocation): boolean {
  return existsSync(join(path, runFiles.json));
}

export function readRunAt(path: string): Promise<StoredRun> {
  return readRecord(join(path, runFiles.json));
}

/** People say a run's two words, and write them in any case and with a space. */
export function asRunName(reference: string): string {
  return fold(reference).replaceAll(' ', '-');
}

/** The tests that have `wanted` as one of their labels, such as their name or file, or else as a part of one. */
export function testsCalled<Test>(tests: Test[], wanted: string, labelsOf: (test: Test) => string[]): Test[] {
  const sought = fold(wanted.normalize()).replace(/^\.[/\\]/, '');
  const whole = tests.filter((test) => labelsOf(test).map(fold).includes(sought));
  return whole.length > 0
    ? whole
    : tests.filter((test) => labelsOf(test).some((label) => fold(label).includes(sought)));
}

/** `reference` is `last`, a run's id, the two words of one, or the path of its folder or of a file in it. */
export async function readRun(projectDir: string, reference: string): Promise<StoredRun> {
  const runs = await runsIn(projectDir);
  const wanted = asRunName(reference);
  const finished = runs.filter(hasRecord);
  const matches = wanted === 'last' ? finished : runs.filter(({ id }) => [id, parseRunId(id)?.name].includes(wanted));
  if (matches.length > 0) return readNewest(matches);

  const path = resolve(projectDir, reference);
  const entry = await stat(path).catch(() => undefined);
  if (entry?.isDirectory()) return readRunAt(path);
  if (entry) return readRecord(extname(path).toLowerCase() === '.json' ? path : join(dirname(path), runFiles.json));

  const latest = finished.slice(0, 5).map(({ id }) => id);
  if (latest.length > 0)
    throw new RunError(`There is no run "${reference}". Give "last", a path, or one of: ${latest.join(', ')}.`);
  throw new RunError(`There is no finished run in ${runsDir(projectDir)}. Run \`baas qa\` in this folder first.`);
}

/** `matches` come latest minute first. Within a minute, only their records tell the order. */
async function readNewest(matches: RunLocation[]): Promise<StoredRun> {
  const minutes = matches.map(({ id }) => parseRunId(id)?.minute);
  const sameMinute = matches.filter((_, index) => minutes[index] === minutes[0]);
  const runs = await Promise.all(sameMinute.map(({ path }) => readRunAt(path)));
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
  if (z.object({ version: z.number().gt(runRecordVersion) }).safeParse(stored).success) {
    throw new RunError(`${file} was written by a later version of baas. Upgrade to read it.`);
  }
  const [issue] = recordOutline.safeParse(stored).error?.issues ?? [];
  if (issue) throw new RunError(`${file} is not the record of a run (${[...issue.path, issue.message].join(': ')}).`);
  return { path, record: stored as RunRecord };
}
