// Why a program was refused or did not finish.
import type { Json } from './values.ts';

/** Why a program did not finish. */
export type FailureCode =
  // Found before anything runs.
  | 'SYNTAX_ERROR'
  | 'UNSUPPORTED_SYNTAX'
  | 'UNKNOWN_FUNCTION'
  | 'MISSING_ARGUMENT'
  // The program itself.
  | 'UNCAUGHT_EXCEPTION'
  | 'LIMIT_EXCEEDED'
  | 'PROGRAM_TIMEOUT'
  | 'CANCELLED'
  // A command.
  | 'INVALID_ARGUMENT'
  | 'INVALID_SELECTOR'
  | 'ELEMENT_NOT_FOUND'
  | 'ELEMENT_NOT_READY'
  | 'WRONG_ELEMENT'
  | 'AMBIGUOUS_SELECTOR'
  | 'STALE_REF'
  | 'ACTION_REJECTED'
  | 'ASSERTION_FAILED'
  | 'STEP_TIMEOUT'
  | 'NAVIGATION_FAILED'
  | 'URL_BLOCKED'
  | 'PAGE_EXCEPTION'
  | 'PAGE_CRASHED'
  | 'MODEL_NOT_CONFIGURED'
  | 'MODEL_FAILED'
  | 'COMMAND_FAILED'
  // Document commands and plugins bring codes of their own.
  | (string & {});

/** Why an element was not ready. One that is inert, as behind a modal dialog, counts as `covered`. */
export type ElementObstacle =
  'covered' | 'disabled' | 'hidden' | 'readonly' | 'moving' | 'offscreen' | 'removed' | 'unfocusable' | 'invalid';

export interface Failure {
  code: FailureCode;
  message: string;
  /** Of a failed command: the message without the call that it starts with. */
  detail?: string;
  hint?: string;
  /** The code's entry in the manual. */
  help?: string;
  line: number;
  column: number;
  command?: string;
  /** The selector argument of the failed call. */
  selector?: string;
  /** Of `ELEMENT_NOT_READY`. */
  obstacle?: ElementObstacle;
  /** Of a page that did not load, such as `net::ERR_CONNECTION_REFUSED`. */
  netError?: string;
  /** What the command waited for, oldest first. */
  callLog?: string[];
  /** Of a failed assertion. */
  expected?: Json;
  /** Of a failed assertion. Left out when no element was found to look at. */
  actual?: Json;
}

/** An entry of the reply of `POST /api/check`. */
export interface Diagnostic {
  code: FailureCode;
  message: string;
  hint?: string;
  line: number;
  column: number;
}
