import sharp, { type Sharp } from 'sharp';

// A worker has one core to itself at best, and reads each picture once.
sharp.concurrency(1);
sharp.cache(false);

/** One byte for each pixel, row by row. */
export interface Bitmap {
  width: number;
  height: number;
  data: Uint8Array;
}

/** The largest bitmap that is processed, which bounds time and memory. */
export const mostPixels = 24_000_000;

/** The factor that gives a sheet of A4 about 220 dots per inch. A long receipt or web page keeps its width. */
export function workingScale(width: number, height: number): number {
  const usual = Math.max(Math.sqrt(4_500_000 / (width * height)), 1800 / Math.min(width, height));
  return Math.min(usual, Math.sqrt(mostPixels / (width * height)));
}

export async function toBitmap(image: Sharp): Promise<Bitmap> {
  const { data, info } = await image.toColourspace('b-w').raw({ depth: 'uchar' }).toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

const open = ({ width, height, data }: Bitmap): Sharp => sharp(data, { raw: { width, height, channels: 1 } });

/** Clockwise. The corners that this uncovers are 0. */
export function rotate(bitmap: Bitmap, degrees: number): Promise<Bitmap> {
  return toBitmap(open(bitmap).rotate(degrees, { background: 'black' }));
}

export function resize(bitmap: Bitmap, factor: number): Promise<Bitmap> {
  const scaled = (length: number): number => Math.max(1, Math.round(length * factor));
  return toBitmap(open(bitmap).resize(scaled(bitmap.width), scaled(bitmap.height), { fit: 'fill' }));
}
