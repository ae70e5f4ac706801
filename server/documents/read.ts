import { charsetOf } from '../../text/index.ts';
import { ApiError } from '../errors.ts';
import { decrypt } from './containers.ts';
import { detectFormat } from './detect.ts';
import { damaged, empty, isStackOverflow, withFileName } from './errors.ts';
import type { DocumentLimits } from './limits.ts';
import type { Content, DocumentFile, Nesting } from './types.ts';

export interface Reading {
  content: Content;
  format: string;
  warnings: string[];
}

/** Finds a file's format and hands it to that format's reader. */
export function readDocument(file: DocumentFile, limits: DocumentLimits): Promise<Reading> {
  return readAtDepth(file, limits, { depth: 0, total: { files: 0, bytes: 0, read: 0 } }).catch((error: unknown) => {
    throw withFileName(error, file.name);
  });
}

export async function readAtDepth(file: DocumentFile, limits: DocumentLimits, nesting: Nesting): Promise<Reading> {
  if (file.bytes.length === 0) throw empty('The file is empty.');
  const warnings = new Set<string>();
  const source = {
    ...file,
    bytes: await decrypt(Buffer.from(file.bytes), file.password),
    charset: charsetOf(file.forceType) ?? charsetOf(file.type),
    limits,
    nesting,
    warn: (message: string): void => void warnings.add(message),
  };
  const { name: format, load } = await detectFormat(source);
  const { read } = await load();
  try {
    return { content: await read({ ...source, format }), format, warnings: [...warnings] };
  } catch (error) {
    throw error instanceof ApiError || isStackOverflow(error) ? error : damaged(format.toUpperCase(), error);
  }
}

/** Characters of no width are no text either. */
export function isBlank(text: string): boolean {
  return !/[^\s\p{Cf}]/u.test(text);
}

/** The refusal for a file that was read to its end and gave no text. */
export function noText({ format, warnings }: Reading): ApiError {
  const hint =
    format === 'html'
      ? 'If scripts build this page, open it in a browser session and call markdown().'
      : 'Check that the right file was sent. Pictures inside an Office file are read only when sent by themselves.';
  return empty(['The document has no text.', ...warnings].join(' '), hint);
}
