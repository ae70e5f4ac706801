import { SetupError } from '../base/errors.ts';
import { RunError } from '../results/store/index.ts';
import { TrackerError } from '../tickets/tracker/errors.ts';
import type { Edit } from './types.ts';

/** A request that cannot be met, in words for the person who made it. The server gives each code its status. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: 'INVALID_REQUEST' | 'FORBIDDEN' | 'NOT_FOUND' | 'CONFLICT' | 'FETCH_FAILED' | 'TOO_LARGE' | 'BUSY',
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

/** What an error of the router means for the caller. Undefined for a fault of our own. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof SetupError) return new Refusal('INVALID_REQUEST', error.message, error.hint);
  if (error instanceof TrackerError) return new Refusal('FETCH_FAILED', error.message, error.hint);
  if (error instanceof RunError) return new Refusal('NOT_FOUND', error.message);
  return undefined;
}

/** A file may also be changed in an editor, by git or by a run. No one's change is overwritten unseen. */
export function requireUnchanged(name: string, present: string | undefined, { was }: Edit): void {
  if ((present ?? null) === was) return;
  if (was === null)
    throw new Refusal('CONFLICT', `There is already a file ${name}.`, 'Open that one, or choose another name.');
  const hint = 'Copy your text, then discard the changes to see the file.';
  throw new Refusal('CONFLICT', `${name} has changed since you opened it.`, hint);
}
