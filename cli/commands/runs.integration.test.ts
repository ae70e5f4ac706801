import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { storeResults } from '../../agent/results/history/testing/runs.ts';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { baas } from '../testing/baas.ts';

function projectWith(letters, files = {}) {
  const cwd = scratchFolder(files);
  const run = (...args) => baas(args, { cwd });
  const json = async (...args) => JSON.parse((await run(...args, '--json')).stdout);
  return { cwd, run, json, ids: storeResults(cwd, letters) };
}

test('runs, tests and a digest are shown as text and as JSON', async () => {
  const { run, json, ids } = projectWith('PRF');
  expect((await run('runs')).stdout).toMatch(/^amber-otter +2026-03-14 00:02 UTC +failed +0\/1 +2.0 s +0 +Buy a cap$/m);
  expect(await json('runs', 'list', '--verdict', 'passed', '-n', '1')).toMatchObject([{ runId: ids[1] }]);
  expect((await run('runs', 'overview')).stdout).toMatch(/^failed +✓✓✗ +67% .*failing since .*; flaky \(67%\)$/m);
  expect((await run('runs', 'history', 'cap')).stdout).toContain(`${ids[1]}  passed on retry`);
  expect(await json('digest')).toMatchObject({ runId: ids[2], problems: [{ history: { lastPassed: ids[1] } }] });
});

test('a limit of 0 is refused, and not taken for an empty history', async () => {
  const { run } = projectWith('P');
  expect(await run('runs', 'list', '--limit', '0')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('from 1'),
  });
});

test('open hands the report to the browser, making it again if it is gone', async () => {
  const { cwd, ids } = projectWith('F', { 'my browser': '#!/bin/sh\ncp "$1" shown.html' });
  const opened = await baas(['runs', 'open', 'amber otter'], { cwd, env: { BROWSER: join(cwd, 'my browser') } });
  expect(opened).toEqual({ code: 0, stdout: `${join(cwd, '.baas/runs', ids[0], 'report.html')}\n`, stderr: '' });
  expect(readFileSync(join(cwd, 'shown.html'), 'utf8')).toContain('Wrong total.');
  const { stderr } = await baas(['runs', 'open'], { cwd, env: { BROWSER: join(cwd, 'none') } });
  expect(stderr).toContain('No browser could be started');
});

test('prune keeps 50 by default, and refuses an age that could mean two things', async () => {
  const { cwd, run, ids } = projectWith('P'.repeat(52));
  expect(await run('runs', 'prune', '--older-than', '1m')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('30d'),
  });
  expect((await run('runs', 'prune')).stdout).toMatch(/^Removed 2 runs/);
  expect(readdirSync(join(cwd, '.baas/runs')).sort()).toEqual(ids.slice(2));
});

test('processes that build the index and prune at once all get true answers', async () => {
  const { cwd, run, json, ids } = projectWith('PF'.repeat(60), { '.baas/history.sqlite': 'damaged '.repeat(999) });
  const several = (action) => Promise.all([1, 2, 3].map(action));
  for (const runs of await several(() => json('runs', 'list', '-n', '999'))) expect(runs).toHaveLength(120);

  const [prunings, lists] = await Promise.all([
    several(() => json('runs', 'prune', '--keep', '10')),
    several(() => run('runs', 'list', '-n', '10', '--json')),
  ]);
  expect(prunings.flatMap(({ removed }) => removed).sort()).toEqual(ids.slice(0, -10));
  expect(prunings.flatMap(({ spared }) => spared)).toEqual([]);
  expect(readdirSync(join(cwd, '.baas/runs')).sort()).toEqual(ids.slice(-10));
  for (const { stdout, stderr } of lists) {
    expect(JSON.parse(stdout).map(({ runId }) => runId)).toEqual(ids.slice(-10).reverse());
    expect(stderr).toBe('');
  }
});
