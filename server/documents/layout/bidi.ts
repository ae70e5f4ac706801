// A PDF holds text in the order in which it is seen. This gives back the order in which it is read.
import { count, splitWhere } from './collections.ts';
import { type Box, type Matrix, transformBox } from './geometry.ts';
import type { Word } from './model.ts';

export const rightToLeft = /(?=[\p{L}\p{M}])[\u0590-\u08ff]/u;

type Kind = 'along' | 'against' | 'number' | 'neutral';

const pairs = ['()', '[]', '{}', '«»'];

const mirror: Matrix = [-1, 0, 0, 1, 0, 0];

/** Mirrors the words and the other things on their page, if most of them run from right to left. Says whether it did. */
export function mirrorIfRightToLeft(words: Word[], others: Box[]): boolean {
  const isMirrored =
    count(words, ({ text }) => rightToLeft.test(text)) * 2 > count(words, ({ text }) => /\p{L}/u.test(text));
  if (isMirrored) for (const box of [...words, ...others]) Object.assign(box, transformBox(mirror, box));
  return isMirrored;
}

/** `words` are in the page's direction, which on a mirrored page is from the right. */
export function inReadingOrder(words: Word[], mirrored: boolean): Word[] {
  if (!words.some(({ text }) => rightToLeft.test(text))) return mirrored ? words.toReversed() : words;
  const letters = (isRtl: boolean): number =>
    words.reduce(
      (sum, { text }) => sum + (/\p{L}/u.test(text) && rightToLeft.test(text) === isRtl ? text.length : 0),
      0,
    );
  const lineIsRtl = mirrored || letters(true) > letters(false);
  const sequence = lineIsRtl === mirrored ? words : words.toReversed();
  const kinds = sequence.map(({ text }): Kind => {
    if (/\p{L}/u.test(text)) return rightToLeft.test(text) === lineIsRtl ? 'along' : 'against';
    return /\p{N}/u.test(text) ? 'number' : 'neutral';
  });

  const against = findOpposedRuns(kinds, lineIsRtl);
  const staysTogether = (a: number, b: number): boolean =>
    Boolean(against[a] && against[b]) || (lineIsRtl && isWithinNumber(a, sequence, kinds));
  const groups = splitWhere([...kinds.keys()], (a, b) => !staysTogether(a, b));
  const ordered = groups.flatMap((group) =>
    group.toReversed().flatMap((index) => {
      const word = sequence[index];
      const backwards = word && lineIsRtl && group.length === 1 && kinds[index] === 'neutral';
      return backwards ? { ...word, text: [...word.text].reverse().join('') } : (word ?? []);
    }),
  );
  return lineIsRtl ? withBracketsFacing(ordered) : ordered;
}

/** Finds the words that run opposite to the line's direction: the other script's, and numbers and signs between them. */
function findOpposedRuns(kinds: Kind[], lineIsRtl: boolean): boolean[] {
  const against = kinds.map((kind) => kind === 'against');
  for (const stretch of splitWhere([...kinds.keys()], (a, b) => kinds[a] === 'along' || kinds[b] === 'along')) {
    const first = stretch.find((index) => against[index]) ?? Infinity;
    const final = stretch.findLast((index) => against[index]) ?? -1;
    for (const index of stretch) if (index > first && index < final) against[index] = true;
    // A number to the right of Latin text belongs to it, as in "Windows 11".
    if (lineIsRtl && kinds[first - 1] === 'number') against[first - 1] = true;
  }
  return against;
}

/** Whether the word at `index` and the next are parts of something like 12.5 or 1/2/2024, which reads from the left. */
function isWithinNumber(index: number, words: Word[], kinds: Kind[]): boolean {
  const touchesNext = (at: number): boolean => isTouching(words[at], words[at + 1]);
  const isSeparator = (at: number): boolean =>
    kinds[at] === 'neutral' &&
    kinds[at - 1] === 'number' &&
    kinds[at + 1] === 'number' &&
    touchesNext(at - 1) &&
    touchesNext(at);
  return (
    isSeparator(index) ||
    isSeparator(index + 1) ||
    (kinds[index] === 'number' && kinds[index + 1] === 'number' && touchesNext(index))
  );
}

function isTouching(a: Word | undefined, b: Word | undefined): boolean {
  return a !== undefined && b !== undefined && Math.max(a.left - b.right, b.left - a.right) < 0.13 * a.size;
}

/** Only some programs mirror brackets in right-to-left text, so the adjacent word decides which way each faces. */
function withBracketsFacing(words: Word[]): Word[] {
  return words.map((word, index) => {
    if (/[\p{L}\p{N}]/u.test(word.text)) return word;
    const touchesText = (other: Word | undefined): boolean =>
      isTouching(word, other) && /[\p{L}\p{N}]/u.test(other?.text ?? '');
    const [touchesBefore, touchesAfter] = [touchesText(words[index - 1]), touchesText(words[index + 1])];
    if (touchesBefore === touchesAfter) return word;
    const face = (character: string): string =>
      pairs.find((pair) => pair.includes(character))?.[touchesAfter ? 0 : 1] ?? character;
    return { ...word, text: [...word.text].map(face).join('') };
  });
}
