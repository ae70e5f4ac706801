import { isAscii } from 'node:buffer';
import { charsetOf, decodeText } from '../../text/index.ts';
import { messageOf } from '../../util/errors.ts';
import { ApiError } from '../errors.ts';
import type { Exchange } from './exchange.ts';
import { countValues } from './json-shape.ts';
import { readBytes } from './read-body.ts';

const defaultMaxBytes = 32 * 2 ** 20;
/** The memory that one JSON value takes, counting its parsed and its validated copy. */
const bytesPerValue = 200;

interface BodyOptions {
  maxBytes?: number;
  takesPlainProgram?: boolean;
}

/** Whatever the `Content-Type` says, since some clients send none. An empty body is `{}`. */
export async function readJson(
  exchange: Exchange,
  { maxBytes = defaultMaxBytes, takesPlainProgram }: BodyOptions = {},
): Promise<unknown> {
  const { request } = exchange;
  const bytes = await readBytes(exchange, maxBytes);
  // A node of a cluster may pass the request on.
  exchange.bodyBytes = bytes;
  const heldBytes = bytes.length * (isAscii(bytes) ? 2 : 3);
  exchange.holdBody(heldBytes);
  const text = await decode(bytes, request.headers['content-type']);
  const mayBeProgram = takesPlainProgram && request.is('text/plain');
  if (text.trim() === '') return {};
  if (mayBeProgram && !text.trimStart().startsWith('{')) return { program: text };
  exchange.holdBody(heldBytes + countValues(text) * bytesPerValue);
  try {
    return JSON.parse(text);
  } catch (error) {
    if (mayBeProgram) return { program: text };
    // The parser's own words may quote the body, and a secret with it.
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    throw new ApiError(
      'INVALID_JSON',
      `The body is not valid JSON${position ? `, from character ${Number(position) + 1}` : ''}.`,
      {
        hint: `Check its quotes, commas and brackets.${takesPlainProgram ? ' To post a bare program, send "Content-Type: text/plain".' : ''}`,
      },
    );
  }
}

/** The encoding is never guessed, since a wrong letter would be typed into a page. */
async function decode(bytes: Buffer, contentType: string | undefined): Promise<string> {
  const charset = charsetOf(contentType);
  const { text, lossy } = await decodeText(bytes, { charset, guess: false });
  if (!lossy) return text;
  throw new ApiError('INVALID_REQUEST', `The body is not text in ${charset?.slice(0, 40) ?? 'UTF-8'}.`, {
    hint: 'Send UTF-8, or name the encoding, as in "Content-Type: text/plain; charset=windows-1252".',
  });
}
