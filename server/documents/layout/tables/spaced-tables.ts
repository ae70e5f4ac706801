// Finds tables that have no grid lines, from the PDF's tags or from the alignment of their text.

import { groupBy } from '../../../../util/collections.ts';
import { count, type Run, share, splitWhere } from '../collections.ts';
import { type Box, centerX, centerY, enclose, width } from '../geometry.ts';
import { charactersOf, joinLines, toLine, toPhrases } from '../lines.ts';
import { isClauseNumber } from '../markers.ts';
import type { Line, Table, Word } from '../model.ts';
import { hasLeader, isBold, isMonospace } from '../typography.ts';
import { type Cells, crosses, findGutters, isValue, startsInLowerCase } from './grid.ts';
import { toRecords } from './records.ts';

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
      (isParted(row) || isHeaderUnderRule(row, rules)) && !isClause(row) && (typewritten || !row.every(isMonospace))
        ? extend(rows, start, rules)
        : [];
    const table = candidate.length >= 2 && !isListing(candidate, typewritten) ? toTable(candidate, rules) : undefined;
    items.push(table ?? joinLines(row));
    start += table ? candidate.length : 1;
  }
  return items;
}

/** Aligned monospace text is code, unless the whole document is monospace and the rows have figures. */
function isListing(rows: Row[], typewritten: boolean): boolean {
  return (
    share(rows.flat(), isMonospace) > 0.9 &&
    !(
      typewritten &&
      share(
        rows.filter(({ length }) => length > 1),
        (row) => row.slice(1).some(isValue),
      ) > 0.4
    )
  );
}

function isParted(row: Row): boolean {
  if (row.length < 2 || row.some(hasLeader)) return false;

  if (row.some(isEquation)) return false;
  // Justified text stretches all of its spaces alike, and not by much.
  const gaps = row.slice(1).map((phrase, index) => (phrase.left - (row[index]?.right ?? 0)) / phrase.size);
  return Math.max(...gaps) > 1.3 || share(row, isValue) >= 0.5;
}

/** Whether the row is a clause number followed by its text, which is not a table row. */
function isClause([number, text, ...others]: Row): boolean {
  return text !== undefined && others.length === 0 && isClauseNumber(charactersOf(number)) && !isValue(text);
}

/** Column headers can be as close as the words of justified text. A rule above them shows that they are headers. */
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
function extend(rows: Row[], start: number, rules: Box[]): Row[] {
  const taken: Row[] = [];
  const parted: Row[] = [];
  let gutters: Gutter[] = [];
  let loneRows = 0;
  /** In ems, between the lines so far. */
  let widestGap = 0;
  for (const [index, row] of rows.slice(start).entries()) {
    const [above] = taken.at(-1) ?? row;
    const [first] = row;
    const size = Math.max(...(parted.at(-1) ?? row).map((phrase) => phrase.size));
    const gap = (first.top - above.bottom) / size;
    // Large figures under small headers are a table row, not a heading.
    const isUnderHeads =
      parted.length === 1 && row.length > 1 && share(row, isValue) >= 0.5 && !parted[0]?.some(isValue);
    const isHeading = !isUnderHeads && first.size > size * (row.length === 1 && isBold(first) ? 1.08 : 1.25);
    if (beginsAnother(row, parted, rules)) break;
    if (isHeading || (parted.length < 3 && row.some(isEquation))) break;
    const crossed = count(gutters, ({ from, to }) => row.some(({ left, right }) => left < from && right > to));
    // Rows with much padding must show that they belong, by having most columns, or by being the first line of a cell.
    const isFullRow = crossed === 0 && row.length > Math.max(1, gutters.length * 0.6) && row.some(isValue);
    const isCell = crossed === 0 && row.length === 1 && leadsRow(rows, start + index);
    if (gap > (isFullRow || isCell ? 4 : Math.max(2.4, widestGap + 0.3))) break;
    if (row.length > 1 && (isParted(row) || crossed === 0 || taken.length === 0)) {
      if (parted.length >= 3 && crossed * 2 > gutters.length) break;
      // What follows after some space, such as totals, has columns of its own.
      if (
        parted.length >= 2 &&
        parted.at(-1)?.some(isValue) &&
        gap > widestGap + 0.3 &&
        (crossed > 0 || !keepsTo(row, parted))
      )
        break;
      parted.push(row);
      if (parted.length < 12) gutters = measureGutters(parted);
      loneRows = 0;
    } else if (
      (crossed > 0 && (gutters.length < 3 || width(enclose(row)) > width(enclose(parted.flat())) * 0.5)) ||
      (!isCell && gap > Math.max(first.left > (gutters[0]?.from ?? Infinity) ? 2.4 : 1.6, widestGap + 0.1)) ||
      loneRows === 6
    ) {
      break;
    } else if (gap < 0 && isValue(first) && first.left > (gutters[0]?.from ?? Infinity)) {
      // An amount that is centred beside two lines has a baseline of its own, but makes them a row.
      loneRows = 0;
    } else {
      loneRows++;
    }
    taken.push(row);
    widestGap = Math.max(widestGap, gap);
  }
  const end = taken.length - loneRows;
  const stop = taken.findIndex((_, index) => index >= end && !isRestOfCell(taken, index, gutters[0]?.from ?? 0));
  return stop < 0 ? taken : taken.slice(0, stop);
}

