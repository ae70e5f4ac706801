// Tesseract's own search for text drops the rows of tables and takes most of its time. It is given one strip at a time instead.

import { groupBy } from '../../../util/collections.ts';
import { count, median, type Run } from '../layout/collections.ts';
import { type Box, centerX, centerY, enclose, height, width } from '../layout/geometry.ts';
import type { Bitmap } from './bitmap.ts';
import { type Blob, blank, paint } from './blobs.ts';

/** Letters that follow each other with no wide gap: a line of one column, or of one cell. */
export interface Strip extends Box {
  blobs: Blob[];
  baseline: number;
  /** How far its tall letters rise above the baseline. */
  ascent: number;
  /** How many of its letters stand on the baseline. Text has many, and the scraps of a photo have few. */
  aligned: number;
}

interface Chain extends Box {
  letters: Run<Blob>;
  marks: Blob[];
  /** The height of its last few tall letters. */
  tallest: number;
  /** Marks since the last letter. */
  trailing: number;
}

/** An index by horizontal band, so that a search looks only at nearby items. */
const rowOf = (y: number): number => Math.floor(y / 64);

/** `letter` is the height of the usual letter. No strip crosses one of the `rules`. */
export function findStrips(blobs: Blob[], rules: Box[], letter: number): Strip[] {
  const borders = rules.filter((rule) => height(rule) > width(rule));
  const isParted = (chain: Box, blob: Box): boolean =>
    blob.left - chain.right > 2 &&
    borders.some(
      ({ left, top, bottom }) => left > chain.right && left < blob.left && top < blob.top && bottom > blob.bottom,
    );
  const chains: Chain[] = [];
  const loose: Blob[] = [];
  let open: Chain[] = [];
  for (const blob of blobs.toSorted((a, b) => a.left - b.left)) {
    if (height(blob) > 12 * letter) continue;
    open = open.filter((chain) => blob.left - chain.right < 2 * height(chain));
    const [chain] = open
      .filter((other) => (continues(other, blob) || trails(other, blob)) && !isParted(other, blob))
      .sort((a, b) => overlap(b, blob) - overlap(a, blob) || b.letters.length - a.letters.length);
    if (chain) {
      extend(chain, blob);
    } else if (height(blob) >= Math.max(5, 0.45 * letter)) {
      const { left, top, right, bottom } = blob;
      const started: Chain = {
        left,
        top,
        right,
        bottom,
        letters: [blob],
        marks: [],
        tallest: bottom - top,
        trailing: 0,
      };
      chains.push(started);
      open.push(started);
    } else {
      loose.push(blob);
    }
  }

  // A sign or a quotation mark that comes first had no strip to join yet.
  const strips = chains.map(toStrip).sort((a, b) => b.blobs.length - a.blobs.length);
  const byRow = groupBy(strips, ({ baseline }) => rowOf(baseline));
  const adopt = (box: Box, members: Blob[]): boolean => {
    const row = rowOf(box.bottom);
    const host = [row - 1, row, row + 1]
      .flatMap((near) => byRow.get(near) ?? [])
      .find(
        (strip) =>
          height(box) < 0.6 * strip.ascent &&
          centerY(box) > strip.baseline - 1.35 * strip.ascent &&
          centerY(box) < strip.baseline + 0.3 * strip.ascent &&
          box.right > strip.left - 0.7 * strip.ascent &&
          box.left < strip.right,
      );
    host?.blobs.push(...members);
    return host !== undefined;
  };
  for (const blob of loose) if (width(blob) < 3 * letter) adopt(blob, [blob]);
  return strips
    .filter((strip) => !adopt(strip, strip.blobs))
    .map((strip) => ({ ...strip, ...enclose(strip.blobs) }))
    .sort((a, b) => a.baseline - b.baseline);
}

const overlap = (a: Box, b: Box): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

function continues(chain: Chain, blob: Blob): boolean {
  const [low, high] = [Math.min(height(chain), height(blob)), Math.max(height(chain), height(blob))];
  return high < 2.3 * low && overlap(chain, blob) > 0.55 * low && blob.left - chain.right < 1.1 * chain.tallest;
}

