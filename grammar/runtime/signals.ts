import type { Value } from './values.ts';

// Neither is an `Error`: a stack trace of the interpreter costs time and would tell nobody anything.

/** A value on its way to the program's nearest `catch`. */
export class Thrown {
  constructor(
    readonly value: Value,
    readonly offset: number,
  ) {}
}

/** Ends the run. No `catch` or `finally` of the program sees it. */
export class Halt {
  constructor(
    readonly code: string,
    readonly message: string,
    readonly details: { hint?: string; cause?: unknown } = {},
  ) {}
}

export function limitExceeded(limit: string, detail: string, hint: string): Halt {
  return new Halt('LIMIT_EXCEEDED', `${limit} limit exceeded: ${detail}`, { hint });
}

/** Has a class of its own since the session must free memory after it. */
export class OutOfMemory extends Halt {
  constructor(limitBytes: number) {
    const message = `Memory limit exceeded: the program's data is larger than ${Math.round(limitBytes / 2 ** 20)} MB`;
    super('LIMIT_EXCEEDED', message, { hint: 'Keep less at a time, and set variables that are done with to null.' });
  }
}
