import { CommandError } from '../../grammar/host.ts';
import type { ElementObstacle, FailureCode, Json } from '../../sdk/protocol.ts';

export interface CallDetails {
  /** What the author of the program can do about it. */
  hint?: string;
  expected?: Json;
  actual?: Json;
  obstacle?: ElementObstacle;
  netError?: string;
  /** The command ran out of time, rather than failing outright. */
  timedOut?: boolean;
}

/** A command cannot do what it was asked. */
export class CallError extends CommandError {
  constructor(
    code: FailureCode,
    message: string,
    readonly details: CallDetails = {},
  ) {
    super(code, message);
  }
}

/** A command cannot do it yet. `Progress.retry` tries again, and reports the last of these when time is up. */
export class NotYet extends CallError {}

/** The document went away under a call. Reading can start again in the next one. */
export class DocumentGone extends NotYet {
  constructor(reason = 'the page is navigating') {
    super('STEP_TIMEOUT', reason);
  }
}
