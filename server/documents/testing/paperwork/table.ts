import type { Sheet } from './sheet.ts';

export interface Column {
  head: string;
  /** In ems. The one column without a width takes the rest, and wraps. */
  width?: number;
  isFigure?: boolean;
}

export interface Row {
  cells: string[];
  /** A further line in the column that wraps. */
  note?: string;
}

const rulings = ['grid', 'columns', 'columns', 'groups', 'rows', 'head', 'frame', 'stripes', 'none'] as const;

/** Draws a table in one of many styles, with as many of the rows as fit above `limit`. */
export function drawTable(
  sheet: Sheet,
  top: number,
  limit: number,
  columns: Column[],
  rows: Row[],
): { bottom: number; drawn: Row[] } {
  const { dice, size, left, right } = sheet;
  const ruling = dice.pick(rulings);
  const leading = size * dice.between(1.15, 1.3);
  const padding = size * dice.pick(['grid', 'rows', 'stripes'].includes(ruling) ? [0.4, 0.7, 1.3] : [0, 0, 0.4, 0.9]);
  // Where the other cells stand beside one of several lines.
  const place = dice.pick([0, 0, 0, 0.5, 1]);
  const noteScale = dice.pick([1, 0.85]);
  const isDark = dice.chance(0.2);
  const figureAlign = dice.pick(['right', 'right', 'right', 'left', 'center'] as const);

  const rest = right - left - columns.reduce((sum, { width = 0 }) => sum + width * size, 0);
  const xs: number[] = [left];
  for (const { width } of columns) xs.push((xs.at(-1) ?? 0) + (width ? width * size : rest));
  const write = (index: number, y: number, value: string, style = {}): void => {
    const align = columns[index]?.isFigure ? figureAlign : 'left';
    const [from = 0, to = 0] = xs.slice(index);
    sheet.write({ left: from + 4, center: (from + to) / 2, right: to - 4 }[align], y, value, { align, ...style });
  };

  let y = top + 2 * size;
  const isBold = dice.chance(0.7);
  for (const [index, { head }] of columns.entries())
    write(index, y - 0.65 * size, head, { bold: isBold, white: isDark });
  if (isDark) sheet.shade(left, top, right, y, 0.25);
  if (ruling !== 'none' && ruling !== 'stripes') sheet.rule(left, y, right, y);
  if (padding === 0) y += 0.3 * size;

  const drawn: Row[] = [];
  const wrapping = columns.findIndex(({ width }) => !width);
  for (const [number, row] of rows.entries()) {
    const lines = sheet.wrap(row.cells[wrapping] ?? '', rest - 12);
    const count = lines.length + (row.note ? 1 : 0);
    const height = count * leading + padding;
    if (y + height > limit) break;
    const baseline = (line: number): number => y + padding / 2 + line * leading + 0.88 * size;
    for (const [index, cell] of row.cells.entries()) {
      if (index === wrapping) for (const [line, part] of lines.entries()) write(index, baseline(line), part);
      // A date or a code leads its record, also where the figures close it.
      else write(index, baseline((place === 1 && index < wrapping ? 0 : place) * (count - 1)), cell);
      if (index === wrapping && row.note) write(index, baseline(lines.length), row.note, { scale: noteScale });
    }
    if (ruling === 'stripes' && number % 2 === 0) sheet.shade(left, y, right, y + height, 0.92);
    y += height;
    if (ruling === 'grid' || ruling === 'rows') sheet.rule(left, y, right, y);
    if (ruling === 'groups' && number % 4 === 3) {
      sheet.rule(left, y + 2, right, y + 2);
      y += 4;
    }
    drawn.push(row);
  }

  const bottom =
    ruling === 'columns' ? Math.max(y + 4, Math.min(limit, y + dice.between(0, 120))) : ruling === 'grid' ? y : y + 4;
  if (['grid', 'columns', 'groups', 'frame'].includes(ruling)) sheet.frame(left, top, right, bottom);
  if (['grid', 'columns', 'groups'].includes(ruling)) for (const x of xs.slice(1, -1)) sheet.rule(x, top, x, bottom);
  return { bottom, drawn };
}
