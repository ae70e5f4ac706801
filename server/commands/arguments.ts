// Turns what a program passed into a command's arguments and options, or says why it cannot.
import type { z } from 'zod';
import { parseDuration } from '../../sdk/duration.ts';
import type { Json } from '../../sdk/protocol.ts';
import { CallError } from '../browser/call-error.ts';
import type { Command, Parameters } from './define.ts';
import { type CallOptions, commaList, optionsOf } from './options.ts';
import { objectionTo } from './stray-arguments.ts';

type Argument = Json | undefined;

/** Clients of the established protocol add these strings to any call, so a command with no use for one only warns. */
const establishedOptions =
  /^(?:(?:iframe|selector|allowTags|allowAttributes)(?=:)|(?:includeInvisible|ignoreNavigationErrors)$)/;

const maxArguments = 100;

export interface ReadArguments {
  own: Argument[];
  options: CallOptions;
  /** What was left unused, for the log. Arguments are not quoted, since one may be a password. */
  notes: string[];
  /** Why the call must not be made. */
  refusal?: CallError;
}

export function isRequired(schema: z.ZodType): boolean {
  return schema._zod.optin === undefined;
}

export function isObject(value: Argument): value is Record<string, Json> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Established programs pass numbers for text and text for numbers. */
function spellingsOf(value: Argument): unknown[] {
  if (typeof value === 'number' || typeof value === 'boolean') return [value, String(value)];
  if (value === 'true' || value === 'false') return [value, value === 'true'];
  if (typeof value === 'string') return /^-?\d+(\.\d+)?$/.test(value.trim()) ? [value, Number(value)] : [value];
  return value === null ? [null, undefined] : [value];
}

/** The first spelling that fits, or else the error of the first one. */
function parseAny(schema: z.ZodType, spellings: unknown[]): { value: unknown } | { why: string } {
  const results = spellings.map((spelling) => schema.safeParse(spelling));
  const fitting = results.find(({ success }) => success);
  if (fitting) return { value: fitting.data };
  const [issue] = results[0]?.error?.issues ?? [];
  const detail = issue?.code === 'invalid_union' ? (issue.errors.at(-1)?.[0] ?? issue) : issue;
  const place = detail?.path.length ? `${detail.path.join('.')}: ` : '';
  return { why: place + (detail?.message ?? '').replace(/^Invalid (input|option): /, '') };
}

/** `name:value`, or the bare name of an option that can be true. */
function optionIn(argument: Argument, schemas: Parameters): [name: string, value: string | true] | undefined {
  if (typeof argument !== 'string') return undefined;
  const colon = argument.indexOf(':');
  const name = colon < 0 ? argument : argument.slice(0, colon);
  if (!Object.hasOwn(schemas, name)) return undefined;
  if (colon >= 0) return [name, argument.slice(colon + 1)];
  return schemas[name]?.safeParse(true).success ? [name, true] : undefined;
}

/** An option that is repeated is a list if it can be one. Otherwise the last counts. */
function spellingsOfWords(words: (string | true)[]): unknown[] {
  const last = words.at(-1);
  const lists = typeof last === 'string' ? [commaList(last)] : [];
  return [...(words.length > 1 ? [words] : []), ...spellingsOf(last), ...lists];
}

function countOwn({ parameters }: Command, schemas: Parameters, args: Argument[]): number {
  const types = Object.values(parameters);
  const firstOption = types.findIndex((type, at) => {
    const given = args[at];
    if (isRequired(type)) return false;
    if (isObject(given)) return !type.safeParse(given).success;
    return typeof given === 'string' && (establishedOptions.test(given) || optionIn(given, schemas) !== undefined);
  });
  return firstOption < 0 ? types.length : firstOption;
}

/** Splits a call's arguments into the command's own and the options after them. */
export function readCall(
  command: Command,
  args: Argument[],
  optionNames: ReadonlySet<string> = new Set(),
): ReadArguments {
  const { name, kind, example, secretArgs } = command;
  const schemas = optionsOf(command);
  const count = countOwn(command, schemas, args);
  const options: Record<string, unknown> = {};
  const call: ReadArguments = { own: args.slice(0, count), options, notes: [] };
  const usage = `It is called as ${example}, and its options are ${Object.keys(schemas).join(', ')}.`;
  const refuse = (why: string, hint: string = usage): void => {
    call.refusal ??= new CallError('INVALID_ARGUMENT', why, { hint });
  };
  const bind = (option: string, spellings: unknown[]): void => {
    const schema = Object.hasOwn(schemas, option) ? schemas[option] : undefined;
    const parsed = schema && parseAny(schema, spellings);
    if (!parsed) refuse(`it has no option ${JSON.stringify(option.slice(0, 60))}`);
    else if ('why' in parsed) refuse(`bad option ${option}: ${parsed.why}`, schema?.description);
    else options[option] = parsed.value;
  };

  if (args.length > maxArguments) refuse(`it was given more than ${maxArguments} arguments`);
  const words = new Map<string, (string | true)[]>();
  for (const [at, given] of args.slice(0, maxArguments).entries()) {
    if (at < count || given === undefined || given === null || given === '') continue;
    const [option, word] = optionIn(given, schemas) ?? [];
    const established = typeof given === 'string' ? establishedOptions.exec(given)?.[0] : undefined;
    if (isObject(given)) {
      for (const [key, value] of Object.entries(given)) {
        // Null stands for an option that is left out, unless it is one of its values, as it is in JSON.
        const isGiven = value === null ? Object.hasOwn(schemas, key) && schemas[key]?.safeParse(null).success : true;
        if (value !== undefined && isGiven) bind(key, spellingsOf(value));
      }
    } else if (option === 'timeout' && parseDuration(String(word)) === undefined) {
      call.notes.push(`The option timeout:${word} is ignored: write a duration such as timeout:5s.`);
    } else if (option !== undefined && word !== undefined) {
      words.set(option, [...(words.get(option) ?? []), word]);
      bind(option, spellingsOfWords(words.get(option) ?? []));
    } else if (established) {
      call.notes.push(`${name} has no use for the option ${established}, and ignored it.`);
    } else if (kind === 'assert' && given === false) {
      refuse('it cannot be turned round with false', 'assertHidden and assertNoText check that something is absent.');
    } else {
      const objection = objectionTo(given, command, optionNames);
      if (objection)
        refuse(`argument ${at + 1} is neither one of its own nor an option that it takes`, objection.advice);
      else call.notes.push(`${name} ignored argument ${at + 1}. ${usage}`);
    }
  }
  if (secretArgs) options.secretArgs = true;
  return call;
}

export function bindArguments({ parameters, example }: Command, own: Argument[]): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(parameters).map(([name, schema], at) => {
      const parsed = parseAny(schema, spellingsOf(own[at]));
      if ('value' in parsed) return [name, parsed.value];
      const why = own[at] === undefined ? 'it is undefined' : parsed.why;
      throw new CallError('INVALID_ARGUMENT', `bad ${name}: ${why}`, { hint: `For example: ${example}` });
    }),
  );
}
