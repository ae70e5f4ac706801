import { StepFailure } from '../base/failure.ts';
import { describeKind, fitsKind } from '../driver/kind.ts';
import type { TestStep } from '../tests/test.ts';
import type { Reading } from '../tests/words/reading.ts';
import { afterSecondOpinion } from './blame.ts';
import type { FinishedStep, Routine, TestContext } from './context.ts';
import { checkClaims, generateStep } from './generate.ts';
import { deadControl, didNothing, nothingToDo } from './implied.ts';
import { learn } from './learn.ts';
import { literalParts } from './literal.ts';
import { endOnPageFaults } from './page-faults.ts';
import { readingOf } from './reader.ts';
import { entriesFor, recall, wasLearnedHere } from './recall.ts';
import { replay } from './replay.ts';
import { findRewording } from './reword.ts';
import { runLiteral } from './run-literal.ts';
import { Step } from './step.ts';

/** Runs a step, or the objective, and adds it to the test's history. It throws the failure that stands. */
export async function runStep(step: Step, resolve = resolveStep): Promise<void> {
  let routine: Routine | TestStep[];
  try {
    routine = await resolve(step);
    if (!Array.isArray(routine)) await endOnPageFaults(step);
  } catch (error) {
    throw error instanceof StepFailure ? await afterSecondOpinion(step, error) : error;
  }
  if (Array.isArray(routine)) return runParts(step, routine);
  step.record.checkedOutcome = routine.checks.length > 0;
  if (step.record.checkedOutcome) await settleGuesses(step.context, 'proven');
  step.record.program = step.opening + step.record.program;
  step.context.history.finished.push(finished(step, { ...routine, program: step.opening + routine.program }));
}

/**
 * A program is unconfirmed until a check holds after it. If its test stops first, it is still unconfirmed in the next
 * run.
 */
export async function settleGuesses({ history, memory }: TestContext, as: 'proven' | 'unproven'): Promise<void> {
  for (const step of history.finished) {
    if (step.guess) await memory.save({ ...step.guess, unproven: as === 'unproven' || undefined });
    step.guess = undefined;
  }
}

/** Takes the first strategy that works, cheapest first. It gives a step's parts if it has to be run as several. */
async function resolveStep(step: Step): Promise<Routine | TestStep[]> {
  const { record, context } = step;
  const isRetry = context.history.mistakes.has(step.number);
  const literal = literalParts(step);
  let remembered = await recall(step);
  if (!remembered && !literal) {
    // The page may have moved on since the last step looked.
    await step.lookAgain();
    remembered = await recall(step);
  }
  record.rung = 'remembered';
  if (remembered?.entry.parts) return remembered.entry.parts;
  const replayed = remembered && !isRetry && (await replay(step, remembered));
  if (replayed) return replayed;

  record.rung = 'literal';
  step.entry = undefined;
  const done = literal && (await runLiteral(step, literal));
  if (done)
    return done.checks.length === 0 && !step.hasBaseline && (await didNothing(step)) ? excuse(step, done) : done;

  record.rung = 'reworded';
  const reworded = remembered || isRetry ? undefined : await findRewording(step);
  const repeated = reworded && (await replay(step, reworded));
  if (repeated) return repeated;

  record.rung = 'written';
  step.entry = undefined;
  if (!context.model.isAvailable) endIfOnAnotherPage(step);
  await context.calibration.require(context.model);
  const reading = await readingOf(step);
  if (reading.unclear?.trim()) throw new StepFailure('STEP_UNCLEAR', `The step is unclear: ${reading.unclear}`);
  const [phase, later] = reading.phases;
  return phase && !later ? generateStep(step, reading, phase, remembered) : learnParts(step, reading);
}

/** A literal click that did nothing passes only if a judge finds that there was nothing to do. */
async function excuse(step: Step, routine: Routine): Promise<Routine> {
  if (!step.context.model.isAvailable) throw deadControl(step);
  const { checks, failure } = await checkClaims(step, [nothingToDo(step.text)]);
  if (failure) throw failure.verdict === 'failed' ? deadControl(step) : failure;
  await learn(step, { routine: { ...routine, checks }, fixedValues: step.wording.slots.map(({ text }) => text) });
  return { ...routine, checks };
}

/** In "Check the total, then pay", the check cannot wait until after the action. */
async function learnParts(step: Step, reading: Reading): Promise<TestStep[]> {
  const parts = reading.phases.map((phase) => {
    const part = { action: phase.action, expected: phase.claims.map(({ text }) => text).join('; ') || undefined };
    step.context.history.readings.set(new Step(step.context, part, step.number).text, { ...reading, phases: [phase] });
    return part;
  });
  await learn(step, { routine: { program: '', checks: [], expectsChange: false }, parts });
  return parts;
}

async function runParts({ context, number, record }: Step, parts: TestStep[]): Promise<void> {
  for (const source of parts) {
    const part = new Step(context, source, number);
    await runStep(part).finally(() => {
      const { rung, program, checks, healings, reasons, warnings, checkedOutcome } = part.record;
      if (rung === 'written') record.rung = rung;
      record.program = [record.program, program].filter(Boolean).join('\n');
      record.checkedOutcome ||= checkedOutcome;
      record.checks.push(...checks);
      record.healings.push(...healings);
      record.reasons.push(...reasons);
      record.warnings.push(...warnings);
    });
  }
}

function endIfOnAnotherPage(step: Step): void {
  const [entry] = entriesFor(step);
  const here = step.pageKind();
  if (!entry || fitsKind(entry.page, here)) return;
  const reason = `The step belongs on ${describeKind(entry.page)}, but the browser is on ${describeKind(here)}.`;
  const { action } = step.context.history.finished.at(-1) ?? {};
  const hasNotMoved = action?.acts.length && describeKind(step.pageKind(action.before)) === describeKind(here);
  if (hasNotMoved && wasLearnedHere(step, entry))
    throw new StepFailure('WRONG_PAGE', `${reason} The step before it stayed on that page.`);
  throw new StepFailure('MODEL_MISSING', `${reason} No model is configured to do it here.`);
}

function finished(step: Step, routine: Routine): FinishedStep {
  const { number, text, before, action, entry, entered, record, wording } = step;
  const literal = literalParts(step);
  const texts = wording.slots.map((slot) => slot.text);
  const isGuess = routine.checks.length === 0 && step.hasActed && (record.rung !== 'remembered' || entry?.unproven);
  return {
    ...{ number, text, before, action, entered, routine },
    identity: JSON.stringify(
      literal
        ? [literal.action, literal.checks.map(({ code }) => code)]
        : [entry?.sameAs ?? wording.pattern, texts.toSorted(), entered],
    ),
    values: !literal ? texts : literal.action && 'value' in literal.action ? [literal.action.value] : [],
    guess: isGuess ? entry : undefined,
  };
}
