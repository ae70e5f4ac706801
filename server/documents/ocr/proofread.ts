// Tesseract drops, invents and mistakes small marks, and is sure of itself when it does. Among them are the minus sign
// and the decimal point, so each word is checked against the shapes in the picture.
import { median } from '../layout/collections.ts';
import { centerX, centerY, height, width } from '../layout/geometry.ts';
import type { Blob } from './blobs.ts';
import { figure, inDoubt } from './figures.ts';
import type { Strip } from './strips.ts';
import type { ReadWord } from './tesseract.ts';

/** `blobs` are the word's own, from the left. */
export function proofread(word: ReadWord, blobs: Blob[], strip: Strip): ReadWord {
  const text = withTrueEnds(withTrueCapital(withoutBars(word.text, blobs, strip), blobs, strip), blobs, strip);
  const [, before = '', digits, after = ''] = figure.test(text) ? (/^(-?)(.*?)(-?)$/.exec(text) ?? []) : [];
  const isMisread = /^-?\p{Sc}?(?=.*\d.*\d)[\dOoIl@]+([.,][\dOoIl@]+)+$/u.test(text);
  if (!digits && !isMisread) return { ...word, text };
  // A percent sign is three blobs, which would upset the count of digits.
  const mended = text.includes('%') ? digits : digits && withTrueSeparators(digits, blobs, strip);
  return mended ? { ...word, text: before + mended + after } : inDoubt({ ...word, text });
}

/** A point or a comma. */
export function isLowMark(blob: Blob | undefined, { ascent, baseline }: Strip): boolean {
  return blob !== undefined && blob.top > baseline - 0.35 * ascent && width(blob) < 0.4 * ascent;
}

/** Puts points and commas where the ink has them. Gives nothing if the ink has more digits or marks than were read. */
function withTrueSeparators(text: string, blobs: Blob[], strip: Strip): string | undefined {
  const { ascent, baseline } = strip;
  const tall = blobs.filter((blob) => height(blob) > 0.7 * ascent);
  const marks = blobs.filter(
    (blob) => isLowMark(blob, strip) && !tall.some(({ left, right }) => centerX(blob) > left && centerX(blob) < right),
  );
  const characters = text.match(/[^.,][.,]*/g) ?? [];
  const inner = marks.filter(
    (mark) => tall.some(({ left }) => left > mark.left) && tall.some(({ left }) => left < mark.left),
  );
  if (tall.length > characters.length) return undefined;
  // Where digits have broken up or run together, the marks can only be counted.
  if (tall.length < characters.length) return inner.length > 0 && !/[.,]/.test(text) ? undefined : text;
  return characters
    .map((character, index) => {
      const mark = inner.find(({ left }) => left > (tall[index]?.left ?? 0) && left < (tall[index + 1]?.left ?? 0));
      if (!mark || !/\d/.test(character) || !/\d/.test(characters[index + 1] ?? '')) return character;
      const hasTail = mark.bottom - baseline > 0.12 * ascent && height(mark) > 1.2 * width(mark);
      return character[0] + (hasTail ? ',' : (character[1] ?? '.'));
    })
    .join('');
}

/** English models know no bullet, and guess at it. */
export function isBullet([blob, ...others]: Blob[], { ascent, baseline }: Strip): boolean {
  if (!blob || others.length > 0 || blob.area < 0.6 * width(blob) * height(blob)) return false;
  return Math.abs(width(blob) / height(blob) - 1) < 0.35 && baseline - centerY(blob) > 0.25 * ascent;
}

/** A real "|" reaches below the baseline. One that does not is a capital I. */
function withoutBars(text: string, blobs: Blob[], { ascent, baseline }: Strip): string {
  const hasBar = blobs.some((blob) => width(blob) < 0.25 * ascent && blob.bottom > baseline + 0.12 * ascent);
  return hasBar ? text : text.replaceAll('|', 'I');
}

/** Restores a capital C, O, S, U, V, W, X or Z, which differs from its small letter only in size. */
function withTrueCapital(text: string, blobs: Blob[], { ascent, baseline }: Strip): string {
  const [first = 0, ...rises] = blobs.filter((blob) => height(blob) > 0.4 * ascent).map(({ top }) => baseline - top);
  const isCapital = rises.length === text.length - 1 && first > 0.9 * ascent && first > 1.25 * Math.min(...rises);
  return isCapital ? text.replace(/^[cosuvwxz](?=\p{Ll}+$)/u, (letter) => letter.toUpperCase()) : text;
}

/** Adds a minus sign that Tesseract missed at either end of a word, and removes a mark that it invented. */
function withTrueEnds(text: string, blobs: Blob[], { ascent, baseline }: Strip): string {
  const isDash = (blob: Blob | undefined): boolean =>
    blob !== undefined &&
    height(blob) < 0.28 * ascent &&
    width(blob) > Math.max(1.4 * height(blob), 0.22 * ascent) &&
    Math.abs((baseline - centerY(blob)) / ascent - 0.42) < 0.2;
  // A mark that has run into its neighbour makes that wider than the others.
  const isBareLetter = (blob: Blob | undefined): boolean =>
    blob !== undefined &&
    height(blob) > 0.6 * ascent &&
    blobs.length >= text.length - 1 &&
    width(blob) <= Math.max(1.3 * median(blobs.map(width)), 0.8 * ascent);
  const [first, last] = [blobs[0], blobs.at(-1)];
  let mended = text;
  if (isDash(first)) mended = mended.replace(/^[-–—~_=“‘"'.]*(?=\p{Sc}?\d)/u, '-');
  else if (isBareLetter(first) && blobs.length < text.length)
    mended = mended.replace(/^[-‘'“"_.](?=[\p{L}\p{N}])/u, '');
  if (isDash(last)) mended = mended.replace(/(?<=\d)[-–—~_=.]*$/u, '-');
  else if (isBareLetter(last) && blobs.length < mended.length) mended = mended.replace(/(?<=\d)[-’'”"_.,°]$/u, '');
  return mended;
}
