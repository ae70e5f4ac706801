import { expect, test } from 'vitest';
import { findDates, isSameDay } from './dates.ts';

const datesIn = (text, locale) => findDates(text, locale).map(({ year = '', month, day }) => `${year}-${month}-${day}`);

test.each([
  ['Due Jun 30, 2031.', 'en-US', ['2031-6-30']],
  ['MONDAY, JUNE 30TH 2031', 'en-US', ['2031-6-30']],
  ['30th of June, 2031', 'en-GB', ['2031-6-30']],
  ['30-Jun-31', 'en-GB', ['31-6-30']],
  ['30.06.2031', 'en-US', ['2031-6-30']],
  ['06/30/31', 'de', ['31-6-30']],
  ['06/07/2031', 'en-US', ['2031-6-7']],
  ['06/07/2031', 'en-GB', ['2031-7-6']],
  ['2031-06-30T14:30', 'fr', ['2031-6-30']],
  ['2031年6月30日', 'en-US', ['2031-6-30']],
  ['30. Juni 2031', 'de', ['2031-6-30']],
  ['1er juil. 2031', 'fr', ['2031-7-1']],
  ['Jun 30 12:00', 'de', ['-6-30']],
  ['am 30.06.', 'de', ['-6-30']],
  ['2 Jun 30, 2031', 'en-US', ['2031-6-30']],
  ['Jun 3 – 7, 2031', 'en-US', ['2031-6-3', '2031-6-7']],
  ['3–7 June 2031', 'en-GB', ['2031-6-3', '2031-6-7']],
  ['Dec 28 – Jan 2, 2031', 'en-US', ['2030-12-28', '2031-1-2']],
  ['03.06.–07.06.2031', 'de', ['2031-6-3', '2031-6-7']],
  ['03.–07.06.2031', 'de', ['2031-6-3', '2031-6-7']],
  ['2031年6月3日～7日', 'ja', ['2031-6-3', '2031-6-7']],
  ['June 2031, Feb 30, 2031, 31/31/2031, 10.1.1.20, $12.05', 'en-US', []],
])('%j in %s shows %j', (text, locale, dates) => expect(datesIn(text, locale)).toEqual(dates));

test('only what is shown of the year has to agree', () => {
  const agrees = (year) => isSameDay({ year, month: 6, day: 30 }, { year: 2031, month: 6, day: 30 });
  expect([2031, 31, undefined, 2030, 30, 1931].map(agrees)).toEqual([true, true, true, false, false, false]);
});
