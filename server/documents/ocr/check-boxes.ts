import type { CheckBox } from '../layout/check-boxes.ts';
import { centerX, centerY, height, touches, width } from '../layout/geometry.ts';
import type { Bitmap } from './bitmap.ts';
import { type Blob, isolate, paint } from './blobs.ts';

interface Found {
  frame: Blob;
  marks: Blob[];
  isRound: boolean;
  isTicked: boolean;
}

/** Erases the check boxes and radio buttons from the ink, and gives them with the blobs that are left. */
export function takeCheckBoxes(ink: Bitmap, blobs: Blob[], letter: number): { boxes: CheckBox[]; rest: Blob[] } {
  const candidates = blobs.flatMap((frame) => readBox(frame, blobs, letter) ?? []);
  // A ring is the letter O, unless one of its size has a dot in it.
  const isLike = (a: Found, b: Found): boolean => b.isRound && Math.abs(height(a.frame) / height(b.frame) - 1) < 0.12;
  const found = candidates.filter(
    (box) => !box.isRound || candidates.some((other) => other.isTicked && isLike(box, other)),
  );
  const taken = new Set(found.flatMap(({ frame, marks }) => [frame, ...marks]));
  for (const { spans } of taken) paint(ink, spans, 0, 1);
  return {
    boxes: found.map(({ frame: { left, top, right, bottom }, isTicked }) => ({ left, top, right, bottom, isTicked })),
    rest: blobs.filter((blob) => !taken.has(blob)),
  };
}

function readBox(frame: Blob, blobs: Blob[], letter: number): Found | undefined {
  const side = height(frame);
  if (side < 0.9 * letter || side > 3.2 * letter || Math.abs(width(frame) / side - 1) > 0.15) return undefined;
  const inside = insideOfSquare(isolate(frame));
  const isRound = inside === undefined;
  // A solid square is a bullet.
  if (isRound ? side < 1.15 * letter || !isRing(frame) : inside > 0.95) return undefined;
  const near = blobs.filter((other) => other !== frame && touches(frame, other, side * 0.2));
  const marks = near.filter((other) => touches(frame, other, -1));
  // Chinese and Korean have square letters, which stand closer to the next.
  if (near.some((other) => !marks.includes(other) && height(other) > side / 2)) return undefined;
  const isMark = (mark: Blob): boolean => mark.area > side ** 2 / 25;
  // The letter inside © is not a radio button's dot.
  if (isRound && marks.some((mark) => isMark(mark) && mark.area < 0.7 * width(mark) * height(mark))) return undefined;
  return { frame, marks, isRound, isTicked: (inside ?? 0) > 0.12 || marks.some(isMark) };
}

function isRing(blob: Blob): boolean {
  const distance = (x: number, y: number): number =>
    Math.hypot(x - centerX(blob), y + 0.5 - centerY(blob)) / (height(blob) / 2);
  const isOnRim = (x: number, y: number): boolean => Math.abs(distance(x, y) - 0.9) < 0.25;
  const twice = blob.spans.length > 1.5 * height(blob);
  return (
    twice && blob.spans.every(({ y, left, right }) => [left, (left + right) / 2, right].every((x) => isOnRim(x, y)))
  );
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
