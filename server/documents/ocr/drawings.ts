// Rules and check boxes would be misread as letters. They are taken out, and handed to the layout as what they are.
import type { CheckBox } from '../pdf/check-boxes.ts';
import { type Box, centerY, height, touches, width } from '../pdf/geometry.ts';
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
    // The feet of blurred letters run together, and large letters have long strokes of their own.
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

function transpose({ width, height, data }: Bitmap): Bitmap {
  const turned = blank({ width: height, height: width });
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) if (data[y * width + x]) turned.data[x * height + y] = 1;
  return turned;
}

/** Erases the check boxes from the ink, and gives them with the blobs that are left. */
export function takeCheckBoxes(ink: Bitmap, blobs: Blob[], letter: number): { boxes: CheckBox[]; rest: Blob[] } {
  const taken = new Set<Blob>();
  const boxes = blobs.flatMap((frame) => {
    const side = height(frame);
    if (side < 0.9 * letter || side > 3.2 * letter || Math.abs(width(frame) / side - 1) > 0.15) return [];
    const inside = insideOfSquare(isolate(frame));
    // A solid square is a bullet.
    if (inside === undefined || inside > 0.95) return [];
    const near = blobs.filter((other) => other !== frame && touches(frame, other, side * 0.2));
    const marks = near.filter((other) => touches(frame, other, -1));
    // Chinese and Korean have square letters, which stand closer to the next.
    if (near.some((other) => !marks.includes(other) && height(other) > side / 2)) return [];
    for (const blob of [frame, ...marks]) {
      taken.add(blob);
      paint(ink, blob.spans, 0, 1);
    }
    const { left, top, right, bottom } = frame;
    return { left, top, right, bottom, isTicked: inside > 0.12 || marks.some(({ area }) => area > side ** 2 / 25) };
  });
  return { boxes, rest: blobs.filter((blob) => !taken.has(blob)) };
}

/** How much of the middle of a square outline is inked, or nothing for another shape. */
function insideOfSquare({ width, height, data }: Bitmap): number | undefined {
  const inked = (left: number, top: number, right: number, bottom: number): number => {
    let sum = 0;
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) sum += data[y * width + x] ?? 0;
    return sum / ((right - left) * (bottom - top));
  };
  // The corners may be a little rounded, but less than those of a letter.
  const [edge, corner] = [Math.max(2, Math.round(width / 11)), Math.max(1, Math.round(width / 9))];
  for (let x = corner; x < width - corner; x++)
    if (!inked(x, 0, x + 1, edge) || !inked(x, height - edge, x + 1, height)) return undefined;
  for (let y = corner; y < height - corner; y++)
    if (!inked(0, y, edge, y + 1) || !inked(width - edge, y, width, y + 1)) return undefined;
  const margin = Math.round(width * 0.27);
  return inked(margin, margin, width - margin, height - margin);
}
