// What every report says about a run, in whichever format.

import { groupBy } from '../../../util/collections.ts';
import { counted, duration } from '../../../util/format.ts';
import { unique } from '../../base/text.ts';
import {
  type CheckRecord,
  type FailureClass,
  type FailureRecord,
  hasProblem,
  type Rung,
  type RunRecord,
  type StepRecord,
  type StepVerdict,
  type TestRecord,
  type TestVerdict,
} from '../record.ts';
import { tally } from './collections.ts';
import { shownValue } from './text.ts';

export type Fact = [name: string, value: string];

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

const rungs: Record<Rung, string> = {
  remembered: 'From memory',
  literal: 'Literal',
  reworded: 'Reworded',
  written: 'Written by model',
};

/** A step that needed a model and got none was written by nobody. */
export function rungOf({ rung, modelCalls }: StepRecord): string {
  return rung === 'written' && modelCalls === 0 ? 'Needs a model' : rungs[rung];
}

export const failureClasses: Record<FailureClass, string> = {
  app_bug: 'app bug',
  test_bug: 'test bug',
  flake: 'flake',
  environment: 'environment',
};

/** The entries that have a value, in their order. A list gives a fact for each of its texts. */
export function facts(entries: Record<string, string | string[] | false | undefined>): Fact[] {
  return Object.entries(entries).flatMap(([name, value]) => [value || []].flat().map((text): Fact => [name, text]));
}

/** The names of the entries that are true. */
export function marks(entries: Record<string, boolean | undefined>): string[] {
  return Object.keys(entries).filter((name) => entries[name]);
}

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

/** Why it did not pass, without the number of the step. */
export function reasonOf(test: TestRecord): string | undefined {
  return stoppingStep(test)?.step.reason ?? test.reason;
}

export function failedChecks(test: TestRecord): CheckRecord[] {
  return stoppingStep(test)?.step.checks.filter(({ outcome }) => outcome === 'failed') ?? [];
}

export function claimsByEye(test: TestRecord): string[] {
  return labelledSteps(test).flatMap(({ step }) => step.checks.flatMap(({ byEye, claim }) => (byEye ? claim : [])));
}

/** It did not pass, and its quarantine keeps that from failing the run. */
export function isExcused({ quarantined, verdict }: TestRecord): boolean {
  return quarantined === true && hasProblem({ verdict });
}

/** Whether it gives the exit code of a failure for having been healed. */
export function failsForHealing({ verdict, quarantined }: TestRecord, { failOnHealed }: RunRecord): boolean {
  return failOnHealed === true && verdict === 'healed' && !quarantined;
}

/** Two suites may have one name, so its file comes first. */
export function suiteOf({ suite, suiteLocation }: TestRecord): string | undefined {
  return suiteLocation ?? suite;
}

/** Worst first, but a suite stays together and in its order, where its worst test would stand. */
export function inReportOrder(tests: TestRecord[]): TestRecord[][] {
  const groups = groupBy(tests, (test) => suiteOf(test) ?? test);
  return unique(worstFirst(tests).map((test) => groups.get(suiteOf(test) ?? test) ?? []));
}

export function fullName({ suite, name }: Pick<TestRecord, 'suite' | 'name'>): string {
  return suite === undefined ? name : `${suite} › ${name}`;
}

/** Such as `2 app bugs, 1 environment`. */
export function failureCounts(tests: TestRecord[]): string {
  return Object.entries(failureClasses)
    .flatMap(([kind, name]) => {
      const { length } = tests.filter(({ failure }) => failure?.class === kind);
      return length === 0 ? [] : kind === 'environment' ? `${length} ${name}` : counted(length, name);
    })
    .join(', ');
}

/** Such as `app bug. The app itself reported an error.` */
export function likelyCause({ class: kind, by, reason }: FailureRecord): string {
  return `${failureClasses[kind]}${by === 'model' ? ', says the model' : ''}. ${reason}`;
}

/** Whose fault a failure is, and what to do about it. */
export function diagnosisFacts(test: TestRecord): Fact[] {
  const { failure, nextStep } = test;
  return facts({ 'Likely cause': failure && likelyCause(failure), 'Next step': nextStep, Help: helpOn(test) });
}

export function helpOn({ code }: TestRecord): string | undefined {
  return code && `baas explain ${code}`;
}

export function testFacts({ tags, quarantineReason, code, device }: TestRecord): Fact[] {
  return facts({ 'Failure code': code, Device: device, Quarantine: quarantineReason, Tags: tags?.join(', ') });
}

export const noteNotRun = 'Note, not run';

