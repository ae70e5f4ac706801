import { inReadingOrder } from './bidi.ts';
import { commonest, type Run, splitWhere } from './collections.ts';
import { enclose } from './geometry.ts';
import { isMarker } from './markers.ts';
import type { Line, Word } from './model.ts';
import { wordGap } from './model.ts';

/** In ems: wider than the space between words, and narrower than that between columns. */
const phraseGap = 0.8;

export function toLine(words: Run<Word>): Line {
  const size =
    commonest(
      words,
      (word) => word.size,
      ({ text }) => text.length,
    ) ?? words[0].size;
  const { baseline } = words.find((word) => word.size === size) ?? words[0];
  const { left, right } = enclose(words);
  return {
    words,
    left,
    right,
    top: baseline - 0.75 * size,
    bottom: baseline + 0.2 * size,
    baseline,
    size,
    order: words[0].order,
  };
}

/** Groups by baseline, from the top, with each row from the left. */
export function toRows<Item extends Word | Line>(items: Item[]): Run<Item>[] {
  const rows = splitWhere(
    items.toSorted((a, b) => a.baseline - b.baseline),
    (_, item, [first]) => item.baseline - first.baseline > 0.4 * Math.min(item.size, first.size),
  );
  return rows.map((row) => row.sort((a, b) => a.left - b.left));
}

/** Stretches of text with no wide gap in them: a line of one column, or a line of one cell. */
export function toPhrases(words: Word[]): Line[] {
  // Following the order of drawing first keeps raised and lowered text with its line, and overlapping cells apart.
  const drawn = splitWhere(words, (before, word, [first]) => {
    const size = Math.max(before.size, word.size);
    const offLine =
      Math.abs(word.baseline - before.baseline) > 0.65 * size ||
      Math.abs(word.baseline - first.baseline) > 0.8 * Math.max(size, first.size);
    const overlaps = word.left < before.right - size && word.right > before.left + size;
    return offLine || overlaps || gapBetween(before, word) > widestSpace(before, word);
  }).map((run) => toLine(run.sort((a, b) => a.left - b.left)));

  return toRows(drawn).flatMap((row) =>
    splitWhere(row, (before, next, run) => {
      const gap = (next.left - Math.max(before.right, run[0].right)) / Math.max(before.size, next.size);
      const labels =
        run.length === 1 &&
        before.words.length <= 3 &&
        Math.abs(next.order - before.order) < 20 &&
        isMarker(charactersOf(before));
      return gap > (labels && /\p{L}/u.test(charactersOf(next)) ? 3.5 : 0.45);
    }).map(joinLines),
  );
}

function widestSpace(a: Word, b: Word): number {
  // The dots that lead to a figure may stand far apart.
  if (b.text === '.' && !/\d$/.test(a.text)) return 1.6 * b.size;
  return (a.face.monospace && b.face.monospace ? 1.1 : phraseGap) * Math.max(a.size, b.size);
}

export function joinLines(lines: Run<Line>): Line {
  const [first, ...others] = lines;
  if (others.length === 0) return first;
  const words: Run<Word> = [...first.words, ...others.flatMap((line) => line.words)];
  return toLine(words.sort((a, b) => a.left - b.left));
}

export function gapBetween(a: Word, b: Word): number {
  return Math.max(b.left - a.right, a.left - b.right);
}

export interface Token {
  word: Word;
  spaceBefore: boolean;
}

/** The words of a line in the order in which they are read. */
export function tokensOf(line: Line, mirrored: boolean): Token[] {
  const words = inReadingOrder(line.words, mirrored);
  return words.map((word, index) => {
    const before = words[index - 1];
    if (!before) return { word, spaceBefore: false };
    const gap =
      words === line.words ? gapBetween(before, word) : gapAcrossTurn(words.slice(0, index), words.slice(index));
    const gapInEms = gap / Math.max(before.size, word.size);
    const bothWide = ideographic.test(before.text.slice(-1)) && ideographic.test(word.text.slice(0, 1));
    return { word, spaceBefore: before.spaceAfter ? gapInEms > 0.04 : gapInEms > (bothWide ? 0.6 : wordGap) };
  });
}

/** Where the writing direction changes, the next word to read is not the adjacent one, so measure to the adjacent one. */
function gapAcrossTurn(earlier: Word[], later: Word[]): number {
  const gapsFrom = (word: Word | undefined, others: Word[]): number[] =>
    word ? others.map((other) => gapBetween(word, other)) : [];
  return Math.min(...gapsFrom(earlier.at(-1), later), ...gapsFrom(later[0], earlier));
}

/** Scripts that put no space between words. */
export const ideographic = /[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef]/;

export function plainText(line: Line, mirrored: boolean): string {
  return tokensOf(line, mirrored)
    .map(({ word, spaceBefore }) => (spaceBefore ? ` ${word.text}` : word.text))
    .join('');
}

/** The characters of a line without spaces, for rules that ask only what kind of text it is. */
export function charactersOf(line: Line): string {
  return line.words.map(({ text }) => text).join('');
}
