import { describe, expect, test } from 'vitest';
import { CommandError } from './host.ts';
import { openSession } from './testing/harness.ts';

describe('commands', () => {
  test('get copies of plain data and the position of the call', async () => {
    const session = openSession();
    const program = `const o = { a: [1, undefined], when: new Date(0) }
  const copy = echo(o, undefined, new TypeError('bad')); copy.a.push(2); [o.a.length, copy.a.length]`;
    expect(await session.value(program)).toEqual([2, 3]);
    expect(session.calls).toEqual([
      ['echo', { a: [1, null], when: '1970-01-01T00:00:00.000Z' }, undefined, 'TypeError: bad'],
    ]);
    expect(session.positions).toEqual([{ line: 2, column: 16 }]);
  });

  test('are values, and as callbacks get only what they require', async () => {
    const session = openSession();
    await session.value(`['/a', '/b'].forEach(navigate); const press = click; press.call(null, '#go', 'strict')`);
    expect(session.calls).toEqual([
      ['navigate', '/a'],
      ['navigate', '/b'],
      ['click', '#go', 'strict'],
    ]);
  });

  test.each([
    [`[2, 3, 1].sort((a, b) => echo(a) - echo(b))`, [1, 2, 3]],
    [`'a-b'.replace(/\\w/g, (s) => text(s))`, 'text of a-text of b'],
    [`JSON.stringify({ toJSON: () => getTitle() }) + { valueOf: () => echo(1) }`, '"Shop"1'],
    [`(async () => { const f = async function () { return await getTitle() }; return await f() })()`, 'Shop'],
    [`const seen = []; for await (const s of ['p']) seen.push(await text(s)); seen`, ['text of p']],
    [`const text = text('h1'); [text, text('h2')]`, ['text of h1', 'text of h2']],
    [`var text = text('h1'); text`, 'text of h1'],
    [`function click() { return 'mine' } click()`, 'mine'],
    [`if (getTitle()) return 'early'; 'late'`, 'early'],
  ])('%s', async (program, value) => {
    expect(await openSession().value(program)).toEqual(value);
  });

  test('a failure can be caught and read', async () => {
    const program = 'try { fail() } catch (e) { [e instanceof Error, e.code, e.message] }';
    expect(await openSession().value(program)).toEqual([true, 'ELEMENT_NOT_FOUND', 'nothing matches #gone']);
  });

  test("an uncaught failure is the host's own, also when thrown again", async () => {
    const error = await openSession().error('try {\n  fail()\n} catch (e) { throw e }');
    expect(error).toMatchObject({
      code: 'ELEMENT_NOT_FOUND',
      message: 'nothing matches #gone',
      at: { line: 2, column: 3 },
    });
    expect(error.cause).toBeInstanceOf(CommandError);
  });

  test('any other rejection passes by catch and finally', async () => {
    const cause = new Error('the browser is gone');
    const session = openSession({ answers: { click: () => Promise.reject(cause) } });
    const error = await session.error(`try { click('a') } catch { log('caught') } finally { log('finally') }`);
    expect(error.cause).toBe(cause);
    expect(session.calls).toEqual([['click', 'a']]);
  });

  test('console methods log one readable line', async () => {
    const session = openSession();
    await session.value(`const o = { n: 1, list: ['x', null], f() {} }; o.self = o
      console.log('got', o, 2); console.warn('%s items', 3); console.error(new RangeError('far'), new Map([['k', new Set([1])]]))`);
    expect(session.calls).toEqual([
      ['log', "got { n: 1, list: [ 'x', null ], f: [Function: f], self: [Circular] } 2"],
      ['log', '3 items'],
      ['log', "RangeError: far Map(1) { 'k' => Set(1) { 1 } }"],
    ]);
  });
});

describe('an uncaught exception', () => {
  test.each([
    [`throw 'no ' + 'stock'`, 'no stock', 1],
    [`throw new RangeError('too far')`, 'RangeError: too far', 1],
    ['throw { status: 404 }', '{ status: 404 }', 1],
    ['var o = {}; o.a.b', "TypeError: Cannot read properties of undefined (reading 'b')", 17],
    [`'a'.toUppercase()`, "TypeError: 'a'.toUppercase is not a function", 5],
    ['1 + missing', 'ReferenceError: missing is not defined', 5],
    [`try { fail() } catch (e) { e.message = 'no cart'; throw e }`, 'Error: no cart', 51],
    [
      'var o = {}; o.me = o; o',
      "TypeError: Converting circular structure to JSON: 'me' leads back to an object that holds it",
      23,
    ],
  ])('%s', async (program, message, column) => {
    expect(await openSession().error(program)).toMatchObject({
      code: 'UNCAUGHT_EXCEPTION',
      message,
      at: { line: 1, column },
    });
  });

  test('suggests the method or variable that was meant', async () => {
    expect((await openSession().error(`'a'.toUppercase()`)).hint).toContain('toUpperCase');
    expect((await openSession().error('const total = 1; totl')).hint).toContain('total');
  });
});

