import { Script } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { here, inNode, openSession } from './testing/harness.ts';
import { expressionProgram, libraryProgram, regExpProgram, statementProgram, tokenSoup } from './testing/programs.ts';

const seed = 20;

test.each([
  ['expressions', expressionProgram, 800],
  ['statements', statementProgram, 600],
  ['library calls', libraryProgram, 1200],
  ['regular expressions', regExpProgram, 600],
])('generated %s give what Node gives', async (_name, programs, numRuns) => {
  let completed = 0;
  const agrees = fc.asyncProperty(programs, async (program) => {
    const expected = inNode(program);
    if (!expected.error) completed++;
    expect(await here(program)).toEqual(expected);
  });
  await fc.assert(agrees, { seed: seed, numRuns });
  // Agreeing that a program is malformed says little about the interpreter.
  expect(completed).toBeGreaterThan(numRuns / 2);
});

test.each([
  "/(a*)*/.exec('b')",
  "/(a*)+/.exec('aab')",
  "/(|a)*/.exec('aa')",
  "/<b>(.*)?<\\/b>/.exec('<p>x</p>'.repeat(900000) + '<B><b>y</b>')[1]",
  "'aab Ab\\nab'.replace(/\\ba(b)(c*)?/gi, '<$1>')",
  `/${'(?:'.repeat(14)}(?:${'a'.repeat(900)}){0}${')+'.repeat(14)}/.test('b')`,
  "/(?<n>\\d*)?x/.exec('x').groups",
  "/(?:(a*?)(b?)){2,3}c/.exec('abbc')",
  "/(z)((a+)?(b+)?(c?))*/.exec('zaacbbbcac')",
  "'a\u017f \u212a'.replace(/\\b/giu, '|')",
])('%s gives what Node gives', async (program) => {
  expect(await here(program)).toEqual(inNode(program));
});

test('a run of tokens is a syntax error exactly when it is one in Node', () => {
  const agrees = fc.property(tokenSoup, (program) => {
    const codes = openSession()
      .check(program)
      .map(({ code }) => code);
    fc.pre(!codes.includes('UNSUPPORTED_SYNTAX'));
    let isMalformed = false;
    try {
      new Script(program);
    } catch {
      isMalformed = true;
    }
    expect(codes.includes('SYNTAX_ERROR')).toBe(isMalformed);
  });
  fc.assert(agrees, { seed: seed, numRuns: 5000 });
});

test('any text gives a result or an error with a position', async () => {
  const damaged = fc
    .tuple(fc.oneof(statementProgram, expressionProgram), fc.nat(), fc.nat(6), fc.string({ maxLength: 2 }))
    .map(([program, at, length, inserted]) => {
      const offset = at % program.length;
      return program.slice(0, offset) + inserted + program.slice(offset + length);
    });
  const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }), tokenSoup, damaged);
  const answers = fc.asyncProperty(text, async (source) => {
    const outcome = await openSession({ limits: { steps: 50_000 } }).run(source);
    if (outcome.ok) return;
    expect(outcome.error.code).toMatch(
      /^(SYNTAX_ERROR|UNSUPPORTED_SYNTAX|UNKNOWN_FUNCTION|UNCAUGHT_EXCEPTION|LIMIT_EXCEEDED)$/,
    );
    expect(outcome.error.at.line).toBeGreaterThan(0);
    expect(outcome.error.at.column).toBeGreaterThan(0);
  });
  await fc.assert(answers, { seed: seed, numRuns: 2000 });
});
