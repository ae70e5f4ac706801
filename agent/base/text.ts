// Helpers for text in any language. None of them knows what a word means.
import { escapeRegExp } from '../../util/escape.ts';

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** A letter or digit of a script that puts spaces between its words. */
const spacedCharacter = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー])[\p{L}\d]`;
const isSpaced = new RegExp(spacedCharacter, 'u');

export function squash(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function fold(text: string): string {
  return squash(text).toLowerCase();
}

/** The letters and digits alone, to compare texts whatever their spacing, case and punctuation. */
export function lettersOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '');
}

/** In lower case. Scripts without spaces are split by dictionary. */
export function wordsOf(text: string): string[] {
  return [...segmenter.segment(text.toLowerCase())].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []));
}

/** The runs of digits, without leading zeros, so that no way of writing a number has to be known. */
export function digitsOf(text: string): string[] {
  return text.match(/[1-9]\d*|0(?!\d)/g) ?? [];
}

/** With `#` for each run of digits, which may be different tomorrow. */
export function withoutDigits(text: string): string {
  return text.replace(/\d+/g, '#');
}

/** Where `part` stands in a text, but not inside a longer word or number. */
export function wholePart(part: string, flags = ''): RegExp {
  const edge = (character: string, word: string, number: string): string =>
    digitsOf(character).length > 0 ? word + number : isSpaced.test(character) ? word : '';
  const before = edge(part.slice(0, 1), `(?<!${spacedCharacter})`, '(?<!\\d[.,])');
  const after = edge(part.slice(-1), `(?!${spacedCharacter})`, '(?![.,]\\d)');
  return new RegExp(before + escapeRegExp(part) + after, `u${flags}`);
}

/** From 0 to 1: the share of letter pairs that two texts have in common. It forgives endings and word order. */
export function likeness(one: string, other: string): number {
  const pairsOf = (text: string): Set<string> =>
    new Set(wordsOf(text).flatMap((word) => [...word].map((letter, index) => letter + (word[index + 1] ?? ' '))));
  const [ours, theirs] = [pairsOf(one), pairsOf(other)];
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size || 1);
}

export function clip(text: string, maxChars: number): string {
  return text.length > maxChars ? `${text.slice(0, maxChars - 1)}…` : text;
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}
