import { CommandError } from '../../grammar/host.ts';
import type { Failure, Json } from '../../sdk/protocol.ts';
import { messageOf } from '../../util/errors.ts';
import { CallError } from '../browser/call-error.ts';
import { clip } from '../browser/journal.ts';
import { ApiError } from '../errors.ts';
import type { Secrets } from '../secrets.ts';

const hints: Record<string, string> = {
  ELEMENT_NOT_FOUND:
    "snapshot() shows what the page holds. For an element in a frame, add the option 'iframe:SELECTOR'.",
  ELEMENT_NOT_READY: "Deal with what the call log names, or allow more time with an option such as 'timeout:30s'.",
  AMBIGUOUS_SELECTOR: 'Narrow the selector, as in `role=row:has-text("Ann") >> text=Edit`, or add `>> nth=0`.',
  STALE_REF: 'Take a new snapshot().',
  STEP_TIMEOUT: "Allow more time with an option such as 'timeout:30s'.",
  PAGE_CRASHED: 'Start a new session.',
};
const maxArgumentChars = 120;

export interface FailedCall {
  command: string;
  /** Already masked. */
  args: Json[];
  /** Already masked. */
  selector?: string;
  callLog: string[];
}

/** A failed call as a program catches it and a reply reports it: worded in full, with secrets masked. */
export class CommandFailure extends CommandError {
  readonly report: Omit<Failure, 'line' | 'column'>;
  readonly timedOut: boolean;

  constructor(cause: unknown, { command, args, selector, callLog }: FailedCall, secrets: Secrets) {
    const code =
      cause instanceof Error && 'code' in cause && typeof cause.code === 'string' ? cause.code : 'COMMAND_FAILED';
    const shown = args.map((arg) => JSON.stringify(typeof arg === 'string' ? clip(arg, maxArgumentChars) : arg));
    const detail = secrets.mask(messageOf(cause));
    super(code, `${command}(${clip(shown.join(', '), 400)}): ${detail}`, { cause });
    const {
      hint,
      expected,
      actual,
      obstacle,
      netError,
      timedOut = false,
    } = cause instanceof CallError ? cause.details : {};
    this.timedOut = timedOut;
    this.report = {
      ...secrets.maskData({
        hint: hint ?? (cause instanceof ApiError ? cause.hint : hints[code]),
        callLog: callLog.length > 0 ? callLog : undefined,
        expected,
        actual,
      }),
      code,
      command,
      selector,
      obstacle,
      netError,
      message: this.message,
      detail,
    };
  }
}
