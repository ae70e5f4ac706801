import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lettersOf } from '../../base/text.ts';
import { claimOf, readingFrom } from './reading.ts';

const read = (step, ...parts) =>
  readingFrom(
    { parts: parts.map(([kind, words, more]) => ({ kind, words, ...more })) },
    typeof step === 'string' ? { action: step } : step,
  );
const phasesOf = ({ phases }) => phases.map(({ action, claims }) => [action, ...claims.map(({ text }) => text)]);

test.each([
  [
    'Lösche „Miete“. Es steht danach nicht mehr in der Liste.',
    'Lösche "Miete"',
    'Es steht danach nicht mehr in der Liste',
    'Lösche „Miete“',
  ],
  ['「家賃」を削除すると、一覧に表示されない。', '「家賃」を削除すると', '一覧に表示されない', '「家賃」を削除すると'],
  ['Click "Save"; {{title}} is listed', 'Click Save', '{{title}} is listed', 'Click "Save"'],
  ['Visit /, $36.00 is due', 'Visit /', '$36.00 is due', 'Visit /'],
])('the spans of %s are given in its own words', (text, action, claim, expected) => {
  expect(phasesOf(read(text, ['action', action], ['change', claim]))).toEqual([[expected, claim]]);
});

test('a word that links two spans joins the second', () => {
  const reading = read('Save it and then "Tea" is listed', ['action', 'Save it'], ['change', '"Tea" is listed']);
  expect(phasesOf(reading)).toEqual([['Save it', 'and then "Tea" is listed']]);
});

test.each([
  ['a dropped claim', 'Add tea; it should be listed', [['action', 'Add tea']], /No part has "it should be listed"/],
  ['a short dropped claim', 'Add tea: listed', [['action', 'Add tea']], /No part has "listed"/],
  [
    'a dropped value',
    'Pay 5 and go',
    [
      ['action', 'Pay'],
      ['action', 'go'],
    ],
    /No part has "5 and"/,
  ],
  ['other words', 'Add tea', [['action', 'Put tea in']], /not copied exactly/],
  [
    'a result taken for an action',
    { action: 'Save', expected: 'It is kept' },
    [['action', 'Save It is kept']],
    /is no action/,
  ],
  [
    'a number without its value',
    'It is 3,5',
    [['change', 'It is 3,5', { values: [{ words: '3,5', type: 'number', value: '3,5' }] }]],
    /lacks a value/,
  ],
])('%s is refused', (_fault, step, parts, reason) => {
  expect(read(step, ...parts)).toMatch(reason);
});

test('a check that comes before an action is a phase of its own', () => {
  const parts = [
    ['unchanged', 'The total is 5'],
    ['action', 'Pay'],
    ['change', 'It is paid'],
  ];
  expect(phasesOf(read('The total is 5. Pay. It is paid.', ...parts))).toEqual([
    [undefined, 'The total is 5'],
    ['Pay', 'It is paid'],
  ]);
});

test('a literal check is a claim, whatever the reader calls it', () => {
  expect(phasesOf(read('Verify "Hi" is shown', ['action', 'Verify "Hi" is shown']))).toEqual([
    [undefined, 'Verify "Hi" is shown'],
  ]);
});

test('values that the reader overlooks are still expected', () => {
  const { values } = claimOf('"Tea" costs $13 on {{today+1}}, 件名は{{unique}}です', 'change', [
    { words: 'Tea', type: 'label' },
  ]);
  expect(values.map(({ words, type }) => `${type} ${words}`)).toEqual([
    'label Tea',
    'number $13',
    'date {{today+1}}',
    'text {{unique}}',
  ]);
});

test('no letter of a step is lost, however it is cut', () => {
  const word = fc.string({ unit: fc.constantFrom('a', 'ß', 'Ü', '7', '家', 'ﬁ', '𠮷'), minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(
      fc.array(word, { minLength: 2, maxLength: 8 }),
      fc.nat(),
      fc.constantFrom(' ', '、', ', "'),
      (words, at, gap) => {
        const cut = 1 + (at % (words.length - 1));
        const reading = read(
          words.join(gap),
          ['action', words.slice(0, cut).join(' ')],
          ['change', words.slice(cut).join(' ')],
        );
        expect(lettersOf(phasesOf(reading).join())).toBe(lettersOf(words.join()));
      },
    ),
    { seed: 13, numRuns: 200 },
  );
});
