import { groupBy } from '../../../util/collections.ts';
import { count, splitWhere } from './collections.ts';
import { type Box, centerX, centerY } from './geometry.ts';
import { toLine } from './lines.ts';
import { isClauseNumber } from './markers.ts';
import type { Line, Word } from './model.ts';

/** In ems: more than a space. */
const narrowestGutter = 0.45;
/** More vertical rules than this are a chart. */
const mostWalls = 100;

/** Splits phrases into cells that are only a space apart: at a vertical rule, or where nearby lines have the same gap. */
export function partPhrases(phrases: Line[], walls: Box[]): Line[] {
  const followsGap = (before: Word | undefined, word: Word): boolean =>
    before !== undefined && !word.face.monospace && word.left - before.right > narrowestGutter * word.size;
  // Justified text has many wide spaces, and some of them line up by chance.
  const stops = phrases.flatMap(({ words }) => {
    const spaced = words.filter((word, index) => followsGap(words[index - 1], word));
    return spaced.length <= 2 && !(spaced[0] === words[1] && isClauseNumber(words[0].text)) ? spaced : [];
  });
  const byPlace = groupBy(stops, ({ left }) => Math.round(left));
  const isStop = (word: Word): boolean => {
    const near = [-1, 0, 1].flatMap((shift) => byPlace.get(Math.round(word.left) + shift) ?? []);
    return (
      near.includes(word) && count(near, ({ baseline }) => Math.abs(baseline - word.baseline) < 6 * word.size) >= 3
    );
  };
  const isWalled = (before: Word, word: Word): boolean =>
    walls.length <= mostWalls &&
    walls.some(
      (wall) =>
        centerX(wall) > before.right &&
        centerX(wall) < word.left &&
        wall.top < centerY(word) &&
        wall.bottom > centerY(word) &&
        wall.bottom - wall.top > 2 * word.size,
    );
  return phrases.flatMap((phrase) => {
    const parts = splitWhere(phrase.words, (before, word) => isStop(word) || isWalled(before, word));
    return parts.length > 1 ? parts.map(toLine) : phrase;
  });
}
