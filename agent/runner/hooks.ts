// Setup and teardown: programs of the user's that run in a test's browser, before and after its steps.

import { describeError } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import {
  accountOf,
  isFailedAssertion,
  type Program,
  type Project,
  readProgram,
  runProgram,
} from '../built-in/program.ts';
import type { TestContext } from '../step/context.ts';
import type { Settings } from '../tests/test.ts';

/** A teardown has time of its own, since it also follows a test that ran out of time or was stopped. */
export const teardownLimitMs = 30_000;

export interface Hooks {
  setup?: Program;
  teardown?: Program;
}

/** Reads the programs of the test or suite at `location`, and has the server check them. */
export async function readHooks(
  given: Pick<Settings, keyof Hooks>,
  location: string,
  project: Project,
): Promise<Hooks> {
  const hooks: Hooks = {};
  for (const kind of ['setup', 'teardown'] as const) {
    const text = given[kind];
    if (text !== undefined) hooks[kind] = await readProgram(text, { kind, location }, project);
  }
  return hooks;
}

export async function setUp(context: TestContext, hook: Program): Promise<void> {
  const { driver } = context;
  const { failure } = await runProgram(context, hook, driver.settings.signal);
  if (failure) throw new StepFailure('SETUP_FAILED', `The setup ${hook.name} failed: ${accountOf(failure)}`);
  await driver.look();
  // What the page did meanwhile is no fault of the first step.
  driver.activity.endOpening();
}

/** Gives how it failed, if it did. Only `CHECK_FAILED` says anything of the app. */
export async function tearDown(context: TestContext, hook: Program): Promise<StepFailure | undefined> {
  const failed = `The teardown ${hook.name} failed:`;
  try {
    const { failure } = await runProgram(context, hook, AbortSignal.timeout(teardownLimitMs));
    const code = failure && isFailedAssertion(context, failure) ? 'CHECK_FAILED' : 'PROGRAM_FAILED';
    return failure && new StepFailure(code, `${failed} ${accountOf(failure)}`);
  } catch (error) {
    return new StepFailure('PROGRAM_FAILED', `${failed} ${describeError(error)}`);
  }
}
