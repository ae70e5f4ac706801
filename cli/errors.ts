import { hintOf, messageOf } from '../util/errors.ts';

export const exitCodes = {
  /** What was asked for was carried out, and it failed. */
  failed: 1,
  /** Bad arguments or settings, or no server or browser to be had. */
  couldNotRun: 2,
  interrupted: 130,
} as const;

/** Something that the user can put right. */
export class CliError extends Error {
  override readonly name = 'CliError';

  constructor(
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

export function helpLine(code: unknown): string {
  return `help: baas explain ${code}`;
}

export function describeError(error: unknown): string {
  const hint = hintOf(error);
  const text = process.env.BAAS_DEBUG && error instanceof Error ? error.stack : messageOf(error);
  return `error: ${text}${hint ? `\nhint: ${hint}` : ''}`;
}

const reasonsByCode: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of the path is not a folder',
  EEXIST: 'a file is in the way',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
};

export function errorCode(error: unknown): unknown {
  return Object(error).code;
}

/** Why a file operation failed, in words that can follow a colon. */
export function fileProblem(error: unknown): string {
  return reasonsByCode[String(errorCode(error))] ?? messageOf(error);
}
