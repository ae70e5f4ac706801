import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Database } from 'libsql';
import { describeError } from '../../base/errors.ts';
import { runFiles } from '../store/files.ts';
import { readRunAt, runIdsIn } from '../store/read-run.ts';
import { type Row, rowsOf } from './rows.ts';

/** Runs are written in batches, so that rebuilding a long history never holds the lock for long. */
const batchSize = 50;

interface Change {
  runId: string;
  /** Without them, the run is only removed. */
  rows?: { run: Row; results: Row[] };
}

/** Makes the index match the run folders, and says which of them cannot be read. */
export async function synchronize(database: Database, folder: string): Promise<string[]> {
  // Order matters: with the folders listed first, a run that another process then added would seem to have gone.
  const indexed = new Map(database.prepare('SELECT runId, stamp FROM runs').raw().all() as [string, string][]);
  const stamps = await stampsIn(folder);
  const stale = [...new Set([...indexed.keys(), ...stamps.keys()])].filter((id) => indexed.get(id) !== stamps.get(id));
  const problems: string[] = [];

  async function changeOf(runId: string): Promise<Change> {
    const stamp = stamps.get(runId);
    if (stamp === undefined) return { runId };
    try {
      const { run, results } = rowsOf((await readRunAt(join(folder, runId))).record);
      return { runId, rows: { run: { ...run, stamp }, results } };
    } catch (error) {
      // Another process may have pruned it just now.
      if (existsSync(join(folder, runId))) problems.push(describeError(error));
      return { runId };
    }
  }

  for (let start = 0; start < stale.length; start += batchSize) {
    const changes = await Promise.all(stale.slice(start, start + batchSize).map(changeOf));
    const needed = changes.filter(({ runId, rows }) => rows || indexed.has(runId));
    if (needed.length > 0) apply(database, needed);
  }
  return problems.sort();
}

/** A stamp changes when a run's record does. A run that has not finished has none. */
async function stampsIn(folder: string): Promise<Map<string, string>> {
  const stamps = new Map<string, string>();
  const note = async (runId: string): Promise<void> => {
    const file = await stat(join(folder, runId, runFiles.json)).catch(() => undefined);
    if (file) stamps.set(runId, `${file.size} ${file.mtimeMs} ${file.ctimeMs}`);
  };
  await Promise.all((await runIdsIn(folder)).map(note));
  return stamps;
}

function apply(database: Database, changes: Change[]): void {
  // Only one statement is prepared for each table, however many rows there are.
  const insert = (table: string, rows: Row[]): void => {
    if (!rows[0]) return;
    const columns = Object.keys(rows[0]);
    const statement = database.prepare(
      `INSERT INTO ${table} (${columns}) VALUES (${columns.map((name) => `:${name}`)})`,
    );
    for (const row of rows) statement.run(row);
  };
  const runs = changes.flatMap(({ runId, rows }) => (rows ? [{ runId, ...rows.run }] : []));
  const results = changes.flatMap(({ runId, rows }) => rows?.results.map((row) => ({ runId, ...row })) ?? []);
  const write = database.transaction(() => {
    const remove = database.prepare('DELETE FROM runs WHERE runId = :runId');
    for (const { runId } of changes) remove.run({ runId });
    insert('runs', runs);
    insert('results', results);
  });
  write.immediate();
}
