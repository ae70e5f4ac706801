import { asFailure } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import type { StepRecord } from '../results/record.ts';
import type { RunFolder } from '../results/store/index.ts';
import { WrongAction } from '../step/blame.ts';
import type { TestContext } from '../step/context.ts';
import { entriesFor } from '../step/recall.ts';
import { rewind } from '../step/rewind.ts';
import { runStep, settleGuesses } from '../step/run-step.ts';
import { Step } from '../step/step.ts';
import { literalAction } from '../tests/words/literal.ts';

import type { RunEvent } from './events.ts';
import { unfoldProcedures } from './procedure-steps.ts';
import { recordStep } from './record-step.ts';

/** Filled in as the test goes, so that what was done is kept when it is cut short. */
export interface Progress {
  steps: StepRecord[];
  objectiveResult?: StepRecord;
  warnings: string[];
}

/** Does a step's work, with something of its own before and after. */
export type AroundStep = (step: Step, work: () => Promise<void>) => Promise<void>;

interface Reporting {
  emit(event: RunEvent): void;
  /** Where screenshots and downloads go. */
  folder?: RunFolder;
  /** The login, which chooses among the variants of a procedure. */
  role?: string;
  /** The outermost comes first. */
  around?: AroundStep[];
}

/** A test whose first step opens a page needs no other opened for it. */
export function opensItself({ test, values }: TestContext): boolean {
  return literalAction(test.steps[0]?.action ?? '', { expand: (text) => values.expand(text) })?.verb === 'visit';
}

/** Runs the steps until one does not succeed, and then judges the objective. */
export async function runSteps(context: TestContext, progress: Progress, reporting: Reporting): Promise<void> {
  const { steps } = progress;
  while (steps.length < context.test.steps.length) {
    const number = steps.length + 1;
    const { step, record, failure } = await runStepAt(context, number, reporting);
    if (failure instanceof WrongAction && (await undoMistake(step, failure))) {
      steps.length = failure.stepNumber - 1;
      progress.warnings.push(`Step ${failure.stepNumber} was tried a second time. ${failure.message}`);
      continue;
    }
    steps.push(record);
    reporting.emit({ type: 'stepFinished', number, step: record });
    if (failure?.diagnosis.cause === 'test' && step.entry?.unproven) await context.memory.drop(step.entry);
    if (failure) return settleGuesses(context, 'unproven');
  }
  await settleGuesses(context, 'proven');
  await judgeObjective(context, progress, reporting);
}

async function runStepAt(
  context: TestContext,
  number: number,
  { emit, folder, role, around = [] }: Reporting,
): Promise<{ step: Step; record: StepRecord; failure?: StepFailure }> {
  const refusal = await unfoldProcedures(context, number - 1, role).catch(asFailure);
  const source = context.test.steps[number - 1] ?? {};
  // Under the name of the test that it was learned from, a procedure finds all that the test has remembered.
  const test = { ...context.test, name: source.from?.test ?? context.test.outline ?? context.test.name };
  const step = new Step({ ...context, test }, source, number);
  step.record.procedure = source.from?.label;
  if (refusal) step.record.rung = 'literal';
  emit({ type: 'stepStarted', number, text: step.record.text });
  const work = (): Promise<void> => (refusal ? Promise.reject(refusal) : runStep(step));
  const whole = around.reduceRight<() => Promise<void>>((inner, outer) => () => outer(step, inner), work);
  return { step, ...(await recordStep(step, whole, folder)) };
}

/** Forgets a guess that the judge doubts. Gives whether its step can now be tried again, which it can once. */
async function undoMistake(step: Step, { stepNumber, message, mayRetry }: WrongAction): Promise<boolean> {
  const { context } = step;
  const { history, memory } = context;
  const earlier = history.finished.filter(({ number }) => number === stepNumber);
  for (const entry of [...earlier.map(({ guess }) => guess), step.entry?.unproven ? step.entry : undefined])
    if (entry) await memory.drop(entry);
  for (const one of earlier) one.guess = undefined;
  if (!mayRetry || history.mistakes.has(stepNumber)) return false;
  history.mistakes.set(stepNumber, message);
  return rewind(context, stepNumber, earlier[0]?.before ?? step.before);
}

async function judgeObjective(context: TestContext, progress: Progress, { emit, folder }: Reporting): Promise<void> {
  const { test, model } = context;
  const hasOutcome = progress.steps.some(({ checkedOutcome }) => checkedOutcome);
  if (test.objective === undefined) {
    if (!hasOutcome)
      progress.warnings.push('No step checks a result, so this only shows that the actions could be done.');
    return;
  }
  const step = new Step(context, { expected: test.objective }, 0);
  if (hasOutcome && !model.isAvailable && entriesFor(step).length === 0) {
    progress.warnings.push('The objective was not judged, since no model is configured. The checks of the steps held.');
    return;
  }
  emit({ type: 'stepStarted', number: 0, text: test.objective });
  progress.objectiveResult = (await recordStep(step, () => runStep(step), folder)).record;
  emit({ type: 'stepFinished', number: 0, step: progress.objectiveResult });
}

/** What ended a test early, if anything did. */
export function stopOf({ steps, objectiveResult }: Progress): StepFailure | undefined {
  const step = [...steps, objectiveResult].find((record) => record?.code);
  const place = step === objectiveResult ? 'The objective' : `Step ${steps.length}`;
  return step?.code && new StepFailure(step.code, `${place}: ${step.reason}`, step.nextStep);
}
