import { win32 } from 'node:path';
import { ApiError } from '../errors.ts';
import type { DocumentLimits } from './limits.ts';

class Damaged extends ApiError {
  constructor(
    readonly kind: string,
    cause: unknown,
    subject = 'The file',
  ) {
    super('DOCUMENT_DAMAGED', `${subject} cannot be read as ${kind}: it is damaged or cut short.`, {
      hint: 'Check that it opens in the program that made it, and send it again whole.',
      cause,
    });
  }
}

export function damaged(kind: string, cause?: unknown): ApiError {
  return new Damaged(kind, cause);
}

/** A reader sees only bytes, so the name of a damaged file is put in afterwards. */
export function withFileName(error: unknown, path = ''): unknown {
  const name = win32.basename(path).slice(-200);
  return error instanceof Damaged && name
    ? new Damaged(error.kind, error.cause, `The file ${JSON.stringify(name)}`)
    : error;
}

export function empty(message: string, hint = 'Check that the right file was sent.'): ApiError {
  return new ApiError('DOCUMENT_EMPTY', message, { hint });
}

export function encrypted(password: string | undefined): ApiError {
  const message = password
    ? 'The password does not open this document.'
    : 'The document is encrypted and needs a password.';
  return new ApiError('DOCUMENT_ENCRYPTED', message, { hint: 'Give the password that opens it as "password".' });
}

export function unsupportedEncryption(cause?: unknown): ApiError {
  return new ApiError('DOCUMENT_ENCRYPTED', 'The document is encrypted in a way that cannot be opened here.', {
    hint: 'Save a copy without a password, and send that.',
    cause,
  });
}

export function tooLarge(message: string, hint = 'Split it into smaller files.'): ApiError {
  return new ApiError('TOO_LARGE', message, { hint });
}

export function tooComplex(message: string): ApiError {
  return new ApiError('DOCUMENT_TOO_COMPLEX', message, { hint: 'Split the document into smaller files.' });
}

export function checkCellCount(cells: number, { maxCells }: DocumentLimits): void {
  if (cells > maxCells) throw tooLarge(`The file's tables span more than the limit of ${maxCells} cells.`);
}

export function isStackOverflow(error: unknown): boolean {
  return error instanceof RangeError && error.message.includes('call stack');
}
