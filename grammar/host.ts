/** Everything that crosses between a program and its host is a copy of plain data. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Both count from 1, as editors do. */
export interface SourcePosition {
  line: number;
  column: number;
}

/** What the checker needs to know about a command. */
export interface Signature {
  /** The names of the arguments that a call must give. */
  required: readonly string[];
}

/** The functions that a program may call besides the language's own. */
export interface Host {
  signatures: ReadonlyMap<string, Signature>;
  /**
   * A `CommandError` reaches the program as an `Error` that it can catch.
   * Any other rejection ends the run, and no `catch` or `finally` sees it.
   */
  call(name: string, args: (Json | undefined)[], at: SourcePosition): Promise<Json | undefined>;
}

/** A command failed. A program that catches it can read `message` and `code`. */
export class CommandError extends Error {
  override readonly name: string = 'CommandError';

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Memory that a session shares with others. */
export interface SharedMemory {
  /** Asks to hold this many estimated bytes in all, where a character counts as one. Less is never refused. */
  resize(bytes: number): boolean;
  /** What to do about a refusal. */
  hint: string;
}
