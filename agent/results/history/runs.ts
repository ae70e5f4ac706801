import type { RunVerdict, TestVerdict } from '../record.ts';
import { tally } from '../reports/collections.ts';
import { parseRunId } from '../store/run-id.ts';
import { withIndex } from './database.ts';
import { summarizeTests } from './tests.ts';
import type { HistoryOptions, Overview, RunSummary } from './types.ts';

interface RunFilter extends HistoryOptions {
  /** 20 by default. */
  limit?: number;
  /** The id of a run. Only runs that started before it are listed. */
  before?: string;
  verdict?: RunVerdict;
}

interface OverviewFilter extends HistoryOptions {
  /** ISO 8601. Earlier runs are left out, and so are tests that have not run since. */
  since?: string;
}

type RunRow = Omit<RunSummary, 'name' | 'tests' | 'counts'> & { verdicts: string };

/** Finished runs, newest first. */
export function listRuns(projectDir: string, filter: RunFilter = {}): Promise<RunSummary[]> {
  const { limit = 20, before, verdict, product } = filter;
  return withIndex(projectDir, filter, (select) =>
    select<RunRow>(
      `SELECT runId, verdict, startedAt, durationMs, modelCalls, tokens, product, title,
              (SELECT json_group_array(verdict) FROM results WHERE runId = runs.runId) AS verdicts
       FROM runs
       WHERE (:verdict IS NULL OR verdict = :verdict)
         AND (:product IS NULL OR product = :product COLLATE NOCASE)
         AND (:before IS NULL OR (startedAt, runId) < (SELECT startedAt, runId FROM runs WHERE runId = :before))
       ORDER BY startedAt DESC, runId DESC
       LIMIT :limit`,
      { limit, before, verdict, product },
    ).map(summaryOf),
  );
}

export function overview(projectDir: string, filter: OverviewFilter = {}): Promise<Overview> {
  const { product, since } = filter;
  return withIndex(projectDir, filter, (select) => {
    const runs = select<{ verdict: RunVerdict } & Omit<Overview, 'runs' | 'verdicts' | 'tests'>>(
      `SELECT verdict, steps, stepsWithoutModel, modelCalls, tokens FROM runs
       WHERE (:product IS NULL OR product = :product COLLATE NOCASE) AND (:since IS NULL OR startedAt >= :since)`,
      { product, since },
    );
    const total = (field: 'steps' | 'stepsWithoutModel' | 'modelCalls' | 'tokens'): number =>
      runs.reduce((sum, run) => sum + run[field], 0);
    return {
      runs: runs.length,
      verdicts: tally(runs.map(({ verdict }) => verdict)),
      steps: total('steps'),
      stepsWithoutModel: total('stepsWithoutModel'),
      modelCalls: total('modelCalls'),
      tokens: total('tokens'),
      tests: summarizeTests(select, { product }).filter(({ last }) => last.startedAt >= (since ?? '')),
    };
  });
}

function summaryOf({ runId, verdicts, ...row }: RunRow): RunSummary {
  const all: TestVerdict[] = JSON.parse(verdicts);
  return { runId, name: parseRunId(runId)?.name ?? runId, ...row, tests: all.length, counts: tally(all) };
}
