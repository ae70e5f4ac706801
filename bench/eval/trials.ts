import type { App } from './app.ts';

/**
 * In the order in which they run. `settled` runs each redesign once more, on the memory that healing left.
 * `cold` meets each bug with no memory, and `fixed` then meets the sound app with what that left.
 */
export const phases = ['first', 'again', 'bugs', 'redesigns', 'settled', 'cold', 'fixed'] as const;

export type Phase = (typeof phases)[number];

/** One test, run once against an app of its own. */
export interface Trial {
  phase: Phase;
  test: string;
  /** The bug or redesign that is switched on, or for `fixed` the bug that was. */
  change?: string;
}

export interface Filters {
  test?: string[];
  bug?: string[];
  redesign?: string[];
  /** Plans `cold` and `fixed` too, which cost as many model calls as `first`. */
  cold?: boolean;
}

export function hasBug({ phase }: Trial): boolean {
  return phase === 'bugs' || phase === 'cold';
}

export function trialKey({ phase, change, test }: Trial): string {
  return [phase, change, test].filter(Boolean).join('/');
}

/** Naming bugs leaves out the redesigns and the tests that those bugs do not need; naming redesigns, the bugs. */
export function planTrials(app: App, filters: Filters): Trial[] {
  function pick<T extends { name: string }>(kind: string, all: T[], names?: string[]): T[] | undefined {
    return names?.map((name) => {
      const found = all.find((candidate) => candidate.name === name);
      if (found) return found;
      const known = all.map((candidate) => candidate.name).join(', ') || 'none';
      throw new Error(`The app "${app.name}" has no ${kind} called "${name}". It has: ${known}.`);
    });
  }
  const allTests = [...app.tests.keys()].map((name) => ({ name }));
  pick('test', allTests, filters.test);
  const chosenBugs = pick('bug', app.bugs, filters.bug) ?? (filters.redesign ? [] : app.bugs);
  const chosenRedesigns = pick('redesign', app.redesigns, filters.redesign) ?? (filters.bug ? [] : app.redesigns);
  const needsAll = chosenRedesigns.length > 0 || !filters.bug;
  const needed = needsAll ? app.tests.keys() : chosenBugs.map(({ caughtBy }) => caughtBy.test);
  const tests = [...new Set(filters.test ?? needed)];

  const everyTest = (phase: Phase, change?: string): Trial[] => tests.map((test) => ({ phase, test, change }));
  const everyBug = (phase: Phase): Trial[] =>
    chosenBugs.map(({ name, caughtBy }) => ({ phase, test: caughtBy.test, change: name }));
  const trials: Trial[] = [
    ...everyTest('first'),
    ...everyTest('again'),
    ...everyBug('bugs'),
    ...chosenRedesigns.flatMap(({ name }) => everyTest('redesigns', name)),
    ...chosenRedesigns.flatMap(({ name }) => everyTest('settled', name)),
    ...(filters.cold ? [...everyBug('cold'), ...everyBug('fixed')] : []),
  ];
  return trials.filter(({ test }) => tests.includes(test));
}

/** The trial that has to have ended as it should for this one to mean anything. */
export function prerequisite({ phase, test, change }: Trial): Trial | undefined {
  if (phase === 'first' || phase === 'cold') return undefined;
  if (phase === 'fixed') return { phase: 'cold', test, change };
  return phase === 'settled' ? { phase: 'redesigns', test, change } : { phase: 'first', test };
}
