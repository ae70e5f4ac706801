import { z } from 'zod';
import { limits, variables } from '../project/config.ts';
import { flag, isMapping, list, phrases, settings, text, validate } from '../project/yaml-file.ts';
import type { Test, TestStep } from './test.ts';

const labels = {
  name: /^(name|title|scenario|test( case| name)?)$/,
  objective: /^(objective|goal|purpose|aim)$/,
  steps: /^((test )?steps|actions|procedure)$/,
  action: /^(action|step|do|when|given)( \d+)?$/,
  expected:
    /^(expect(ed|ation)?s?( results?| outcomes?| behaviou?r)?|results?|outcome|then|verify|verification|assert|assertion)( \d+)?$/,
  notes: /^(notes?|description|summary|context|pre ?conditions?|prerequisites?|test data|comments?)$/,
  target: /^(target|url|base url)$/,
  login: /^(login|log in as|login as|role)$/,
  model: /^model$/,
  tags: /^(tags?|labels)$/,
  timeout: /^(timeout|time limit)$/,
  variables: /^(variables|vars)$/,
  expectErrors: /^expect(ed)? ?errors?$/,
  commandTimeout: /^command ?timeout$/,
  maxActions: /^max ?actions$/,
  maxModelCalls: /^max ?model ?calls$/,
  setup: /^set ?up$/,
  teardown: /^(tear ?down|clean ?up)$/,
  quarantine: /^quarantined?$/,
  parallel: /^parallel$/,
  unused: /^(id|priority|severity|author|owner|version|created|updated|date|ticket|jira)$/,
};

export type Field = keyof typeof labels;

/** The field that a label, heading or key stands for, however it is spelled. */
export function fieldOf(label: string): Field | undefined {
  const words = label
    .toLowerCase()
    .replace(/[\s_*:-]+/g, ' ')
    .trim();
  return (Object.keys(labels) as Field[]).find((field) => labels[field].test(words));
}

/** Gives the keys of a mapping their own names, and leaves out those that mean nothing to a run. */
export function withFieldNames(value: unknown): unknown {
  if (!isMapping(value)) return value;
  const fields: Record<string, unknown> = {};
  for (const [key, given] of Object.entries(value)) {
    const field = fieldOf(key) ?? key;
    if (field !== 'unused') fields[field] = field in fields ? [fields[field], given].flat() : given;
  }
  return fields;
}

const sentence = text.transform((value) => value.replace(/\s*\n\s*/g, ' '));

const step = z.preprocess(
  (value) => (typeof value === 'string' ? { action: value } : withFieldNames(value)),
  settings({
    action: sentence.optional(),
    expected: phrases.optional(),
    name: text.optional(),
    notes: phrases.optional(),
  }),
);

const program = z
  .string('expected a program, or the path of a .js file')
  .trim()
  .transform((value) => value.replace(/^["“](.*\.js)["”]$/, '$1'));

/** What a test and a suite may both set. */
export const sharedFields = {
  notes: phrases.transform((lines) => lines.join('\n')).optional(),
  target: text.optional(),
  login: text.optional(),
  model: text.optional(),
  tags: list.transform((tags) => tags.flatMap(tagsIn)).optional(),
  ...limits,
  variables: variables.optional(),
  expectErrors: phrases.optional(),
  setup: program.optional(),
  teardown: program.optional(),
  quarantine: z.union([flag, sentence], 'expected true, or a reason').optional(),
  parallel: flag.optional(),
};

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

export function parseTest(draft: unknown, file: string): Omit<Test, 'name' | 'source'> & { name?: string } {
  const { steps, expected: finalResults, ...fields } = validate(schema, withFieldNames(draft), file);
  const all = [...steps, { action: undefined, name: undefined, expected: finalResults }].flatMap(
    ({ action, name, expected: [first, ...more] = [] }): TestStep[] => [
      { action: action ?? (first ? undefined : name), expected: first },
      ...more.map((expected) => ({ expected })),
    ],
  );
  return { ...fields, steps: all.filter(({ action, expected }) => action || expected) };
}
