import { expect, test } from 'vitest';
import { findDurations, lasts } from './durations.ts';

const secondsIn = (text, locale) => findDurations(text, locale).map((one) => one.map(({ seconds }) => seconds));

test.each([
  ['3:30', 'en', [[12_600, 210]]],
  ['3:30 h', 'de', [[12_600]]],
  ['3:30 min', 'en', [[210]]],
  ['03:30:05', 'en', [[12_605]]],
  ['-0:30 h', 'en', [[-1800]]],
  ['3.5 hours', 'fr', [[12_600]]],
  ['3,50 Stunden', 'de', [[12_600]]],
  ['3h 30m', 'en', [[12_600]]],
  ['3h30m', 'en', [[12_600]]],
  ['3h30', 'fr', [[12_600]]],
  ['3 hrs and 30 mins', 'en-US', [[12_600]]],
  ['3 Std. 30 Min.', 'de', [[12_600]]],
  ['3時間30分', 'ja', [[12_600]]],
  ['210 min', 'en-GB', [[12_600]]],
  ['Total: 3.50', 'en', [[12_600, 210]]],
  ['2 tasks, 1h of 8h', 'en', [[3600], [28_800]]],
  ['2031年6月30日', 'ja', []],
  [`${'1'.repeat(50)} h`, 'en', []],
  ['3:30 PM, $3.50, 5 items', 'en', []],
])('%j in %s lasts %j', (text, locale, seconds) => expect(secondsIn(text, locale)).toEqual(seconds));

test('only decimals may be rounded', () => {
  const holds = (text) => lasts(findDurations(text, 'en')[0], 12_000);
  expect(['3.33 h', '3.34 h', '3 h', '3h 20m'].map(holds)).toEqual([true, false, false, true]);
});
