// Ink is whatever differs from the nearest flat background. So dark themes, white text on a coloured bar and the
// shadows on a photo all come out alike.
import { median } from '../layout/collections.ts';
import { height, width } from '../layout/geometry.ts';
import type { Bitmap } from './bitmap.ts';
import { type Blob, blank, findSpans, paint, toBlobs } from './blobs.ts';

/** In grey levels. A smaller difference is noise. */
const faintest = 22;
/** The faintest ink to keep, as a share of the strongest nearby. Serifs and the tails of commas are this faint. */
const thinnest = 0.34;
/** In pixels: the widest transition between two backgrounds. */
const widestEdge = 9;
/** In pixels: the side of the squares in which the strongest ink is looked up. */
const tile = 8;

/** How far each pixel differs from its background, from 0 to 255. */
export function removeBackground(picture: Bitmap): Bitmap {
  const ground = blank(picture);
  const longSide = Math.max(picture.width, picture.height);
  // The inside of a large letter is flat too, so a background must also be wide or large.
  const isGround = (blob: Blob): boolean =>
    (width(blob) >= Math.max(32, 1.7 * height(blob)) && height(blob) >= 10) ||
    (Math.max(width(blob), height(blob)) >= Math.min(longSide / 2, 160) && Math.min(width(blob), height(blob)) >= 10);
  for (const blob of toBlobs(findSpans(findEvenPixels(picture)))) if (isGround(blob)) paint(ground, blob.spans, 1);

  const { width: across, height: down, data } = picture;
  const ink = blank(picture);
  const shortest = new Uint16Array(data.length).fill(0xffff);
  /** Compares each stretch of a row or column with the background at its ends. The shortest stretch over a pixel wins. */
  const sweep = (origin: number, step: number, length: number): void => {
    // Sample a little way in, since the edge of a background is tinted by the ink beside it.
    const groundAt = (edge: number, outward: number): number => {
      const further = origin + (edge + 2 * outward) * step;
      return data[ground.data[further] && edge > 1 && edge < length - 2 ? further : origin + edge * step] ?? 0;
    };
    for (let at = 0; at < length; at++) {
      if (ground.data[origin + at * step]) continue;
      const start = at;
      while (at < length && !ground.data[origin + at * step]) at++;
      if (start === 0 && at === length) return;
      const before = start > 0 ? groundAt(start - 1, -1) : groundAt(at, 1);
      const after = at < length ? groundAt(at, 1) : before;
      const extent = at - start;
      for (let index = start; index < at; index++) {
        const pixel = origin + index * step;
        if (extent >= (shortest[pixel] ?? 0)) continue;
        shortest[pixel] = extent;
        const value = data[pixel] ?? 0;
        ink.data[pixel] =
          extent <= widestEdge
            ? Math.max(0, Math.min(before, after) - value, value - Math.max(before, after))
            : Math.abs(value - (index - start < at - index ? before : after));
      }
    }
  };
  for (let y = 0; y < down; y++) sweep(y * across, 1, across);
  for (let x = 0; x < across; x++) sweep(x, across, down);
  return ink;
}

/** Finds flat areas: pixels that differ from their neighbours by no more than the picture's noise. */
function findEvenPixels({ width, height, data }: Bitmap): Bitmap {
  const rangeAt = (pixel: number): number => {
    const [own, left, right] = [data[pixel] ?? 0, data[pixel - 1] ?? 0, data[pixel + 1] ?? 0];
    const [above, below] = [data[pixel - width] ?? own, data[pixel + width] ?? own];
    return Math.max(own, left, right, above, below) - Math.min(own, left, right, above, below);
  };
  const samples = Array.from({ length: 2000 }, (_, index) => rangeAt(Math.floor((index * data.length) / 2000.618)));
  const noise = Math.min(Math.max(faintest, 2.5 * median(samples)), 60);
  const even = blank({ width, height });
  for (let pixel = 0; pixel < data.length; pixel++) if (rangeAt(pixel) < noise) even.data[pixel] = 1;
  return even;
}

/** Thresholds against the strongest ink nearby, which keeps pale text and drops the blur around dark text. */
export function findInkBlobs({ width, height, data }: Bitmap): Blob[] {
  const columns = Math.ceil(width / tile) + 2;
  const tileOf = (x: number, y: number): number => (Math.floor(y / tile) + 1) * columns + Math.floor(x / tile) + 1;
  const strongest = new Uint8Array(columns * (Math.ceil(height / tile) + 2));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const value = data[y * width + x] ?? 0;
      if (value > faintest && value > (strongest[tileOf(x, y)] ?? 0)) strongest[tileOf(x, y)] = value;
    }
  }
  const thresholds = strongest.map(
    (own, at) =>
      thinnest * Math.max(own, ...[-columns, -1, 1, columns].map((neighbour) => strongest[at + neighbour] ?? 0)),
  );
  const solid = blank({ width, height });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const value = data[y * width + x] ?? 0;
      if (value > faintest && value > (thresholds[tileOf(x, y)] ?? 0)) solid.data[y * width + x] = 1;
    }
  }
  return toBlobs(findSpans(solid));
}
