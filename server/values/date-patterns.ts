// How a locale writes dates. Each pattern has the groups `day`, `month` and perhaps `year`.

import { escapeRegExp } from '../../util/escape.ts';
import { anyOf, letter, perLocale, plain } from './locale.ts';

const day = String.raw`(?<![\d:]|\d[.,](?=\d+(?![\d.])))(?<day>\d{1,2})(?![\d:]|[.,]\d)`;
const year = String.raw`(?<!\d)(?<year>[12]\d{3})(?![\d:]|[.,]\d)`;
/** As in 30., 30th and 1er. */
const ordinal = String.raw`(?:\.|${letter}{1,2})?`;
const dateStyles: Intl.DateTimeFormatOptions[] = (['long', 'short'] as const).flatMap((month) => [
  { year: 'numeric', month, day: 'numeric' },
  { month, day: 'numeric' },
]);
/** English is met on pages of any language, and 2031年6月30日 can mean only one thing. */
const alsoRead = ['en', 'en-GB', 'ja', 'ko'];

function formatterOf(locale: string, style: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat(locale, { ...style, calendar: 'gregory', timeZone: 'UTC' });
}

function partsOf(format: Intl.DateTimeFormat, month: number): Intl.DateTimeFormatPart[] {
  return format.formatToParts(Date.UTC(2031, month - 1, 25)).map((part) => ({ ...part, value: plain(part.value) }));
}

/** Many languages have one form of a month's name for use alone, and another for use in a date. */
function monthNamesOf(locales: string[]): Map<string, number> {
  const names = new Map<string, number>();
  const styles = [...dateStyles, { month: 'long' }, { month: 'short' }] as const;
  for (const format of locales.flatMap((locale) => styles.map((style) => formatterOf(locale, style)))) {
    for (let month = 1; month <= 12; month++) {
      const name =
        partsOf(format, month)
          .find(({ type }) => type === 'month')
          ?.value.replace(/\.$/, '') ?? '';
      if (!/\p{L}/u.test(name) || /^\d/.test(name)) continue;
      // A name that is written with a capital is another word without it, as "may" is.
      for (const form of [name, name.toUpperCase(), name.charAt(0).toUpperCase() + name.slice(1)]) {
        if (!names.has(form)) names.set(form, month);
      }
    }
  }
  return names;
}

/** Undefined for a style that has only digits and marks. */
function patternOf(parts: Intl.DateTimeFormatPart[], monthName: string): string | undefined {
  if (!parts.some(({ value }) => /\p{L}/u.test(value))) return undefined;
  const pieces = parts.map(({ type, value }, at) => {
    if (type === 'day') return day;
    if (type === 'year') return year;
    if (type === 'month') {
      // Korean counts the sign after a month's number as part of the month.
      const sign = /^\d+(.*)/.exec(value)?.[1];
      return sign === undefined ? monthName : String.raw`(?<!\d)(?<month>\d{1,2})(?!\d)${escapeRegExp(sign)}`;
    }
    const literal = [...value.replace(/\s/g, '')].map((char) => escapeRegExp(char) + (/[.,]/.test(char) ? '?' : ''));
    const followsYear = at === parts.length - 1 && parts[at - 1]?.type === 'year';
    return followsYear ? '' : String.raw`\s?${literal.map((char) => String.raw`${char}\s?`).join('')}`;
  });
  return pieces.join('');
}

export const datePatternsOf = perLocale((locale) => {
  const locales = [locale, ...alsoRead];
  const months = monthNamesOf(locales);
  const name = String.raw`(?<!${letter})(?<month>${anyOf(months.keys())})(?!${letter})\.?`;
  const own = locales.flatMap((one) =>
    dateStyles.flatMap((style) => patternOf(partsOf(formatterOf(one, style), 6), name) ?? []),
  );
  const common = [
    String.raw`${day}${ordinal}(?: of)?\s?${name}(?:,?\s${year})?`,
    String.raw`${name}\s?${day}(?:${letter}{2}(?!${letter}))?(?:,?\s${year})?`,
    String.raw`${day}[-/]${name}[-/](?<year>\d{4}|\d\d)(?!\d)`,
    String.raw`${year}[-/\s]${name}[-/\s]${day}`,
  ];
  const placeOf = (style: Intl.DateTimeFormatOptions, part: string): number =>
    partsOf(formatterOf(locale, style), 6).findIndex(({ type }) => type === part);
  const short = { month: 'numeric', day: 'numeric' } as const;
  return {
    months,
    worded: [...new Set([...own, ...common])].map((source) => new RegExp(source, 'gu')),
    monthOfYear: new RegExp(String.raw`${name}\s${year}`, 'gu'),
    isDayFirst: placeOf({}, 'year') === 0 ? placeOf(short, 'day') === 0 : placeOf({}, 'day') < placeOf({}, 'month'),
    isYearFirst: placeOf({}, 'year') === 0,
  };
});
