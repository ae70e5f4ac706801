// Helpers for both ruled and unruled tables: finding columns from gaps, and telling values from text.
import { count, type Run, splitWhere } from '../collections.ts';
import { charactersOf } from '../lines.ts';
import type { Line } from '../model.ts';

/** One line of a table: the phrases that it has in each column. */
export type Cells = Line[][];

/** A number or a date. An amount may have a currency code, or a suffix such as CR. */
const value = /^\P{L}*\d\P{L}*\p{L}?$|^\p{L}{0,3}\P{L}*\d[.,]\d\d\P{L}?\p{L}{0,3}\.?$/u;

export const isValue = (phrase: Line): boolean => value.test(charactersOf(phrase));
export const filledCount = (cells: Cells): number => count(cells, ({ length }) => length > 0);

/** The x positions of the gaps between columns. A few rows, such as a header over two columns, may cross one. */
export function findGutters(rows: Line[][]): number[] {
  const edges = rows
    .flat()
    .flatMap(({ left, right }) => [
      { x: left, change: 1 },
      { x: right, change: -1 },
    ])
    .sort((a, b) => a.x - b.x);
  let depth = 0;
  const spans = edges.slice(0, -1).map(({ x, change }, index) => {
    depth += change;
    return { from: x, to: edges[index + 1]?.x ?? x, depth };
  });

  const gutters: number[] = [];
  const tolerated = rows.length < 4 ? 0 : Math.max(1, Math.floor(rows.length / 5));
  for (const valley of splitWhere(spans, (a, b) => a.depth > tolerated || b.depth > tolerated)) {
    const lowest = Math.min(...valley.map((span) => span.depth));
    if (lowest > tolerated) continue;
    const floors = valley.filter((span) => span.depth === lowest && span.to - span.from > 2);
    // Several clear gaps in a thinly filled stretch mean that a nearly empty column lies between them.
    const chosen = lowest === 0 ? floors : floors.sort((a, b) => b.to - b.from - (a.to - a.from)).slice(0, 1);
    for (const { from, to } of chosen) {
      const x = (from + to) / 2;
      const parted = count(
        rows,
        (row) => row.some(({ right }) => right <= x) && row.some(({ left }) => left >= x) && !crosses(row, x),
      );
      const inner = valley[0] !== spans[0] && valley.at(-1) !== spans.at(-1);
      if (lowest === 0 || (inner && parted > 2 * lowest)) gutters.push(x);
    }
  }
  return gutters;
}

export function crosses(row: Line[], x: number): boolean {
  return row.some(({ left, right }) => left < x && right > x);
}

export function mergeCells(lines: Run<Cells>): Cells {
  return lines[0].map((_, column) => lines.flatMap((cells) => cells[column] ?? []));
}

export function startsInLowerCase([phrase]: Line[]): boolean {
  return phrase !== undefined && /^\p{Ll}/u.test(charactersOf(phrase));
}
