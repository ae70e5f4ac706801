// Ruled lines would be misread as letters, so they are erased before OCR and passed to the layout as lines.
import { type Box, centerX, centerY, height, touches, width } from '../layout/geometry.ts';
import type { Bitmap } from './bitmap.ts';
import { type Blob, blank, findSpans, isolate, paint, type Span, toBlobs } from './blobs.ts';

/** Erases the rules from the ink, and gives them. `letter` is the height of the usual letter. */
export function takeRules(ink: Bitmap, blobs: Blob[], letter: number): Box[] {
  const rules: Box[] = [];
  for (const blob of blobs) {
    const [across, down] = [width(blob), height(blob)];
    const isStroke = down > 2.2 * letter && across < Math.min(down / 13, letter / 3);
    if (across < 4 * letter && down < 6 * letter && !isStroke) continue;
    const isThin = (rule: Blob): boolean => rule.area / width(rule) < Math.max(4, 0.45 * letter);
    const longer = (spans: Span[], length: number): Blob[] =>
      toBlobs(spans.filter(({ left, right }) => right - left >= length)).filter(isThin);
    // Not rules: the serifs of blurred letters that run together, and the long strokes of large letters.
    const isWord = down > 0.6 * letter && down < 2 * letter;
    const horizontals = longer(blob.spans, Math.max((isWord ? 6 : 3) * letter, Math.min(1.2 * down, 5 * letter)));
    const isFrame = isStroke || down >= 6 * letter || horizontals.length > 0;
    const verticals = isFrame ? longer(findSpans(transpose(isolate(blob))), 1.9 * letter) : [];

    for (const { spans, left, top, right, bottom } of horizontals) {
      paint(ink, spans, 0, 1);
      rules.push({ left, right, top: (top + bottom) / 2, bottom: (top + bottom) / 2 });
    }
    for (const rule of verticals) {
      for (const { y: column, left: from, right: to } of rule.spans) {
        const x = blob.left + column;
        const pixels = Array.from({ length: to - from }, (_, at) => ({
          y: blob.top + from + at,
          left: x,
          right: x + 1,
        }));
        paint(ink, pixels, 0, 1);
      }
      const x = blob.left + centerY(rule);
      rules.push({ left: x, right: x, top: blob.top + rule.left, bottom: blob.top + rule.right });
    }
  }
  return rules;
}

/** A faint upright rule breaks up, and a piece of it would be read as a 1. */
export function isPieceOfRule(blob: Blob, rules: Box[], letter: number): boolean {
  const isInLine = (rule: Box): boolean =>
    height(rule) > width(rule) &&
    Math.abs(centerX(blob) - rule.left) < 0.15 * letter &&
    touches(rule, blob, 4 * letter);
  return width(blob) < 0.25 * letter && rules.some(isInLine);
}

function transpose({ width, height, data }: Bitmap): Bitmap {
  const turned = blank({ width: height, height: width });
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) if (data[y * width + x]) turned.data[x * height + y] = 1;
  return turned;
}