/** Whether the row is the header of a new table: it is under a rule, and has more columns than the rows above. */
function beginsAnother(row: Row, above: Row[], rules: Box[]): boolean {
  const isWider = above.length >= 2 && above.every(({ length }) => length < row.length);
  return (
    isWider && !row.some(isValue) && count(above, (other) => other.some(isValue)) >= 2 && isHeaderUnderRule(row, rules)
  );
}

/** Whether a line is closely followed, at once or after one or two more, by figures. */
function leadsRow(rows: Row[], index: number): boolean {
  const [close = []] = splitWhere(
    rows.slice(index, index + 4),
    ([above], [line]) => line.top - above.bottom > 0.5 * above.size,
  );
  return close.some((row) => row.length > 1 && row.some(isValue));
}

/** From the end of one column's text to the start of the next one's. */
interface Gutter {
  from: number;
  to: number;
}

function measureGutters(rows: Row[]): Gutter[] {
  const phrases = rows.flat();
  return findGutters(rows).map((x) => ({
    from: enclose(phrases.filter(({ right }) => right <= x)).right,
    to: enclose(phrases.filter(({ left }) => left >= x)).left,
  }));
}

/** It begins in the first column, or each of its phrases lines up with one above it. */
function keepsTo(row: Row, above: Row[]): boolean {
  const phrases = above.flat();
  const linesUp = (a: Line, b: Line): boolean =>
    [a.left - b.left, a.right - b.right, centerX(a) - centerX(b)].some((shift) => Math.abs(shift) < 0.3 * a.size);
  const isInFirstColumn = above.some(([first]) => row[0].left < first.right);
  return isInFirstColumn || row.every((phrase) => phrases.some((other) => linesUp(phrase, other)));
}

/** A single phrase after the last row belongs to the table if it is placed like the wrapped lines of other cells. */
function isRestOfCell(rows: Row[], index: number, endOfFirstColumn: number): boolean {
  const gapAbove = (at: number): number => (rows[at]?.[0].top ?? 0) - (rows[at - 1]?.[0].bottom ?? 0);
  const [row, above] = [rows[index], rows[index - 1]];
  if (!row || !above) return false;
  const [{ left, size }] = row;
  const hasPrecedent = rows.some(
    (other, at) =>
      at < index && other.length === 1 && Math.abs(other[0].left - left) < 1 && gapAbove(index) < gapAbove(at) + 1,
  );
  const isClose = gapAbove(index) < 0.5 * above[0].size;
  const isUnderCell = above.some((phrase) => Math.abs(phrase.left - left) < 1) && gapAbove(index) < 0.8 * size;
  if (left > endOfFirstColumn) return isClose || hasPrecedent || isUnderCell;
  return isClose && (hasPrecedent || startsInLowerCase(row) || size < 0.92 * above[0].size);
}

function toTable(rows: Row[], rules: Box[]): Table | undefined {
  // Totals under a wide table do not line up with its columns, so they are not used to find them.
  const all = rows.filter((row) => row.length > 1);
  const wide = all.slice(0, all.findLastIndex((row) => row.length > 2) + 1);
  const parted = wide.length >= Math.max(3, all.length / 2) ? wide : all;
  // Headers are often aligned differently from their figures. If there is one per column, match them by order.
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
  if (
    borders.length < 2 &&
    (symbols > 0.5 || (overlapping > 0.4 && share(cells, (cell) => cell.map(charactersOf).join('').length > 2) < 0.5))
  )
    return undefined;
  if ((lines[0]?.length ?? 0) < 2) return undefined;
  const middle = (line: Cells): number => centerY(enclose(line.flat()));
  const bands = splitWhere(lines, (above, line) =>
    borders.some(({ top }) => top > middle(above) && top < middle(line)),
  );
  const joined = toRecords(bands, false);
  return joined.length < 2 || share(joined.flat(), ({ length }) => length) < 0.3
    ? undefined
    : { ...box, rows: joined, order: rows[0]?.[0].order ?? 0 };
}

/** A phrase is cut where a gutter falls between two of its words and they stand further apart than the others. */
function toCells(row: Row, gutters: number[]): Cells {
  const pieces = row.flatMap((phrase) =>
    splitWhere(phrase.words, (a, b) => {
      const isWide =
        b.left - a.right > (b.face.monospace ? 0.9 : 0.45) * b.size ||
        (/\d$/.test(a.text) && /^[-−(]?\p{Sc}?\d/u.test(b.text));
      return isWide && gutters.some((x) => x > a.right - b.size && x < b.left + b.size);
    }).map(toLine),
  );
  return [...gutters, Infinity].map((_, column) =>
    pieces.filter(({ left, size }) => count(gutters, (x) => x < left + size / 4) === column),
  );
}

/** Merges the false columns made by a header centred over its figures, or by a currency sign set apart from them. */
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
