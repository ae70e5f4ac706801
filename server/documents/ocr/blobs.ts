import { type Box, enclose } from '../layout/geometry.ts';
import type { Bitmap } from './bitmap.ts';

/** A stretch of one row of pixels. Its right end is not part of it. */
export interface Span {
  y: number;
  left: number;
  right: number;
}

/** Pixels that touch: a letter, a few letters that have run together, or the frame of a table. */
export interface Blob extends Box {
  /** From the top, and in each row from the left. */
  spans: Span[];
  area: number;
}

/** The stretches of pixels that are not 0. */
export function findSpans({ width, height, data }: Bitmap): Span[] {
  const spans: Span[] = [];
  for (let y = 0; y < height; y++) {
    const row = y * width;
    for (let x = 0; x < width; x++) {
      if (!data[row + x]) continue;
      const left = x;
      while (x < width && data[row + x]) x++;
      spans.push({ y, left, right: x });
    }
  }
  return spans;
}

/** Joins the spans that touch, at a corner too. They must be in the order that `findSpans` gives. */
export function toBlobs(spans: Span[]): Blob[] {
  const parents = Int32Array.from(spans.keys());
  const rootOf = (index: number): number => {
    let root = index;
    while (parents[root] !== root) root = parents[root] = parents[parents[root] ?? 0] ?? 0;
    return root;
  };
  let first = 0;
  for (const [index, { y, left, right }] of spans.entries()) {
    for (let above = spans[first]; above && (above.y < y - 1 || (above.y < y && above.right < left)); )
      above = spans[++first];
    for (let at = first, above = spans[at]; above && above.y < y && above.left <= right; above = spans[++at])
      parents[rootOf(index)] = rootOf(at);
  }

  const blobs = new Map<number, Blob>();
  for (const [index, span] of spans.entries()) {
    const root = rootOf(index);
    const blob = blobs.get(root) ?? { ...enclose([]), top: span.y, spans: [], area: 0 };
    blobs.set(root, blob);
    blob.spans.push(span);
    blob.area += span.right - span.left;
    blob.left = Math.min(blob.left, span.left);
    blob.right = Math.max(blob.right, span.right);
    blob.bottom = span.y + 1;
  }
  return [...blobs.values()];
}

/** Sets the spans, and `reach` pixels around them, to a value. */
export function paint({ width, height, data }: Bitmap, spans: Span[], value: number, reach = 0): void {
  for (const { y, left, right } of spans) {
    for (let row = Math.max(0, y - reach); row <= Math.min(height - 1, y + reach); row++)
      data.fill(value, row * width + Math.max(0, left - reach), row * width + Math.min(width, right + reach));
  }
}

export function blank({ width, height }: Pick<Bitmap, 'width' | 'height'>): Bitmap {
  return { width, height, data: new Uint8Array(width * height) };
}

/** A blob alone, in a bitmap of its own size. */
export function isolate({ left, top, right, bottom, spans }: Blob): Bitmap {
  const bitmap = blank({ width: right - left, height: bottom - top });
  for (const span of spans) {
    const row = (span.y - top) * bitmap.width - left;
    bitmap.data.fill(1, row + span.left, row + span.right);
  }
  return bitmap;
}
