import busboy from 'busboy';
import { messageOf } from '../../../util/errors.ts';
import { formatSize } from '../../../util/format.ts';
import { tooLarge } from '../../documents/errors.ts';
import type { DocumentFile } from '../../documents/index.ts';
import { ApiError } from '../../errors.ts';
import type { Exchange } from '../exchange.ts';

export interface Form {
  file: DocumentFile;
  values: Record<string, string>;
}

const maxOpeningBytes = 65_536;

export const isForm = ({ request }: Exchange): boolean => Boolean(request.is('multipart/form-data'));

/** Reads a multipart form that has one file, in the field `file`. */
export function readForm(exchange: Exchange, maxBytes: number): Promise<Form> {
  const { request, signal } = exchange;
  const parser = startParser(exchange, maxBytes);
  const values = new Map<string, string>();
  let file: DocumentFile | undefined;
  // busboy gives a file's type without its charset, so the form is kept up to where the file begins.
  const opening: Buffer[] = [];
  let openingBytes = 0;
  const keepOpening = (chunk: Buffer): void => {
    if (openingBytes < maxOpeningBytes) opening.push(chunk);
    openingBytes += chunk.length;
  };

  return new Promise((resolve, reject) => {
    const fail = (error: unknown): void => {
      // The rest is read and dropped, or a client that is still sending would never see the refusal.
      request.unpipe(parser).resume();
      reject(error);
    };
    const failToParse = (error: unknown): void => fail(badForm(`The form cannot be read: ${messageOf(error)}.`));
    parser.on('field', (name, value) => values.set(name, value));
    parser.on('file', (name, stream, { filename, mimeType }) => {
      request.off('data', keepOpening);
      const type = declaredType(Buffer.concat(opening.splice(0)), mimeType);
      const chunks: Buffer[] = [];
      let size = 0;
      stream.on('error', failToParse).on('data', (chunk: Buffer) => {
        size += chunk.length;
        try {
          exchange.holdBody(size);
          chunks.push(chunk);
        } catch (error) {
          fail(error);
        }
      });
      stream.on('limit', () => fail(tooLarge(`The file is larger than the limit of ${formatSize(maxBytes)}.`)));
      stream.on('end', () => {
        if (name?.toLowerCase() === 'file') file = { bytes: Buffer.concat(chunks.splice(0)), name: filename, type };
      });
    });
    parser.on('filesLimit', () => fail(badForm('The form has more than one file.')));
    parser.on('fieldsLimit', () => fail(badForm('The form has too many fields.')));
    parser.on('error', failToParse).on('close', () => {
      if (file) resolve({ file, values: Object.fromEntries(values) });
      else reject(badForm('The form has no file in the field "file".'));
    });
    signal.addEventListener('abort', () => reject(signal.reason));
    request.on('data', keepOpening).pipe(parser);
  });
}

function declaredType(opening: Buffer, mimeType: string): string {
  const blocks = opening.toString('latin1').split('\r\n\r\n');
  const headers = blocks.find((block) => /^content-disposition:.*\bfilename\*?=/im.test(block)) ?? '';
  const types = Array.from(headers.matchAll(/^content-type:[ \t]*(.*)/gim), ([, type = '']) => type);
  return types.findLast((type) => type.toLowerCase().startsWith(mimeType)) ?? mimeType;
}

function startParser(exchange: Exchange, maxBytes: number): busboy.Busboy {
  if (!isForm(exchange)) throw badForm('The body is not a multipart form.');
  // busboy reports a limit when it is reached, not when it is passed.
  const limits = { files: 1, fileSize: maxBytes + 1, fields: 50, fieldSize: 65_536 };
  try {
    return busboy({ headers: exchange.request.headers, defParamCharset: 'utf8', limits });
  } catch (error) {
    throw badForm(`The form cannot be read: ${messageOf(error)}.`);
  }
}

function badForm(message: string): ApiError {
  return new ApiError('INVALID_REQUEST', message, { hint: 'With curl, send it as -F file=@report.pdf.' });
}
