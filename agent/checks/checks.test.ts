import { describe, expect, test } from 'vitest';
import { builtInCommands } from '../../server/commands/registry.ts';
import { Commands } from '../code/commands.ts';
import { claimOf } from '../tests/words/reading.ts';
import { mayHaveHeldAlready, metDeadControl, neededNothing } from './change.ts';
import { compileCheck } from './compile.ts';
import { alterationsFor, requireEveryValue, requireNothingCopied, validateCheck } from './rules.ts';

const commands = new Commands(builtInCommands());
const one = { count: 1, isField: false, isRoot: false };
const values = [
  { words: '1.234,56 €', type: 'number', value: '1234.56' },
  { words: '30.06.2031', type: 'date', value: '2031-06-30' },
  { words: 'anderthalb Stunden', type: 'duration', value: '5400' },
  { words: 'eins', type: 'number', value: '1' },
];
const sources = { words: 'Lösche "Miete". Die Summe ist 1.234,56 €, fällig am 30.06.2031', values, seen: 'Entwurf' };
const said = (...words) => words.map((value) => ({ from: 'test', value }));
const check = (is, expected, more) => ({ target: '#a', is, expected, ...more });

test.each([
  [check('shows', said('Miete')), "assertText('#a', 'Miete');"],
  [check('shows', said('Miete'), { not: true }), "assertNoText('#a', 'Miete', 'ignoreCase');"],
  [check('shows', said('Miete'), { target: 'page' }), "assertShown('Miete');"],
  [check('shows', said('1.234,56 €')), "assertNumber('#a', 1234.56);"],
  [check('shows', said('$36.00')), "assertNumber('#a', '$36.00');"],
  [check('shows', said('30.06.2031')), "assertDate('#a', '2031-06-30');"],
  [check('value', said('{{today+3}}')), "assertDate('#a', '{{today+3}}');"],
  [check('shows', said('anderthalb Stunden')), "assertDuration('#a', 5400);"],
  [
    check('shows', [{ from: 'text', value: '#b' }, ...said('2')], { op: 'times' }),
    "assertNumber('#a', getNumber('#b') * 2);",
  ],
  [check('only', said('Tee', 'Reis')), "assertCount('#a', 2);\nassertText('#a', 'Tee');\nassertText('#a', 'Reis');"],
  [check('focused'), "assertFocused('#a');"],
  [check('expanded', undefined, { not: true }), "assertState('#a', 'expanded', false);"],
  [check('attribute', said('/docs'), { name: 'href' }), "assertAttribute('#a', 'href', '/docs');"],
  [check('descending', undefined, { as: 'date' }), "assertSorted('#a', 'descending', 'date');"],
  [check('shows', said('it\'s "so"\n')), `assertText('#a', 'it\\'s "so"\\n');`],
])('%j compiles to %s', (typed, code) => {
  expect(compileCheck(typed, values, one)).toEqual({ code });
});

test('a value from before the action is read apart', () => {
  const fewer = check('count', [{ from: 'count', value: '#a', before: true }, ...said('eins')], { op: 'minus' });
  expect(compileCheck(fewer, values, one)).toEqual({
    code: "assertCount('#a', before - 1);",
    before: "getTexts('#a').length",
  });
});

test.each([
  [check('shows'), /lacks its expected value/],
  [check('count', said('Miete')), /no number that the test gives/],
  [check('only', said('Miete'), { not: true }), /cannot be negated/],
])('%j cannot be compiled', (typed, reason) => {
  expect(() => compileCheck(typed, values, one)).toThrow(reason);
});

