import { existsSync } from 'node:fs';
import { lstat, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describeError } from '../../base/errors.ts';
import { namesIn } from '../../base/files.ts';
import { hasCode, runsDir } from '../store/files.ts';
import { hasRecord, type RunLocation, readRunAt, runsIn, type StoredRun } from '../store/read-run.ts';
import { withIndex } from './database.ts';

export interface PruneOptions {
  /** This many of the newest finished runs stay, however old. */
  keep?: number;
  /** Younger runs stay, however many. */
  olderThanMs?: number;
  /** Removes nothing, and tells what would go. */
  dryRun?: boolean;
  /** Says why a run must stay whatever the limits, if it must. */
  whyNeeded(run: StoredRun): Promise<string | undefined>;
}

export interface Pruning {
  removed: string[];
  bytes: number;
  /** Runs that were due to go, and why each stays. */
  spared: { runId: string; why: string }[];
}

/** A run with no record that has written nothing for this long was killed. */
const abandonedAfterMs = 24 * 60 * 60 * 1000;

const trashPrefix = '.removing-';

/** Removes the runs that neither limit protects, unless something in them is still needed. */
export async function removeOldRuns(projectDir: string, options: PruneOptions): Promise<Pruning> {
  const { keep = 0, olderThanMs = 0, dryRun, whyNeeded } = options;
  // Listed before the index is read, so that a run that ends in between is not taken for one without a record.
  const all = await runsIn(projectDir);
  const finished = await withIndex(projectDir, {}, (select) =>
    select<{ id: string; startedAt: string }>(
      'SELECT runId AS id, startedAt FROM runs ORDER BY startedAt DESC, id DESC',
    ),
  );
  const due = finished.slice(keep).filter(({ startedAt }) => Date.now() - Date.parse(startedAt) >= olderThanMs);
  const [dueIds, indexed] = [new Set(due.map(({ id }) => id)), new Set(finished.map(({ id }) => id))];

  const pruning: Pruning = { removed: [], bytes: 0, spared: [] };
  for (const run of all.filter(({ id }) => dueIds.has(id) || !indexed.has(id))) {
    const { bytes, changedAt } = await measure(run.path);
    const isFinished = hasRecord(run);
    const isIdle = Date.now() - changedAt >= Math.max(abandonedAfterMs, olderThanMs);
    const whyUnfinished = isIdle ? undefined : 'It has not finished.';
    // A record that cannot be read may be anything, such as a later release's result that waits to be posted.
    const why = isFinished ? await readRunAt(run.path).then(whyNeeded).catch(describeError) : whyUnfinished;
    // Another process may have pruned it meanwhile.
    if (!existsSync(run.path)) continue;
    if (why) pruning.spared.push({ runId: run.id, why });
    else if ((indexed.has(run.id) || !isFinished) && (dryRun || (await moveToTrash(run)))) {
      pruning.removed.push(run.id);
      pruning.bytes += bytes;
    }
  }
  if (!dryRun) await emptyTrash(runsDir(projectDir));
  return pruning;
}

/** A rename takes the whole run away at once, so nobody sees half of one. False when another process was first. */
async function moveToTrash({ id, path }: RunLocation): Promise<boolean> {
  try {
    await rename(path, join(dirname(path), `${trashPrefix}${process.pid}-${id}`));
    return true;
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return false;
    throw error;
  }
}

/** It also takes what a pruning that was killed left behind. */
async function emptyTrash(parent: string): Promise<void> {
  for (const name of await namesIn(parent)) {
    if (name.startsWith(trashPrefix)) await rm(join(parent, name), { recursive: true, force: true, maxRetries: 3 });
  }
}

async function measure(folder: string): Promise<{ bytes: number; changedAt: number }> {
  const names = ['', ...(await namesIn(folder, { recursive: true }))];
  const entries = await Promise.all(names.map((name) => lstat(join(folder, name)).catch(() => undefined)));
  return {
    bytes: entries.reduce((sum, entry) => sum + (entry?.isFile() ? entry.size : 0), 0),
    changedAt: entries.reduce((latest, entry) => Math.max(latest, entry?.mtimeMs ?? 0), 0),
  };
}
