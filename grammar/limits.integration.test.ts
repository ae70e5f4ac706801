import { describe, expect, test } from 'vitest';
import { openSession } from './testing/harness.ts';

const small = { steps: 2_000_000, stringLength: 1_000_000, arrayLength: 100_000, memoryBytes: 4 * 2 ** 20 };
const sharedParts = 'var a = [1]; for (var i = 0; i < 60; i++) a = [a, a];';

test.each([
  ['for (;;);', 'Step'],
  ['for (;;) try { null.x } catch {}', 'Step'],
  ['var s = new Set([0]); s.forEach((x) => { s.delete(x); s.add(x + 1) })', 'Step'],
  ["var s = 'x'.repeat(9e5); for (var i = 0; i < 1e4; i++) s.toUpperCase()", 'Step'],
  ["var s = 'a'.repeat(9e5); s.indexOf('a'.repeat(4e5) + 'b')", 'Step'],
  ['var a = []; for (var i = 0; i < 60; i++) a = [a, a]; a.flat(99)', 'Step'],
  ['(function f() { f() })()', 'Call depth|Memory'],
  ["var o = { toString() { return o + '' } }; o + ''", 'Call depth|Memory'],
  ["for (var s = 'ab'; ; ) s = `${s}${s}`", 'String size'],
  ["'x'.repeat(2 ** 40)", 'String size'],
  ["''.padStart(1e9)", 'String size'],
  ["Array(9e4).join('x'.repeat(1e3))", 'String size'],
  ["'x'.repeat(1e4).replace(/x/g, '$`')", 'String size'],
  [`${sharedParts} JSON.stringify(a)`, 'String size|Array size'],
  [`${sharedParts} echo(a)`, 'String size|Array size'],
  ["'\\u0301\\u0316'.repeat(1e5).normalize()", 'String size'],
  ["'😀'.repeat(4e5).search(/x/)", 'Search time'],
  ['Array(1e9)', 'Array size'],
  ['[].length = 1e9', 'Array size'],
  ['[][1e9] = 1', 'Array size'],
  ['Array.from({ length: 1e9 })', 'Array size'],
  ['for (var a = [1]; ; ) a = [...a, ...a]', 'Array size'],
  ["'x'.repeat(9e5).split('')", 'Array size|Memory'],
  ["JSON.parse('['.repeat(5e3) + ']'.repeat(5e3))", 'Nesting'],
  ['for (var o = {}; ; ) o = Object.create(o)', 'Nesting'],
  ['for (var o; ; ) o = { o }', 'Memory'],
  ['for (var m = new Map(), i = 0; ; ) m.set(i++, i)', 'Memory'],
  ['for (var f; ; ) { const g = f; f = () => g }', 'Memory'],
  ["Array.from({ length: 1e3 }, (_, i) => 'x'.repeat(1e5) + i)", 'Memory'],
  ["(function f() { return ['x'.repeat(1e5), f()] })()", 'Memory'],
])('stops %s, and no catch or finally sees it', async (program, limit) => {
  const session = openSession({ limits: small });
  const error = await session.error(`try { ${program} } catch { log('caught') } finally { log('finally') }`);
  expect(error).toMatchObject({ code: 'LIMIT_EXCEEDED', message: expect.stringMatching(`^(${limit}) limit exceeded`) });
  expect(session.calls).toEqual([]);
  expect(await session.value('[1, 2].map(echo)')).toEqual([1, 2]);
});

test('a pattern that would backtrack for ever is answered', async () => {
  expect(await openSession().value("/^(\\w+\\s?)*$/.test('a'.repeat(5000) + '!')")).toBe(false);
});

describe('memory', () => {
  test('that is garbage does not count, within a run or across runs', async () => {
    const session = openSession({ limits: small });
    for (let run = 0; run < 10; run++) {
      expect(await session.value("var s; for (let i = 0; i < 50; i++) s = ['x'.repeat(2e5)]; s[0].length")).toBe(2e5);
    }
  });

  test('that is kept adds up across runs, and the session goes on without the largest variable', async () => {
    const session = openSession({ limits: small });
    await session.value("var user = 'ada', pages = []");
    const outcomes = [];
    for (let run = 0; run < 60; run++) outcomes.push(await session.run("pages.push('x'.repeat(1e5))"));
    const { error } = outcomes.find(({ ok }) => !ok);
    expect(error).toMatchObject({ code: 'LIMIT_EXCEEDED', hint: expect.stringContaining('dropped: pages.') });
    expect(await session.value('[user, typeof pages]')).toEqual(['ada', 'undefined']);
  });

  test('counts a text once for all its matches', async () => {
    const program = "[...('x'.repeat(200) + '1').repeat(1000).matchAll(/\\d/g)].length";
    expect(await openSession({ limits: { memoryBytes: small.memoryBytes } }).value(program)).toBe(1000);
  });
});

describe('the size of a program', () => {
  test.each([
    ['brackets', `${'('.repeat(5000)}1${')'.repeat(5000)}`],
    ['objects', `x = ${'{a:'.repeat(5000)}1${'}'.repeat(5000)}`],
    ['blocks', '{'.repeat(5000)],
    ['templates', '`${'.repeat(5000)],
    ['functions', `${'f(function () { return '.repeat(5000)}1`],
    ['operators', `${'!'.repeat(5000)}1`],
    ['powers', `${'1 ** '.repeat(5000)}1`],
    ['properties', `x${'.a'.repeat(5000)}`],
    ['patterns', `var ${'['.repeat(5000)}`],
  ])('is refused when %s are nested too deeply', (_kind, program) => {
    expect(openSession().check(program)).toMatchObject([{ code: 'LIMIT_EXCEEDED' }]);
  });

  test.each([
    ['parentheses', 128, (count) => `${'('.repeat(count)}1${')'.repeat(count)}`],
    ['lists', 128, (count) => `${'['.repeat(count)}1${']'.repeat(count)}.length`],
    ['blocks', 128, (count) => `${'{'.repeat(count)}1${'}'.repeat(count)}`],
    ['links', 600, (count) => `var o = {}; o.a = o; o${'.a'.repeat(count - 1)}.b; 1`],
  ])('may have as many %s as the limit says: %i', async (_kind, limit, program) => {
    expect(await openSession().value(program(limit))).toBe(1);
    expect(openSession().check(program(limit + 1))).toMatchObject([{ code: 'LIMIT_EXCEEDED' }]);
  });

  test.each([
    ['statements', `var n = 0\n${'n++\n'.repeat(20_000)}n`, 20_000],
    ['terms', `${'1 + '.repeat(20_000)}0`, 20_000],
    ['branches', `${'if (0) 0; else '.repeat(5_000)}7`, 7],
    ['characters in a string', `echo('${'QUJD'.repeat(2_000_000)}').length`, 8_000_000],
    ['calls in a chain', `''${".concat('a')".repeat(250)}.length`, 250],
    ['nested callbacks', `${'[1].map(() => { return '.repeat(30)}1${'})[0]'.repeat(30)}`, 1],
  ])('may run to many %s', async (_kind, program, value) => {
    expect(await openSession().value(program)).toBe(value);
  });
});
