import { expect, test } from 'vitest';
import { localeOf } from './locale.ts';
import { equals, findNumbers, mainNumberOf } from './numbers.ts';

const valuesIn = (text, locale = 'en-US') => findNumbers(text, locale).map(({ value }) => value);

test.each([
  ['1.234,56 €', 1234.56],
  ['$1,234.56', 1234.56],
  ['1 234,5', 1234.5],
  ["CHF 1'234.50", 1234.5],
  ['1.50', 1.5],
  ['3,5', 3.5],
  ['0,125', 0.125],
  ['1234.567', 1234.567],
  ['1.234.567', 1234567],
  ['12,34,567', 1234567],
  ['１，２３４．５', 1234.5],
])('%s is the same number in every locale', (text, value) => {
  for (const locale of ['en-US', 'en-GB', 'de', 'fr', 'ja']) expect(valuesIn(text, locale)).toEqual([value]);
});

test('the locale settles one mark before three digits', () => {
  expect(['en-US', 'de', 'fr', 'ja'].map((locale) => valuesIn('1.234 / 1,234', locale))).toEqual([
    [1.234, 1234],
    [1234, 1.234],
    [1234, 1.234],
    [1.234, 1234],
  ]);
});

test.each([
  ['-$36, $-5 and −2', [-36, -5, -2]],
  ['Mug - $5.00', [5]],
  ['- $5.00', [-5]],
  ['(36.00)', [-36]],
  ['($1,200)', [-1200]],
  ['$ (7.50)', [-7.5]],
  ['(3)', [3]],
  ['(4.5)', [4.5]],
  ['Express ($5.00)', [5]],
  ['5-10, $5-$10, 5%-10%', [5, 10, 5, 10, 5, 10]],
  ['Total: $36.00.', [36]],
  ['5kg, 2x, x3, USD42, .5', [5, 2, 3, 42, 0.5]],
  ['A4 ORD-17 INV-2031-7 3rd 3f2a v1.2 1.2.3 10.0.0.1', []],
  ['Jun 30, 2031 at 14:30, 3 pm, 2031-06-30, 06/30/31, May 2031', []],
  ['2\nJun 30\n7', [2, 7]],
  ['3/5', [3, 5]],
  ['Up to 3 may join', [3]],
  ['2\n120.00', [2, 120]],
  ['合計3点', [3]],
])('%j holds %j', (text, values) => expect(valuesIn(text)).toEqual(values));

test.each([
  ['2 items $5.00', 'en', 5],
  ['2 $5.00', 'en', 5],
  ['5,00 € 2', 'de', 5],
  ['2 € 5,00', 'nl', 5],
  ['15% off: 20 zł', 'pl', 20],
  ['3点 1,200円', 'ja', 1200],
  ['$5 $6', 'en', undefined],
  ['Page 2 of 5', 'en', undefined],
])('the main number of %j in %s is %s', (text, locale, value) => {
  expect(mainNumberOf(findNumbers(text, locale))?.value).toBe(value);
});

test.each([
  ['33.33', 100 / 3, true],
  ['33.34', 100 / 3, false],
  ['33', 100 / 3, false],
  ['0.3', 0.1 + 0.2, true],
  ['42.0', '42.04', false],
  ['42,00 €', '$42', false],
  ['42,00 €', 'EUR 42', true],
  ['US$42', '$42.00', true],
  ['42', '$42', true],
  ['$15', '15%', false],
])('whether %s equals %s is %s', (shown, wanted, answer) => {
  const read = (text) => findNumbers(text, 'en')[0];
  expect(equals(read(shown), typeof wanted === 'string' ? read(wanted) : wanted)).toBe(answer);
});

test('a language tag that is faulty or unknown gives way to the next', () => {
  expect([localeOf('de_AT'), localeOf('{{lang}}', 'fr'), localeOf('', undefined), localeOf('zz')]).toEqual([
    'de-AT',
    'fr',
    'en-US',
    'en-US',
  ]);
});
