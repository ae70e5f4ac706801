import { groupBy } from '../../../util/collections.ts';
import { hasPassed, type RunRecord, type TestRecord } from '../record.ts';
import { type Markup, markup } from './markup.ts';
import * as summary from './summary.ts';
import { oneLine } from './text.ts';

type Outcome = 'failure' | 'error' | 'skipped' | undefined;

function outcomeOf(test: TestRecord, run: RunRecord): Outcome {
  const { verdict, quarantined } = test;
  if (summary.failsForHealing(test, run)) return 'failure';
  if (hasPassed({ verdict })) return undefined;
  if (verdict === 'skipped' || quarantined) return 'skipped';
  return verdict === 'failed' || verdict === 'timeout' ? 'failure' : 'error';
}

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

/** CI servers read `[[ATTACHMENT|path]]` in this text as an order to publish that file. */
const asLog = (lines: string[]): string => lines.join('\n').replace(/\[(?=\[\w+\|)/g, '[ ');

/** Jenkins takes all before the last dot for a package. */
const classOf = (location: string): string => location.replace(/\.[a-z]+$/i, '').replaceAll('.', '_');

const linesOf = (facts: summary.Fact[]): string[] => facts.map((fact) => fact.join(': '));

function testCase(test: TestRecord, run: RunRecord): Markup {
  const outcome = outcomeOf(test, run);
  const { verdict, source } = test;
  const message = oneLine(`${test.quarantined ? 'Quarantined: ' : ''}${test.reason ?? verdict}`);
  const log = [
    `Verdict: ${[verdict, ...summary.testTags(test)].join(', ')}`,
    ...linesOf([...summary.diagnosisFacts(test), ...summary.testFacts(test)]),
    ...(test.notesNotRun ?? []).map((text) => `${summary.noteNotRun}: ${text}`),
    ...summary.labelledSteps(test).map((one) => `${one.step.verdict} (${one.step.rung}) ${summary.stepTitle(one)}`),
    ...test.stepsNotRun.map((text) => `not run: ${text}`),
  ];
  const details = linesOf(hasPassed(test) ? summary.healingFacts(test) : summary.failureFacts(test));
  const result =
    outcome === 'skipped'
      ? markup`<skipped message="${message}"/>`
      : outcome && markup`<${outcome} type="${verdict}" message="${message}">${asLog(details)}</${outcome}>`;
  return markup`
    <testcase name="${oneLine(test.name)}" classname="${classOf(source.location)}" file="${source.location}" time="${seconds(test.durationMs)}">${result}
      <system-out>${asLog(log)}</system-out>
    </testcase>`;
}

export function junitReport(run: RunRecord): string {
  const count = (tests: TestRecord[], outcome: Outcome): number =>
    tests.filter((test) => outcomeOf(test, run) === outcome).length;
  const totals = (tests: TestRecord[], ms: number): Markup =>
    markup`tests="${tests.length}" failures="${count(tests, 'failure')}" errors="${count(tests, 'error')}" time="${seconds(ms)}"`;
  // Some CI servers refuse a file with no suite.
  const groups = run.tests.length > 0 ? [...groupBy(run.tests, summary.suiteOf).values()] : [[]];
  const suites = groups.map((tests) => {
    const ms = groups.length === 1 ? run.durationMs : tests.reduce((sum, test) => sum + test.durationMs, 0);
    const startedAt = groups.length === 1 ? run.startedAt : (tests[0]?.startedAt ?? run.startedAt);
    return markup`
  <testsuite name="${oneLine(tests[0]?.suite ?? 'baas qa')}" ${totals(tests, ms)} skipped="${count(tests, 'skipped')}" timestamp="${startedAt.slice(0, 19)}">${tests.map((test) => testCase(test, run))}
  </testsuite>`;
  });
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${run.runId}" ${totals(run.tests, run.durationMs)}>${suites}
</testsuites>
`.source;
}
