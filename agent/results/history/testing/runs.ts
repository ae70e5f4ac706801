import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { aRun, aTest } from '../../reports/testing/records.ts';

/** Stores a run that started so many minutes into 14 March 2026. Gives its id, folder and record. */
export function storeRun(project, minute, tests = [aTest()], fields = {}) {
  const startedAt = new Date(Date.UTC(2026, 2, 14, 0, minute)).toISOString();
  const runId = `${startedAt.slice(0, 16).replace('T', '-').replace(':', '')}-amber-otter`;
  const verdict = ['failed', 'broken'].find((bad) => tests.some((test) => test.verdict === bad)) ?? 'passed';
  const record = aRun({ runId, startedAt, verdict, tests: tests.map((test) => ({ ...test, startedAt })), ...fields });
  const path = join(project, '.baas/runs', runId);
  mkdirSync(path, { recursive: true });
  writeFileSync(join(path, 'run.json'), JSON.stringify(record));
  return { runId, path, record };
}

const byLetter = {
  P: {},
  R: { flaky: true },
  F: { verdict: 'failed', reason: 'Wrong total.' },
  B: { verdict: 'broken' },
  S: { verdict: 'skipped' },
};

/** A run for each letter, oldest first: Passed, passed on Retry, Failed, Broken or Skipped. Gives their ids. */
export function storeResults(project, letters) {
  return [...letters].map((letter, minute) => storeRun(project, minute, [aTest(byLetter[letter])]).runId);
}
