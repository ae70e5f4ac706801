import { z } from 'zod';
import { isObject } from '../../util/json.ts';
import { parseSetDuration } from '../config.ts';

/** An object as established clients send it: keys in any case, and `null` for unset. `readFields` reports other keys. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const names = new Map(Object.keys(shape).map((name) => [name.toLowerCase(), name]));
  return z.preprocess((value) => {
    if (!isObject(value)) return value;
    const known: Record<string, unknown> = {};
    for (const [key, field] of Object.entries(value)) {
      const name = names.get(key.toLowerCase());
      if (name && field !== null) known[name] = field;
    }
    return known;
  }, z.object(shape));
}

/** An optional field that is also unset when it has Go's zero value, which clients in that language send. */
export function unsetWhen<Value>(zero: '' | 0, schema: z.ZodType<Value>): z.ZodOptional<z.ZodType<Value | undefined>> {
  return z.preprocess((value) => (value === zero ? undefined : value), schema.optional()).optional();
}

/** An optional string. */
export const text = unsetWhen('', z.string());

const durationWords = 'must be a duration with a unit, such as "300ms", "30s" or "1h30m", or a number of milliseconds';

/** An optional duration, read as milliseconds. */
export const duration = unsetWhen(
  '',
  z.union([z.string(), z.number()], durationWords).transform((value, context) => {
    const ms = parseSetDuration(value);
    if (ms !== undefined) return ms;
    context.addIssue(durationWords);
    return z.NEVER;
  }),
);

/** The same, where no time at all would make no sense. */
export const timeLimit = duration.refine((ms) => ms !== 0, 'must be longer than 0');

export const headerValue = z.string().regex(/^[^\0\r\n]*$/, 'must not hold line breaks');

export const headers = z.record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'is not a valid header name'), headerValue);
