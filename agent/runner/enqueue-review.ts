import { withoutOrigins } from '../learning/knowledge/documents.ts';
import type { Flow } from '../learning/knowledge/learned.ts';
import { type PendingReview, savePendingReview } from '../learning/review/pending-review.ts';
import { hasPassed, hasProblem, type RunRecord, type TestRecord } from '../results/record.ts';
import { stepText } from '../tests/test.ts';
import type { RunContext } from './context.ts';
import type { Entry } from './jobs.ts';
import type { QaOptions } from './prepare.ts';

/** Notes in the run's folder what its review will need and the record does not say. */
export function leaveWork(record: RunRecord, entries: Entry[], run: RunContext, options: QaOptions): Promise<void> {
  const tests = entries.flatMap((entry): PendingReview['tests'] => {
    const result = record.tests[entry.index];
    if (!result) return [];
    const { verdict, flaky, steps, modelCalls, name, source } = result;
    const chosen = run.models.choose(entry.test.model);
    const isStopped = hasProblem({ verdict });
    return [
      {
        name,
        file: source.location,
        outcome: isStopped ? 'stopped' : hasPassed({ verdict }) && !flaky ? 'passed' : 'other',
        stoppedAt: isStopped ? `${verdict}: ${steps.at(-1)?.text ?? ''}` : undefined,
        model: entry.test.model ?? options.model,
        usedModel: modelCalls > 0 && !(chosen instanceof Error) && chosen.passedControl !== false,
        flow: flowOf(entry, result, run, options),
      },
    ];
  });
  return savePendingReview(run.folder.path, {
    version: 1,
    startedAt: record.startedAt,
    product: record.product,
    mayLearn: (options.memory ?? 'read-write') === 'read-write',
    secrets: Object.keys(run.secrets.byName),
    tests,
    tries: 0,
  });
}

/** The test as a procedure could repeat it: one that proved something, and needs nothing but its steps and its login. */
function flowOf({ test, hooks }: Entry, result: TestRecord, run: RunContext, options: QaOptions): Flow | undefined {
  const standsAlone =
    !test.suite && !test.ticket && !test.example && !hooks.setup && !hooks.teardown && !test.expectErrors?.length;
  const provesSomething = test.steps.length > 1 && result.steps.some(({ checkedOutcome }) => checkedOutcome);
  if (!standsAlone || !provesSomething || !hasPassed(result)) return undefined;
  const words = test.steps.map(stepText).join('\n');
  // What was given on the command line is not for committing.
  const variables = Object.entries(test.variables ?? {}).filter(
    ([name]) => words.includes(name) && !Object.hasOwn(options.variables ?? {}, name),
  );
  const flow: Flow = {
    login: result.login?.toLowerCase(),
    variables: variables.length > 0 ? Object.fromEntries(variables) : undefined,
    steps: test.steps.map(({ action, expected }) => ({ action, expected })),
  };
  const text = JSON.stringify([test.name, flow]);
  return withoutOrigins(run.secrets.mask(text)) === text ? flow : undefined;
}
