// The numbers that a text shows: none that is part of a date, a time or a word.
import { findDateSpans } from './dates.ts';
import { blanked, LETTER, plain, type Span, spanOf } from './locale.ts';
import { isNear, NUMERALS, type Numeral, readNumeral, roundingOf } from './numerals.ts';
import { findTimes } from './times.ts';
import { isUnit, PERCENT, signsOf } from './units.ts';

export interface ShownNumber extends Numeral, Span {
  /** The currencies that the sign beside it may stand for, or `%`. Empty without a sign. */
  signs: string[];
}

/** How much of the text on each side of a number can bear on it. */
const CONTEXT_CHARS = 40;
/** As in A4, ORD-17 and INV-2031-7. The x of a quantity is no word. */
const WORD_BEFORE = new RegExp(String.raw`(?:${LETTER}|_)(?:[\d-]*-)?$`, 'u');
const TIMES_BEFORE = /(?<![\p{L}\d])x$/u;
const WORD_AFTER = new RegExp(String.raw`^(?:${LETTER}|_)(?:${LETTER}|[\d_])*`, 'u');
/** A dash after a word or an amount joins or spans. One that is set apart is a minus only at the start of a line. */
const MINUS = new RegExp(String.raw`(?:(?<!${LETTER}|\d|\d ?[\p{Sc}%]|-)[-−–]|(?:^|\n)[-−]\s|− )$`, 'u');
const BRACKETED = /^\p{Sc}? ?\( ?(?:\p{Sc}|[A-Z]{3})? ?[\d.,' ]+(?:\p{Sc}|[A-Z]{3})? ?\)$/u;
/** From the narrowest to the widest. */
const GAPS = ['', ' ', '\n'];

/** A sign between two numbers belongs to the nearer, and otherwise to the side where the locale puts it. */
function goesWithNext(sign: string, gapBefore: string, gapAfter: string, locale: string): boolean {
  const nearer = GAPS.indexOf(gapBefore) - GAPS.indexOf(gapAfter);
  return nearer === 0 ? sign !== PERCENT && gapBefore !== '' && signsOf(locale).comesFirst : nearer > 0;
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
  const before = text.slice(Math.max(0, span.start - CONTEXT_CHARS), span.start);
  const after = text.slice(span.end, span.end + CONTEXT_CHARS);
  const [prefix, suffix] = [signBefore(before, locale), signAfter(after, locale)];
  if (!prefix && WORD_BEFORE.test(before) && !TIMES_BEFORE.test(before)) return undefined;
  const word = suffix ? undefined : WORD_AFTER.exec(after)?.[0];
  if (word && word !== 'x' && !isUnit(word, locale)) return undefined;
  const sign = prefix?.sign ?? suffix;
  const isNegative = numeral.value > 0 && (prefix?.minus || MINUS.test(prefix?.rest ?? before));
  return {
    ...span,
    value: isNegative ? -numeral.value : numeral.value,
    decimals: numeral.decimals,
    signs: sign ? signsOf(locale).meaningsOf(sign) : [],
  };
}

/** Accounts write a negative amount as `(36.00)`. A count, a rating or an aside among other words is not one. */
function isBracketedAmount(text: string, { decimals, signs }: ShownNumber): boolean {
  const isAmount = signs.length > 0 ? !signs.includes(PERCENT) : decimals === 2;
  return isAmount && BRACKETED.test(text.trim());
}

/** Their spans are places in `plain(shown)`. */
export function findNumbers(shown: string, locale: string): ShownNumber[] {
  const whole = plain(shown);
  const text = blanked(whole, [...findDateSpans(whole, locale), ...findTimes(whole)]);
  const numbers = [...text.matchAll(NUMERALS)].flatMap((match) => numberAt(text, spanOf(match), locale) ?? []);
  const [only, another] = numbers;
  return only?.value && !another && isBracketedAmount(whole, only) ? [{ ...only, value: -only.value }] : numbers;
}

/** The only number, or else the only amount of money. */
export function mainNumberOf(numbers: ShownNumber[]): ShownNumber | undefined {
  const amounts = numbers.filter(({ signs }) => signs.length > 0 && !signs.includes(PERCENT));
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