/** What came after the verdict, a line for each thing. */
export function reviewFacts({ review }: RunRecord): Fact[] {
  if (!review) return [];
  const tokens = review.promptTokens + review.completionTokens;
  const cost = `${counted(review.modelCalls, 'model call')} and ${counted(tokens, 'token')}, besides those of the tests`;
  return [
    ...review.learned.map(({ kind, text }): Fact => [`New ${kind}`, text]),
    ...review.rejected.map(({ text, reason }): Fact => ['Not kept', `${text} (${reason})`]),
    ...facts({ Cost: review.modelCalls > 0 && cost }),
  ];
}

/** How it was run, where that is not the usual way. */
export function runSetting({ product, workers, shard, mergedFrom }: RunRecord): string[] {
  return [
    product && `Product ${product}`,
    workers && `${workers} workers`,
    shard && `Shard ${shard.index}/${shard.total}`,
    mergedFrom && `Merged from ${counted(mergedFrom.length, 'shard')}`,
  ].filter((part) => typeof part === 'string');
}

export function worstFirst(tests: TestRecord[]): TestRecord[] {
  const order = Object.keys(testVerdicts);
  // What fails the run comes before what is only reported.
  const place = (test: TestRecord): number =>
    isExcused(test) ? order.indexOf('cancelled') : order.indexOf(test.verdict);
  const rank = (test: TestRecord): number => place(test) * 2 + (test.flaky ? 0 : 1);
  return tests.toSorted((a, b) => rank(a) - rank(b));
}

/** Worst first. */
export function verdictCounts(tests: TestRecord[]): [TestVerdict, number][] {
  return Object.entries(tally(worstFirst(tests).map(({ verdict }) => verdict))) as [TestVerdict, number][];
}

export function headline(run: RunRecord): string {
  const { verdict, tests } = run;
  if (verdict === 'cancelled') return 'The run was cancelled';
  if (tests.length === 0) return 'No tests ran';
  const share = (...verdicts: TestVerdict[]): string => {
    const count = tests.filter((test) => verdicts.includes(test.verdict) && !isExcused(test)).length;
    return count === tests.length ? counted(count, 'test') : `${count} of ${counted(tests.length, 'test')}`;
  };
  const excused = tests.filter(isExcused).length;
  if (verdict === 'failed')
    return `${share('failed', 'timeout')} failed${excused > 0 ? `, and ${excused} in quarantine` : ''}`;
  if (verdict === 'broken')
    return `${share(tests.some((test) => test.verdict === 'broken' && !test.quarantined) ? 'broken' : 'skipped')} could not be run`;
  if (tests.some((test) => failsForHealing(test, run)))
    return `${share('healed')} needed healing, which fails this run`;
  const rest = [verdict === 'healed' && ', with healing', excused > 0 && `; ${excused} in quarantine did not`];
  return `${share('passed', 'healed')} passed${rest.filter(Boolean).join('')}`;
}

export function figures(run: RunRecord): Fact[] {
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

export function testTags({ flaky, quarantined }: TestRecord): string[] {
  return marks({ flaky, quarantined });
}

/** What there is to say about a check that failed. */
export function checkFindings({ expected, actual, message }: CheckRecord): Fact[] {
  return facts({
    Expected: expected !== undefined && shownValue(expected),
    Actual: actual !== undefined && shownValue(actual),
    Found: actual === undefined && message,
  });
}

/** Why a test stopped, from its step down to the values that were found. */
export function failureFacts(test: TestRecord): Fact[] {
  const stop = stoppingStep(test);
  return [
    ...facts({ 'Stopped at': stop && stepTitle(stop), Screen: stop?.step.screen, Reason: reasonOf(test) }),
    ...facts({
      'Login step': test.loginSteps?.map(({ text, verdict }) => `${text} (${stepVerdicts[verdict].toLowerCase()})`),
    }),
    ...failedChecks(test).flatMap((check): Fact[] => [['Check', check.claim], ...checkFindings(check)]),
    ...changeFacts(test),
    ...facts({ Video: test.video }),
    ...diagnosisFacts(test),
  ];
}

/** What a step used to do, and what it does now. */
export function changeFacts(test: TestRecord): Fact[] {
  const changes = stoppingStep(test)?.step.unexpected?.changes ?? [];
  return changes.flatMap(({ was, now }) => facts({ 'First pass': was, Now: now }));
}

export function healingFacts(test: TestRecord): Fact[] {
  return labelledSteps(test).flatMap(({ label, step }) =>
    step.healings.map(({ kind, oldLocator, newLocator, reason }): Fact => {
      const name = kind === 'popup' ? 'Popup closed' : 'Healed';
      return [`${name} in step ${label}`, `${oldLocator} → ${newLocator} (${reason})`];
    }),
  );
}
