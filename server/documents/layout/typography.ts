// What a line looks like, and what the running text of its document looks like.
import { commonest, median } from './collections.ts';
import { width } from './geometry.ts';
import { charactersOf } from './lines.ts';
import type { Face, Line } from './model.ts';

export interface Body {
  size: number;
  face: Face | undefined;
  /** The distance between baselines, in ems. */
  leading: number;
}

/** The dots that lead to a page number in a table of contents. */
export const leader = /(?: ?[.·]){5,} ?/;
/** The end of a sentence, which a footnote's number may follow. */
const sentenceEnd = /[.!?:。！？؟][)"”’]?\d{0,2}$/;
const caption =
  /^\[?(fig(ure|ura)?|tab(le|leau|elle|la)?|abb(ildung)?|listing|exhibit|図|图|表|표|그림|рис|таблица)\.?(\d|[IVX]+\b)/i;

export const endsSentence = (line: Line): boolean => sentenceEnd.test(charactersOf(line));
export const endsInColon = (line: Line): boolean => /[:：]$/.test(charactersOf(line));
export const hasLeader = (line: Line): boolean => leader.test(charactersOf(line));
export const startsCaption = (line: Line): boolean => caption.test(charactersOf(line));
export const startsLow = (line: Line): boolean => /^\p{Ll}/u.test(line.words[0].text);
export const isMonospace = (line: Line): boolean => line.words.every(({ face }) => face.monospace);
export const sameSize = (a: Line, b: Line): boolean => Math.abs(a.size - b.size) < 0.07 * a.size;

export function isBold({ words }: Line): boolean {
  return words.some(({ face }) => face.bold) && words.every(({ face, text }) => face.bold || !/\p{L}/u.test(text));
}

/** Whether a line has a wide gap, as between a label and its value. A gap after a leading number does not count. */
export function isSpread(line: Line): boolean {
  const words = /\p{L}{3}/u.test(line.words[0].text) ? line.words : line.words.slice(1);
  return (
    !isMonospace(line) && words.some((word, index) => word.left - (words[index - 1] ?? word).right > 2.5 * line.size)
  );
}

export function faceOf({ words }: Line): Face | undefined {
  return commonest(
    words,
    ({ face }) => face,
    ({ text }) => text.length,
  );
}

/** A long line that ends in the middle of a sentence. */
export function runsInto(above: Line, line: Line): boolean {
  return sameSize(above, line) && !endsSentence(above) && width(above) > Math.max(15 * line.size, width(line) * 0.9);
}

export function measureBody(columns: Line[][]): Body {
  const lines = columns.flat();
  const prose = lines.filter((line) => !isMonospace(line));
  const sample = prose.length * 10 > lines.length ? prose : lines;
  const size = commonest(sample, (line) => Math.round(line.size * 4) / 4, width) ?? 10;
  const ofBody = (line: Line): boolean => Math.abs(line.size - size) < 0.3;
  // Only a sentence that runs on shows the spacing within a paragraph.
  const stepsIn = (column: Line[]): number[] =>
    column.flatMap((line, index) => {
      const above = column[index - 1];
      return above && ofBody(line) && runsInto(above, line) ? (line.baseline - above.baseline) / size : [];
    });
  const steps = columns.flatMap(stepsIn).filter((step) => step > 0.9 && step < 2.6);
  return {
    size,
    face: commonest(sample.filter(ofBody), faceOf, width),
    leading: steps.length >= 2 ? median(steps) : 1.3,
  };
}
