import { z } from 'zod';
import type { Json } from '../../sdk/protocol.ts';
import { StepError } from '../browser/step-error.ts';
import type { Command } from './define.ts';
import { CallOptions, isOption } from './options.ts';

export function isRequired(schema: z.ZodType): boolean {
  return schema._zod.optin === undefined;
}

/** Established programs pass numbers for text and text for numbers. */
function spellingsOf(value: Json | undefined): unknown[] {
  if (typeof value === 'number' || typeof value === 'boolean') return [value, String(value)];
  if (value === 'true' || value === 'false') return [value, value === 'true'];
  if (typeof value === 'string') return /^-?\d+$/.test(value.trim()) ? [value, Number(value)] : [value];
  return value === null ? [null, undefined] : [value];
}

/** Parts a call's arguments into the command's own and the options after them. */
export function splitArguments(
  { parameters, secretArgs }: Command,
  args: (Json | undefined)[],
): { own: (Json | undefined)[]; options: CallOptions } {
  const schemas = Object.values(parameters);
  const firstOption = schemas.findIndex((schema, at) => !isRequired(schema) && isOption(args[at]));
  const count = firstOption < 0 ? schemas.length : firstOption;
  return { own: args.slice(0, count), options: new CallOptions([...args.slice(count), secretArgs && 'secretArgs']) };
}

/**
 * What to log about the arguments that are neither the command's own nor options. They are not quoted, since one may
 * be a password. An assertion that is told `false` would check the opposite of what was meant, so it refuses.
 */
export function noteOnIgnored({ name, kind, example }: Command, extra: (Json | undefined)[]): string | undefined {
  const ignored = extra.filter((arg) => arg !== undefined && arg !== null && arg !== '' && !isOption(arg));
  if (kind === 'assert' && ignored.includes(false)) {
    throw new StepError('INVALID_ARGUMENT', 'it cannot be turned round with false', {
      hint: 'assertHidden and assertNoText check that something is absent.',
    });
  }
  if (ignored.length === 0) return undefined;
  const what = ignored.length === 1 ? 'an argument' : `${ignored.length} arguments`;
  return `${name} ignored ${what}. It is called as ${example}, and options are strings such as 'timeout:5s'.`;
}

export function bindArguments({ parameters, example }: Command, own: (Json | undefined)[]): Record<string, unknown> {
  const bound: Record<string, unknown> = {};
  for (const [at, [name, schema]] of Object.entries(parameters).entries()) {
    let problem: z.ZodError | undefined;
    for (const spelling of spellingsOf(own[at])) {
      const parsed = schema.safeParse(spelling);
      if (parsed.success) bound[name] = parsed.data;
      problem = parsed.success ? undefined : (problem ?? parsed.error);
      if (parsed.success) break;
    }
    if (!problem) continue;
    const why =
      own[at] === undefined ? 'it is undefined' : z.prettifyError(problem).replace(/^✖ (Invalid input: )?|\n.*/gs, '');
    throw new StepError('INVALID_ARGUMENT', `bad ${name}: ${why}`, { hint: `For example: ${example}` });
  }
  return bound;
}
