import type { StepFailure } from '../base/failure.ts';
import type { CheckRecord } from '../results/record.ts';
import type { Routine } from '../step/context.ts';
import type { Step } from '../step/step.ts';

type Findings = Partial<Pick<CheckRecord, 'code' | 'expected' | 'actual'>>;

/** For a step that checked nothing, and left the page nothing to repeat. */
export const nothingChecked: Routine = { program: '', checks: [], expectsChange: false };

function claimOf({ source, context }: Step): string {
  return context.values.expand(source.action ?? source.expected ?? '');
}

/** Records that what the step says is so. */
export function held(step: Step, findings: Findings = {}): Routine {
  step.record.checks.push({ claim: claimOf(step), code: '', outcome: 'held', ...findings });
  return { ...nothingChecked, checks: [{ claim: claimOf(step), code: '' }] };
}

/** Records that it is not, and gives the failure to throw. */
export function didNotHold(step: Step, failure: StepFailure, findings: Findings = {}): StepFailure {
  step.record.checks.push({ claim: claimOf(step), code: '', outcome: 'failed', message: failure.message, ...findings });
  return failure;
}
