// A PDF holds text in the order in which it is seen. This gives back the order in which it is read.
import { splitWhere } from './collections.ts';
import type { Word } from './model.ts';

export const rightToLeft = /(?=[\p{L}\p{M}])[\u0590-\u08ff]/u;

type Kind = 'along' | 'against' | 'number' | 'neutral';

const pairs = ['()', '[]', '{}', '«»'];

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

  const against = kinds.map((kind) => kind === 'against');
  for (const stretch of splitWhere([...kinds.keys()], (a, b) => kinds[a] === 'along' || kinds[b] === 'along')) {
    const first = stretch.find((index) => against[index]) ?? Infinity;
    const final = stretch.findLast((index) => against[index]) ?? -1;
    for (const index of stretch) if (index > first && index < final) against[index] = true;
    // A number to the right of Latin text belongs to it, as in "Windows 11".
    if (lineIsRtl && kinds[first - 1] === 'number') against[first - 1] = true;
  }
  const glued = (a: number, b: number): boolean => isTouching(sequence[a], sequence[b]);
  // The parts of 12.5 or 1/2/2024 stay together, from the left.
  const inNumber = (a: number, b: number): boolean =>
    lineIsRtl &&
    glued(a, b) &&
    ((kinds[a] === 'number' &&
      (kinds[b] === 'number' || (kinds[b] === 'neutral' && kinds[b + 1] === 'number' && glued(b, b + 1)))) ||
      (kinds[a] === 'neutral' && kinds[b] === 'number' && kinds[a - 1] === 'number' && glued(a - 1, a)));
  const groups = splitWhere([...kinds.keys()], (a, b) => !((against[a] && against[b]) || inNumber(a, b)));
  const ordered = groups.flatMap((group) =>
    group.toReversed().flatMap((index) => {
      const word = sequence[index];
      const backwards = word && lineIsRtl && group.length === 1 && kinds[index] === 'neutral';
      return backwards ? { ...word, text: [...word.text].reverse().join('') } : (word ?? []);
    }),
  );
  return lineIsRtl ? withBracketsFacing(ordered) : ordered;
}

function isTouching(a: Word | undefined, b: Word | undefined): boolean {
  return a !== undefined && b !== undefined && Math.max(a.left - b.right, b.left - a.right) < 0.13 * a.size;
}

/** Some programs store the bracket that is seen and others the one that was typed, so each is judged by what it touches. */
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
