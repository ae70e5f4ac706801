// A point and a comma differ by a pixel or two, and one that is lost makes an amount a hundred times too large.
// A page writes its figures in one format, so each is checked against the others.
import { commonest, count, share } from '../layout/collections.ts';
import type { ReadStrip } from './recognize.ts';
import type { ReadWord } from './tesseract.ts';

/** The confidence given to a figure that fails a check. It is low enough for a warning to name the figure. */
const contradicted = 45;

/** Digits with their separators, and the signs around them. */
export const figure = /^([-+(]*\p{Sc}?-?)(\d(?:[\d.,]*\d)?)([-)%\p{Sc}]*)$/u;
const twoDecimals = /^(?:\d{1,3}(?:[.,]\d{3})+|\d+|\d\d?(?:,\d\d)+,\d{3})([.,])\d\d$/;
const malformed = /([.,])\d{3}\1\d\d(?!\d)/;

interface Placed {
  word: ReadWord;
  strip: ReadStrip;
  /** For an amount with two decimals. */
  decimalMark?: string;
}

export const inDoubt = (word: ReadWord): ReadWord => ({ ...word, confidence: Math.min(word.confidence, contradicted) });

/** Corrects each amount to its column's decimal mark, and flags other numbers in a column of amounts as doubtful. */
export function compareFigures(strips: ReadStrip[]): ReadStrip[] {
  // Numbers inside sentences belong to no column.
  const placed = strips
    .filter(({ words }) => !words.some(({ text }) => /\p{L}{4}/u.test(text)))
    .flatMap((strip) => {
      const word = strip.words.findLast(({ text }) => /\d/.test(text));
      return word ? { word, strip, decimalMark: twoDecimals.exec(figure.exec(word.text)?.[2] ?? '')?.[1] } : [];
    });
  const amounts = placed.filter(({ decimalMark }) => decimalMark);
  const usual = commonest(amounts, ({ decimalMark }) => decimalMark, weightOf) ?? '.';
  // Where no comma was seen at all, two points in one amount show that commas were lost, but not which.
  const isSettled = amounts.some(({ word }) => word.text.includes(','));
  const judged = new Map(
    placed.map((one) => {
      if (!isSettled && malformed.test(one.word.text)) return [one.word, inDoubt(one.word)];
      const column = placed.filter(({ strip }) => strip !== one.strip && isInLine(strip, one.strip));
      return [one.word, one.decimalMark ? withMark(one, usual, column) : amongAmounts(one, column)];
    }),
  );
  return strips.map((strip) => ({ ...strip, words: strip.words.map((word) => judged.get(word) ?? word) }));
}

const isInLine = (a: ReadStrip, b: ReadStrip): boolean => a.left < b.right && b.left < a.right;

/** A comma is often misread as a point but seldom the reverse, so commas count more. An amount with both counts most. */
function weightOf({ word: { text }, decimalMark }: Placed): number {
  if (malformed.test(text)) return 0;
  if (text.includes('.') && text.includes(',')) return 4;
  return decimalMark === ',' ? 2 : 1;
}

function withMark({ word }: Placed, mark: string, column: Placed[]): ReadWord {
  const text = word.text.replace(/[.,]/g, mark === '.' ? ',' : '.').replace(/[.,](?=[^.,]*$)/, mark);
  if (text === word.text) return word;
  const amounts = column.filter(({ decimalMark }) => decimalMark);
  const agreeing = count(amounts, ({ decimalMark }) => decimalMark === mark);
  if (agreeing >= (malformed.test(word.text) ? 1 : Math.max(2, amounts.length / 2))) return { ...word, text };
  // A column of times or versions has a mark of its own.
  return agreeing === 0 && amounts.length >= 2 ? word : inDoubt(word);
}

function amongAmounts({ word, strip }: Placed, column: Placed[]): ReadWord {
  const isDate = /^(\d\d?[-/.]\d\d?[-/.])?(19|20)\d\d$/.test(word.text);
  if (isDate || word.text.replace(/\D/g, '').length < 3) return word;
  const distance = (other: Placed): number => Math.abs(other.strip.baseline - strip.baseline);
  const nearest = column.toSorted((a, b) => distance(a) - distance(b)).slice(0, 3);
  const isAmong = nearest.length >= 2 && share(nearest, ({ decimalMark }) => decimalMark) > 0.6;
  // A number well above all amounts is probably the invoice number, not a misread amount.
  const isApart = nearest.every(
    (other) => !other.decimalMark || other.strip.baseline > strip.baseline + 4 * strip.ascent,
  );
  return isAmong && !isApart ? inDoubt(word) : word;
}
