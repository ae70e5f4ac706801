import { parseAllDocuments } from 'yaml';
import { z } from 'zod';
import { millisecondsOf } from '../../sdk/duration.ts';
import { isObject } from '../../util/json.ts';
import { describeError, SetupError } from '../base/errors.ts';
import { requireMerged } from '../base/files.ts';
import { lettersOf } from '../base/text.ts';

/** A user's file, by the name that messages give it. */
export interface Source {
  file: string;
  text: string;
  /** Which test of the file a message is about. */
  part?: string;
}

/** The documents of a user's YAML file. Every scalar stays text, so that `007` and `1.10` reach a form as written. */
export function parseYaml({ file, text }: Source): unknown[] {
  requireMerged(file, text);
  // A tab among spaces is taken for four, as editors convert them.
  const tab = /^ +\S/m.test(text) ? '    ' : '  ';
  const source = text
    .replace(/^\s*```\w*(\n[\s\S]*\n)```\s*$/, '$1')
    .replace(/^[\t \u00a0]+/gm, (indent) => indent.replaceAll('\t', tab).replaceAll('\u00a0', ' '))
    .replace(/^( *(?:-|(?:- )?[\w ]+:))\u00a0/gm, '$1 ')
    .split('\n')
    .map(quoteSentence)
    .join('\n');
  const documents = parseAllDocuments(source, { schema: 'failsafe', merge: true }).map((document) => {
    try {
      if (document.errors[0]) throw document.errors[0];
      return document.toJS();
    } catch (error) {
      const [problem = ''] = describeError(error).split('\n');
      throw new SetupError(`${file} is not valid YAML: ${problem.endsWith(':') ? problem.slice(0, -1) : problem}.`);
    }
  });
  return documents.filter((document) => document !== null && document !== '');
}

/** YAML would refuse `"Saved" is shown`, split `Verify "Total: 5"` at the colon and cut `Open bug #3` at the hash. */
function quoteSentence(line: string): string {
  const [, start, value = ''] = /^( *(?:(?:- +)?[\w-]+(?: results?)?: +|- +))(.*?)\s*$/i.exec(line) ?? [];
  if (start === undefined) return line;
  const curlyQuoted = /^[“‘]([^“”‘’]*)[”’]$/.exec(value);
  if (curlyQuoted) return start + JSON.stringify(curlyQuoted[1]);
  const isValidAlready = /^("([^"\\]|\\.)*"|'([^']|'')*')(\s+#.*|:( .*)?)?$|^(\[|\{(?!\{)|[|>#&*])/.test(value);
  const quotesSpecials = value.match(/"[^"]*"|“[^”]*”/g)?.some((one) => one.includes(': ') || one.includes(' #'));
  const isMisread = /^(".*"|'.*'|\{\{|-$)|^[^#]* #\d|^as [^:"]+: (["'].*["'] \S|\{\{)/i.test(value);
  if (isValidAlready || !(quotesSpecials || isMisread)) return line;
  return start + JSON.stringify(value.replace(/\s+# [^"”]*$/, ''));
}

/** An object whose keys may be in any letter case, with or without `_`, `-` and spaces. Unknown keys are refused. */
export function settings<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const names = Object.keys(shape);
  const withKnownKeys = (value: unknown): unknown => {
    if (value === '') return {};
    if (!isObject(value)) return value;
    const given = Object.entries(value).flatMap(([key, setting]) => {
      const name = names.find((one) => lettersOf(one) === lettersOf(key));
      return name && (setting === '' || setting === null) ? [] : [[name ?? key, setting]];
    });
    return Object.fromEntries(given);
  };
  const object = z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `"${issue.keys.join('", "')}" is not known. Known here: ${names.join(', ')}`
        : `expected keys such as ${names.slice(0, 3).join(', ')}`,
  });
  return z.preprocess(withKnownKeys, object);
}

export function validate<Output>(schema: z.ZodType<Output>, value: unknown, source: Source): Output {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => {
    const place = path.map((part) => (typeof part === 'number' ? part + 1 : String(part))).join('.');
    return place ? `${place}: ${message}` : message;
  });
  const place = source.file + lineOf(result.error.issues[0], source.text);
  throw new SetupError(`${[place, source.part].filter(Boolean).join(', ')}: ${problems.join('; ')}.`);
}

/** `:7`, where the file shows which line is meant. A value has lost its place by the time that it is validated. */
function lineOf(issue: z.core.$ZodIssue | undefined, text: string): string {
  const isUnknown = issue?.code === 'unrecognized_keys';
  const key = lettersOf(String(isUnknown ? issue.keys[0] : issue?.path.at(-1)));
  const lines = text
    .split('\n')
    .flatMap((line, index) => (lettersOf(line.split(/[:=]/)[0] ?? '') === key ? index + 1 : []));
  return lines.length === 1 || (isUnknown && lines.length > 0) ? `:${lines[0]}` : '';
}

export const text = z.string({ error: (issue) => (issue.input === undefined ? 'missing' : 'expected text') }).trim();

export const flag = z.stringbool({ error: 'expected true or false' });

export const count = text.regex(/^[1-9]\d{0,5}$/, 'expected a whole number above 0').transform(Number);

/** A list, or one line with commas. */
export const list = z.preprocess(
  (value) => (typeof value === 'string' ? value.split(',') : value),
  z.array(text.min(1)),
);

/** A list, or one item. */
export const phrases = z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(text.min(1)));

/** In milliseconds. A bare number is refused, since people mean seconds by it as often as milliseconds. */
export const duration = text
  .transform((value) =>
    value.toLowerCase().replace(/\s*(?:(ms)|(h)(?:ours?)?|(m)(?:in(?:ute)?s?)?|(s)(?:ec(?:ond)?s?)?)\s*/g, '$1$2$3$4'),
  )
  .transform((value) => (Number.isNaN(Number(value)) ? Math.round(millisecondsOf(value)) : 0))
  .refine((ms) => ms > 0 && ms <= 24 * 3_600_000, 'expected a time with its unit, such as 30s or 5m, up to 24h');
