// A sheet is a grid, but people lay out titles, several tables and remarks on it.

import { escapeHtml } from '../../../util/escape.ts';
import { element, htmlTable } from '../html/build.ts';
import { escapeInline, escapeText, pipeTable } from '../markdown.ts';
import type { Sheet, Table } from '../types.ts';

type Part = { text: string } | { rows: string[][] };

const mostGaps = 20;

const countFilled = (row: string[]): number => row.reduce((count, cell) => count + (cell ? 1 : 0), 0);
const isValue = (cell: string): boolean => /\d/.test(cell) && !/\p{L}{2}/u.test(cell);

/** Pads rows to one width, drops the columns that are wholly empty and folds each run of empty rows into `[]`. */
export function tidyGrid(rows: string[][], checkCells: (count: number) => void): Pick<Sheet, 'rows' | 'gaps'> {
  const kept: string[][] = [];
  const used = new Set<number>();
  for (const row of rows) {
    let filled = false;
    row.forEach((cell, column) => {
      if (!cell.trim()) return;
      used.add(column);
      filled = true;
    });
    if (filled) kept.push(row);
    else if (kept.at(-1)?.length) kept.push([]);
  }
  if (kept.at(-1)?.length === 0) kept.pop();
  checkCells(kept.filter((row) => row.length > 0).length * used.size);
  const columns = [...used].sort((a, b) => a - b);
  return {
    rows: kept.map((row) => (row.length > 0 ? columns.map((column) => row[column]?.trim() ?? '') : row)),
    gaps: columns.flatMap((column, index) => (index > 0 && !used.has(column - 1) ? [index] : [])),
  };
}

/** One table for the sheet, as the established protocol has it. */
export function sheetTable(sheet: Sheet): Table & { name: string } {
  const rows = sheet.rows.filter((row) => row.length > 0);
  const titles = rows.splice(0, countTitles(rows)).map((row) => row.join(''));
  const headers = rows.shift() ?? [];
  return { name: sheet.name ?? 'CSV Data', ...(titles.length > 0 && { title: titles.join('\n') }), headers, rows };
}

export function sheetsToMarkdown(sheets: Sheet[]): string {
  const blocks = sheets.flatMap((sheet) => [
    ...(sheet.name === undefined ? [] : [`## ${escapeInline(sheet.name.replace(/\s+/g, ' '))}`]),
    ...splitSheet(sheet).map((part) =>
      'text' in part
        ? escapeText(part.text).replace(/\s*\n\s*/g, '  \n')
        : pipeTable(part.rows.map((row) => row.map(escapeInline))),
    ),
  ]);
  return blocks.join('\n\n');
}

export function sheetsToHtml(sheets: Sheet[]): string {
  const blocks = sheets.flatMap((sheet) => [
    ...(sheet.name === undefined ? [] : [element('h2', escapeHtml(sheet.name))]),
    ...splitSheet(sheet).map((part) =>
      'text' in part ? element('p', escapeHtml(part.text)) : htmlTable(part.rows.map((row) => row.map(escapeHtml))),
    ),
  ]);
  return blocks.join('\n');
}

export function sheetsToText(sheets: Sheet[]): string {
  const lines = ({ name, rows, notes }: Sheet): string[] => [
    name ?? '',
    ...rows.map((row) => row.join('\t')),
    ...notes,
  ];
  return sheets.map((sheet) => lines(sheet).join('\n').trim()).join('\n\n');
}

function splitSheet({ rows, gaps, notes }: Sheet): Part[] {
  const edges = [0, ...gaps.slice(0, mostGaps).filter((gap) => standApart(rows, gap))];
  const sides =
    edges.length === 1
      ? [rows]
      : edges.map(
          (edge, index) =>
            tidyGrid(
              rows.map((row) => row.slice(edge, edges[index + 1])),
              () => {},
            ).rows,
        );
  const parts = sides.flatMap(findRegions).flatMap((region): Part[] => {
    const titleCount = isProse(region) && rows[0]?.length !== 1 ? region.length : countTitles(region);
    const titles = region.slice(0, titleCount).map((row) => ({ text: row.join('') }));
    const table = region.slice(titleCount);
    return table.length > 0 ? [...titles, { rows: withoutEmptyColumns(table) }] : titles;
  });
  return [...parts, ...notes.map((text) => ({ text }))];
}

/** Empty columns separate two tables if one's header is level with the other's figures. Otherwise they are spacing. */
function standApart(rows: string[][], gap: number): boolean {
  const halves = (row: string[]): string[][] => [row.slice(0, gap), row.slice(gap)];
  return [0, 1].some((side) => {
    const start = rows.find((row) => halves(row)[side]?.some(Boolean));
    const [own = [], other = []] = side === 0 ? halves(start ?? []) : halves(start ?? []).reverse();
    return countFilled(own) >= 2 && !own.some(isValue) && other.some(isValue) && start !== rows[0];
  });
}

function isProse(region: string[][]): boolean {
  return region.length <= 3 && region.every((row) => countFilled(row) === 1);
}

/** Rows of one cell above a wider table. */
function countTitles(rows: string[][]): number {
  const count = rows.findIndex((row) => countFilled(row) > 1);
  if (count <= 0 || count > 6) return 0;
  // Over a column of labels and one of figures, the header may have an empty corner.
  const [above = [], first = []] = rows.slice(count - 1, count + 1);
  const isHeader = first.length === 2 && !above[0] && isValue(first[1] ?? '');
  return isHeader ? count - 1 : count;
}

/** Cuts at empty rows, except where the rows below only carry on the table above. */
function findRegions(rows: string[][]): string[][][] {
  const runs: string[][][] = [[]];
  for (const row of rows) {
    if (row.length > 0) runs.at(-1)?.push(row);
    else runs.push([]);
  }
  const regions: string[][][] = [];
  for (const [index, run] of runs.entries()) {
    const above = regions.at(-1);
    const followed = runs[index + 1];
    // A row with one cell belongs to the table if the table continues after it. Otherwise it is a title or a remark.
    const judged = isProse(run) && followed && !isProse(followed) ? followed : run;
    if (above && continues(above, judged)) for (const row of run) above.push(row);
    else regions.push(run);
  }
  return regions;
}

function continues(above: string[][], run: string[][]): boolean {
  if (above[0]?.length === 1) return true;
  const start = above.slice(0, 20);
  const [header, ...body] = start.slice(countTitles(start));
  const first = run[countTitles(run)];
  if (!header || !first || isProse(start) || isProse(run)) return false;
  const isUsed = (column: number): boolean => [header, ...body].some((row) => row[column]);
  if (first.some((cell, column) => cell && !isUsed(column))) return false;
  if (first.some(isValue)) return true;
  // Words where the table above has numbers are a new header. So is a row of words over numbers.
  const numbersUnder = (rows: string[][]): boolean =>
    first.some((cell, column) => cell && rows.length > 0 && rows.every((row) => isValue(row[column] ?? '')));
  return !numbersUnder(body) && !numbersUnder(run.slice(countTitles(run) + 1, 20));
}

function withoutEmptyColumns(rows: string[][]): string[][] {
  const used = (rows[0] ?? []).map((_, column) => rows.some((row) => row[column]));
  return used.every(Boolean) ? rows : rows.map((row) => row.filter((_, column) => used[column]));
}
