import type { Failure, ProgramOutput } from './protocol.ts';

/** What all of the SDK's errors share. Programs match on `code`; people read `message` and `hint`. */
export class BaasError extends Error {
  override readonly name: string = 'BaasError';
  readonly code: string;
  /** What can be done about it. */
  readonly hint: string | undefined;

  constructor(code: string, message: string, { hint, cause }: { hint?: string; cause?: unknown } = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.hint = hint;
  }
}

/** The server took the program, which then failed. */
export class ProgramError extends BaasError {
  override readonly name: string = 'ProgramError';
  readonly failure: Failure;
  /** What the program had gathered by then: screenshots, log, trace. */
  declare readonly output: ProgramOutput;

  constructor(message: string, output: ProgramOutput) {
    const failure = output.failure ?? { code: 'COMMAND_FAILED', message, line: 1, column: 1 };
    super(failure.code, message, { hint: failure.hint });
    this.failure = failure;
    // Not enumerable, or an uncaught error would print pages of base64.
    Object.defineProperty(this, 'output', { value: output });
  }
}

/** The answer was a refusal, or not what a BaaS server sends (the code is then `UNEXPECTED_REPLY`). */
export class HttpError extends BaasError {
  override readonly name: string = 'HttpError';
  readonly status: number;

  constructor(status: number, { code, message, hint }: { code: string; message: string; hint?: string }) {
    super(code, message, { hint });
    this.status = status;
  }
}

/** No complete answer came. */
export class ConnectionError extends BaasError {
  override readonly name: string = 'ConnectionError';
  /** False only when the request is known not to have reached the server. */
  readonly mayHaveRun: boolean;

  constructor(message: string, { mayHaveRun, ...details }: { mayHaveRun: boolean; hint?: string; cause?: unknown }) {
    super(mayHaveRun ? 'CONNECTION_LOST' : 'UNREACHABLE', message, details);
    this.mayHaveRun = mayHaveRun;
  }
}

export function throwIfFailed<Output extends ProgramOutput & { error?: string | null }>(output: Output): Output {
  if (output.error || output.failure) throw new ProgramError(output.error || (output.failure?.message ?? ''), output);
  return output;
}
