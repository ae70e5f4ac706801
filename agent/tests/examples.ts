// A test with examples is a test for each of their rows.
import { z } from 'zod';
import { isObject } from '../../util/json.ts';
import { SetupError } from '../base/errors.ts';
import { placeholder } from '../base/placeholders.ts';
import { clip } from '../base/text.ts';
import { type Source, validate } from '../project/yaml-file.ts';
import { isLiteral } from './prose.ts';
import type { Test } from './test.ts';
import { type Fields, parseTest, withFieldNames } from './test-fields.ts';

type Row = Record<string, string>;
type ReadTest = Omit<Test, 'source'>;

const maxRows = 1_000;
const rowsSchema = z.object({
  examples: z
    .array(z.record(z.string(), z.string('expected text'), 'expected name: value'), 'expected a list of rows')
    .min(1, 'there is no row')
    .max(maxRows, `there are more than ${maxRows} rows`),
});

const column = /<([^<>\s/][^<>]*)>/g;
const quotationOrColumn = /"(?:[^"\\]|\\.)*"|[“„«][^“”„«»]*[“”»]|(?<![\p{L}\d])'[^']*'(?![\p{L}\d])|<[^<>]+>/gu;

/** A table of examples, as rows by the names of its columns. `place` is the file and the line of its header. */
export function rowsOf([header = [], ...rows]: string[][], place: string): Row[] {
  const repeated = header.find((name, index) => name === '' || header.indexOf(name) < index);
  if (repeated !== undefined || rows.some((cells) => cells.length > header.length))
    throw new SetupError(`${place}: each column of the examples needs a name of its own.`);
  if (rows.length === 0) throw new SetupError(`${place}: the examples have no row.`, 'Add one below the header.');
  return rows.map((cells) => Object.fromEntries(header.map((name, index) => [name, cells[index] ?? ''])));
}

/** The tests that a draft expands to. `usualName` is for a draft with no name. */
export function parseTests(draft: Fields, source: Source, usualName: string): ReadTest[] {
  const { examples, ...fields } = withFieldNames(draft);
  if (examples === undefined) {
    const test = parseTest(fields, source);
    return [{ ...test, name: test.name ?? usualName }];
  }
  const { steps, name, ...settings } = fields;
  const outline = String(name || usualName);
  return validate(rowsSchema, { examples }, source).examples.map((row) => {
    const withRow = (text: string): string => text.replace(column, (all, key) => valueIn(row, key) ?? all);
    const inStep = (text: string): string => stepWith(row, requireColumns(text, row, source));
    const own = withRow(outline) === outline ? `${outline} (${clip(Object.values(row).join(', '), 80)})` : outline;
    const filled = { ...mapTexts({ ...settings, name: own }, withRow), steps: mapTexts(steps, inStep) };
    const test = parseTest(filled, source);
    return { ...test, name: test.name ?? own, outline, example: row };
  });
}

/** Results and baselines are kept by name, so no two tests of a file may share one. */
export function withOwnNames<One extends { name: string }>(tests: One[]): One[] {
  const counts = new Map<string, number>();
  return tests.map((test) => {
    const count = (counts.get(test.name) ?? 0) + 1;
    counts.set(test.name, count);
    return count > 1 ? { ...test, name: `${test.name} (${count})` } : test;
  });
}

function valueIn(row: Row, name: string): string | undefined {
  return Object.hasOwn(row, name) ? row[name] : undefined;
}

/** A misspelt column would stay in the step, and text that no page has is never shown. */
function requireColumns(text: string, row: Row, { file, text: content }: Source): string {
  for (const [all, name = ''] of text.matchAll(column)) {
    if (valueIn(row, name) !== undefined || text.includes(`</${name.split(' ')[0]}>`)) continue;
    const line = content.split('\n').findIndex((one) => one.includes(all)) + 1;
    throw new SetupError(
      `${file}${line > 0 ? `:${line}` : ''}: the examples have no column for ${all}.`,
      `They have: ${Object.keys(row).join(', ')}. If it is text, make it the value of a column.`,
    );
  }
  return text;
}

/** Words that stand without quotes become a variable, so that all rows have one wording, and with it one memory. */
function stepWith(row: Row, step: string): string {
  const named = step.replace(placeholder, (all, name) => (valueIn(row, name) === undefined ? all : `<${name}>`));
  const fill = (bare: (name: string, value: string) => string): string =>
    named.replace(quotationOrColumn, (part) =>
      part.replace(column, (all, name) => {
        const value = valueIn(row, name);
        if (value === undefined) return all;
        if (part === all) return bare(name, value);
        return part.startsWith('"') ? value.replace(/["\\]/g, '\\$&') : value;
      }),
    );
  const plain = fill((_name, value) => value);
  return isLiteral(plain) ? plain : fill((name, value) => (/^[^"]*\p{L}[^"]*$/u.test(value) ? `{{${name}}}` : value));
}

function mapTexts<Data>(data: Data, change: (text: string) => string): Data {
  const map = (value: unknown): unknown => {
    if (typeof value === 'string') return change(value);
    if (Array.isArray(value)) return value.map(map);
    return isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, one]) => [key, map(one)])) : value;
  };
  return map(data) as Data;
}
