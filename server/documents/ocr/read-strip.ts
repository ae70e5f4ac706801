import { count, splitWhere } from '../layout/collections.ts';
import { enclose, width } from '../layout/geometry.ts';
import type { Blob } from './blobs.ts';
import { inDoubt } from './figures.ts';
import { isBullet, isLowMark, proofread } from './proofread.ts';
import type { Cutout, Strip } from './strips.ts';
import type { Reader, ReadWord } from './tesseract.ts';

/** Ways to retry a line. Tesseract scales it to a fixed height, so another margin (in ascents) or width can read better. */
const looks = [
  { margin: 0.1, stretch: 1 },
  { margin: 0.35, stretch: 1.25 },
  { margin: 0, stretch: 1.1 },
];
/** A strip with more blobs than this has enough context to be read once, and squeezed for speed. */
const longest = 20;
/** No retry is needed above these confidences. Figures need more, since a reader cannot spot a wrong digit. */
const [sureOfWord, sureOfFigure] = [70, 93];

/** The words of a strip, placed on the page. */
export function readStrip(strip: Strip, cut: (strip: Strip, margin: number) => Cutout, reader: Reader): ReadWord[] {
  const isLong = strip.blobs.length > longest;
  const readings: ReadWord[][] = [];
  const votesFor = (words: ReadWord[]): number => count(readings, (other) => digitsOf(other) === digitsOf(words));
  let best: ReadWord[] = [];
  for (const { margin, stretch } of looks) {
    const cutout = cut(strip, margin);
    readings.push(fitToInk(reader(cutout, isLong ? 0.8 : stretch), cutout.left, strip));
    const merit = (words: ReadWord[]): number => meanConfidence(words) + (digitsOf(words) ? 30 * votesFor(words) : 30);
    best = readings.reduce((kept, next) => (merit(next) >= merit(kept) ? next : kept));
    const isSure = ({ text, confidence }: ReadWord): boolean =>
      confidence >= (/\d.*\d/.test(text) && votesFor(best) < 2 ? sureOfFigure : sureOfWord);
    if (isLong || (best.length > 0 && best.every(isSure))) break;
  }
  const isDisputed = readings.some(
    (other) => digitsOf(other) !== digitsOf(best) && meanConfidence(other) > meanConfidence(best) - 15,
  );
  return isDisputed ? best.map((word) => (/\d/.test(word.text) ? inDoubt(word) : word)) : best;
}

const digitsOf = (words: ReadWord[]): string => words.map(({ text }) => text.replace(/\D/g, '')).join('');

/** The mean is weighted by the length of each word. */
export function meanConfidence(words: ReadWord[]): number {
  const length = words.reduce((sum, { text }) => sum + text.length, 0);
  return words.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) / (length || 1);
}

/** Tesseract knows only roughly where a word begins. The widest gap near that place is where it really does. */
function fitToInk(words: ReadWord[], offset: number, strip: Strip): ReadWord[] {
  const blobs = strip.blobs.toSorted((a, b) => a.left - b.left);
  let reached = -Infinity;
  const gaps = blobs.map(({ left, right }) => {
    const gap = left - reached;
    reached = Math.max(reached, right);
    return gap;
  });
  const length = words.reduce((sum, { text }) => sum + text.length + 1, 0);
  let [start, before] = [0, 0];
  const placed = words.map((word, index) => {
    before += word.text.length + 1;
    const next = words[index + 1];
    const byCount = strip.left + (width(strip) * before) / length;
    const merit = (at: number): number => {
      const left = blobs[at]?.left ?? 0;
      const distance = Math.min(
        Math.abs(left - offset - (next?.left ?? 0)),
        strip.ascent + Math.abs(left - byCount) / 2,
      );
      return Math.min(gaps[at] ?? 0, 0.5 * strip.ascent) - distance / 6;
    };
    const ends = [...blobs.keys()].slice(start + 1);
    const end = next
      ? ends.reduce((best, at) => (merit(at) > merit(best) ? at : best), ends[0] ?? blobs.length)
      : blobs.length;
    const own = blobs.slice(start, end);
    start = end;
    return { word, own };
  });
  return splitWhere(placed, (a, b) => !isOneFigure(a, b, strip)).map((run, index) => {
    const own = run.flatMap((part) => part.own);
    const text = run.map(({ word }) => word.text).join('');
    const confidence = Math.min(...run.map(({ word }) => word.confidence));
    if (own.length === 0) return { text, confidence, left: strip.right, right: strip.right };
    const { left, right } = enclose(own);
    const isFirstOfSeveral = index === 0 && words.length > 1;
    if (isFirstOfSeveral && text.length === 1 && isBullet(own, strip))
      return { text: '•', left, right, confidence: 100 };
    return proofread({ text, confidence, left, right }, own, strip);
  });
}

interface Part {
  word: ReadWord;
  own: Blob[];
}

/** Tesseract may take a faint separator for a space. */
function isOneFigure(a: Part, b: Part, strip: Strip): boolean {
  const [end, start] = [a.own.at(-1), b.own[0]];
  if (!end || !start || !/\d$/.test(a.word.text) || !/^\d{2,3}(?!\d)/.test(b.word.text)) return false;
  return (isLowMark(end, strip) || isLowMark(start, strip)) && start.left - end.right < 0.45 * strip.ascent;
}
