import { hasPassed, type TestVerdict } from '../record.ts';
import type { TestResult, TestSummary } from './types.ts';

export interface Outcome extends Pick<TestResult, 'verdict' | 'retried'> {
  /** The same for results of the same steps on the same target. */
  conditions: string;
}

/** A bug and its fix make two changes of verdict, so it takes a third to raise a doubt. */
const suspectChanges = 3;

export const isFailure = (verdict: TestVerdict): boolean => verdict === 'failed' || verdict === 'timeout';

/** Outcomes come in the order of time. A broken one tells nothing of the test, and is passed over. */
export function stabilityOf(outcomes: Outcome[]): Pick<TestSummary, 'flakiness' | 'flaky'> {
  const judged = outcomes.filter((outcome) => hasPassed(outcome) || isFailure(outcome.verdict));
  const passedBefore = new Map<string, boolean>();
  let changes = 0;
  let unsteady = 0;
  for (const { verdict, retried, conditions } of judged) {
    const hasChanged = passedBefore.get(conditions) === !hasPassed({ verdict });
    passedBefore.set(conditions, hasPassed({ verdict }));
    if (hasChanged) changes++;
    if (hasChanged || retried) unsteady++;
  }
  return {
    flakiness: judged.length === 0 ? 0 : unsteady / judged.length,
    flaky: changes >= suspectChanges || judged.some(({ retried }) => retried),
  };
}
