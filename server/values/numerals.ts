// One number, written with any marks for groups and decimals.
import { perLocale, plain } from './locale.ts';

export const numerals = /[1-9]\d{0,2}(?: \d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,']\d+)*|(?<![\p{L}\d.])\.\d+/gu;
/** A longer one is a code of some kind. */
const maxChars = 40;

export interface Numeral {
  value: number;
  /** How many are shown. */
  decimals: number;
}

const marksOf = perLocale((locale) => {
  const parts = new Intl.NumberFormat(locale).formatToParts(1.5);
  return { decimal: plain(parts.find(({ type }) => type === 'decimal')?.value ?? '.') };
});

/** Groups have three digits, or two before the last as in India. */
const grouped = /^[1-9]\d{0,2}(?:([.,' ])(?:\d{2,3}\1)*\d{3})$/;

/** Undefined for what only looks like a number, such as the version 1.2.3. The locale settles only 1.234 and 1,234. */
export function readNumeral(numeral: string, locale: string): Numeral | undefined {
  if (numeral.length > maxChars) return undefined;
  const [, whole = numeral, mark = '', fraction = ''] = /^(.*)([.,])(\d+)$/.exec(numeral) ?? [];
  const digitsOf = (text: string): string => text.replace(/\D/g, '');
  const mayBeDecimal = mark !== '' && !whole.includes(mark) && (/^\d*$/.test(whole) || grouped.test(whole));
  const mayBeWhole = /^\d+$/.test(numeral) || grouped.test(numeral);
  if (mayBeDecimal && (!mayBeWhole || mark === marksOf(locale).decimal)) {
    return { value: Number(`${digitsOf(whole)}.${fraction}`), decimals: fraction.length };
  }
  return mayBeWhole ? { value: Number(digitsOf(numeral)), decimals: 0 } : undefined;
}

/** How far a computed number may be from one that is shown rounded. */
export function roundingOf({ decimals }: Numeral): number {
  return decimals > 0 ? 0.5 * 10 ** -decimals : 0;
}

/** Allows for the error of binary fractions too. */
export function isNear(shown: number, wanted: number, margin: number): boolean {
  return Math.abs(shown - wanted) <= margin + Math.max(1e-9, Math.abs(wanted) * 4 * Number.EPSILON);
}
