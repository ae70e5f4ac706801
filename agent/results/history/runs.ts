import type { RunVerdict, TestVerdict } from '../record.ts';
import { tally } from '../reports/collections.ts';
import { parseRunId } from '../store/run-id.ts';
import { ofProduct, withIndex } from './database.ts';
import { summarizeTests } from './tests.ts';
import type { HistoryOptions, Overview, RunSummary } from './types.ts';

/** Finished runs, newest first. `before` is the id of a run: only those that started before it are listed. */
export async function listRuns(
  projectDir: string,
  filter: HistoryOptions & { limit?: number; before?: string; verdict?: RunVerdict } = {},
): Promise<RunSummary[]> {
  const { limit = 20, before, verdict, product } = filter;
  const rows = await withIndex(projectDir, filter, (select) =>
    select<Omit<RunSummary, 'name' | 'tests' | 'counts'> & { verdicts: string }>(
      `SELECT runId, verdict, startedAt, durationMs, modelCalls, tokens, product, title,
              (SELECT json_group_array(verdict) FROM results WHERE runId = runs.runId) AS verdicts
       FROM runs
       WHERE ${ofProduct} AND (:verdict IS NULL OR verdict = :verdict)
         AND (:before IS NULL OR (startedAt, runId) < (SELECT startedAt, runId FROM runs WHERE runId = :before))
       ORDER BY startedAt DESC, runId DESC
       LIMIT :limit`,
      { limit, before, verdict, product },
    ),
  );
  return rows.map(({ runId, verdicts, ...row }) => {
    const all: TestVerdict[] = JSON.parse(verdicts);
    return { runId, name: parseRunId(runId)?.name ?? runId, ...row, tests: all.length, counts: tally(all) };
  });
}

/** `since` is ISO 8601. Earlier runs are left out, and so are tests that have not run since. */
export function overview(projectDir: string, filter: HistoryOptions & { since?: string } = {}): Promise<Overview> {
  const { product, since = '' } = filter;
  return withIndex(projectDir, filter, (select) => {
    type Totals = Omit<Overview, 'verdicts' | 'tests'> & { verdicts: string };
    const [totals] = select<Totals>(
      `SELECT count(*) AS runs, json_group_array(verdict) AS verdicts, total(steps) AS steps,
              total(stepsWithoutModel) AS stepsWithoutModel, total(modelCalls) AS modelCalls, total(tokens) AS tokens
       FROM runs WHERE ${ofProduct} AND startedAt >= :since`,
      { product, since },
    ) as [Totals];
    const tests = summarizeTests(select, { product }).filter(({ last }) => last.startedAt >= since);
    return { ...totals, verdicts: tally<RunVerdict>(JSON.parse(totals.verdicts)), tests };
  });
}
