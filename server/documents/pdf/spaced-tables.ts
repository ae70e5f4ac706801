// Tables that no grid of rules draws: those that tags describe, and those that only alignment shows.
import { count, groupBy, median, type Run, share, splitWhere } from './collections.ts';
import { type Box, centerY, enclose, width } from './geometry.ts';
import {
  type Cells,
  crosses,
  filledCount,
  findGutters,
  isValue,
  mergeCells,
  splitBand,
  startsInLowerCase,
} from './grid.ts';
import { charactersOf, joinLines, toLine, toPhrases } from './lines.ts';
import type { Line, Table, Word } from './model.ts';
import { hasLeader, isMonospace } from './typography.ts';

type Row = Run<Line>;

export function findTaggedTables(words: Word[]): Table[] {
  const tagged = words.filter(({ tag }) => tag?.cell?.table.isRegular);
  return [...groupBy(tagged, ({ tag }) => tag?.cell?.table).values()].flatMap((members) => {
    const columns = [...new Set(members.map(({ tag }) => tag?.cell?.column ?? 0))].sort((a, b) => a - b);
    const rows = [...groupBy(members, ({ tag }) => tag?.cell?.row).values()].map((row) =>
      columns.map((column) => toPhrases(row.filter(({ tag }) => tag?.cell?.column === column))),
    );
    const isLayout = rows.flat().some(({ length }) => length > 15);
    return rows.length < 2 || columns.length < 2 || isLayout
      ? []
      : { ...enclose(members), rows, order: members[0]?.order ?? 0 };
  });
}

/** Turns the rows of one column of text into whole lines and tables. `rules` are the page's horizontal ones. */
export function findSpacedTables(rows: Row[], rules: Box[], typewritten: boolean): (Line | Table)[] {
  const items: (Line | Table)[] = [];
  for (let start = 0, row = rows[0]; row; row = rows[start]) {
    const candidate =
      (isParted(row) || isHeaderUnderRule(row, rules)) && (typewritten || !row.every(isMonospace))
        ? extend(rows, start)
        : [];
    const table = candidate.length >= 2 && !isListing(candidate, typewritten) ? toTable(candidate, rules) : undefined;
    items.push(table ?? joinLines(row));
    start += table ? candidate.length : 1;
  }
  return items;
}

/** Code is aligned too. Where a whole document is in such a face, figures tell a table from it. */
function isListing(rows: Row[], typewritten: boolean): boolean {
  return (
    share(rows.flat(), isMonospace) > 0.9 && !(typewritten && share(rows, (row) => row.slice(1).some(isValue)) > 0.4)
  );
}

function isParted(row: Row): boolean {
  if (row.length < 2 || row.some(hasLeader)) return false;

  if (row.some(isEquation)) return false;
  // Justified text stretches all of its spaces alike, and not by much.
  const gaps = row.slice(1).map((phrase, index) => (phrase.left - (row[index]?.right ?? 0)) / phrase.size);
  return Math.max(...gaps) > 1.3 || share(row, isValue) >= 0.5;
}

/** Heads can stand as close as stretched words do. The rule above them tells them apart. */
function isHeaderUnderRule(row: Row, rules: Box[]): boolean {
  const { left, top, right } = enclose(row);
  return (
    row.length > 1 &&
    rules.some((rule) => rule.top < top && rule.top > top - 12 && rule.left <= left && rule.right >= right)
  );
}

function isEquation({ words }: Line): boolean {
  return words.some(({ text }) => text.includes('=')) && share(words, ({ face }) => face.math) > 0.25;
}

/** The rows from `start` on that keep to the same columns. */
function extend(rows: Row[], start: number): Row[] {
  const taken: Row[] = [];
  const parted: Row[] = [];
  let gutters: number[] = [];
  let loneRows = 0;
  for (const row of rows.slice(start)) {
    const [above] = taken.at(-1) ?? row;
    const [first] = row;
    const gap = (first.top - above.bottom) / above.size;
    if (gap > 2.4 || first.size > above.size * 1.25 || (parted.length < 3 && row.some(isEquation))) break;
    const crossed = count(gutters, (x) => crosses(row, x));
    if (row.length > 1 && (isParted(row) || crossed === 0 || taken.length === 0)) {
      if (parted.length >= 3 && crossed * 2 > gutters.length) break;
      parted.push(row);
      if (parted.length < 12) gutters = findGutters(parted);
      loneRows = 0;
    } else if (
      (crossed > 0 && (gutters.length < 3 || width(enclose(row)) > width(enclose(parted.flat())) * 0.5)) ||
      gap > 1.6 ||
      loneRows === 6
    ) {
      break;
    } else {
      loneRows++;
    }
    taken.push(row);
  }
  // Lone lines at the end belong to the table only as the rest of a wrapped cell.
  const end = taken.length - loneRows;
  const stop = taken.findIndex((row, index) => {
    const [above] = taken[index - 1] ?? row;
    const wraps =
      row[0].top - above.bottom < 0.5 * above.size && (row[0].left > (gutters[0] ?? 0) || startsInLowerCase(row));
    return index >= end && !wraps;
  });
  return stop < 0 ? taken : taken.slice(0, stop);
}

