// What every report says about a run, in whichever format.

import type { CheckRecord, Rung, RunRecord, StepRecord, StepVerdict, TestRecord, TestVerdict } from '../run-record.ts';
import { counted, duration, shownValue } from './text.ts';

/** Worst first, which is the order of the tests in a report. */
export const testVerdicts: Record<TestVerdict, string> = {
  failed: 'Failed',
  timeout: 'Timed out',
  broken: 'Broken',
  cancelled: 'Cancelled',
  healed: 'Healed',
  passed: 'Passed',
  skipped: 'Skipped',
};

export const stepVerdicts: Record<StepVerdict, string> = {
  success: 'Passed',
  failed: 'Failed',
  broken: 'Broken',
  test_broken: 'Test is broken',
};

export const rungs: Record<Rung, string> = {
  remembered: 'From memory',
  literal: 'Literal',
  reworded: 'Reworded',
  written: 'Written by model',
};

export interface LabelledStep {
  /** Its number, or `Objective`. */
  label: string;
  step: StepRecord;
}

export function labelledSteps(test: Pick<TestRecord, 'steps' | 'objectiveResult'>): LabelledStep[] {
  const steps = test.steps.map((step, index) => ({ label: String(index + 1), step }));
  return test.objectiveResult ? [...steps, { label: 'Objective', step: test.objectiveResult }] : steps;
}

export function stoppingStep(test: TestRecord): LabelledStep | undefined {
  return labelledSteps(test).find(({ step }) => step.verdict !== 'success');
}

export function stepTitle({ label, step }: LabelledStep): string {
  return `${label === 'Objective' ? label : `Step ${label}`}: ${step.text}`;
}

export function worstFirst(tests: TestRecord[]): TestRecord[] {
  const order = Object.keys(testVerdicts);
  const rank = (test: TestRecord): number => order.indexOf(test.verdict) * 2 + (test.flaky ? 0 : 1);
  return tests.toSorted((a, b) => rank(a) - rank(b));
}

export function verdictCounts(tests: TestRecord[]): [TestVerdict, number][] {
  const counts = new Map<TestVerdict, number>();
  for (const { verdict } of worstFirst(tests)) counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  return [...counts];
}

export function headline({ verdict, tests }: RunRecord): string {
  if (verdict === 'cancelled') return 'The run was cancelled';
  if (tests.length === 0) return 'No tests ran';
  const share = (...verdicts: TestVerdict[]): string => {
    const count = tests.filter((test) => verdicts.includes(test.verdict)).length;
    return count === tests.length ? counted(count, 'test') : `${count} of ${counted(tests.length, 'test')}`;
  };
  if (verdict === 'failed') return `${share('failed', 'timeout')} failed`;
  if (verdict === 'broken') return `${share('broken')} could not be run`;
  return `${share('passed', 'healed')} passed${verdict === 'healed' ? ', with healing' : ''}`;
}

export function figures(run: RunRecord): [name: string, value: string][] {
  const steps = run.tests.flatMap((test) => test.steps);
  const checks = run.tests.flatMap(labelledSteps).flatMap(({ step }) => step.checks);
  return [
    ['Time', duration(run.durationMs)],
    ['Checks held', `${checks.filter(({ outcome }) => outcome === 'held').length} of ${checks.length}`],
    ['Steps from memory', `${steps.filter(({ rung }) => rung === 'remembered').length} of ${steps.length}`],
    ['Model calls', run.modelCalls.toLocaleString('en-US')],
    ['Tokens', (run.promptTokens + run.completionTokens).toLocaleString('en-US')],
  ];
}

export function testTags(test: TestRecord): string[] {
  return [test.flaky && 'flaky', test.quarantined && 'quarantined'].filter((tag) => typeof tag === 'string');
}

export function checkTags(check: CheckRecord): string[] {
  const tags = [
    check.byEye && 'judged by eye',
    check.unproven && 'unproven',
    check.heldBefore && 'held before the action',
  ];
  return tags.filter((tag) => typeof tag === 'string');
}

/** What there is to say about a check that failed. */
export function checkFindings({ expected, actual, message }: CheckRecord): [name: string, value: string][] {
  const findings: [string, string][] = [];
  if (expected !== undefined) findings.push(['Expected', shownValue(expected)]);
  if (actual !== undefined) findings.push(['Actual', shownValue(actual)]);
  else if (message) findings.push(['Found', message]);
  return findings;
}
