import { Recent } from './recent.ts';

/** Both ends are included. */
export type Range = readonly [from: number, to: number];

// The blocks are split between the high and the low surrogates, so that no two characters in a block form a pair.
const basicBlocks: readonly Range[] = [
  [0, 0xdbff],
  [0xdc00, 0xffff],
];
const allBlocks: readonly Range[] = [...basicBlocks, [0x10000, 0x10ffff]];

const blockTexts = new Map<number, string>();
const known = new Recent<Range[]>(200_000);

function textOf([from, to]: Range): string {
  let text = blockTexts.get(from);
  if (text === undefined) {
    text = '';
    for (let first = from; first <= to; first += 1024) {
      const codes: number[] = [];
      for (let code = first; code < first + 1024; code++) codes.push(code);
      text += String.fromCodePoint(...codes);
    }
    blockTexts.set(from, text);
  }
  return text;
}

/**
 * The characters that a one-character pattern such as `\s` or `[^a-f]` matches. RE2 has other ideas of space, of the
 * dot and of case, so Node is asked about every character. A single set cannot backtrack.
 */
export function rangesOf(source: string, flags: string): Range[] {
  const relevant = flags.replace(/[^isu]/g, '');
  const key = `${relevant}/${source}`;
  const cached = known.get(key);
  if (cached) return cached;

  const runs = new RegExp(`${source}+`, `g${relevant}`);
  const ranges: Range[] = [];
  for (const block of relevant.includes('u') ? allBlocks : basicBlocks) {
    const width = block[0] > 0xffff ? 2 : 1;
    for (const { index, 0: run } of textOf(block).matchAll(runs)) {
      ranges.push([block[0] + index / width, block[0] + (index + run.length) / width - 1]);
    }
  }
  return known.set(key, ranges, ranges.length + key.length + 10);
}

export function within(ranges: readonly Range[], from: number, to: number): Range[] {
  return ranges.filter(([a, b]) => b >= from && a <= to).map(([a, b]) => [Math.max(a, from), Math.min(b, to)]);
}
