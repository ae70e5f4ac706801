import {
  moment,
  type Overview,
  type Pruning,
  type RunSummary,
  type TestHistory,
  type TestSummary,
  type TestVerdict,
} from '../../agent/index.ts';
import { counted, duration } from '../../util/format.ts';

const marks: Record<TestVerdict, string> = {
  passed: '✓',
  healed: '~',
  failed: '✗',
  timeout: '✗',
  broken: '!',
  cancelled: '-',
  skipped: '-',
};

const percent = (share: number): string => `${Math.round(share * 100)}%`;

export function runsView(runs: RunSummary[]): string {
  const rows = runs.map(({ name, startedAt, verdict, counts, tests, durationMs, modelCalls, product, title }) => [
    name,
    moment(startedAt),
    verdict,
    `${(counts.passed ?? 0) + (counts.healed ?? 0)}/${tests}`,
    duration(durationMs),
    String(modelCalls),
    `${product ? `[${product}] ` : ''}${title}${tests > 1 ? `, and ${tests - 1} more` : ''}`,
  ]);
  return table(['RUN', 'STARTED', 'VERDICT', 'PASSED', 'TIME', 'CALLS', 'TESTS'], rows);
}

export function overviewView({
  runs,
  verdicts,
  steps,
  stepsWithoutModel,
  modelCalls,
  tokens,
  tests,
}: Overview): string {
  const tally = Object.entries(verdicts).toSorted(([, a], [, b]) => b - a);
  const rows = tests.map((test) => [
    test.last.verdict,
    test.recent.slice(0, 10).reduce((line, verdict) => marks[verdict] + line, ''),
    test.recent.length > 0 ? percent(test.passRate) : '',
    test.recent.length > 0 ? duration(test.medianMs) : '',
    [titleOf(test), ...remarksOn(test)].join('; '),
  ]);
  return [
    `${counted(runs, 'run')}: ${tally.map(([verdict, count]) => `${count} ${verdict}`).join(', ')}`,
    `${counted(steps, 'step')}, ${stepsWithoutModel.toLocaleString('en-US')} without a model; ${counted(modelCalls, 'model call')}, ${counted(tokens, 'token')}`,
    '',
    table(['LAST', 'OLD → NEW', 'PASSES', 'TIME', 'TEST'], rows),
  ].join('\n');
}

export function historyView({ test, results }: TestHistory): string {
  const rows = results.map(({ runId, verdict, retried, durationMs, modelCalls, stoppedAt, reason }) => [
    runId,
    retried ? `${verdict} on retry` : verdict,
    duration(durationMs),
    String(modelCalls),
    [stoppedAt, reason].filter(Boolean).join(' → '),
  ]);
  const passes = Math.round(test.passRate * test.recent.length);
  return [
    titleOf(test),
    [`Passed ${passes} of the last ${test.recent.length}`, ...remarksOn(test)].join('; '),
    '',
    table(['RUN', 'VERDICT', 'TIME', 'CALLS', 'REASON'], rows),
  ].join('\n');
}

export function pruningView({ removed, bytes, spared }: Pruning, dryRun?: boolean): string {
  const total = `${counted(removed.length, 'run')}, ${(bytes / 1e6).toFixed(1)} MB.`;
  return [
    ...(dryRun ? removed : []),
    ...spared.map(({ runId, why }) => `Kept ${runId}: ${why}`),
    removed.length === 0 ? 'There is nothing to remove.' : `${dryRun ? 'Would remove' : 'Removed'} ${total}`,
  ].join('\n');
}

function titleOf({ product, name, location }: TestSummary): string {
  return `${product ? `[${product}] ` : ''}${name} (${location})`;
}

function remarksOn({ flaky, flakiness, quarantined, failingSince }: TestSummary): string[] {
  const remarks = [
    failingSince && `failing since ${failingSince}`,
    flaky && `flaky (${percent(flakiness)})`,
    quarantined && 'quarantined',
  ];
  return remarks.filter((remark) => typeof remark === 'string');
}

/** Columns padded to one width. Free text belongs in the last, which is not padded, since letters differ in width. */
function table(head: string[], rows: string[][]): string {
  const all = [head, ...rows];
  const widths = head.map((_, column) => all.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0));
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return all.map((row) => line(row).trimEnd()).join('\n');
}
