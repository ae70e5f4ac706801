import { z } from 'zod';
import { isObject } from '../../util/json.ts';
import { SetupError } from '../base/errors.ts';
import { limits, variables } from '../project/config.ts';
import { screenFields } from '../project/screens.ts';
import { flag, list, phrases, type Source, settings, text, validate } from '../project/yaml-file.ts';
import { type Field, fieldOf, headerOf, isNote } from './labels.ts';
import type { Test, TestStep } from './test.ts';

/** A test or a suite as its file gives it. */
export type Fields = Record<string, unknown>;

/** Gives the keys of a mapping their own names. Facts such as an ID join its notes. */
export function withFieldNames(given: Fields, isStep = false): Fields {
  const fields: Fields = {};
  for (const [key, value] of Object.entries(given)) {
    const field = fieldOf(key) ?? (headerOf(key) === (isStep ? 'data' : 'metadata') ? headerOf(key) : undefined);
    const name = isStep && field === 'data' ? field : keyOf(field, key);
    const said =
      field === 'metadata' && value ? `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}` : value;
    fields[name] = name in fields ? [fields[name], said].flat().filter(Boolean) : said;
  }
  return fields;
}

function keyOf(field: Field | undefined, key: string): string {
  if (!field || field === 'unsupported') return key;
  if (field === 'outline') return 'name';
  return isNote(field) ? 'notes' : field === 'result' ? 'expected' : field;
}

/** Later layers win, but notes, results and variables add up. Only the last may have steps. */
export function layered(file: string, ...given: Fields[]): Fields {
  const layers = given.map((layer) => withFieldNames(layer));
  if (layers.slice(0, -1).some(({ steps }) => steps))
    throw new SetupError(`${file} has "steps" outside its tests.`, 'Move them into each test that needs them.');
  const fields: Fields = Object.assign({}, ...layers);
  for (const key of ['notes', 'expected']) if (key in fields) fields[key] = layers.flatMap((layer) => layer[key] || []);
  if (isObject(fields.variables)) fields.variables = Object.assign({}, ...layers.map(({ variables }) => variables));
  return fields;
}

export function unquoted(value: string): string {
  return value.replace(/^["“](.*)["”]$/, '$1');
}

/** A cell or a result that only marks itself as empty. */
export function saysNothing(value: string): boolean {
  return /^([\p{Pd}ー]*|n\/a)$/iu.test(value);
}

const sentence = text.transform((value) =>
  value
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' '),
);

const step = z.preprocess(
  (value) => (isObject(value) ? withFieldNames(value, true) : typeof value === 'string' ? { action: value } : value),
  settings({
    action: sentence.optional(),
    data: sentence.optional(),
    expected: phrases.default([]),
    name: text.optional(),
    notes: phrases.default([]),
  }).refine(({ action, name, notes }) => action || name || notes.length === 0, 'a step with notes needs an action'),
);

const program = z
  .string('expected a program, or the path of a .js file')
  .trim()
  .transform((value) => (unquoted(value).endsWith('.js') ? unquoted(value) : value));

/** What a test and a suite may both set. */
export const sharedFields = {
  notes: phrases.default([]),
  /** A target of the config, or an address. */
  target: text.optional(),
  /** A role of the config, or `none`. */
  login: text.optional(),
  /** A model entry of the config. */
  model: text.optional(),
  tags: list.transform((tags) => tags.flatMap(tagsIn)).optional(),
  ...limits,
  ...screenFields,
  variables: variables.optional(),
  /** Parts of the page errors and failed requests that this test provokes on purpose. */
  expectErrors: phrases.optional(),
  setup: program.optional(),
  teardown: program.optional(),
  quarantine: z.union([flag, sentence], 'expected true, or a reason').optional(),
  /** False keeps it from running beside other tests. */
  parallel: flag.optional(),
};

export type SharedFields = z.output<z.ZodObject<typeof sharedFields>>;

const schema = settings({
  name: sentence.optional(),
  objective: sentence.optional(),
  steps: z.array(step, 'expected a list').default([]),
  expected: phrases.default([]),
  ...sharedFields,
});

/** `@Smoke #cart`, `"smoke", "cart"` and `smoke; cart` are the same two tags. */
export function tagsIn(given: string): string[] {
  return given
    .toLowerCase()
    .split(/[,;]|\s+(?=[@#])/)
    .map((tag) => tag.replace(/^[\s"[@#]+|[\s"\]]+$/g, ''))
    .filter(Boolean);
}

/** Notes go to the model as one text, and into the report one by one. */
export function withNotes<Given extends { notes: string[] }>({
  notes,
  ...rest
}: Given): Omit<Given, 'notes'> & Pick<Test, 'notes' | 'notesNotRun'> {
  return { ...rest, ...(notes.length > 0 && { notes: notes.join('\n'), notesNotRun: notes }) };
}

export function parseTest(draft: Fields, source: Source): Omit<Test, 'name' | 'source'> & { name?: string } {
  const { steps: given, expected: finalResults, ...fields } = validate(schema, withFieldNames(draft), source);
  const steps: TestStep[] = [];
  const notes = [...fields.notes];
  for (const { name, data, expected, ...step } of given) {
    const [first, ...more] = expected.filter((result) => !saysNothing(result));
    const action = step.action ?? (first ? undefined : name);
    notes.push(...(name && name !== action ? [name] : []), ...step.notes);
    steps.push(
      { action: [action, data].filter((part) => part && !saysNothing(part)).join(': ') || undefined, expected: first },
      ...more.map((expected) => ({ expected })),
    );
  }
  steps.push(...finalResults.map((expected) => ({ expected })));
  return withNotes({ ...fields, notes, steps: steps.filter(({ action, expected }) => action || expected) });
}
