import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Database } from 'libsql';
import { describeError } from '../../base/errors.ts';
import { runFiles, runsDir } from '../store/files.ts';
import { type RunLocation, readRunAt, runsIn } from '../store/read-run.ts';
import { type Rows, rowsOf } from './rows.ts';

/** Runs are written in batches, so that rebuilding a long history never holds the lock for long. */
const batchSize = 50;

/** Makes the index match the run folders, and says which of them cannot be read. */
export async function synchronize(database: Database, projectDir: string): Promise<string[]> {
  // Order matters: with the folders listed first, a run that another process then added would seem to have gone.
  const indexed = new Map(database.prepare('SELECT runId, stamp FROM runs').raw().all() as [string, string][]);
  const stamps = await stampsIn(await runsIn(projectDir));
  const stale = [...new Set([...indexed.keys(), ...stamps.keys()])].filter((id) => indexed.get(id) !== stamps.get(id));
  const problems: string[] = [];

  async function read(runId: string): Promise<Rows[]> {
    const stamp = stamps.get(runId);
    const path = join(runsDir(projectDir), runId);
    try {
      if (stamp) return [rowsOf(runId, stamp, (await readRunAt(path)).record)];
    } catch (error) {
      // Another process may have pruned it just now.
      if (existsSync(path)) problems.push(describeError(error));
    }
    return [];
  }

  for (let start = 0; start < stale.length; start += batchSize) {
    const batch = stale.slice(start, start + batchSize);
    const fresh = (await Promise.all(batch.map(read))).flat();
    if (fresh.length > 0 || batch.some((runId) => indexed.has(runId)))
      database.transaction(() => replace(database, batch, fresh)).immediate();
  }
  return problems.sort();
}

/** A stamp changes when a run's record does. A run that has not finished has none. */
async function stampsIn(runs: RunLocation[]): Promise<Map<string, string>> {
  const stamps = new Map<string, string>();
  const note = async ({ id, path }: RunLocation): Promise<void> => {
    const file = await stat(join(path, runFiles.json)).catch(() => undefined);
    if (file) stamps.set(id, `${file.size} ${file.mtimeMs} ${file.ctimeMs}`);
  };
  await Promise.all(runs.map(note));
  return stamps;
}

function replace(database: Database, runIds: string[], fresh: Rows[]): void {
  database.prepare('DELETE FROM runs WHERE runId IN (SELECT value FROM json_each(?))').run(JSON.stringify(runIds));
  for (const table of ['runs', 'results'] as const) {
    const rows = fresh.flatMap((run) => run[table]);
    if (!rows[0]) continue;
    // Only one statement is prepared for each table, however many rows there are.
    const columns = Object.keys(rows[0]);
    const insert = database.prepare(`INSERT INTO ${table} (${columns}) VALUES (${columns.map((name) => `:${name}`)})`);
    for (const row of rows) insert.run(row);
  }
}
