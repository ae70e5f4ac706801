import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Interpreter } from '../../grammar/index.ts';
import { builtInCommands } from '../../server/commands/registry.ts';
import { Site } from '../project/site.ts';
import { Commands } from './commands.ts';
import { helpersFor } from './helpers.ts';
import { tidy } from './outline.ts';
import { compile, fill, withNames, withSlot } from './placeholders.ts';

const commands = new Commands(builtInCommands());
const dialect = { commands, site: new Site({ url: 'http://a.test/shop/', origins: [] }) };

async function argumentsOf(code, values = {}) {
  const calls = [];
  const program = `qa.values = JSON.parse(${JSON.stringify(JSON.stringify(values))});\n${compile(code, dialect)}`;
  const host = {
    signatures: new Map(['fill', 'navigate'].map((name) => [name, { required: [] }])),
    call: async (_name, args) => void calls.push(...args),
  };
  const outcome = await new Interpreter().run(`${helpersFor(program).join('\n')}\n${program}`, {
    host,
    signal: new AbortController().signal,
  });
  expect(outcome.error).toBeUndefined();
  return calls;
}

test('any value reaches a command as text, given by a step or captured', async () => {
  const values = fc.string({
    unit: fc.constantFrom('a', ' ', '"', "'", '\\', '\n', '`', '$&', ')', '\u2028', '😀'),
    minLength: 1,
  });
  const code = (name) => `fill('role=row:has-text("{{${name}}}")', 'x{{${name}}}');`;
  await fc.assert(
    fc.asyncProperty(values, async (text) => {
      const expected = [`role=row:has-text("${text.replace(/["\\]/g, '\\$&')}")`, `x${text}`];
      expect(await argumentsOf(fill(code(1), [{ text, kind: 'quoted' }]))).toEqual(expected);
      expect(await argumentsOf(code('kept'), { kept: text })).toEqual(expected);
    }),
    { seed: 4, numRuns: 60 },
  );
});

test('a value becomes a parameter only where it is data, and whole', () => {
  const code = `fill('role=row:has-text("1") >> nth=1', '1'); assertText('testid=n1', '1 of 11, $1.50'); assertCount('role=row', 1);`;
  const template = withSlot(code, { text: '1', kind: 'number' }, 2, commands);
  expect(template).toBe(
    `fill('role=row:has-text("{{2}}") >> nth=1', '{{2}}'); assertText('testid=n1', '{{2}} of 11, $1.50'); assertCount('role=row', Number('{{2}}'));`,
  );
  expect(fill(template, [{ text: '' }, { text: '1' }])).toBe(code);
});

test('the values of a run and its address do not stay in code', async () => {
  const code = withNames(
    tidy("navigate('http://a.test/shop/a'); fill(`text=Note bcdfg`, `${1 + 1}bcdfg`)"),
    new Map([['unique', 'bcdfg']]),
    dialect,
  );
  expect(code).not.toMatch(/a\.test|bcdfg/);
  expect(await argumentsOf(code, { unique: 'zz' })).toEqual(['http://a.test/shop/a', 'text=Note zz', '2zz']);
});

test('what is a selector is known from the advertised commands', () => {
  const search = { name: 'search', kind: 'act', traits: [], summary: '', parameters: [{ name: 'words' }] };
  const open = { ...search, name: 'open', parameters: [{ name: 'menu', role: 'selector' }] };
  const withPlugins = new Commands([...builtInCommands(), search, open]);
  const code =
    "search('red cap'); open('#file'); const row = 'role=row'; fill('.name', 'text=a'); dragAndDropBySelectors('a', 'b')";
  expect(withPlugins.selectorsIn(code)).toEqual(['#file', 'role=row', '.name', 'a', 'b']);
});