describe('the rules', () => {
  test.each([
    ['words of the test, in the case of the page', check('shows', said('MIETE'))],
    ["the app's wording", check('appeared', [{ from: 'app', value: 'Gespeichert' }])],
    ['the absence of what the test names', check('shows', said('Miete'), { not: true })],
    ['the absence of what was seen', check('visible', undefined, { target: 'text=Entwurf', not: true })],
    ['the absence of a bare role', check('visible', undefined, { target: 'role=dialog', not: true })],
  ])('allow %s', (_what, typed) => {
    expect(() => validateCheck(typed, sources, one)).not.toThrow();
  });

  test.each([
    ['words that the test does not say', check('shows', said('Strom')), one, /does not say/],
    ['a number of the page', check('shows', [{ from: 'app', value: 'Nr. 4711' }]), one, /does not give/],
    ['a part of a number of the test', check('shows', said('23')), one, /does not give/],
    [
      'the absence of an invention',
      check('visible', undefined, { target: 'text=Kaputt', not: true }),
      one,
      /proves nothing/,
    ],
    ['the absence of a ref', check('visible', undefined, { target: 'ref=e4', not: true }), one, /not by ref/],
    ['the presence of the page', check('visible'), { ...one, isRoot: true }, /whole page/],
    ['a check of nothing', { is: 'focused' }, one, /needs a target/],
  ])('refuse %s', (_what, typed, found, reason) => {
    expect(() => validateCheck(typed, sources, found)).toThrow(reason);
  });

  test.each([
    ['assertVisible(\'role=row:has-text("Nr. 4711")\');', false],
    ["assertThat(getNumber('#a') > 99, 'x');", true],
    ["assertThat(/4711/.test(text('#a')));", true],
  ])('find the copy in %s', (code, isFree) => {
    expect(() => requireNothingCopied(code, isFree, sources, commands)).toThrow(/does not give/);
  });

  test('allow positions, messages, patterns and the numbers of the test', () => {
    const code = "assertThat(/[0-9]{4}/.test(text('li >> nth=7')) && getNumber('#a') === 1234.56, 'Not 99');";
    expect(() => requireNothingCopied(code, true, sources, commands)).not.toThrow();
  });

  test('want every value of a claim, on the right side', () => {
    const gone = claimOf('„Miete“ steht nicht mehr da', 'change', [{ words: 'Miete', type: 'text', absent: true }]);
    const there = claimOf('„Miete“ ist weiterhin da', 'unchanged', [{ words: 'Miete', type: 'text' }]);
    const [shows, lacks] = [check('shows', said('Miete')), check('shows', said('Miete'), { not: true })];
    expect(() => requireEveryValue(gone, [lacks], '')).not.toThrow();
    expect(() => requireEveryValue(there, [shows], '')).not.toThrow();
    expect(() => requireEveryValue(gone, [shows], '')).toThrow(/expects the absence/);
    expect(() => requireEveryValue(there, [lacks], '')).toThrow(/expects its absence/);
    expect(() => requireEveryValue(there, [check('visible')], '')).toThrow(/No check has/);
  });

  test('do not take a longer number for the expected one', () => {
    expect(() => requireEveryValue(claimOf('It has 3', 'change'), [check('shows', said('13'))], '13')).toThrow(
      /No check has/,
    );
  });

  test('spoil a list, and not only its first row', () => {
    expect(alterationsFor(check('visible'), ['role=row >> nth=0'])).toEqual([
      { selector: 'role=row', change: 'remove' },
    ]);
  });
});

test.each([
  ['a click into a field', { role: 'textbox', states: {} }, {}, [true, true, false]],
  [
    'a click on the open tab, which the app saves',
    { role: 'tab', states: { selected: 'true' } },
    { wroteToServer: true },
    [true, true, false],
  ],
  ['a button that does nothing', { role: 'button', states: { focused: 'true' } }, {}, [false, false, true]],
  ['a button that opens something', { role: 'button', states: {} }, { changedPage: true }, [false, true, false]],
  [
    'a button that saves',
    { role: 'button', states: {} },
    { changedPage: true, wroteToServer: true },
    [false, false, false],
  ],
  ['a button that loads the page again', { role: 'button', states: {} }, { loadedPage: true }, [true, true, false]],
])('what %s shows', (_action, element, more, expected) => {
  const effect = {
    acts: [{ triggers: true, element }],
    wroteToServer: false,
    loadedPage: false,
    changedPage: false,
    ...more,
  };
  expect([neededNothing, mayHaveHeldAlready, metDeadControl].map((rule) => rule(effect))).toEqual(expected);
});
