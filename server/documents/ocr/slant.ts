// Letters stand in rows, so the direction in which they line up best is that of the text.
import { commonest } from '../layout/collections.ts';
import { centerX, centerY, height, width } from '../layout/geometry.ts';
import type { Blob } from './blobs.ts';

/** In degrees, from the nearest side of the picture. */
const steepest = 20;
const mostSamples = 3000;

const couldBeLetter = (blob: Blob): boolean => {
  const [short, long] = [Math.min(width(blob), height(blob)), Math.max(width(blob), height(blob))];
  return long >= 5 && long < 200 && short >= 3 && long < 6 * short;
};

/** In pixels: the height of the usual letter, which lies between that of an x and that of a capital. */
export function letterHeight(blobs: Blob[]): number | undefined {
  // Weighing by height keeps the dots of a shaded area from outvoting the text.
  const heights = blobs.filter(couldBeLetter).map(height);
  let rest = heights.reduce((sum, value) => sum + value, 0) / 2;
  return heights
    .sort((a, b) => a - b)
    .find((value) => {
      rest -= value;
      return rest <= 0;
    });
}

/** The direction of the lines, in degrees clockwise from the right. The text may also be upside down in them. */
export function findSlant(blobs: Blob[]): number {
  const letters = blobs.filter(couldBeLetter);
  const side = isOnItsSide(letters) ? 90 : 0;
  const every = Math.ceil(letters.length / mostSamples);
  const sample = letters.filter((_, index) => index % every === 0);
  const pitch = Math.max(1, (letterHeight(letters) ?? 0) / 8);
  const sharpness = (degrees: number): number => {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    const rows = new Map<number, number>();
    const add = (row: number, weight: number): unknown => rows.set(row, (rows.get(row) ?? 0) + weight);
    for (const letter of sample) {
      const place = (centerY(letter) * cos - centerX(letter) * sin) / pitch;
      const row = Math.floor(place);
      // Each letter is split between two rows. Rounding to one would bias the result towards no slant.
      add(row - 1, row + 1 - place);
      add(row, 1);
      add(row + 1, place - row);
    }
    return [...rows.values()].reduce((sum, weight) => sum + weight ** 2, 0);
  };
  const best = (around: number, reach: number, step: number): number => {
    const angles = Array.from({ length: (2 * reach) / step + 1 }, (_, index) => around - reach + index * step);
    return commonest(angles, (angle) => angle, sharpness) ?? around;
  };
  const slant = best(best(side, steepest, 0.5), 0.5, 1 / 32);
  // A few words are too short to show a slant.
  return sharpness(slant) > sharpness(side) * (letters.length < 100 ? 1.3 : 1.02) ? slant : side;
}

/** Judged by the direction to each letter's nearest neighbour, which is normally the next letter of its word. */
function isOnItsSide(letters: Blob[]): boolean {
  const every = Math.ceil(letters.length / 200);
  let balance = 0;
  for (const letter of letters.filter((_, index) => index % every === 0)) {
    let [dx, dy, nearest] = [0, 0, Infinity];
    for (const other of letters) {
      const gapX = Math.max(other.left - letter.right, letter.left - other.right);
      const gapY = Math.max(other.top - letter.bottom, letter.top - other.bottom);
      if (other !== letter && Math.max(gapX, gapY) < nearest) [dx, dy, nearest] = [gapX, gapY, Math.max(gapX, gapY)];
    }
    balance += Math.sign(dy - dx);
  }
  return balance > 0;
}
