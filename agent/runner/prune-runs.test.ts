import { existsSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { finishReview, savePendingReview } from '../learning/review/pending-review.ts';
import { listRuns } from '../results/history/index.ts';
import { storeResults, storeRun } from '../results/history/testing/runs.ts';
import { aTest } from '../results/reports/testing/records.ts';
import { pruneRuns } from './prune-runs.ts';

const minute = 60_000;
const left = (project) => readdirSync(join(project, '.baas/runs')).sort();
afterEach(() => vi.useRealTimers());

test.each([
  [{ keep: 2 }, 2],
  [{ keep: 9 }, 5],
  [{ olderThanMs: 3.5 * minute }, 3],
  [{ olderThanMs: 3.5 * minute, keep: 4 }, 4],
  [{ olderThanMs: 3.5 * minute, keep: 1 }, 3],
])('%o leaves the newest %i of 5', async (limits, count) => {
  const project = scratchFolder();
  const runs = storeResults(project, 'PFPFP');
  vi.setSystemTime('2026-03-14T00:05:00Z');
  const { removed } = await pruneRuns(project, limits);
  expect(removed.toSorted()).toEqual(runs.slice(0, -count));
  expect(left(project)).toEqual(runs.slice(-count));
  expect(await listRuns(project)).toHaveLength(count);
});

test('a dry run tells the same, and removes nothing', async () => {
  const project = scratchFolder();
  const { runId, path } = storeRun(project, 1);
  const expected = { removed: [runId], bytes: statSync(join(path, 'run.json')).size, spared: [] };
  expect(await pruneRuns(project, { dryRun: true })).toEqual(expected);
  expect(await pruneRuns(project, {})).toEqual(expected);
});

test('a run stays until each of its tickets has its result', async () => {
  const project = scratchFolder();
  const ticketTest = (key) =>
    aTest({ source: { kind: 'jira', location: key }, ticket: { key, url: `https://jira.test/browse/${key}` } });
  const { runId, path } = storeRun(project, 1, [ticketTest('SHOP-1'), ticketTest('SHOP-2')]);
  const post = (...keys) => {
    const tickets = Object.fromEntries(keys.map((key) => [key, { status: 'Moved to Done.' }]));
    writeFileSync(join(path, 'jira.json'), JSON.stringify({ version: 1, tickets }));
  };
  post('SHOP-1');
  expect((await pruneRuns(project, {})).spared).toEqual([{ runId, why: expect.stringContaining('posted to SHOP-2') }]);
  post('SHOP-1', 'SHOP-2');
  expect((await pruneRuns(project, {})).removed).toEqual([runId]);
});

test('a run stays until its review has finished', async () => {
  const project = scratchFolder();
  const { runId, path, record } = storeRun(project, 1);
  await savePendingReview(path, {
    version: 1,
    startedAt: record.startedAt,
    mayLearn: true,
    secrets: [],
    tests: [],
    tries: 0,
  });
  expect((await pruneRuns(project, {})).spared).toEqual([{ runId, why: 'Its review has not finished.' }]);
  await finishReview(path);
  expect((await pruneRuns(project, {})).removed).toEqual([runId]);
});

test('a run without a record may still be running, until it has been idle for a day', async () => {
  const project = scratchFolder();
  const { runId, path } = storeRun(project, 1);
  rmSync(join(path, 'run.json'));
  expect((await pruneRuns(project, {})).spared).toEqual([{ runId, why: 'It has not finished.' }]);
  vi.setSystemTime(Date.now() + 25 * 60 * minute);
  expect((await pruneRuns(project, {})).removed).toEqual([runId]);
});

test('what it cannot read, what is no run and what a link leads to are left alone', async () => {
  const project = scratchFolder({
    '.baas/runs/keep-me/a.txt': '',
    '.baas/runs/.removing-1-old/a.txt': '',
    'own/a.txt': '',
  });
  const later = storeRun(project, 1, [], { version: 2 });
  symlinkSync(join(project, 'own'), join(storeRun(project, 2).path, 'files'));
  const { spared } = await pruneRuns(project, {});
  expect(spared).toEqual([{ runId: later.runId, why: expect.stringContaining('a later version') }]);
  expect(left(project)).toEqual([later.runId, 'keep-me']);
  expect(existsSync(join(project, 'own/a.txt'))).toBe(true);
});
