import type { FailureCode, StepVerdict } from './failure.ts';

/** Nothing can be tested until the user mends something: a file, a setting, an argument. */
export class SetupError extends Error {
  override readonly name = 'SetupError';

  constructor(
    message: string,
    readonly hint?: string,
    /** For when it is met during a test. */
    readonly code: FailureCode = 'INVALID_TEST',
  ) {
    super(message);
  }
}

/** Ends a step with a verdict other than success. The message is its reason. */
export class StepEnd extends Error {
  override readonly name = 'StepEnd';

  constructor(
    readonly verdict: Exclude<StepVerdict, 'success'>,
    reason: string,
  ) {
    super(reason);
  }
}

/** The message of anything thrown, followed by its hint when it has one. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return 'hint' in error && typeof error.hint === 'string' ? `${error.message} ${error.hint}` : error.message;
}
