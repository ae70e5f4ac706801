import { fill, fillText } from '../code/placeholders.ts';
import { digest, type StepEntry } from '../learning/memory/entry.ts';
import type { Slot } from '../tests/words/wording.ts';
import type { Routine } from './stage.ts';
import type { Step } from './step.ts';

/** A remembered step, with the values for its slots. */
export interface Recalled {
  entry: StepEntry;
  slots: Slot[];
}

/** Stands for the test and all that it has done before this step. */
export function historyOf({ stage: { test, finished } }: Step): string {
  return digest([test.name, finished.map(({ identity }) => identity)]);
}

export function serves(step: Step, { entry, slots }: Recalled): boolean {
  const hasItsValues = Object.entries(entry.fixed ?? {}).every(
    ([number, value]) => slots[Number(number) - 1]?.text === value,
  );
  return hasItsValues && (entry.onlyAfter === undefined || entry.onlyAfter === historyOf(step));
}

export function isOnThisPage(step: Step): (entry: StepEntry) => boolean {
  const { route, screen } = step.kindOf();
  return ({ page }) => page.route === route && page.screen === screen;
}

export function wasLearnedHere(step: Step, { learnedIn }: StepEntry): boolean {
  return learnedIn.test === step.stage.test.name && learnedIn.step === step.number;
}

/** The entries with this step's words and values, on any page. The most particular comes first. */
export function entriesFor(step: Step): StepEntry[] {
  const { pattern, slots } = step.wording;
  const rank = ({ onlyAfter, fixed = {}, unproven }: StepEntry): number =>
    (onlyAfter ? 1000 : 0) + Object.keys(fixed).length - (unproven ? 0.5 : 0);
  const entries = step.stage.memory.stepsWorded(pattern).filter((entry) => serves(step, { entry, slots }));
  return entries.sort((a, b) => rank(b) - rank(a));
}

/**
 * The entry for this kind of page. Failing that, the one that this very step of this test made, since a reworded
 * heading should cost nothing and a check should fail, not be written anew, when a bug has led somewhere else.
 */
export function recall(step: Step): Recalled | undefined {
  const entries = entriesFor(step);
  const { route } = step.kindOf();
  const isOwn = (entry: StepEntry): boolean =>
    wasLearnedHere(step, entry) && (entry.page.route === route || (entry.program === '' && !entry.idleWith));
  const entry = entries.find(isOnThisPage(step)) ?? entries.find(isOwn);
  return entry && { entry, slots: step.wording.slots };
}

export function routineOf({ entry, slots }: Recalled): Routine {
  return {
    program: fill(entry.program, slots),
    checks: entry.checks.map(({ claim, code, before }) => ({
      claim: fillText(claim, slots),
      code: fill(code, slots),
      before: before && fill(before, slots),
    })),
    expectsChange: entry.expectsChange ?? false,
  };
}
