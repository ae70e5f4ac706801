import type { SourcePosition } from './host.ts';

/** A fault that is found without running the program. */
export interface Diagnostic extends SourcePosition {
  code: string;
  message: string;
  hint?: string;
}

/** Why a program was refused or stopped. */
export class ProgramError extends Error {
  override readonly name = 'ProgramError';
  readonly hint?: string;
  readonly at: SourcePosition;

  constructor(
    readonly code: string,
    message: string,
    details: { at: SourcePosition; hint?: string; cause?: unknown },
  ) {
    super(message, 'cause' in details ? { cause: details.cause } : undefined);
    this.hint = details.hint;
    this.at = details.at;
  }

  toDiagnostic(): Diagnostic {
    const { code, message, hint, at } = this;
    return { code, message, ...(hint === undefined ? {} : { hint }), ...at };
  }
}
