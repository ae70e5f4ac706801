import { hintOf } from '../../util/errors.ts';
import { type FailureCode, StepFailure } from './failure.ts';

/** Nothing can be tested until the user fixes something: a file, a setting, an argument. */
export class SetupError extends Error {
  override readonly name = 'SetupError';

  constructor(
    message: string,
    readonly hint?: string,
    /** The failure code to report if it is thrown during a test. */
    readonly code: FailureCode = 'INVALID_TEST',
  ) {
    super(message);
  }
}

/** A model's answer breaks a rule. The message is told to the model, which may try again. */
export class InvalidAnswer extends Error {
  override readonly name = 'InvalidAnswer';
}

/** What anything that was thrown during a test means for it. An error with no code is a fault of our own. */
export function asFailure(error: unknown): StepFailure {
  if (error instanceof StepFailure) return error;
  if (error instanceof SetupError) return new StepFailure(error.code, error.message, error.hint);
  if (error instanceof InvalidAnswer) return new StepFailure('ACTION_FAILED', error.message);
  if (error instanceof Error && 'code' in error) return new StepFailure('BROWSER_FAILED', error.message, hintOf(error));
  return new StepFailure('AGENT_ERROR', `The agent itself went wrong: ${error instanceof Error ? error.stack : error}`);
}

/** The message of anything thrown, followed by its hint when it has one. */
export function describeError(error: unknown): string {
  return error instanceof Error ? [error.message, hintOf(error)].filter(Boolean).join(' ') : String(error);
}
