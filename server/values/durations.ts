// The lengths of time that a text shows.
import { findDateSpans } from './dates.ts';
import { anyOf, blanked, letter, perLocale, plain, type Span, spanOf } from './locale.ts';
import { findNumbers } from './numbers.ts';
import { isNear, numerals, readNumeral, roundingOf } from './numerals.ts';
import { findTimes } from './times.ts';
import { unitNames } from './units.ts';

export interface Reading {
  seconds: number;
  /** How much may have been rounded away. */
  margin: number;
}

/** What it may mean, with the larger unit first: a bare 3:30 is hours and minutes, or minutes and seconds. */
export type ShownDuration = [Reading, ...Reading[]];

/** An amount of one unit. */
interface Term extends Reading, Span {
  unit: number;
}

const [Minute, Hour] = [60, 3600];
const unitsByName = new Map(
  Object.entries({ week: 168 * Hour, day: 24 * Hour, hour: Hour, minute: Minute, second: 1, millisecond: 0.001 }),
);
/** What may stand between the terms of one duration: a space, a comma, or a short word such as "and". */
const joint = /^\.?,?\s?(\p{L}{1,3} )?$/u;
/** Room for the longest name of a unit, and what follows it. */
const unitChars = 40;
const minusPattern = /(?<![\p{L}\d])[-−]$/u;

const patternsOf = perLocale((locale) => {
  const units = new Map(
    unitNames([...unitsByName.keys()], locale).map(([name, unit]) => [name.toLowerCase(), unitsByName.get(unit)]),
  );
  const unit = `${anyOf(units.keys())}(?!${letter})`;
  // The minutes of 3h30 need no unit.
  const minutes = String.raw`[0-5]\d(?![\d.,]|\s?${unit})`;
  return { units, unitAfter: new RegExp(String.raw`^\s?(?<unit>${unit})(?<minutes>${minutes})?`, 'iu') };
});

function signed(text: string, start: number, { seconds, margin }: Reading): Reading {
  return { seconds: minusPattern.test(text.slice(Math.max(0, start - 2), start)) ? -seconds : seconds, margin };
}

function clocksIn(text: string, locale: string): ShownDuration[] {
  const { units, unitAfter } = patternsOf(locale);
  return findTimes(text)
    .filter(({ hasPeriod }) => !hasPeriod)
    .map(({ start, end, seconds }) => {
      const inHours = signed(text, start, { seconds, margin: 0 });
      const inMinutes = { seconds: inHours.seconds / Minute, margin: 0 };
      const unit = units.get(unitAfter.exec(text.slice(end, end + unitChars))?.groups?.unit?.toLowerCase() ?? '');
      if (unit === Hour || /:.*:/.test(text.slice(start, end))) return [inHours];
      return unit !== undefined && unit <= Minute ? [inMinutes] : [inHours, inMinutes];
    });
}

/** Numerals are found first: one pattern for both would try every digit of a long run, again and again. */
function termsIn(text: string, locale: string): Term[] {
  const { units, unitAfter } = patternsOf(locale);
  return [...text.matchAll(numerals)].flatMap((match) => {
    const { start, end } = spanOf(match);
    const after = unitAfter.exec(text.slice(end, end + unitChars));
    const { unit: name = '', minutes = 0 } = after?.groups ?? {};
    const [numeral, unit] = [readNumeral(match[0], locale), units.get(name.toLowerCase())];
    if (!after || !numeral || !unit) return [];
    const seconds = numeral.value * unit + (Number(minutes) * unit) / Minute;
    return { start, end: end + after[0].length, unit, seconds, margin: roundingOf(numeral) * unit };
  });
}

/** Terms that follow each other in falling units make one duration. */
function sumsIn(text: string, locale: string): ShownDuration[] {
  const sums: Term[] = [];
  for (const term of termsIn(text, locale)) {
    const last = sums.at(-1);
    if (last && term.unit < last.unit && joint.test(text.slice(last.end, term.start))) {
      Object.assign(last, term, { start: last.start, seconds: last.seconds + term.seconds });
    } else {
      sums.push(term);
    }
  }
  const isInWord = ({ start }: Term): boolean => /[a-z]/i.test(text.charAt(start - 1));
  return sums.filter((sum) => !isInWord(sum)).map((sum) => [signed(text, sum.start, sum)]);
}

/** Numbers that count nothing else. */
function bareNumbersIn(text: string, locale: string): ShownDuration[] {
  return findNumbers(text, locale)
    .filter(({ signs, end }) => signs.length === 0 && !/^ ?\p{L}/u.test(text.slice(end, end + 2)))
    .map((number) => {
      const inUnit = (unit: number): Reading => ({ seconds: number.value * unit, margin: roundingOf(number) * unit });
      return [inUnit(Hour), inUnit(Minute)];
    });
}

export function findDurations(shown: string, locale: string): ShownDuration[] {
  const whole = plain(shown);
  const text = blanked(whole, findDateSpans(whole, locale));
  const stated = [...clocksIn(text, locale), ...sumsIn(blanked(text, findTimes(text)), locale)];
  return stated.length > 0 ? stated : bareNumbersIn(text, locale);
}

export function lasts(duration: ShownDuration, wanted: number): boolean {
  return duration.some(({ seconds, margin }) => isNear(seconds, wanted, margin));
}