/** Whether a small mark, such as a comma or an accent, belongs to the chain. A row of leader dots does not. */
function trails(chain: Chain, blob: Blob): boolean {
  const size = height(chain);
  const isBeside = centerY(blob) > chain.top - 0.5 * size && centerY(blob) < chain.bottom + 0.25 * size;
  const isNear = blob.left - chain.right < 0.9 * chain.tallest && (chain.trailing < 3 || blob.left < chain.right);
  return isBeside && isNear && height(blob) < 0.7 * size && width(blob) < 2.2 * size;
}

function extend(chain: Chain, blob: Blob): void {
  if (continues(chain, blob)) {
    chain.letters.push(blob);
    chain.trailing = 0;
    // Medians ignore a letter that has run into the next line.
    const recent = chain.letters.slice(-7);
    chain.top = recent.map(({ top }) => top).sort((a, b) => a - b)[Math.floor(recent.length / 4)] ?? chain.top;
    chain.tallest = Math.min(Math.max(...recent.map(height)), 1.5 * median(recent.map(height)));
    chain.bottom = median(recent.map(({ bottom }) => bottom));
  } else {
    chain.marks.push(blob);
    if (blob.left >= chain.right) chain.trailing++;
  }
  chain.right = Math.max(chain.right, blob.right);
}

function toStrip({ letters, marks }: Chain): Strip {
  const tallest = median(letters.map(height));
  const whole = letters.filter((blob) => height(blob) > 0.6 * tallest);
  // Some letters reach below the baseline but none ends above it, so the higher bottoms give the baseline.
  const baseline = whole.map(({ bottom }) => bottom).sort((a, b) => a - b)[Math.floor(whole.length * 0.35)] ?? 0;
  const rises = whole.map(({ top }) => baseline - top).sort((a, b) => b - a);
  const ascent = Math.max(4, rises[Math.floor(rises.length / 10)] ?? 0);
  const blobs = [...letters, ...marks];
  const aligned = count(letters, ({ bottom }) => Math.abs(bottom - baseline) <= 0.12 * ascent);
  return { ...enclose(blobs), blobs, baseline, ascent, aligned };
}

/** A strip's own ink with a margin, and where that begins on the page. */
export interface Cutout extends Bitmap {
  left: number;
}

/** Gives a function that cuts out a strip, without the letters that reach in from its neighbours. Its `margin`, above and below, is in ascents. */
export function cutter(ink: Bitmap, strips: Strip[]): (strip: Strip, margin: number) => Cutout {
  const byRow = groupBy(
    strips.flatMap((owner) => owner.blobs.map((blob) => ({ owner, blob }))),
    ({ blob }) => rowOf(centerY(blob)),
  );
  return (strip, margin) => {
    const { baseline, ascent } = strip;
    // Tesseract sees quotation marks and full stops in wider margins at the sides.
    const [left, right] = [Math.round(strip.left - 0.15 * ascent), Math.round(strip.right + 0.15 * ascent)];
    const [top, bottom] = [
      Math.round(baseline - (1.1 + margin) * ascent),
      Math.round(baseline + (0.35 + margin) * ascent),
    ];
    const cutout = { ...blank({ width: right - left, height: bottom - top }), left };
    const [from, to] = [Math.max(0, left, strip.left - 2), Math.min(ink.width, right, strip.right + 2)];
    for (let y = Math.max(0, top, strip.top - 2); y < Math.min(ink.height, bottom, strip.bottom + 2); y++)
      cutout.data.set(
        ink.data.subarray(y * ink.width + from, y * ink.width + to),
        (y - top) * cutout.width + from - left,
      );

    for (let row = rowOf(top) - 1; row <= rowOf(bottom) + 1; row++) {
      for (const { owner, blob } of byRow.get(row) ?? []) {
        const isShared = blob.top < baseline - ascent / 2 && blob.bottom > baseline - ascent / 2;
        if (owner === strip || isShared || centerX(blob) < left || centerX(blob) > right) continue;
        const spans = blob.spans.map(({ y, ...span }) => ({
          y: y - top,
          left: span.left - left,
          right: span.right - left,
        }));
        paint(cutout, spans, 0, 1);
      }
    }
    return cutout;
  };
}
