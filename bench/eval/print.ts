import { oneLine } from '../../agent/index.ts';
import { counted, duration } from '../../util/format.ts';
import type { App } from '../apps/app.ts';
import type { Result } from './results.ts';
import { type BugScore, findingOf, type Score } from './score.ts';
import { trialKey } from './trials.ts';

export function progressLine(app: App, result: Result): string {
  const finding = findingOf(app, result);
  const verdict = `${result.verdict}${result.stoppedAt ? ` at step ${result.stoppedAt}` : ''}`;
  const cost = `${counted(result.modelCalls, 'model call')}, ${duration(result.durationMs)}`;
  return `${finding ? '✗' : '✓'} ${trialKey(result)}: ${verdict}${finding ? ` (${finding})` : ''}, ${cost}`;
}

const counts = ['passed', 'healed', 'failed', 'broken', 'modelCalls', 'promptTokens', 'completionTokens'] as const;

function columns(rows: string[][]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column));
  return rows.map((row) => row.map(pad).join('  ')).join('\n');
}

function bugsText({ caught, run, atRightStep }: BugScore): string {
  return `${caught} of ${run} caught, ${atRightStep} at the right step`;
}

export function scoreText({
  models,
  falsePasses,
  falseAlarms,
  bugs,
  cold,
  regressions,
  harmless,
  rerunSteps,
  redesigns,
  replaced,
  phases,
  findings,
}: Score): string {
  const details = findings.map(({ finding, trial, reason, report }) =>
    [`${finding}: ${trial}`, reason && oneLine(reason), report].filter(Boolean).join('\n  '),
  );
  const table = columns([
    [
      'Phase',
      'Run',
      'Passed',
      'Healed',
      'Failed',
      'Broken',
      'Model calls',
      'Prompt tokens',
      'Completion tokens',
      'Time',
    ],
    ...phases.map(({ phase, run, planned, durationMs, ...figures }) => [
      phase,
      `${run} of ${planned}`,
      ...counts.map((count) => figures[count].toLocaleString('en-US')),
      duration(durationMs),
    ]),
  ]);
  const lines = [
    `Model:         ${models.join(', ') || 'none answered'}`,
    `False passes:  ${falsePasses}`,
    `False alarms:  ${falseAlarms}`,
    `Rerun:         ${rerunSteps.free} of ${counted(rerunSteps.run, 'step')} with no model call`,
    `Bugs:          ${bugsText(bugs)}`,
  ];
  if (cold.run > 0) lines.push(`Bugs, cold:    ${bugsText(cold)}`);
  if (regressions.run > 0) lines.push(`Regressions:   ${bugsText(regressions)}`);
  if (harmless.run > 0) lines.push(`Harmless:      ${harmless.passed} of ${counted(harmless.run, 'trial')} passed`);
  if (redesigns.run > 0) {
    lines.push(
      `Redesigns:     ${redesigns.survived} of ${redesigns.run} passed or healed, ${redesigns.freeAgain} free on the next run`,
    );
  }
  if (replaced.attempts > 0) {
    lines.push(
      `Not counted:   ${counted(replaced.attempts, 'earlier attempt')}, with ${counted(replaced.modelCalls, 'model call')}`,
    );
  }
  return [details.join('\n'), table, lines.join('\n')].filter(Boolean).join('\n\n');
}
