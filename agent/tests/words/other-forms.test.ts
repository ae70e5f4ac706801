import { expect, test } from 'vitest';
import { onlyGoesSomewhere, spelledNumbersOf } from './language.ts';
import { amountsIn, hasDate, numbersBeyond } from './other-forms.ts';

test.each([
  ['three and a half hours', [3.5]],
  ['2 and a half days, or two', [2.5, 2]],
  ['half an hour', [0.5]],
  ['three and a quarter of 7', [3]],
])('"%s" spells %j', (text, numbers) => {
  expect(spelledNumbersOf(text)).toEqual(numbers);
});

test.each([
  ['3:30 h', [3.5], []],
  ['1:30', [90], []],
  ['10:00', [10, 0], []],
  ['3:45 h', [3.5], [3, 45]],
  ['3:30 h of 8', [3.5], [8]],
])('"%s" has, beyond %j, %j', (text, given, beyond) => {
  expect(numbersBeyond(text, new Set(given))).toEqual(beyond);
});

test('a clock form counts as its amount', () => {
  expect(amountsIn('1:30 h')).toContain(1.5);
});

test.each([
  ['03/15/2031', true],
  ['Due 15.3.31', true],
  ['March 15th, 2031', true],
  ['Sat, 15 Mar 2031', true],
  ['03/16/2031', false],
  ['15 April 2031', false],
  ['03/15', false],
])('"%s" is 2031-03-15: %s', (text, is) => {
  expect(hasDate(text, '2031-03-15')).toBe(is);
});

test.each([
  ['Back on the issue', true],
  ['Go back to the cart', true],
  ['Go to the next page', false],
  ['Open the cart and empty it', false],
  ['Return the parcel', false],
])('"%s" only goes somewhere: %s', (text, does) => {
  expect(onlyGoesSomewhere(text)).toBe(does);
});
