import { hasPassed } from '../record.ts';
import { groupBy } from '../reports/collections.ts';
import { testVerdicts } from '../reports/summary.ts';
import { oneLine } from '../reports/text.ts';
import { testsCalled } from '../store/find-tests.ts';
import { RunError } from '../store/index.ts';
import { type Select, withIndex } from './database.ts';
import { isFailure, stabilityOf } from './stability.ts';
import type { HistoryOptions, TestHistory, TestResult, TestSummary } from './types.ts';

/** How many of a test's results its figures rest on. */
const windowSize = 20;

export interface TestFilter extends HistoryOptions {
  /** ISO 8601. The history as it stood then. */
  until?: string;
}

interface ResultRow extends Omit<TestResult, 'retried'>, Pick<TestSummary, 'testId' | 'name' | 'location' | 'product'> {
  conditions: string;
  retried: 0 | 1;
  quarantined: 0 | 1;
}

/** Every test that has a result, worst first. */
export function listTests(projectDir: string, filter: TestFilter = {}): Promise<TestSummary[]> {
  return withIndex(projectDir, filter, (select) => summarizeTests(select, filter));
}

/** `wanted` is a test's id, name or file, or a part of the name or file that only one test has. */
export function testHistory(
  projectDir: string,
  wanted: string,
  filter: TestFilter & { limit?: number } = {},
): Promise<TestHistory> {
  const { limit = windowSize, until } = filter;
  return withIndex(projectDir, filter, (select) => {
    const test = theOneCalled(summarizeTests(select, filter), wanted);
    const rows = select<ResultRow>(
      `SELECT * FROM results WHERE testId = :testId AND (:until IS NULL OR startedAt <= :until)
       ORDER BY startedAt DESC, runId DESC, position DESC LIMIT :limit`,
      { testId: test.testId, until, limit },
    );
    return { test, results: rows.map(resultOf) };
  });
}

export function summarizeTests(select: Select, { product, until }: TestFilter): TestSummary[] {
  const scope =
    '(:product IS NULL OR product = :product COLLATE NOCASE) AND (:until IS NULL OR results.startedAt <= :until)';
  const rows = select<ResultRow>(
    `SELECT * FROM (
       SELECT results.*, product,
              row_number() OVER (
                PARTITION BY testId, results.verdict IN ('skipped', 'cancelled')
                ORDER BY results.startedAt DESC, runId DESC, position DESC
              ) AS age
       FROM results JOIN runs USING (runId) WHERE ${scope}
     ) WHERE age <= :windowSize ORDER BY age`,
    { product, until, windowSize },
  );
  const byTest = groupBy(rows, ({ testId }) => testId);
  const order = Object.keys(testVerdicts);
  const rank = ({ last, flaky }: TestSummary): number => order.indexOf(last.verdict) * 2 + (flaky ? 0 : 1);
  return [...byTest.values()]
    .map((results) => summaryOf(results, select, until))
    .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, 'en') || a.testId.localeCompare(b.testId));
}

/** `rows` come newest first. */
function summaryOf(rows: [ResultRow, ...ResultRow[]], select: Select, until?: string): TestSummary {
  const ran = rows.filter(({ verdict }) => verdict !== 'skipped' && verdict !== 'cancelled');
  const passes = ran.filter(hasPassed);
  const newest = ran[0] ?? rows[0];
  const { testId, name, location, product } = newest;
  const times = (passes.length > 0 ? passes : ran).map(({ durationMs }) => durationMs).sort((a, b) => a - b);
  return {
    ...{ testId, name, location, product },
    quarantined: newest.quarantined === 1,
    last: resultOf(newest),
    recent: ran.map(({ verdict }) => verdict),
    passRate: ran.length === 0 ? 0 : passes.length / ran.length,
    ...stabilityOf(ran.toReversed().map((row) => ({ ...row, retried: row.retried === 1 }))),
    ...(hasPassed(newest) ? { lastPassed: newest.runId } : turningPoint(testId, select, until)),
    medianMs: times[Math.floor(times.length / 2)] ?? 0,
  };
}

/** It may lie further back than the results that the figures rest on. */
function turningPoint(testId: string, select: Select, until?: string): Partial<TestSummary> {
  const results = select<Pick<TestResult, 'runId' | 'verdict'>>(
    `SELECT runId, verdict FROM results WHERE testId = :testId AND (:until IS NULL OR startedAt <= :until)
     ORDER BY startedAt, runId, position`,
    { testId, until },
  );
  const lastPass = results.findLastIndex(hasPassed);
  const firstFailure = results.slice(lastPass + 1).find(({ verdict }) => isFailure(verdict));
  return { lastPassed: results[lastPass]?.runId, failingSince: firstFailure?.runId };
}

function resultOf(row: ResultRow): TestResult {
  const { runId, position, verdict, startedAt, durationMs, modelCalls, reason, stoppedAt, failureClass } = row;
  const retried = row.retried === 1;
  return { runId, position, verdict, startedAt, durationMs, modelCalls, retried, reason, stoppedAt, failureClass };
}

function theOneCalled(tests: TestSummary[], wanted: string): TestSummary {
  const byId = tests.filter(({ testId }) => testId === wanted.toLowerCase());
  const found = byId.length > 0 ? byId : testsCalled(tests, wanted, ({ name, location }) => [name, location]);
  if (found[0] && found.length === 1) return found[0];
  if (found.length === 0)
    throw new RunError(`No run has a test "${oneLine(wanted)}". \`baas runs overview\` lists them.`);
  const choices = found.slice(0, 10).map(({ testId, name, location }) => `\n  ${testId}  ${name} (${location})`);
  throw new RunError(`${found.length} tests fit "${oneLine(wanted)}". Give the id of one:${choices.join('')}`);
}
