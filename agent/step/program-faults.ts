import type { Failure } from '../../sdk/index.ts';
import { StepEnd } from '../base/errors.ts';

/** Ends the step when a program stopped for a reason that no other program would get past. */
export function endIfNotTheProgramsFault({ code, message, hint }: Failure): void {
  if (code === 'NAVIGATION_FAILED') throw new StepEnd('broken', `The app is not available: ${message}`);
  if (code === 'URL_BLOCKED')
    throw new StepEnd(
      'broken',
      `${message} If it is part of the app, add it to the target's "origins" in qa/config.yaml.`,
    );
  if (/^(PAGE_CRASHED|PROGRAM_TIMEOUT|CANCELLED)$/.test(code))
    throw new StepEnd('broken', [message, hint].filter(Boolean).join(' '));
}

/** The element may be there under another locator. */
export function isLost({ code, actual, command }: Failure): boolean {
  return /^(ELEMENT_NOT_FOUND|AMBIGUOUS_SELECTOR|STALE_REF)$/.test(code) || (command === 'assertCount' && actual === 0);
}

export function isCovered({ code, message }: Failure): boolean {
  return code === 'ELEMENT_NOT_READY' && /cover|inert/i.test(message);
}

/** The page would not do, or did not show, what it should. Any other fault is the program's own. */
export function isFinding({ code }: Failure): boolean {
  return /^(ASSERTION_FAILED|ELEMENT_NOT_READY|ACTION_REJECTED|STEP_TIMEOUT)$/.test(code);
}
