import { existsSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../../../util/write-atomically.ts';
import type { RunRecord, TestRecord } from '../record.ts';
import { htmlReport, picturePaths } from '../reports/html-report.ts';
import { junitReport } from '../reports/junit-report.ts';
import { markdownReport } from '../reports/markdown-report.ts';
import { claimName, hasCode, isRunFile, runFiles, runsDir, safeFileName } from './files.ts';
import { journalOf, type RunStart, recordOfKilled, startJournal } from './journal.ts';
import type { StoredRun } from './read-run.ts';
import { newRunId } from './run-id.ts';

/** Keeps the report of a very long run small enough for a browser to open. */
const maxEmbeddedBytes = 100_000_000;

export type ReportPaths = Record<keyof typeof runFiles, string>;
export type RunFolder = Awaited<ReturnType<typeof createRunFolder>>;

export async function createRunFolder(projectDir: string) {
  const parent = runsDir(projectDir);
  await mkdir(parent, { recursive: true });
  await keepOutOfGit(projectDir);

  const id = await claimFolder(parent);
  const path = join(parent, id);
  const names = new Set<string>();
  return {
    id,
    path,
    /** Gives the file's path from the run's folder. Any name will do, and none overwrites another. */
    async saveFile(name: string, bytes: Uint8Array): Promise<string> {
      const file = `files/${claimName(names, safeFileName(name))}`;
      await writeAtomically(join(path, file), bytes);
      return file;
    },
    begin: (start: Omit<RunStart, 'runId'>) => startJournal(path, { runId: id, ...start }),
    finish: (record: RunRecord) => writeRun(path, record),
  };
}

/** Writes a record and its reports into a run's folder, in place of any that are there. */
export async function writeRun(path: string, record: RunRecord): Promise<ReportPaths> {
  const paths = reportPaths(path);
  // The record goes first: the others can be made from it.
  await writeAtomically(paths.json, `${JSON.stringify(record, null, 2)}\n`);
  await writeAtomically(paths.junit, junitReport(record));
  await writeAtomically(paths.markdown, markdownReport(record));
  await writeAtomically(paths.html, await htmlWithPictures(path, record));
  await rm(journalOf(path), { force: true });
  return paths;
}

/** Gives a run that was killed the record that it could not write. A folder that cannot be written stays as it is. */
export async function finishIfKilled(path: string): Promise<void> {
  const record = await recordOfKilled(path).catch(() => undefined);
  if (record && !existsSync(join(path, runFiles.json))) await writeRun(path, record).catch(() => undefined);
}

export function reportPaths(runPath: string): ReportPaths {
  return Object.fromEntries(Object.entries(runFiles).map(([kind, name]) => [kind, join(runPath, name)])) as ReportPaths;
}

/** The HTML report of one test alone, for readers who should not see the others. */
export async function reportOn(test: TestRecord, { path, record }: StoredRun): Promise<string> {
  const { modelCalls, promptTokens, completionTokens, durationMs } = test;
  const verdict = test.verdict === 'timeout' ? 'failed' : test.verdict === 'skipped' ? 'cancelled' : test.verdict;
  const own = { verdict, modelCalls, promptTokens, completionTokens, durationMs, warnings: [], tests: [test] };
  return htmlWithPictures(path, { ...record, ...own });
}

/** Creating the folder reserves the id, so parallel runs cannot share one. */
async function claimFolder(parent: string): Promise<string> {
  for (;;) {
    const id = newRunId(new Date());
    try {
      await mkdir(join(parent, id));
      return id;
    } catch (error) {
      if (!hasCode(error, 'EEXIST')) throw error;
    }
  }
}

async function htmlWithPictures(runPath: string, record: RunRecord): Promise<string> {
  const pictures = new Map<string, Buffer>();
  let total = 0;
  for (const file of picturePaths(record).filter(isRunFile)) {
    // A picture that someone has removed is no reason to go without a report.
    const bytes = await readFile(join(runPath, file)).catch(() => undefined);
    total += bytes?.length ?? 0;
    if (total > maxEmbeddedBytes) break;
    if (bytes) pictures.set(file, bytes);
  }
  return htmlReport(record, pictures);
}

export async function keepOutOfGit(projectDir: string): Promise<void> {
  const gitignore = join(projectDir, '.baas', '.gitignore');
  if (!existsSync(gitignore)) await writeAtomically(gitignore, '*\n');
}
