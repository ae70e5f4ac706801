import { bugs, redesigns } from '../../examples/shop/index.ts';
import { testFile, testFiles } from '../../examples/shop/project.ts';
import { named } from '../../examples/shop/switches/switch.ts';

/** In the order in which they run. `settled` runs each redesign once more, on the memory that healing left. */
export const phases = ['first', 'again', 'bugs', 'redesigns', 'settled'] as const;

export type Phase = (typeof phases)[number];

/** One test, run once against a shop of its own. */
export interface Trial {
  phase: Phase;
  test: string;
  /** The bug or redesign that is switched on. */
  change?: string;
}

export interface Filters {
  test?: string[];
  bug?: string[];
  redesign?: string[];
}

export function trialKey({ phase, change, test }: Trial): string {
  return [phase, change, test].filter(Boolean).join('/');
}

/** Naming bugs leaves out the redesigns and the tests that those bugs do not need; naming redesigns, the bugs. */
export function planTrials(filters: Filters): Trial[] {
  filters.test?.forEach(testFile);
  const chosenBugs = filters.bug?.map((name) => named(bugs, name, 'bug')) ?? (filters.redesign ? [] : bugs);
  const chosenRedesigns =
    filters.redesign?.map((name) => named(redesigns, name, 'redesign')) ?? (filters.bug ? [] : redesigns);
  const needed = chosenRedesigns.length > 0 ? testFiles.keys() : chosenBugs.map(({ caughtBy }) => caughtBy.test);
  const tests = [...new Set(filters.test ?? needed)];

  const everyTest = (phase: Phase, change?: string): Trial[] => tests.map((test) => ({ phase, test, change }));
  const trials: Trial[] = [
    ...everyTest('first'),
    ...everyTest('again'),
    ...chosenBugs.map(({ name, caughtBy }): Trial => ({ phase: 'bugs', test: caughtBy.test, change: name })),
    ...chosenRedesigns.flatMap(({ name }) => everyTest('redesigns', name)),
    ...chosenRedesigns.flatMap(({ name }) => everyTest('settled', name)),
  ];
  return trials.filter(({ test }) => tests.includes(test));
}

/** The trial that has to have passed for this one to mean anything. */
export function prerequisite({ phase, test, change }: Trial): Trial | undefined {
  if (phase === 'first') return undefined;
  return phase === 'settled' ? { phase: 'redesigns', test, change } : { phase: 'first', test };
}
