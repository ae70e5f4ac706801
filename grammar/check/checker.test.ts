import { expect, test } from 'vitest';
import { openSession } from '../testing/harness.ts';

test.each([
  ["click('a')\nfill('b' 'c')", "Expected ',' or ')' but found the string 'c' (line 2, column 10)", undefined],
  [
    'if (true) {\n  click("a")\n',
    "Expected '}' but found the end of the program (line 2, column 13)",
    "The '{' at line 1, column 11",
  ],
  ['var a = ;', "Expected an expression but found ';' (line 1, column 9)", undefined],
  ['1\r\n)', "Expected a statement but found ')' (line 2, column 1)", undefined],
  ["click('a[b='c']')", "Expected ',' or ')' but found 'c' (line 1, column 13)", 'A quote inside a string'],
  ["click('a)", 'This string is never closed (line 1, column 7)', "End it with '"],
  ['click(“a”)', "Unexpected character '“' (line 1, column 7)", 'straight quotes'],
  ['click(#go)', "Expected ')' but found '#' (line 1, column 7)", 'selectors go in quotes'],
  ['log(5s)', '5s is not a valid number (line 1, column 5)', "'5s'"],
  ['var class = 1', "Expected a name but found 'class' (line 1, column 5)", 'reserved word'],
  ['if (getTitle() = 1) {}', 'Only a variable or a property can be assigned to (line 1, column 5)', '==='],
  ['let a; let a', "'a' has already been declared (line 1, column 12)", undefined],
  ['[].forEach(() => { break })', "'break' must be inside a loop or a switch (line 1, column 20)", "'return'"],
  ['/(/', 'Invalid regular expression: /(/: Unterminated group (line 1, column 1)', undefined],
])('words the fault in %j', (program, message, hint) => {
  const [diagnostic] = openSession().check(program);
  expect(diagnostic).toMatchObject({ code: 'SYNTAX_ERROR', message: `SyntaxError: ${message}` });
  expect(message).toContain(`(line ${diagnostic.line}, column ${diagnostic.column})`);
  if (hint) expect(diagnostic.hint).toContain(hint);
});

test.each([
  ['class A { #x = 1 }', 'Classes'],
  ['const A = class {}', 'Classes'],
  ['function* g() {}', 'Generators'],
  ['({ a: 1, *g() {} })', 'Generators'],
  ["import x from 'y'", 'Modules'],
  ['export const a = 1', 'Modules'],
  ['({ get a() { return 1 } })', 'Getters'],
  ['String.raw`a`', 'Tagged templates'],
  ['10n', 'BigInt'],
  ['with ({}) {}', "'with'"],
  ['function f() { new.target }', 'new.target'],
  ['const a: string = ""', 'Type annotations'],
  ['/(a)\\1/', 'Back-references'],
  ['/(?<x>a)\\k<x>/', 'Back-references'],
  ['/a(?=b)/', 'Lookahead'],
  ['/(?<!a)b/', 'lookbehind'],
  ['({ __proto__: null })', '__proto__'],
  ['Promise.all([])', 'Promise'],
  ['document.title', 'document'],
  ["page.click('a')", 'page'],
])('refuses %s by name', (program, name) => {
  const [diagnostic] = openSession().check(program);
  expect(diagnostic).toMatchObject({
    code: 'UNSUPPORTED_SYNTAX',
    message: expect.stringContaining(name),
    hint: expect.any(String),
  });
});

test('refuses a pattern that is built at run time, past any catch', async () => {
  const error = await openSession().error("try { new RegExp('a(?!b)') } catch {}");
  expect(error).toMatchObject({ code: 'UNSUPPORTED_SYNTAX', message: expect.stringContaining('Lookahead') });
});

test('lists every unknown function and missing argument in order', () => {
  const program =
    "function total() {}\nnavigat('/'); fill('#a'); totla()\nsetTimeout(total, 5); screenshot('a'); zzz()";
  expect(openSession().check(program)).toMatchObject([
    {
      code: 'UNKNOWN_FUNCTION',
      message: 'ReferenceError: navigat is not defined. Did you mean navigate? (line 2, column 1)',
    },
    {
      code: 'MISSING_ARGUMENT',
      message: 'TypeError: fill is missing its argument text (line 2, column 15)',
      hint: 'Call it as fill(selector, text).',
    },
    { code: 'UNKNOWN_FUNCTION', message: expect.stringContaining('Did you mean total?') },
    { code: 'UNKNOWN_FUNCTION', hint: expect.stringContaining("sleep('1s')") },
    { code: 'UNKNOWN_FUNCTION', message: expect.stringContaining('Did you mean takeScreenshot?') },
    { code: 'UNKNOWN_FUNCTION', message: 'ReferenceError: zzz is not defined (line 3, column 40)' },
  ]);
});

test.each([
  'later(); function later() {}',
  'function setUp() { helper = () => 1 } setUp(); helper()',
  '{ function inner() {} } inner()',
  "if (typeof optional === 'function') optional()",
  "typeof window === 'undefined'",
  'const page = 1; [].map((document) => document.x + page)',
  'fill(...["a", "b"])',
  '((click) => click())(getTitle)',
  '({ then() {} }).then(); (() => ({ then() {} }))().then()',
  '/[(?=]\\(?=\\\\1/',
])('raises no alarm at %s', (program) => {
  expect(openSession().check(program)).toEqual([]);
});

test('does not see a function outside its scope', () => {
  expect(openSession().check('function outer() { function inner() {} } inner()')).toMatchObject([
    { code: 'UNKNOWN_FUNCTION' },
  ]);
});

test("knows the session's globals, and runs nothing", async () => {
  const session = openSession();
  await session.value('function login() {} function click() {}');
  expect(session.check("navigate('/'); login(); click()")).toEqual([]);
  expect((await session.error("navigate('/'); logOut()")).code).toBe('UNKNOWN_FUNCTION');
  expect(session.calls).toEqual([]);
});
