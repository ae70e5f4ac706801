import { expect, test } from 'vitest';
import { descendants, ProgramError, parse } from '../index.ts';
import { StatementParser } from './statement-parser.ts';

test('no rule of the grammar is ambiguous or recurses on its left', () => {
  expect(() => new StatementParser({ validates: true })).not.toThrow();
});

test('gives a tree whose nodes point at their text', () => {
  const source = "// log in\nif (ok) { fill('#name', `${(a + b) * 2}`); }\n(await click)('#go')";
  const texts = (type) =>
    descendants(parse(source))
      .filter((node) => node.type === type)
      .map(({ start, end }) => source.slice(start, end));
  expect(texts('CallExpression')).toEqual(["fill('#name', `${(a + b) * 2}`)", "(await click)('#go')"]);
  expect(texts('BinaryExpression')).toEqual(['(a + b) * 2', 'a + b']);
  expect(texts('Literal')).toEqual(["'#name'", '2', "'#go'"]);
});

test('gives literals their values', () => {
  expect(parse("click('a\\n', 0x10)").body[0].expression).toMatchObject({
    callee: { type: 'Identifier', name: 'click' },
    arguments: [{ value: 'a\n' }, { value: 16 }],
  });
});

test('throws for a malformed program, and reads the next one afresh', () => {
  expect(() => parse('f(`${[')).toThrow(ProgramError);
  expect(parse('{}').body).toHaveLength(1);
});
