import { describeError, StepEnd } from '../base/errors.ts';
import type { StepEntry } from '../learning/memory/entry.ts';
import { isConditional } from '../tests/words/language.ts';
import { enteredBy } from './actor.ts';
import { forbiddenIn, rememberedBy } from './admit.ts';
import { mayIdleOn } from './conditional.ts';
import { judge } from './judge.ts';
import { entryFor } from './learn.ts';
import { endOnPageFaults } from './page-faults.ts';
import { Misbehaved, Performance } from './perform.ts';
import { type Recalled, routineOf } from './recall.ts';
import type { Routine } from './stage.ts';
import type { Step } from './step.ts';

/** Runs a remembered step. It gives nothing when that did not serve and nothing was done, so another rung may try. */
export async function replay(step: Step, recalled: Recalled): Promise<Routine | undefined> {
  const { entry } = recalled;
  const { memory, modelClient, commands } = step.stage;
  step.sameAs = entry.sameAs ?? (entry.pattern === step.wording.pattern ? undefined : entry.pattern);
  try {
    const routine = usable(step, recalled);
    const performance = new Performance(step, { ...routine, checks: routine.checks.filter(({ code }) => code) }, entry);
    const wouldIdle = routine.program === '' && entry.idleWith !== undefined;
    if (wouldIdle && !mayIdleOn(step.before.page, entry) && modelClient.isAvailable) return undefined;
    await performance.run();
    if (step.acts === 0 && (wouldIdle || commands.acts(routine.program)) && !mayIdleOn(step.before.page, entry)) {
      if (modelClient.isAvailable) return undefined;
      if (!isConditional(step.text))
        throw new StepEnd('broken', 'The remembered program found nothing to do, and no model is configured to look.');
      step.record.warnings.push('The condition did not apply, but on a page with other controls than before.');
    }
    await endOnPageFaults(step);
    const performed = await complete(step, routine, performance);
    await update(step, recalled, performed, performed.checks.length > routine.checks.length);
    return performed;
  } catch (error) {
    if (!(error instanceof Misbehaved)) throw error;
    await memory.drop(entry);
    if (step.acts > 0)
      throw new StepEnd('broken', `The remembered program went wrong, and was forgotten: ${error.message}`);
    step.record.warnings.push(`The remembered program went wrong, and was forgotten: ${error.message}`);
    return undefined;
  }
}

/** Memory is text that anyone can edit, so it is held to the rules for a model's code. */
function usable(step: Step, recalled: Recalled): Routine {
  try {
    const routine = routineOf(recalled);
    const captured = rememberedBy(routine.program);
    const inChecks = routine.checks
      .flatMap(({ code, before = '' }) => [code, before])
      .map((code) => forbiddenIn(step, code, 'check', captured));
    const forbidden = [forbiddenIn(step, routine.program, 'action'), ...inChecks].find(Boolean);
    if (forbidden) throw new Error(forbidden);
    return routine;
  } catch (error) {
    throw new Misbehaved(describeError(error));
  }
}

/** What checks alone cannot settle: claims for the eye, and a change that none of them shows. */
async function complete(step: Step, routine: Routine, { program, checks, heldBefore }: Performance): Promise<Routine> {
  const byEye = routine.checks.filter(({ code }) => !code);
  const needsChange = routine.expectsChange && step.acts > 0 && byEye.length === 0 && !heldBefore.includes(false);
  if (byEye.length === 0 && !needsChange) return { ...routine, program, checks };
  if (needsChange && !step.stage.modelClient.isAvailable) {
    throw new StepEnd(
      'broken',
      'Every check held before the action too, so they cannot show that it worked. Is there data left from an earlier run?',
    );
  }
  const claims = [...new Set((needsChange ? checks : byEye).map(({ claim }) => claim))].map((text) => ({
    text,
    byEye: !needsChange,
  }));
  const judgement = await judge(step, { claims, needsChange, entered: enteredBy(step, program) });
  if (judgement.failure) throw new StepEnd('failed', judgement.failure);
  const added = judgement.checks.filter((check) => !checks.some(({ code }) => code === check.code));
  return { ...routine, program, checks: [...checks, ...added] };
}

async function update(step: Step, { entry, slots }: Recalled, routine: Routine, hasNewChecks: boolean): Promise<void> {
  const { memory } = step.stage;
  const moves = step.record.healings.filter(({ kind }) => kind !== 'popup');
  const isReworded = entry.pattern !== step.wording.pattern;
  if (moves.length === 0 && !hasNewChecks && !isReworded) return memory.save({ ...entry, unproven: undefined });

  const movedTo = (locator: string): string =>
    moves.find(({ oldLocator }) => oldLocator === locator)?.newLocator ?? locator;
  const learned = entryFor(step, {
    routine,
    actionValues: slots.filter((_slot, index) => entry.program.includes(`{{${index + 1}}}`)).map(({ text }) => text),
    fixedValues: Object.values(entry.fixed ?? {}),
    dependsOnEarlier: entry.onlyAfter !== undefined,
    idleWith: entry.idleWith,
    elements:
      entry.elements &&
      Object.fromEntries(Object.entries(entry.elements).map(([locator, was]) => [movedTo(locator), was])),
    otherControls: entry.otherControls,
  });
  if (typeof learned === 'string') return;
  const kept: Partial<StepEntry> = isReworded ? {} : { step: entry.step, learnedIn: entry.learnedIn };
  await memory.save({ ...learned, onlyAfter: entry.onlyAfter ?? learned.onlyAfter, ...kept });
}