describe('a session', () => {
  test('keeps its globals, which may be declared again', async () => {
    const session = openSession();
    await session.value('const n = 1; let m = 2; function sum() { return n + m + k } k = 3; var text = text("p")');
    expect(await session.value('const n = 10; m++; [sum(), text, text("a")]')).toEqual([16, 'text of p', 'text of a']);
    expect((await session.error('n = 0')).message).toBe('TypeError: Assignment to constant variable.');
    expect(await session.value('var n; n++; n')).toBe(11);
  });

  test('keeps an earlier value when its new declaration is never reached', async () => {
    const session = openSession();
    await session.value('const kept = 1');
    await session.error('const kept = fail(); let fresh = 2');
    expect(await session.value('[kept, typeof fresh]')).toEqual([1, 'undefined']);
  });

  test("reports an error in an earlier message's function at its call", async () => {
    const session = openSession();
    await session.value('\n\n\n\nfunction pay() { fail() }');
    expect((await session.error('1;\n pay()')).at).toEqual({ line: 2, column: 2 });
  });

  test.each([
    'Object.prototype.leak = 1',
    'Math.max.leak = 1',
    'Object.assign(Array.prototype, { leak: 1 })',
    'Object.getPrototypeOf(new Map().keys()).leak = 1',
    'delete JSON.parse',
    'Array.prototype.push.call(Object.prototype, 1)',
    "var o = {}; o['__pro' + 'to__'].leak = 1",
  ])('cannot change what sessions share: %s', async (program) => {
    expect((await openSession().error(program)).message).toMatch(/^TypeError/);
    const probe = '[{}.leak, [].leak, Math.max.leak, {}[0], typeof JSON.parse]';
    expect(await openSession().value(probe)).toEqual([null, null, null, null, 'function']);
    expect({}.leak).toBeUndefined();
  });

  test('may replace a built-in for itself alone', async () => {
    expect(await openSession().value('JSON = 1; click = 2; [JSON, click]')).toEqual([1, 2]);
    expect(await openSession().value('[typeof JSON, typeof click]')).toEqual(['object', 'function']);
  });

  test('has no way to a function constructor', async () => {
    const program = '[click, () => 1, [].map, Object, echo({}).constructor].map((f) => typeof f.constructor)';
    expect(await openSession().value(program)).toEqual(Array(5).fill('undefined'));
  });
});

describe('closing calls', () => {
  const close = async (program) => {
    const session = openSession();
    const outcome = await session.run(program);
    await outcome.runClosingCalls(new Set(['takeScreenshot', 'fail']), { host: session.host });
    return session.calls;
  };

  test('are the later top-level calls of the named commands', async () => {
    const program = `takeScreenshot('before'); const name = 'after'; throw 'stop'; click('a'); fail(); takeScreenshot(nowhere)
      if (true) takeScreenshot('nested'); await takeScreenshot(name)`;
    expect(await close(program)).toEqual([['takeScreenshot', 'before'], ['fail'], ['takeScreenshot', 'after']]);
  });

  test('of a program that fails its check are those with plain texts, and nothing else runs', async () => {
    const program = "takeScreenshot('a'); click('x'); nothing(); takeScreenshot(click('y')); takeScreenshot(`b`)";
    expect(await close(program)).toEqual([
      ['takeScreenshot', 'a'],
      ['takeScreenshot', 'b'],
    ]);
  });

  test('do not run when the program cannot be read, or had returned', async () => {
    expect(await close(`takeScreenshot('a'); )`)).toEqual([]);
    expect(await close(`var o = {}; o.o = o; return o; takeScreenshot('a')`)).toEqual([]);
  });
});

describe('the signal', () => {
  test.each([
    'try { for (;;) {} } finally { log("finally") }',
    'for (;;) echo(1)',
    'for (;;) Array(1e6).fill(1).sort()',
    'click("never answers")',
  ])('stops %s while timers still fire', async (program) => {
    const session = openSession({ limits: { steps: Infinity }, answers: { click: () => new Promise(() => {}) } });
    const controller = new AbortController();
    const reason = new Error('out of time');
    setTimeout(() => controller.abort(reason), 20);
    const { error } = await session.run(program, controller.signal);
    expect(error).toMatchObject({ code: 'CANCELLED', cause: reason });
    expect(session.calls).not.toContainEqual(['log', 'finally']);
    expect(await session.value('1 + 1')).toBe(2);
  });

  test('that has already fired lets nothing run', async () => {
    const session = openSession();
    expect((await session.run(`click('a')`, AbortSignal.abort())).error.code).toBe('CANCELLED');
    expect(session.calls).toEqual([]);
  });
});

describe('then, catch and finally after a call', () => {
  test.each([
    ["async function main() { return text('h1') } main().catch(console.error)", 'text of h1'],
    ['await fail().catch((error) => error.code)', 'ELEMENT_NOT_FOUND'],
    ['getTitle().then((title) => title.length).then(null).then((n) => n + 1)', 5],
    ["fail().then(() => 'skipped').then(() => 'skipped', () => 'handled')", 'handled'],
    ["echo(1).then(fail, () => 'not this one').catch(() => 'this one')", 'this one'],
    ['let n = 0; [echo(7).finally(() => ++n), fail().finally(() => ++n).catch(() => n)]', [7, 2]],
    ["const absent = null; absent?.go().then(() => 1) ?? 'skipped'", 'skipped'],
  ])('%s', async (program, expected) => {
    expect(await openSession().value(program)).toEqual(expected);
  });

  test('leave a failure that no handler takes as it was, and catch no limit', async () => {
    const session = openSession({ limits: { steps: 10_000 } });
    expect(await session.error("fail().then(() => click('a')).finally(() => log('end'))")).toMatchObject({
      code: 'ELEMENT_NOT_FOUND',
      at: { line: 1, column: 1 },
    });
    expect(session.calls).toEqual([['fail'], ['log', 'end']]);
    expect((await session.error('(() => { for (;;); })().catch(() => 1)')).code).toBe('LIMIT_EXCEEDED');
  });

  test("give way to an object's own method", async () => {
    const session = openSession();
    await session.value("function chain() { return { then: () => 'own' } }");
    expect(await session.value("chain().then(() => 'ours')")).toBe('own');
  });
});

test('a query cannot grow without limit', async () => {
  const program = "const u = new URL('http://a.test'); for (;;) u.searchParams.append('a', 'b'.repeat(999))";
  expect((await openSession().error(program)).message).toContain('URL size limit');
});
