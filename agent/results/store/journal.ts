// What a run has finished so far, from which a run that is killed still gets its record.
import { appendFileSync, existsSync } from 'node:fs';
import { readFile, stat, utimes } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { type RunRecord, runRecordVersion, type TestRecord } from '../record.ts';
import { usageOf } from '../verdict.ts';
import { hasCode } from './files.ts';

const heartbeatMs = 10_000;
/** A process on another machine or in another container is taken to have ended when it stops writing. */
const silentForMs = 120_000;

export type RunStart = Pick<RunRecord, 'runId' | 'startedAt' | 'product' | 'shard'> & { planned: number };

export function journalOf(runPath: string): string {
  return join(runPath, 'journal.jsonl');
}

/** Gives the function that adds a test. It writes at once, so that what the user has been told of is on disk. */
export function startJournal(runPath: string, start: RunStart): (index: number, test: TestRecord) => void {
  const file = journalOf(runPath);
  const append = (line: object): void => appendFileSync(file, `${JSON.stringify(line)}\n`);
  append({ ...start, pid: process.pid, host: hostname() });
  const heartbeat = setInterval(() => {
    utimes(file, new Date(), new Date()).catch(() => clearInterval(heartbeat));
  }, heartbeatMs).unref();
  // A run that was only suspended may have been taken for dead. It writes its own record all the same.
  return (index, test) => existsSync(file) && append({ index, test });
}

/** Undefined while the run may still be going. */
export async function recordOfKilled(runPath: string): Promise<RunRecord | undefined> {
  const file = journalOf(runPath);
  const { mtimeMs } = await stat(file);
  // The last line is empty, or was cut short.
  const [header, ...lines] = (await readFile(file, 'utf8')).split('\n').slice(0, -1);
  const { pid, host, planned, ...start }: RunStart & { pid: number; host: string } = JSON.parse(header ?? '');
  if (Date.now() - mtimeMs < silentForMs && !(host === hostname() && hasEnded(pid))) return undefined;

  const byIndex: TestRecord[] = [];
  for (const { index, test } of lines.map((line): { index: number; test: TestRecord } => JSON.parse(line)))
    byIndex[index] = { ...test, ticket: test.ticket && { ...test.ticket, mayMove: false } };
  const tests = Object.values(byIndex);
  return {
    ...{ version: runRecordVersion, ...start, verdict: 'cancelled', models: [], tests },
    durationMs: Math.max(0, Math.round(mtimeMs - Date.parse(start.startedAt))),
    ...usageOf(tests),
    warnings: [`The run was killed when ${tests.length} of its ${planned} tests had finished.`],
  };
}

export function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'ESRCH');
  }
}
