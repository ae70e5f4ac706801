import { SetupError } from '../base/errors.ts';
import type { Target } from '../project/config.ts';
import type { Suite, Test } from '../tests/test.ts';
import type { Hooks } from './hooks.ts';
import { roleOf } from './login.ts';

export interface Entry {
  /** Its place in the run's record. */
  index: number;
  test: Test;
  target: Target;
  hooks: Hooks;
}

/** What runs in one browser, on one worker: a test, or the tests of a suite. */
export interface Job {
  suite?: Suite;
  /** Those of the suite. */
  hooks: Hooks;
  entries: Entry[];
  /** Its inbox is watched from the start, since one test may read what an earlier one had sent. */
  readsMail?: boolean;
}

/** The tests of each suite together, and every other test by itself. */
export function grouped(tests: Test[]): Test[][] {
  const groups = new Map<Suite | Test, Test[]>();
  for (const test of tests) groups.set(test.suite ?? test, [...(groups.get(test.suite ?? test) ?? []), test]);
  return [...groups.values()];
}

/** A suite has one browser, so one app and one login. */
export function requireOneBrowser({ suite, entries }: Job): void {
  const refuse = (key: string, given: (string | undefined)[]): void => {
    const kinds = new Set(given.flatMap((one) => one?.toLowerCase() ?? []));
    if (kinds.size > 1) {
      throw new SetupError(
        `The suite ${suite?.location} runs in one browser, but its tests differ in their ${key}: ${[...kinds].join(', ')}.`,
        `Give the suite a "${key}", which holds for all its tests, or split it.`,
      );
    }
  };
  refuse(
    'target',
    entries.map(({ target }) => target.name ?? target.url),
  );
  // A later test that names no login goes on with the one that the browser has.
  refuse(
    'login',
    entries.map(({ test, target }, index) => (index === 0 ? (roleOf(test, target) ?? 'none') : test.login)),
  );
}

/** Runs each job once, at most `workers` at a time. Those that must be alone follow the others. */
export async function runJobs(jobs: Job[], workers: number, run: (job: Job) => Promise<void>): Promise<void> {
  const mustBeAlone = ({ entries }: Job): boolean => workers > 1 && entries.some(({ test }) => test.parallel === false);
  const queue = jobs.filter((job) => !mustBeAlone(job));
  const work = async (): Promise<void> => {
    for (let job = queue.shift(); job; job = queue.shift()) await run(job);
  };
  await Promise.all(Array.from({ length: workers }, work));
  for (const job of jobs.filter(mustBeAlone)) await run(job);
}
