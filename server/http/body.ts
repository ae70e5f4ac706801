import { isAscii } from 'node:buffer';
import type { z } from 'zod';
import { charsetOf, decodeText } from '../../text/index.ts';
import { ApiError, messageOf } from '../errors.ts';
import type { Exchange } from './exchange.ts';
import { countValues } from './json-shape.ts';
import { readBytes } from './read-body.ts';
import { reviewFields } from './unknown-fields.ts';

export { isObject } from '../../util/json.ts';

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

/** Like `validate`, and no field is ignored: each is read, refused, or named in the reply's `warnings`. */
export function readFields<Body>(exchange: Exchange, schema: z.ZodType<Body>, value: unknown): Body {
  for (const warning of reviewFields(schema, value)) exchange.warn(warning);
  return validate(schema, value);
}

/** Gathering every mistake of a long list would take far more memory than the list. */
const firstMistake: z.core.ParseContextInternal<z.core.$ZodIssue> = { error: plainWords, abortEarly: true };

/** Throws `INVALID_REQUEST`, naming the field that is wrong. */
export function validate<Body>(schema: z.ZodType<Body>, value: unknown): Body {
  const parsed = schema.safeParse(value, firstMistake);
  if (parsed.success) return parsed.data;
  const mistakes = parsed.error.issues.slice(0, 5).map(({ path, message }) => `${nameOf(path)} ${message}.`);
  throw new ApiError('INVALID_REQUEST', mistakes.join(' '), { hint: 'GET /api/openapi.json describes every field.' });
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

function nameOf(path: PropertyKey[]): string {
  const steps = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key).slice(0, 100)}`));
  return steps.join('').slice(1) || 'The body';
}

const typeNames: Record<string, string> = {
  string: 'a string',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'an array',
  object: 'an object',
  record: 'an object',
};

/** Each completes a sentence that starts with the field's name. None quotes the value, which may be a secret. */
function plainWords(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return 'is required';
  const unit = { string: ' characters long', array: ' items long' }[String(issue.origin)] ?? '';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${typeNames[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be one of ${issue.values.join(', ')}`;
    case 'too_small':
      return unit && issue.minimum === 1 ? 'must not be empty' : `must be at least ${issue.minimum}${unit}`;
    case 'too_big':
      return `must be at most ${issue.maximum}${unit}`;
    case 'unrecognized_keys':
      return `has no field ${issue.keys[0]?.slice(0, 100)}`;
    case 'invalid_key':
      return issue.issues[0]?.message ?? 'is not a valid name';
    default:
      return 'is not valid';
  }
}
