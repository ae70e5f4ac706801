import { enclose, width } from '../layout/geometry.ts';
import { isBullet, proofread } from './proofread.ts';
import type { Cutout, Strip } from './strips.ts';
import type { Reader, ReadWord } from './tesseract.ts';

/** In ascents. Tesseract scales a line to a fixed height, so another margin gives it a fresh look. */
const margins = [0.1, 0.35, 0];
/** With more blobs than this, a strip has the context to be read at one look, and narrowed, which is quicker. */
const longest = 20;

/** The words of a strip, placed on the page. */
export function readStrip(strip: Strip, cut: (strip: Strip, margin: number) => Cutout, reader: Reader): ReadWord[] {
  const isLong = strip.blobs.length > longest;
  let best: ReadWord[] = [];
  for (const margin of margins) {
    const cutout = cut(strip, margin);
    const words = fitToInk(reader(cutout, isLong ? 0.8 : 1), cutout.left, strip);
    if (meanConfidence(words) >= meanConfidence(best)) best = words;
    if (isLong || (best.length > 0 && best.every(({ confidence }) => confidence >= 70))) break;
  }
  return best;
}

/** Over all characters. */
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
  return words.map((word, index) => {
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
    if (own.length === 0) return { ...word, left: strip.right, right: strip.right };
    const { left, right } = enclose(own);
    const isFirstOfSeveral = index === 0 && next !== undefined;
    if (isFirstOfSeveral && word.text.length === 1 && isBullet(own, strip))
      return { text: '•', left, right, confidence: 100 };
    return proofread({ ...word, left, right }, own, strip);
  });
}
