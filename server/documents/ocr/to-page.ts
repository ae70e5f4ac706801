// Converts OCR results to the same `Page` that a PDF with text gives, so that both use one layout.

import { groupBy } from '../../../util/collections.ts';
import { mirrorIfRightToLeft } from '../layout/bidi.ts';
import { checkBoxWords } from '../layout/check-boxes.ts';
import { commonest, median, share } from '../layout/collections.ts';
import { type Box, type Matrix, transformBox, width } from '../layout/geometry.ts';
import type { Face, Page, Word } from '../layout/model.ts';
import type { ReadStrip, Recognition } from './recognize.ts';

const regular: Face = { name: 'scanned', bold: false, italic: false, monospace: false, math: false };
const bold: Face = { ...regular, name: 'scanned bold', bold: true };
/** A picture does not say how large it is, so it is scaled until its usual text has this size in points. */
const bodySize = 10;
/** In ems, in the common typefaces. */
const [capitalHeight, xHeight] = [0.72, 0.52];

export function toPage({ strips, rules, boxes, height }: Recognition, number: number): Page {
  const sizes = measureSizes(strips);
  const scale = bodySize / (commonest(strips, (strip) => sizes.get(strip), width) ?? bodySize);
  const toPoints = (box: Box): Box => transformBox([scale, 0, 0, scale, 0, 0] satisfies Matrix, box);
  const weightOf = (strip: ReadStrip): number => strokeWidth(strip) / (sizes.get(strip) ?? 1);
  const usualWeight = median(strips.map(weightOf));

  let order = 0;
  const words = strips.flatMap((strip) => {
    const [size, baseline] = [(sizes.get(strip) ?? 0) * scale, strip.baseline * scale];
    const face = strip.blobs.length > 2 && weightOf(strip) > 1.35 * usualWeight ? bold : regular;
    // The layout expects the room that a letter takes, which is a little more than its ink.
    const bearing = 0.04 * size;
    const placed = strip.words.toSorted((a, b) => a.left - b.left);
    return placed.map(({ text, left, right }, index): Word => {
      const limit = (placed[index + 1]?.left ?? Infinity) * scale - 0.2 * size;
      const box = {
        left: left * scale - bearing,
        right: Math.max(left * scale, Math.min(right * scale + bearing, limit)),
        top: baseline - 0.75 * size,
        bottom: baseline + 0.2 * size,
      };
      return { ...box, text, baseline, size, face, order: order++, spaceAfter: false };
    });
  });
  const checkBoxes = boxes.map((box) => ({ ...toPoints(box), isTicked: box.isTicked }));
  words.push(...checkBoxWords(checkBoxes, words));
  const scaledRules = rules.map(toPoints);
  return {
    number,
    height: height * scale,
    mirrored: mirrorIfRightToLeft(words, scaledRules),
    words,
    turned: [],
    rules: scaledRules,
    shades: [],
    comments: [],
    watermarks: [],
    hasOcrLayer: false,
    pictured: 0,
    pictures: [],
    hasOtherPictures: false,
    garbled: false,
  };
}

/** In pixels. Measures are rough, so those that are close to a commoner one are taken to be the same. */
function measureSizes(strips: ReadStrip[]): Map<ReadStrip, number> {
  const tallShare = ({ words }: ReadStrip): number =>
    share([...words.map(({ text }) => text).join('')], (character) => !/[acegmnopqrsuvwxyz.,:-]/.test(character));
  const usual = median(strips.filter((strip) => tallShare(strip) > 0.2).map(({ ascent }) => ascent / capitalHeight));
  const measured = new Map(
    strips.map((strip) => {
      const [tall, short] = [strip.ascent / capitalHeight, strip.ascent / xHeight];
      const isShort = tallShare(strip) <= 0.2 && Math.abs(short - usual) < Math.abs(tall - usual);
      return [strip, isShort ? short : tall];
    }),
  );
  // Monospace letters are wide for their height. Without a correction, their spaces would look like column gaps.
  const stretch = median(
    strips.flatMap((strip) =>
      strip.words
        .filter(({ text }) => text.length >= 4)
        .map(({ text, left, right }) => (right - left) / text.length / 0.55 / (measured.get(strip) ?? 1)),
    ),
  );
  const bySize = [...groupBy(strips, (strip) => measured.get(strip) ?? 0)].sort(([, a], [, b]) => b.length - a.length);
  const kept: number[] = [];
  const sizes = new Map<ReadStrip, number>();
  for (const [size, members] of bySize) {
    const near = kept.find((other) => Math.abs(size / other - 1) < 0.15);
    if (near === undefined) kept.push(size);
    for (const strip of members) sizes.set(strip, (near ?? size) * Math.max(1, stretch));
  }
  return sizes;
}

/** In pixels: the mean length of the short stretches of ink, which are those across upright strokes. */
function strokeWidth({ blobs }: ReadStrip): number {
  const lengths = blobs.flatMap(({ spans }) => spans.map(({ left, right }) => right - left)).sort((a, b) => a - b);
  const short = lengths.slice(0, Math.ceil(lengths.length * 0.7));
  return short.reduce((sum, length) => sum + length, 0) / short.length;
}
