import {
  type Cause,
  type FailureClass,
  type FailureRecord,
  hasProblem,
  type TestRecord,
} from '../../results/record.ts';
import { stoppingStep } from '../../results/reports/summary.ts';
import type { Review } from './review.ts';

export interface Classed {
  failure: FailureRecord;
  /** The rules cannot be sure, so a model may say otherwise. */
  isOpen: boolean;
}

const classesByCause: Record<Cause, [FailureClass, reason: string]> = {
  app: ['app_bug', 'The app did not do what the step expects.'],
  action: ['test_bug', 'The agent could not do the step as it is worded, so the app was not judged.'],
  check: ['test_bug', 'The agent has no check that it can trust for the step, so the app was not judged.'],
  test: ['test_bug', 'The test is unclear, or lacks something that it needs.'],
  environment: ['environment', 'Something that the test depends on did not work, so the app was not judged.'],
  model: ['environment', 'The model was missing or could not do its part, so the app was not judged.'],
};

/** What the record of a test tells by itself. A test that passed at once has no class. */
export function classOf(test: TestRecord): Classed | undefined {
  const classed = (kind: FailureClass, reason: string, isOpen = false): Classed => ({
    failure: { class: kind, reason, by: 'rule' },
    isOpen,
  });
  if (test.flaky) return classed('flake', 'It passed when it was started again.');
  if (!hasProblem(test)) return undefined;
  if (test.verdict === 'timeout') return classed('environment', 'It ran out of time before any check failed.', true);
  const step = stoppingStep(test)?.step;
  const { code, cause = test.verdict === 'failed' ? 'app' : 'test' } = test.code ? test : (step ?? test);
  if (code === 'SERVER_ERROR' || code === 'PAGE_ERROR') return classed('app_bug', 'The app itself reported an error.');
  if (code === 'UNEXPECTED_CHANGE')
    return classed('app_bug', 'Unexpected change: the step does something else than at its first pass.');
  const [kind, reason] = classesByCause[cause];
  const hasNeverPassed = step?.rung === 'written' || step?.checks.some(({ unproven }) => unproven);
  if (cause === 'app' && hasNeverPassed) return classed(kind, `${reason} The step has not passed before.`, true);
  return classed(kind, reason, cause === 'action' || cause === 'check');
}

/** A test that passed last time, and has twice stopped at this step and recovered, is classed as a flake. */
export function markFlakes({ record, pending, recorded }: Pick<Review, 'record' | 'pending' | 'recorded'>): void {
  const results = recorded.flatMap((run) => (run.pending.startedAt <= pending.startedAt ? run.pending.tests : []));
  for (const [index, { name, file, outcome, stoppedAt }] of pending.tests.entries()) {
    const test = record.tests[index];
    if (!test || outcome !== 'stopped' || test.failure?.class === 'environment') continue;
    const passes = results
      .filter((one) => one.name === name && one.file === file && one.outcome !== 'other')
      .slice(-10)
      .filter((one) => one.outcome === 'passed' || one.stoppedAt === stoppedAt)
      .map((one) => one.outcome === 'passed');
    const recoveries = passes.filter((passed, at) => passed && passes[at - 1] === false).length;
    // One recovery may be a bug that was fixed, and two failures in a row may be that bug again.
    if (recoveries < 2 || !passes.at(-2)) continue;
    const reason = `It has stopped at this step before, and passed again ${recoveries} times.`;
    test.failure = { class: 'flake', reason, by: 'rule' };
  }
}
