import type { FailureClass, FailureRecord, TestRecord } from '../../results/record.ts';

export interface Classed {
  failure: FailureRecord;
  /** The rules cannot be sure, so a model may say otherwise. */
  isOpen: boolean;
}

const ofEnvironment: [RegExp, string][] = [
  [/could not be opened|The app is not available/, 'The app did not answer.'],
  [/needs a model|[Nn]o model is configured|has no vision/, 'The test needs a model that this run did not have.'],
  [/The model gave no usable answer|misjudged a sample page/, 'The model did not serve.'],
  [/The secret \w+ is not set/, 'A secret is not set.'],
  [/Could not log in as|does not carry over to a new browser/, 'The login did not work.'],
  [/^The setup .* failed/, 'The setup did not work.'],
  [
    /The browser did not follow|The page could not be looked at|Cannot reach http|The connection to \S+ broke|The agent itself went wrong/,
    'The browser or its server did not serve.',
  ],
];

/** What the record of a test tells by itself. A test that passed at once has no class. */
export function classOf(test: TestRecord): Classed | undefined {
  const { verdict, reason = '', flaky, steps, objectiveResult } = test;
  const stop = [...steps, objectiveResult].find((step) => step && step.verdict !== 'success');
  const as = (kind: FailureClass, why: string, isOpen = false): Classed => ({
    failure: { class: kind, reason: why, by: 'rule' },
    isOpen,
  });
  if (flaky) return as('flake', 'It passed when it was started again.');
  if (verdict === 'timeout') return as('environment', 'It ran out of time before any check failed.', true);
  if (verdict === 'failed') {
    if (/^(\S+ \S+ answered \d{3}|The page threw an error)/.test(stop?.reason ?? ''))
      return as('app_bug', 'The app itself reported an error.');
    if (stop?.rung === 'written' || stop?.checks.some(({ unproven }) => unproven))
      return as('app_bug', 'The app did not do what the step expects. The step has not passed before.', true);
    return as('app_bug', 'The app did not do what the step expects.');
  }
  if (verdict !== 'broken') return undefined;
  if (stop?.verdict === 'test_broken') return as('test_bug', 'The step is unclear, or lacks a precondition.');
  const [, why] = ofEnvironment.find(([signs]) => signs.test(reason)) ?? [];
  if (why) return as('environment', why);
  return as(
    'test_bug',
    stop ? 'The step could not be done or judged as it is worded.' : 'The test could not begin.',
    !!stop,
  );
}

/** `stops` tell, for each recorded run of a test up to this one, where it stopped, or that it passed. */
export function comesAndGoes(stops: (string | undefined)[]): FailureRecord | undefined {
  const now = stops.at(-1);
  const recent = stops.slice(-10).filter((stop) => stop === undefined || stop === now);
  const recoveries = recent.filter((stop, index) => stop === undefined && recent[index - 1] !== undefined).length;
  // A bug can be fixed and come back once. Failing twice in a row looks like one, too.
  if (now === undefined || recoveries < 2 || recent.at(-2) !== undefined) return undefined;
  return {
    class: 'flake',
    reason: `It has stopped at this step before, and passed again ${recoveries} times.`,
    by: 'rule',
  };
}
