import { expect, test } from 'vitest';
import { z } from 'zod';
import { answerFormat } from './answer-format.ts';
import { createModel, readModelSettings } from './index.ts';
import { startModelEndpoint } from './testing/endpoint.ts';

/** Asks a stand-in that refuses a schema outside OpenAI's strict rules. */
async function ask(schema, answer) {
  await using endpoint = await startModelEndpoint({ answer: () => answer });
  const model = createModel(readModelSettings(endpoint.env));
  const { value } = await model.ask({ name: 'answer', system: '', prompt: '', schema });
  return { value, sent: endpoint.requests[0].body.response_format.json_schema };
}

const step = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('click'), ref: z.string().optional() }),
  z.object({ kind: z.literal('find'), ref: z.string().nullable() }),
]);
const tree = z.object({
  get children() {
    return z.array(tree);
  },
});

test.each([
  [
    'optional, nullable and default fields',
    z.object({ a: z.int().min(1).optional(), b: z.string().nullish(), c: z.number().default(7) }),
    { a: null, b: null, c: null },
    { b: null, c: 7 },
  ],
  [
    'members of a union',
    z.object({ steps: z.array(step) }),
    {
      steps: [
        { kind: 'click', ref: null },
        { kind: 'find', ref: null },
      ],
    },
    { steps: [{ kind: 'click' }, { kind: 'find', ref: null }] },
  ],
  ['a union at the root', step, { value: { kind: 'click', ref: null } }, { kind: 'click' }],
  ['a list at the root', z.array(z.string()), { value: ['a'] }, ['a']],
  ['a transform', z.object({ n: z.string().transform(Number) }), { n: '4' }, { n: 4 }],
  [
    "a user's JSON Schema, with fields named like keywords",
    z.fromJSONSchema({ type: 'object', properties: { type: { type: 'string' }, default: { type: 'number' } } }),
    { type: 'book', default: null },
    { type: 'book' },
  ],
])('%s: enforced strictly', async (_name, schema, answer, expected) => {
  const { value, sent } = await ask(schema, answer);
  expect(value).toStrictEqual(expected);
  expect(sent.strict).toBe(true);
});

test.each([
  ['free keys', z.record(z.string(), z.number()), { constructor: 1 }],
  ['any value', z.object({ data: z.unknown() }), { data: [1, { a: null }] }],
  ['a tuple', z.object({ pair: z.tuple([z.string(), z.number()]) }), { pair: ['a', 1] }],
  ['recursion', tree, { children: [{ children: [] }] }],
])('%s: sent whole, but not as strict', async (_name, schema, answer) => {
  const { value, sent } = await ask(schema, answer);
  expect(value).toEqual(answer);
  expect(sent.strict).toBe(false);
});

const verdict = z.object({ holds: z.boolean() });

test.each(['Sure!\n```json\n{"holds": false}\n```', '<think>Perhaps {"holds": true}?</think>\n{"holds": false}'])(
  'the answer is found in %j',
  async (text) => {
    expect((await ask(verdict, text)).value).toEqual({ holds: false });
  },
);

test.each([
  '',
  'null',
  '{"holds": "true"}',
  '{"holds": true',
  '<think>{"holds": true}',
  '{"holds": true} or {"holds": false}',
])('%j is no answer', async (text) => {
  await expect(ask(verdict, text)).rejects.toMatchObject({ code: 'INVALID_ANSWER' });
});

test('bounds that the server does not enforce are still checked', async () => {
  await expect(ask(z.object({ n: z.int().max(3) }), { n: 4 })).rejects.toThrow(/n: Too big/);
});

const sum = z.object({
  get of() {
    return z.array(z.union([z.number(), sum]));
  },
});

test.each([
  [
    z.object({ claims: z.array(z.object({ holds: z.enum(['yes', 'no']), note: z.string().optional() })) }),
    '{claims: {holds: "yes"|"no", note?: string}[]}',
  ],
  [
    z.object({ 'the count': z.int().max(3).describe('How many'), id: z.uuid().nullable() }),
    '{"the count": integer /* How many; maximum 3 */, id: string /* uuid */|null}',
  ],
  [z.array(step), '{value: ({kind: "click", ref?: string}|{kind: "find", ref: string|null})[]}'],
  [z.record(z.string(), z.tuple([z.string(), z.unknown()])), '{[key: string]: [string, any]'],
  [tree, '{children: Answer[]}'],
  [z.object({ total: sum }), '{total: __schema0}\ntype __schema0 = {of: (number|__schema0)[]}'],
])('the prompt shows the answer as a short type (%#)', (schema, shape) => {
  expect(answerFormat(schema).instruction).toContain(`type Answer = ${shape}`);
});
