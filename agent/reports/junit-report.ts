import type { RunRecord, TestRecord } from '../run-record.ts';
import { type Markup, markup } from './markup.ts';
import { checkFindings, labelledSteps, stepTitle, stoppingStep, testTags } from './summary.ts';
import { oneLine } from './text.ts';

type Outcome = 'failure' | 'error' | 'skipped' | undefined;

function outcomeOf({ verdict, quarantined }: TestRecord): Outcome {
  if (verdict === 'passed' || verdict === 'healed') return undefined;
  if (verdict === 'skipped' || quarantined) return 'skipped';
  return verdict === 'failed' || verdict === 'timeout' ? 'failure' : 'error';
}

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

/** CI servers read `[[ATTACHMENT|path]]` in this text as an order to publish that file. */
const asLog = (lines: string[]): string => lines.join('\n').replace(/\[(?=\[\w+\|)/g, '[ ');

function failureLines(test: TestRecord): string[] {
  const stop = stoppingStep(test);
  if (!stop) return [test.reason ?? ''];
  const failed = stop.step.checks.filter(({ outcome }) => outcome === 'failed');
  return [
    stepTitle(stop),
    stop.step.reason ?? test.reason ?? '',
    ...failed.flatMap((check) => [
      `Check: ${check.claim}`,
      ...checkFindings(check).map((pair) => `  ${pair.join(': ')}`),
    ]),
  ];
}

function testCase(test: TestRecord): Markup {
  const outcome = outcomeOf(test);
  const { verdict, source } = test;
  const message = oneLine(`${test.quarantined ? 'Quarantined: ' : ''}${test.reason ?? verdict}`);
  const log = [
    `Verdict: ${[verdict, ...testTags(test)].join(', ')}`,
    ...labelledSteps(test).map((entry) => `${entry.step.verdict} (${entry.step.rung}) ${stepTitle(entry)}`),
    ...test.stepsNotRun.map((text) => `not run: ${text}`),
  ];
  const result =
    outcome === 'skipped'
      ? markup`<skipped message="${message}"/>`
      : outcome && markup`<${outcome} type="${verdict}" message="${message}">${asLog(failureLines(test))}</${outcome}>`;
  return markup`
    <testcase name="${oneLine(test.name)}" classname="${source.location}" time="${seconds(test.durationMs)}">${result}
      <system-out>${asLog(log)}</system-out>
    </testcase>`;
}

export function junitReport(run: RunRecord): string {
  const count = (outcome: Outcome): number => run.tests.filter((test) => outcomeOf(test) === outcome).length;
  const totals = markup`tests="${run.tests.length}" failures="${count('failure')}" errors="${count('error')}" time="${seconds(run.durationMs)}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${run.runId}" ${totals}>
  <testsuite name="baas qa" ${totals} skipped="${count('skipped')}" timestamp="${run.startedAt.slice(0, 19)}">${run.tests.map(testCase)}
  </testsuite>
</testsuites>
`.source;
}
