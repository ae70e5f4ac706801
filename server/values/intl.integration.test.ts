// Whatever Intl writes, in any of many locales, is read back.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findDates, isSameDay } from './dates.ts';
import { findDurations } from './durations.ts';
import { findNumbers } from './numbers.ts';
import { locales } from './testing/locales.ts';

const valuesIn = (text, locale) => findNumbers(text, locale).map(({ value }) => value);
const secondsIn = (text, locale) => findDurations(text, locale).map((one) => one.map(({ seconds }) => seconds));

test('a number is read back', () => {
  const styles = fc.constantFrom({}, ...['EUR', 'USD', 'CHF'].map((currency) => ({ style: 'currency', currency })));
  const digits = fc.integer({ min: 0, max: 3 });
  const property = fc.property(
    fc.constantFrom(...locales),
    styles,
    fc.integer(),
    digits,
    (locale, style, units, decimals) => {
      const value = units / 10 ** decimals;
      const text = value.toLocaleString(locale, {
        ...style,
        minimumFractionDigits: decimals,
        maximumFractionDigits: decimals,
      });
      expect(valuesIn(text, locale), text).toEqual([value]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('a date is read back, and as no other day', () => {
  const styles = fc.constantFrom({}, ...['short', 'medium', 'long', 'full'].map((dateStyle) => ({ dateStyle })), {
    month: 'long',
    day: 'numeric',
  });
  const days = fc.integer({ min: 0, max: 20_000 }).map((day) => new Date(Date.UTC(2000, 0, 1 + day)));
  const property = fc.property(fc.constantFrom(...locales), styles, days, (locale, style, date) => {
    const text = date.toLocaleDateString(locale, { ...style, timeZone: 'UTC' });
    const wanted = { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
    const found = findDates(text, locale);
    expect(
      found.map((one) => isSameDay(one, wanted)),
      text,
    ).toEqual([true]);
    expect(found[0].year === undefined, text).toBe('month' in style);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('a duration is read back', () => {
  const amount = fc.integer({ min: 3, max: 59 });
  const displays = fc.constantFrom('long', 'short', 'narrow');
  const property = fc.property(
    fc.constantFrom(...locales),
    displays,
    amount,
    amount,
    (locale, unitDisplay, hours, minutes) => {
      const written = (value, unit) => value.toLocaleString(locale, { style: 'unit', unit, unitDisplay });
      const text = `${written(hours, 'hour')} ${written(minutes, 'minute')}`;
      expect(secondsIn(text, locale), text).toEqual([[hours * 3600 + minutes * 60]]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
