import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Interpreter } from '../grammar/index.ts';
import { program, quote } from './index.ts';

/** The arguments that a program passes to `keep`, its only command. */
async function kept(source) {
  const calls = [];
  const host = {
    signatures: new Map([['keep', { required: [] }]]),
    call: async (_name, args) => void calls.push(args[0]),
  };
  const outcome = await new Interpreter().run(source, { host, signal: new AbortController().signal });
  expect(outcome, source).toMatchObject({ ok: true });
  return calls;
}

const awkward = [
  '"',
  "'",
  '`',
  '\\',
  '${',
  '}',
  '*/',
  '//',
  '\n',
  '\u2028',
  '\ud800',
  '\0',
  '); keep(1); (',
  '__proto__',
];
const text = fc.array(fc.oneof(fc.constantFrom(...awkward), fc.string({ unit: 'binary' }))).map((all) => all.join(''));
const values = fc.oneof(text, fc.jsonValue(), fc.dictionary(fc.constantFrom(...awkward), text, { maxKeys: 3 }));

const positions = {
  'an argument': (value) => program`keep(${value})`,
  'the body of an arrow': (value) => program`const get = () => ${value}; keep(get())`,
  'the start of a line': (value) => program`let all = [];
    all.push(${value})
    ${value}
    keep(all[0])`,
  'a property': (value) => program`keep({ a: ${value} }.a)`,
  'an operand': (value) => program`keep(null ??${value})`,
  'a returned value': (value) => program`function get() { return ${value} } keep(get())`,
  "the program's own template": (value) => program`\`'\${keep(${value})}"\``,
  'code after quotes in other places': (value) => program`/* ' */ if (true) /['"]/.test('"'); keep(4 / 2 && ${value})`,
};

test.each(Object.entries(positions))('any value stays data as %s', async (_, build) => {
  const staysData = fc.asyncProperty(values, async (value) => {
    expect(JSON.stringify(await kept(build(value)))).toBe(JSON.stringify([value]));
  });
  await fc.assert(staysData, { seed: 2, numRuns: 60 });
});

test('values keep their meaning next to operators', async () => {
  const source = program`keep(5-${-2}); keep(${-2} ** 2); keep(${7}.toFixed(1)); keep([...${[1]}]); keep({ ${'k'}: 1 })`;
  expect(await kept(source)).toEqual([7, 4, '7.0', [1], { k: 1 }]);
});

test('backslashes reach the program as written', async () => {
  expect(await kept(program`keep('a\n'); keep(/^\d+$/.test(${'12'})); keep('\\')`)).toEqual(['a\n', true, '\\']);
});

test.each([
  [() => program`click('#row-${1}')`, 'inside quotes'],
  [() => program`click("it\"s ${1}")`, 'inside quotes'],
  [() => program`click(\`#row-${1}\`)`, 'inside quotes'],
  [() => program`log(${1}) // ${2}`, 'Value 2 of the program is inside a comment'],
  [() => program`/* ${1} */`, 'inside a comment'],
  [() => program`text('p').match(/[/]${1}/)`, 'inside a regular expression'],
  [() => program`if (a) /${1}/.test(b)`, 'inside a regular expression'],
  [() => program`if (a) {} /${1}/.test(b)`, 'may or may not'],
  [() => program`row.${'name'}`, 'follows a dot'],
  [() => program`let row${1} = 1`, 'touches a name'],
  [() => program`sleep(${1}s)`, 'touches a name'],
  [() => program`log(${1}${2})`, 'touches a name'],
  [() => program("click('a')"), 'template tag'],
])('%s is refused', (build, message) => {
  expect(build).toThrow(message);
});

test('quote refuses what it would have to change, however deep', () => {
  for (const value of [Number.NaN, 1n, () => 1, Symbol(), new Map(), /x/, Promise.resolve(), new Uint8Array(1)]) {
    expect(() => quote({ list: [value] })).toThrow('A program cannot carry');
  }
  expect(() => quote(Buffer.from('a'))).toThrow('A program cannot carry');
  expect(() => quote(new Date(Number.NaN))).toThrow('A program cannot carry');
  expect([quote(undefined), quote(new Date(0))]).toEqual(['undefined', '"1970-01-01T00:00:00.000Z"']);
});
