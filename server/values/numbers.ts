// The numbers that a text shows: none that is part of a date, a time or a word.
import { findDateSpans } from './dates.ts';
import { blanked, letter, plain, type Span, spanOf } from './locale.ts';
import { isNear, type Numeral, numerals, readNumeral, roundingOf } from './numerals.ts';
import { findTimes } from './times.ts';
import { isUnit, percent, signsOf } from './units.ts';

export interface ShownNumber extends Numeral, Span {
  /** The currencies that the sign beside it may stand for, or `%`. Empty without a sign. */
  signs: string[];
}

/** How much of the text on each side of a number can bear on it. */
const contextChars = 40;
/** As in A4, ORD-17 and INV-2031-7. The x of a quantity is no word. */
const wordBefore = new RegExp(String.raw`(?:${letter}|_)(?:[\d-]*-)?$`, 'u');
const timesBefore = /(?<![\p{L}\d])x$/u;
const wordAfter = new RegExp(String.raw`^(?:${letter}|_)(?:${letter}|[\d_])*`, 'u');
/** A dash after a word or an amount joins or spans. One that is set apart is a minus only at the start of a line. */
const minusPattern = new RegExp(String.raw`(?:(?<!${letter}|\d|\d ?[\p{Sc}%]|-)[-−–]|(?:^|\n)[-−]\s|− )$`, 'u');
const bracketed = /^\p{Sc}? ?\( ?(?:\p{Sc}|[A-Z]{3})? ?[\d.,' ]+(?:\p{Sc}|[A-Z]{3})? ?\)$/u;
/** From the narrowest to the widest. */
const gaps = ['', ' ', '\n'];

/** A sign between two numbers belongs to the nearer, and otherwise to the side where the locale puts it. */
function goesWithNext(sign: string, gapBefore: string, gapAfter: string, locale: string): boolean {
  const nearer = gaps.indexOf(gapBefore) - gaps.indexOf(gapAfter);
  return nearer === 0 ? sign !== percent && gapBefore !== '' && signsOf(locale).comesFirst : nearer > 0;
}

function signBefore(before: string, locale: string): { sign: string; minus: boolean; rest: string } | undefined {
  const match = signsOf(locale).before.exec(before);
  if (!match) return undefined;
  const { sign = '', gap = '', minus } = match.groups ?? {};
  const rest = before.slice(0, match.index);
  const earlierGap = /\d(\s?)$/.exec(rest)?.[1];
  if (earlierGap !== undefined && !goesWithNext(sign, earlierGap, minus ? ' ' : gap, locale)) return undefined;
  return { sign, minus: Boolean(minus), rest };
}

function signAfter(after: string, locale: string): string | undefined {
  const match = signsOf(locale).after.exec(after);
  if (!match) return undefined;
  const { sign = '', gap = '' } = match.groups ?? {};
  const laterGap = /^(\s?)\d/.exec(after.slice(match[0].length))?.[1];
  return laterGap !== undefined && goesWithNext(sign, gap, laterGap, locale) ? undefined : sign;
}

function numberAt(text: string, span: Span, locale: string): ShownNumber | undefined {
  const numeral = readNumeral(text.slice(span.start, span.end), locale);
  if (!numeral) return undefined;
  const before = text.slice(Math.max(0, span.start - contextChars), span.start);
  const after = text.slice(span.end, span.end + contextChars);
  const [prefix, suffix] = [signBefore(before, locale), signAfter(after, locale)];
  if (!prefix && wordBefore.test(before) && !timesBefore.test(before)) return undefined;
  const word = suffix ? undefined : wordAfter.exec(after)?.[0];
  if (word && word !== 'x' && !isUnit(word, locale)) return undefined;
  const sign = prefix?.sign ?? suffix;
  const isNegative = numeral.value > 0 && (prefix?.minus || minusPattern.test(prefix?.rest ?? before));
  return {
    ...span,
    value: isNegative ? -numeral.value : numeral.value,
    decimals: numeral.decimals,
    signs: sign ? signsOf(locale).meaningsOf(sign) : [],
  };
}

/** Accounts write a negative amount as `(36.00)`. A count, a rating or an aside among other words is not one. */
function isBracketedAmount(text: string, { decimals, signs }: ShownNumber): boolean {
  const isAmount = signs.length > 0 ? !signs.includes(percent) : decimals === 2;
  return isAmount && bracketed.test(text.trim());
}

/** Their spans are places in `plain(shown)`. */
export function findNumbers(shown: string, locale: string): ShownNumber[] {
  const whole = plain(shown);
  const text = blanked(whole, [...findDateSpans(whole, locale), ...findTimes(whole)]);
  const numbers = [...text.matchAll(numerals)].flatMap((match) => numberAt(text, spanOf(match), locale) ?? []);
  const [only, another] = numbers;
  return only?.value && !another && isBracketedAmount(whole, only) ? [{ ...only, value: -only.value }] : numbers;
}

/** The only number, or else the only amount of money. */
export function mainNumberOf(numbers: ShownNumber[]): ShownNumber | undefined {
  const amounts = numbers.filter(({ signs }) => signs.length > 0 && !signs.includes(percent));
  return [numbers, amounts].find(({ length }) => length === 1)?.[0];
}

/** A number without a sign goes with any. */
export function signsAgree({ signs }: ShownNumber, wanted: string[]): boolean {
  return signs.length === 0 || wanted.length === 0 || signs.some((sign) => wanted.includes(sign));
}

/** A computed number may be shown rounded, whereas one that was written out is meant exactly. */
export function equals(shown: ShownNumber, wanted: number | ShownNumber): boolean {
  if (typeof wanted === 'number') return isNear(shown.value, wanted, roundingOf(shown));
  return shown.value === wanted.value && signsAgree(shown, wanted.signs);
}
