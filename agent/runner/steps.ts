import { describeError, SetupError, StepEnd } from '../base/errors.ts';
import type { StepRecord } from '../results/record.ts';
import { entriesFor } from '../step/recall.ts';
import { runStep } from '../step/run-step.ts';
import type { Stage } from '../step/stage.ts';
import { Step } from '../step/step.ts';
import { stepText } from '../tests/test.ts';
import { literalAction } from '../tests/words/literal.ts';
import type { RunEvent } from './events.ts';
import { unfoldProcedures } from './procedure-steps.ts';

/** Filled in as the test goes, so that what was done is kept when it is cut short. */
export interface Progress {
  steps: StepRecord[];
  objectiveResult?: StepRecord;
  warnings: string[];
}

/** A test whose first step opens a page needs no other opened for it. */
export function opensItself({ test, values }: Stage): boolean {
  return literalAction(test.steps[0]?.action ?? '', { expand: (text) => values.expand(text) })?.verb === 'visit';
}

/** Runs the steps until one does not succeed, and then judges the objective. */
export async function runSteps(
  stage: Stage,
  progress: Progress,
  emit: (event: RunEvent) => void,
  role?: string,
): Promise<void> {
  const { test, modelClient, finished } = stage;
  for (let index = 0; index < stage.test.steps.length; index++) {
    const step = await runStepAt(stage, index, emit, role);
    progress.steps.push(step);
    emit({ type: 'stepFinished', number: index + 1, step });
    if (step.verdict !== 'success') return;
  }
  const hasOutcome = finished.some(({ checkedOutcome }) => checkedOutcome);
  if (test.objective === undefined) {
    if (!hasOutcome)
      progress.warnings.push('No step checks a result, so this only shows that the actions could be done.');
    return;
  }
  const source = { expected: test.objective };
  if (hasOutcome && !modelClient.isAvailable && entriesFor(new Step(stage, source, 0)).length === 0) {
    progress.warnings.push('The objective was not judged, since no model is configured. The checks of the steps held.');
    return;
  }
  emit({ type: 'stepStarted', number: 0, text: test.objective });
  progress.objectiveResult = await runStep(stage, source, 0);
  emit({ type: 'stepFinished', number: 0, step: progress.objectiveResult });
}

async function runStepAt(
  stage: Stage,
  index: number,
  emit: (event: RunEvent) => void,
  role: string | undefined,
): Promise<StepRecord> {
  const refusal = await unfoldProcedures(stage, index, role).catch((error) => {
    if (error instanceof StepEnd || error instanceof SetupError) return error;
    throw error;
  });
  const source = stage.test.steps[index] ?? {};
  emit({ type: 'stepStarted', number: index + 1, text: stepText(source) });
  if (refusal) {
    const verdict = refusal instanceof StepEnd ? refusal.verdict : 'broken';
    return { ...new Step(stage, source, index + 1).record, verdict, rung: 'literal', reason: describeError(refusal) };
  }
  if (!source.from) return runStep(stage, source, index + 1);
  // Under the name of the test that it was learned from, a procedure finds all that the test has remembered.
  const test = { ...stage.test, name: source.from.test ?? stage.test.name };
  return { ...(await runStep({ ...stage, test }, source, index + 1)), procedure: source.from.label };
}

/** The step that ended a test early, if one did. */
export function stopOf({ steps, objectiveResult }: Progress): { step: StepRecord; reason: string } | undefined {
  const step = [...steps, objectiveResult].find((record) => record && record.verdict !== 'success');
  return (
    step && { step, reason: `${step === objectiveResult ? 'The objective' : `Step ${steps.length}`}: ${step.reason}` }
  );
}
