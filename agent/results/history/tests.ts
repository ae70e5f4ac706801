import { groupBy } from '../../../util/collections.ts';
import { hasPassed } from '../record.ts';
import { testVerdicts } from '../reports/summary.ts';
import { oneLine } from '../reports/text.ts';
import { RunError, testsCalled } from '../store/read-run.ts';
import { ofProduct, type Select, withIndex } from './database.ts';
import type { HistoryOptions, TestHistory, TestResult, TestSummary } from './types.ts';

/** How many of a test's results its figures rest on. */
const windowSize = 20;
/** A bug and its fix make two changes of verdict, so it takes a third to raise a doubt. */
const suspectChanges = 3;

/** `until` is ISO 8601, and asks for the history as it stood then. */
type TestFilter = HistoryOptions & { until?: string };

interface ResultRow extends Omit<TestResult, 'retried'>, Pick<TestSummary, 'testId' | 'name' | 'location' | 'product'> {
  /** The same for results of the same steps on the same target. */
  conditions: string;
  retried: 0 | 1;
  quarantined: 0 | 1;
}

const isFailure = ({ verdict }: ResultRow): boolean => verdict === 'failed' || verdict === 'timeout';

/** Every test that has a result, worst first. */
export function listTests(projectDir: string, filter: TestFilter = {}): Promise<TestSummary[]> {
  return withIndex(projectDir, filter, (select) => summarizeTests(select, filter));
}

/** `wanted` is a test's id, name or file, or a part of the name or file that only one test has. */
export function testHistory(
  projectDir: string,
  wanted: string,
  { limit = windowSize, ...filter }: HistoryOptions & { limit?: number } = {},
): Promise<TestHistory> {
  return withIndex(projectDir, filter, (select) => {
    const test = theOneCalled(summarizeTests(select, filter), wanted);
    const rows = select<ResultRow>(
      'SELECT * FROM results WHERE testId = :testId ORDER BY startedAt DESC, runId DESC, position DESC LIMIT :limit',
      { testId: test.testId, limit },
    );
    return { test, results: rows.map(resultOf) };
  });
}

export function summarizeTests(select: Select, { product, until }: TestFilter): TestSummary[] {
  // A test's last pass may lie further back than the results that its figures rest on.
  const rows = select<ResultRow>(
    `SELECT * FROM (
       SELECT results.*, product, row_number() OVER newer AS age,
              total(results.verdict IN ('passed', 'healed')) OVER newer AS newerPasses
       FROM results JOIN runs USING (runId)
       WHERE ${ofProduct} AND (:until IS NULL OR results.startedAt <= :until)
       WINDOW newer AS (
         PARTITION BY testId, results.verdict IN ('skipped', 'cancelled')
         ORDER BY results.startedAt DESC, runId DESC, position DESC
         ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
       )
     ) WHERE age <= :windowSize OR newerPasses = 0 ORDER BY age`,
    { product, until, windowSize },
  );
  const order = Object.keys(testVerdicts);
  const rank = ({ last, flaky }: TestSummary): number => order.indexOf(last.verdict) * 2 + (flaky ? 0 : 1);
  return [...groupBy(rows, ({ testId }) => testId).values()]
    .map(summaryOf)
    .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, 'en') || a.testId.localeCompare(b.testId));
}

/** `rows` come newest first. */
function summaryOf(rows: [ResultRow, ...ResultRow[]]): TestSummary {
  const ran = rows.filter(({ verdict }) => verdict !== 'skipped' && verdict !== 'cancelled');
  const recent = ran.slice(0, windowSize);
  const passes = recent.filter(hasPassed);
  const newest = ran[0] ?? rows[0];
  const lastPass = ran.find(hasPassed);
  const { testId, name, location, product } = newest;
  const times = (passes.length > 0 ? passes : recent).map(({ durationMs }) => durationMs).sort((a, b) => a - b);
  return {
    ...{ testId, name, location, product },
    quarantined: newest.quarantined === 1,
    last: resultOf(newest),
    recent: recent.map(({ verdict }) => verdict),
    passRate: recent.length === 0 ? 0 : passes.length / recent.length,
    ...stabilityOf(recent),
    lastPassed: lastPass?.runId,
    failingSince: ran.slice(0, lastPass && ran.indexOf(lastPass)).findLast(isFailure)?.runId,
    medianMs: times[Math.floor(times.length / 2)] ?? 0,
  };
}

/** A broken result tells nothing of the test, and is passed over. */
function stabilityOf(newestFirst: ResultRow[]): Pick<TestSummary, 'flakiness' | 'flaky'> {
  const judged = newestFirst.filter((row) => hasPassed(row) || isFailure(row));
  const changes = judged.filter((row, index) => {
    const before = judged.slice(index + 1).find(({ conditions }) => conditions === row.conditions);
    return before && hasPassed(before) !== hasPassed(row);
  });
  const retries = judged.filter(({ retried }) => retried);
  return {
    flakiness: judged.length === 0 ? 0 : new Set([...changes, ...retries]).size / judged.length,
    flaky: changes.length >= suspectChanges || retries.length > 0,
  };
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
