// A form may give each character of a number a box of its own. Such a comb holds one word, and is no table.
import { last, splitWhere } from './collections.ts';
import { type Box, centerX, centerY, height, width } from './geometry.ts';
import { toRows } from './lines.ts';
import type { Word } from './model.ts';

/** In ems: the most that a box is wide and high. */
const largestBox = 2.4;
const fewestBoxes = 4;

/** Joins the characters of each comb into one word, and drops the rules between them. */
export function joinCombs(words: Word[], rules: Box[]): { words: Word[]; rules: Box[] } {
  const upright = rules.filter((rule) => height(rule) > width(rule));
  const toothBetween = (a: Word, b: Word): Box | undefined =>
    b.left - a.left > largestBox * a.size
      ? undefined
      : upright.find(
          (rule) =>
            centerX(rule) > centerX(a) &&
            centerX(rule) < centerX(b) &&
            height(rule) < largestBox * a.size &&
            Math.abs(centerY(rule) - centerY(a)) < 0.7 * a.size,
        );
  const characters = upright.length === 0 ? [] : words.filter(({ text }) => /^[\p{L}\p{N}.,/-]$/u.test(text));
  const combs = toRows(characters)
    .flatMap((row) => splitWhere(row, (a, b) => !toothBetween(a, b)))
    .filter(({ length }) => length >= fewestBoxes);
  if (combs.length === 0) return { words, rules };

  const teeth = new Set(combs.flatMap((comb) => comb.slice(1).map((word, at) => toothBetween(comb[at] ?? word, word))));
  const members = new Set(combs.flat());
  const joined = new Map(
    combs.map((comb) => [
      comb[0],
      { ...comb[0], right: last(comb).right, text: comb.map(({ text }) => text).join('') },
    ]),
  );
  return {
    words: words.flatMap((word) => joined.get(word) ?? (members.has(word) ? [] : word)),
    rules: rules.filter((rule) => !teeth.has(rule)),
  };
}
