// Finds a step in memory: by its wording, and by whether its elements are on the page.
import { unique } from '../base/text.ts';
import { fill, fillText } from '../code/placeholders.ts';
import { fitsKind, fitsRoute } from '../driver/kind.ts';
import { digest, type StepEntry } from '../learning/memory/entry.ts';
import type { Slot } from '../tests/words/wording.ts';
import type { Routine } from './context.ts';
import type { Step } from './step.ts';

/** A remembered step, with the values for its slots. */
export interface Recalled {
  entry: StepEntry;
  slots: Slot[];
}

/** Stands for the test and all that it has done before this step. */
export function historyOf({ context: { test, history } }: Step): string {
  return digest([test.name, history.finished.map(({ identity }) => identity)]);
}

export function serves(step: Step, { entry, slots }: Recalled): boolean {
  const hasItsValues = Object.entries(entry.fixed ?? {}).every(
    ([number, value]) => slots[Number(number) - 1]?.text === value,
  );
  // A program for a phone opens menus that a wide screen does not have.
  const fitsScreen = entry.layout === undefined || entry.layout === step.context.layout;
  return hasItsValues && fitsScreen && (entry.onlyAfter === undefined || entry.onlyAfter === historyOf(step));
}

export function isFromThisTest(step: Step, { learnedIn, layout }: StepEntry): boolean {
  return learnedIn.test === step.context.test.name && layout === step.context.layout;
}

export function wasLearnedHere(step: Step, entry: StepEntry): boolean {
  return isFromThisTest(step, entry) && entry.learnedIn.step === step.number;
}

/** The entries with this step's words and values, on any page. The most particular comes first. */
export function entriesFor(step: Step): StepEntry[] {
  const { pattern, slots } = step.wording;
  const rank = (entry: StepEntry): number =>
    (entry.layout ? 2000 : 0) +
    (entry.onlyAfter ? 1000 : 0) +
    (wasLearnedHere(step, entry) ? 200 : isFromThisTest(step, entry) ? 100 : 0) +
    Object.keys(entry.fixed ?? {}).length -
    (entry.unproven ? 0.5 : 0);
  const entries = step.context.memory.stepsWorded(pattern).filter((entry) => serves(step, { entry, slots }));
  return entries.sort((a, b) => rank(b) - rank(a));
}

/**
 * An entry of this kind of page, or one that this very step made, whatever the address and the heading are today.
 * Where that leaves a choice or a doubt, the first whose elements are there.
 */
export async function recall(step: Step): Promise<Recalled | undefined> {
  const entries = entriesFor(step);
  const here = step.pageKind();
  const own = entries.filter((entry) => wasLearnedHere(step, entry));
  const onThisPage = entries.filter(({ page }) => page.route === here.route && page.screen === here.screen);
  const ownOnThisRoute = own.filter(({ page }) => fitsRoute(page.route, here.route));
  const likely = unique([
    ...ownOnThisRoute.filter((entry) => onThisPage.includes(entry)),
    ...onThisPage,
    ...ownOnThisRoute,
  ]);
  const candidates = unique([...likely, ...own, ...entries.filter(({ page }) => fitsKind(page, here))]);
  // A check should fail, and not be written anew, when a bug has led somewhere else.
  const fallback = likely[0] ?? own.find(({ program, idleWith, parts }) => program === '' && !idleWith && !parts);
  const { slots } = step.wording;
  // What this step learned to check is not swapped for another test's check that happens to find its element.
  const isPlain = fallback && (candidates.length === 1 || (own.includes(fallback) && fallback.program === ''));
  const present = isPlain
    ? undefined
    : await firstWithItsElement(
        step,
        candidates.map((entry) => ({ entry, slots })),
      );
  return present ?? (fallback && { entry: fallback, slots });
}

async function firstWithItsElement(step: Step, candidates: Recalled[]): Promise<Recalled | undefined> {
  const { driver } = step.context;
  const selectors = candidates.map((recalled) => {
    try {
      const { program, checks } = routineOf(recalled);
      return driver.commands.selectorsIn(program || (checks[0]?.code ?? ''))[0] ?? 'body';
    } catch {
      // Code that does not parse is reported, and forgotten, when it is replayed.
      return 'body';
    }
  });
  const found = await driver.find(selectors);
  return candidates.find((_recalled, index) => found[index]?.length);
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
