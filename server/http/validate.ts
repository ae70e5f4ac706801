// Checks a body against its schema, and says in plain words what is wrong.
import type { z } from 'zod';
import { ApiError } from '../errors.ts';
import type { Exchange } from './exchange.ts';
import { reviewFields } from './unknown-fields.ts';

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