function toTable(rows: Row[], rules: Box[]): Table | undefined {
  const parted = rows.filter((row) => row.length > 1);
  // Heads are often aligned otherwise than their figures. With one for each column, their places do not matter.
  const [header = [], ...body] = parted;
  const bodyGutters = findGutters(body);
  const isHeaded = body.length >= 2 && header.length === bodyGutters.length + 1 && !header.some(isValue);
  const gutters = isHeaded ? bodyGutters : findGutters(parted);
  const box = enclose(rows.flat());
  const borders = rules.filter(
    (rule) =>
      rule.top > box.top - 12 &&
      rule.top < box.bottom + 12 &&
      Math.min(rule.right, box.right) - Math.max(rule.left, box.left) > width(box) * 0.8,
  );
  if (gutters.length === 0 || parted.length < (gutters.length >= 2 || borders.length >= 2 ? 2 : 3)) return undefined;
  if (share(body, (row) => count(gutters, (x) => crosses(row, x)) * 2 > gutters.length) > 0.3) return undefined;

  const lines = withoutStrayColumns(
    rows.map((row) => (isHeaded && row === header ? row.map((phrase) => [phrase]) : toCells(row, gutters))),
  );
  const cells = lines.flat().filter(({ length }) => length > 0);
  // The pieces of a displayed formula are single symbols, scattered over rows that overlap.
  const symbols = share(cells, (cell) => /^\P{N}{1,2}$/u.test(cell.map(charactersOf).join('')));
  const overlapping = share(
    [...rows.keys()].slice(1),
    (index) => enclose(rows[index] ?? []).top < enclose(rows[index - 1] ?? []).bottom - 1,
  );
  if (borders.length < 2 && (symbols > 0.5 || overlapping > 0.4)) return undefined;
  if ((lines[0]?.length ?? 0) < 2 || cells.length < lines.flat().length * 0.3) return undefined;
  const joined = joinWrappedLines(lines, borders);
  return joined.length < 2 ? undefined : { ...box, rows: joined, order: rows[0]?.[0].order ?? 0 };
}

/** A phrase is cut where a gutter falls between two of its words and they stand further apart than the others. */
function toCells(row: Row, gutters: number[]): Cells {
  const pieces = row.flatMap((phrase) =>
    splitWhere(phrase.words, (a, b) => {
      const isWide = b.left - a.right > 0.45 * b.size || (/\d$/.test(a.text) && /^\d/.test(b.text));
      return isWide && gutters.some((x) => x > a.right - b.size && x < b.left + b.size);
    }).map(toLine),
  );
  return [...gutters, Infinity].map((_, column) =>
    pieces.filter(({ left, size }) => count(gutters, (x) => x < left + size / 4) === column),
  );
}

/** A header that is centred over its figures, or a currency sign set apart from them, makes a column of its own. */
function withoutStrayColumns(lines: Cells[]): Cells[] {
  const isSign = (cell: Line[] = []): boolean => cell.length === 1 && /^\p{Sc}$/u.test(cell.map(charactersOf).join(''));
  const filled = (column: number): Cells[] => lines.filter((cells) => cells[column]?.length);
  const isHeadOnly = (column: number): boolean =>
    lines.length > 3 && filled(column).every((cells) => cells === lines[0]);
  const groups = splitWhere([...(lines[0] ?? []).keys()], (a, b) => {
    if (share(filled(a), (cells) => isSign(cells[a])) > 0.6) return false;
    return filled(a).some((cells) => cells[b]?.length) || !(isHeadOnly(a) || isHeadOnly(b));
  });
  return lines.map((cells) => groups.map((group) => group.flatMap((column) => cells[column] ?? [])));
}

function joinWrappedLines(lines: Cells[], borders: Box[]): Cells[] {
  const middle = (cells: Cells): number => centerY(enclose(cells.flat()));
  const isRuledOff = (above: Cells, below: Cells): boolean =>
    borders.some(({ top }) => top > middle(above) && top < middle(below));
  const bands = splitWhere(lines, isRuledOff);
  if (bands.length > 3 && bands.length * 3 > lines.length) return bands.flatMap((band) => splitBand(band, false));

  const steps = lines.slice(1).map((cells, index) => middle(cells) - middle(lines[index] ?? cells));
  const rowStep = median(
    steps.filter((_, index) => filledCount(lines[index + 1] ?? []) > 1 && lines[index + 1]?.[0]?.length),
  );
  return splitWhere(lines, (above, cells, row) => {
    if (isRuledOff(above, cells)) return true;
    const whole = mergeCells(row);
    if (cells.some((cell, column) => cell.some(isValue) && whole[column]?.some(isValue))) return true;
    const step = middle(cells) - middle(above);
    const size = cells.flat()[0]?.size ?? 0;
    if (step > 1.5 * size) return true;
    const isHeader =
      bands.length > 1 && bands[0]?.includes(cells) && bands[0].length <= 3 && bands[0].length * 2 < lines.length;
    if (step < rowStep * 0.87 || isHeader) return false;
    if (!cells[0]?.length) return cells.some((cell) => cell.some(isValue));
    return !(filledCount(cells) === 1 && startsInLowerCase(cells[0]) && !startsInLowerCase(whole[0] ?? []));
  }).map(mergeCells);
}
