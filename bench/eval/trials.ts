import type { App } from '../apps/app.ts';

/**
 * In the order in which they run. `settled` runs each redesign once more, on the memory that healing left.
 * `cold` meets each bug with no memory, and `fixed` then meets the sound app with what that left.
 * `regressions` and `harmless` judge what a rerun notices beyond a test's words.
 */
export const phases = [
  'first',
  'again',
  'bugs',
  'redesigns',
  'settled',
  'cold',
  'fixed',
  'regressions',
  'harmless',
] as const;

export type Phase = (typeof phases)[number];

/** The name that stands for all of an app's harmless changes at once. */
export const allHarmless = 'all';

/** One test, run once against an app of its own. */
export interface Trial {
  phase: Phase;
  test: string;
  /** What is switched on, or for `fixed` the bug that was. */
  change?: string;
}

export interface Filters {
  test?: string[];
  bug?: string[];
  redesign?: string[];
  /** Plans `cold` and `fixed` too, which cost as many model calls as `first`. */
  cold?: boolean;
  /** `regressions` and `harmless` are planned only when they are among these. */
  phase?: Phase[];
}

export function hasBug({ phase }: Trial): boolean {
  return phase === 'bugs' || phase === 'cold' || phase === 'regressions';
}

export function isWithoutModel({ phase }: Trial): boolean {
  return phase === 'regressions' || phase === 'harmless';
}

export function trialKey({ phase, change, test }: Trial): string {
  return [phase, change, test].filter(Boolean).join('/');
}

/**
 * Naming bugs leaves out the redesigns and the tests that those bugs do not need; naming redesigns, the bugs.
 * Regressions are named as bugs and harmless changes as redesigns, and neither leaves out the other.
 */
export function planTrials(app: App, filters: Filters): Trial[] {
  function check(kind: string, known: string[], names: string[] = []): void {
    const unknown = names.find((name) => !known.includes(name));
    if (unknown === undefined) return;
    throw new Error(`The app "${app.name}" has no ${kind} called "${unknown}". It has: ${known.join(', ') || 'none'}.`);
  }
  function ifAsked<T>(phase: Phase, changes: T[]): T[] {
    if (!filters.phase?.includes(phase)) return [];
    if (changes.length === 0) throw new Error(`The app "${app.name}" has nothing for the phase "${phase}".`);
    return changes;
  }
  const regressions = ifAsked('regressions', app.regressions);
  const harmless = ifAsked('harmless', app.harmless);
  const harmlessOrAll = harmless.length > 0 ? [...harmless, { name: allHarmless }] : [];
  check('test', [...app.tests.keys()], filters.test);
  check('bug', namesOf([...app.bugs, ...regressions]), filters.bug);
  check('redesign', namesOf([...app.redesigns, ...harmlessOrAll]), filters.redesign);

  const chosenBugs = pick(app.bugs, filters.bug) ?? (filters.redesign ? [] : app.bugs);
  const chosenRedesigns = pick(app.redesigns, filters.redesign) ?? (filters.bug ? [] : app.redesigns);
  const chosenRegressions = pick(regressions, filters.bug) ?? regressions;
  const chosenHarmless = pick(harmlessOrAll, filters.redesign) ?? harmless;
  const needsAll = chosenRedesigns.length > 0 || chosenHarmless.length > 0 || !filters.bug;
  const needed = needsAll
    ? app.tests.keys()
    : [...chosenBugs, ...chosenRegressions].map(({ caughtBy }) => caughtBy.test);
  const tests = [...new Set(filters.test ?? needed)];

  const everyTest = (phase: Phase, change?: string): Trial[] => tests.map((test) => ({ phase, test, change }));
  const everyBug = (phase: Phase, bugs = chosenBugs): Trial[] =>
    bugs.map(({ name, caughtBy }) => ({ phase, test: caughtBy.test, change: name }));
  const trials: Trial[] = [
    ...everyTest('first'),
    ...everyTest('again'),
    ...everyBug('bugs'),
    ...chosenRedesigns.flatMap(({ name }) => everyTest('redesigns', name)),
    ...chosenRedesigns.flatMap(({ name }) => everyTest('settled', name)),
    ...(filters.cold ? [...everyBug('cold'), ...everyBug('fixed')] : []),
    ...everyBug('regressions', chosenRegressions),
    ...chosenHarmless.flatMap(({ name }) => everyTest('harmless', name)),
  ];
  return trials.filter(({ test }) => tests.includes(test));
}

export function namesOf(changes: { name: string }[]): string[] {
  return changes.map(({ name }) => name);
}

function pick<T extends { name: string }>(all: T[], names?: string[]): T[] | undefined {
  return names?.flatMap((name) => all.filter((candidate) => candidate.name === name));
}

/** The trial that has to have ended as it should for this one to mean anything. */
export function prerequisite({ phase, test, change }: Trial): Trial | undefined {
  if (phase === 'first' || phase === 'cold') return undefined;
  if (phase === 'fixed') return { phase: 'cold', test, change };
  return phase === 'settled' ? { phase: 'redesigns', test, change } : { phase: 'first', test };
}
