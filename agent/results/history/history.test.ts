import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../../testing/scratch-folder.ts';
import { aFailedTest, aRunSaying, aStep, aTest } from '../reports/testing/records.ts';
import { listRuns, listTests, overview, testHistory } from './index.ts';
import { testIdOf } from './rows.ts';
import { storeResults, storeRun } from './testing/runs.ts';

const ids = (runs) => runs.map(({ runId }) => runId);

describe('runs', () => {
  test('are summed up, newest first', async () => {
    const project = scratchFolder();
    const first = storeRun(project, 1);
    const second = storeRun(project, 2, [aTest(), aFailedTest()], { promptTokens: 30, completionTokens: 4 });
    const runs = await listRuns(project);
    expect(ids(runs)).toEqual(ids([second, first]));
    expect(runs[0]).toEqual({
      runId: '2026-03-14-0002-amber-otter',
      name: 'amber-otter',
      verdict: 'failed',
      startedAt: '2026-03-14T00:02:00.000Z',
      durationMs: 2000,
      modelCalls: 0,
      tokens: 34,
      tests: 2,
      counts: { passed: 1, failed: 1 },
      title: 'Two caps add up',
    });
  });

  test('are filtered, and paged without a gap when they start at one instant', async () => {
    const project = scratchFolder();
    const startedAt = '2026-03-14T00:00:00.000Z';
    const a = storeRun(project, 1, [aFailedTest()], { startedAt });
    const b = storeRun(project, 2, [aTest()], { startedAt, product: 'Shop' });
    const c = storeRun(project, 3, [], { startedAt });
    const listed = async (filter) => ids(await listRuns(project, filter));
    expect(await listed({ limit: 1 })).toEqual([c.runId]);
    expect(await listed({ before: c.runId })).toEqual([b.runId, a.runId]);
    expect(await listed({ verdict: 'failed' })).toEqual([a.runId]);
    expect(await listed({ product: 'shop' })).toEqual([b.runId]);
    expect(await listed({ product: "' OR 1=1 --" })).toEqual([]);
  });

  test('keep odd text as one harmless line', async () => {
    const project = scratchFolder();
    storeRun(project, 1, aRunSaying("a\0b\x1b[2J\n\ud800'); DROP TABLE runs; 語").tests);
    expect((await listRuns(project))[0].title).toBe("a␀b␛[2J ␦'); DROP TABLE runs; 語");
  });

  test('the overview adds up those since a time', async () => {
    const project = scratchFolder();
    storeRun(project, 1, [aTest({ name: 'Retired' })], { modelCalls: 9 });
    storeRun(project, 2, [aTest({ steps: [aStep(), aStep({ modelCalls: 2 })] })], { modelCalls: 2 });
    storeRun(project, 3, [aFailedTest()]);
    expect(await overview(project, { since: '2026-03-14T00:02:00.000Z' })).toMatchObject({
      runs: 2,
      verdicts: { passed: 1, failed: 1 },
      steps: 4,
      stepsWithoutModel: 3,
      modelCalls: 2,
      tests: [{ name: 'Two caps add up' }, { name: 'Buy a cap' }],
    });
  });
});

describe("a test's history", () => {
  test.each([
    ['PPPP', false, 0, 1],
    ['FFFF', false, 0, 0],
    ['PFFP', false, 0.5, 0.5],
    ['PFPF', true, 0.75, 0.5],
    ['PPRP', true, 0.25, 1],
    ['PBPBPB', false, 0, 0.5],
    ['PSPS', false, 0, 1],
    ['SS', false, 0, 0],
    [`PFPF${'P'.repeat(20)}`, false, 0, 1],
  ])('%s: flaky is %s', async (letters, flaky, flakiness, passRate) => {
    const project = scratchFolder();
    storeResults(project, letters);
    expect(await listTests(project)).toMatchObject([{ flaky, flakiness, passRate }]);
  });

  test.each([
    ['its steps were edited', (minute) => ({ steps: [aStep({ text: `Wording ${minute}` })] })],
    ['it fails on one target only', (minute) => ({ target: minute % 2 ? 'staging' : 'local' })],
    ['it fails on one host only', (minute) => ({ url: `http://host${minute % 2}.test` })],
  ])('it is not flaky when %s', async (_, fieldsAt) => {
    const project = scratchFolder();
    for (let minute = 0; minute < 6; minute++)
      storeRun(project, minute, [aTest({ verdict: minute % 2 ? 'failed' : 'passed', ...fieldsAt(minute) })]);
    expect(await listTests(project)).toMatchObject([{ flaky: false, flakiness: 0 }]);
  });

  test('names the run where it began to fail, however long ago', async () => {
    const project = scratchFolder();
    const runs = storeResults(project, `FPB${'F'.repeat(25)}BS`);
    const { test, results } = await testHistory(project, 'buy a', { limit: 3 });
    expect(test).toMatchObject({ lastPassed: runs[1], failingSince: runs[3], last: { verdict: 'broken' } });
    expect(test.recent).toHaveLength(20);
    expect(results.map(({ verdict }) => verdict)).toEqual(['skipped', 'broken', 'failed']);
  });

  test('is apart for each product and file, and a vague name is answered with the choices', async () => {
    const project = scratchFolder();
    storeRun(project, 1, [aTest()], { product: 'shop' });
    const { record } = storeRun(project, 2, [aTest({ verdict: 'failed' })], { product: 'admin' });
    storeRun(project, 3, [aTest({ source: { kind: 'markdown', location: 'qa/other.md' } })], { product: 'shop' });
    const id = testIdOf(record, record.tests[0]);
    await expect(testHistory(project, 'Buy a cap')).rejects.toThrow(new RegExp(`3 tests fit.*${id}`, 's'));
    await expect(testHistory(project, 'sell')).rejects.toThrow('No run has a test "sell"');
    expect((await testHistory(project, id)).results).toMatchObject([{ verdict: 'failed' }]);
    expect((await testHistory(project, './qa/tests/cap.md', { product: 'shop' })).results).toHaveLength(1);
  });
});
