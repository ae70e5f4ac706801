// A table or an ARIA grid as rows and columns, whatever the order and the wrappers of its elements.
import { memoized } from '../dom/memo.ts';
import { renderedChildrenOf, tagOf } from '../dom/tree.ts';
import { displayOf } from '../dom/visibility.ts';
import { roleOf } from './roles.ts';

export const tableSelector = 'table, [role=table], [role=grid], [role=treegrid]';
const maxColumns = 1000;

export class Row {
  /** Several if the grid pins some of its columns. */
  readonly elements: Element[];
  /** Those that reach down into it from the rows above. */
  readonly spanning: (Element | undefined)[] = [];
  #placed?: (Element | undefined)[];

  /** `index` is its `aria-rowindex`, by which a grid that draws only the rows in view tells them apart. */
  constructor(
    element: Element,
    readonly index: number | undefined,
  ) {
    this.elements = [element];
  }

  /** By column. A cell that spans several places is in each. Asking for one cell's column must not cost every row's. */
  get cells(): (Element | undefined)[] {
    this.#placed ??= placeCells(this);
    return this.#placed;
  }
}

export interface Grid {
  head: Row[];
  body: Row[];
}

const isRow = (element: Element): boolean => element.matches('tr, [role=row]');
export const isCell = (element: Element): boolean =>
  element.matches('td, th') || /^(cell|gridcell|rowheader|columnheader)$/.test(roleOf(element));

/** The outermost that pass, without entering a table inside. */
function partsOf(parent: Element, test: (element: Element) => boolean): Element[] {
  return renderedChildrenOf(parent).flatMap((child) => {
    if (!(child instanceof Element) || child.matches(tableSelector)) return [];
    return test(child) ? [child] : partsOf(child, test);
  });
}

export function countIn(element: Element, ...attributes: string[]): number | undefined {
  const written = attributes.map((name) => element.getAttribute(name)).find((value) => value !== null);
  return written !== undefined && /^\s*\d+\s*$/.test(written) ? Number(written) : undefined;
}

const topOf = (element: Element): number => Math.round(element.getBoundingClientRect().top);

function rowsOf(table: Element): Row[] {
  const rows = new Map<number | Element, Row>();
  for (const element of partsOf(table, isRow)) {
    const index = countIn(element, 'aria-rowindex');
    const known = rows.get(index ?? element);
    // Some pages count the header and the first row alike. The parts of one row lie side by side.
    if (known?.elements.every((part) => topOf(part) === topOf(element))) known.elements.push(element);
    else rows.set(known ? element : (index ?? element), new Row(element, index));
  }
  const all = [...rows.values()];
  return all.every(({ index }) => index !== undefined) ? all.sort((a, b) => (a.index ?? 0) - (b.index ?? 0)) : all;
}

function placeCells({ elements, spanning }: Row): (Element | undefined)[] {
  const cells = spanning.slice();
  let column = 0;
  for (const cell of elements.flatMap((element) => partsOf(element, isCell))) {
    if (displayOf(cell) === 'none') continue;
    while (cells[column]) column++;
    column = Math.min((countIn(cell, 'aria-colindex') || column + 1) - 1, maxColumns);
    const end = Math.min(column + (countIn(cell, 'colspan', 'aria-colspan') || 1), maxColumns);
    while (column < end) cells[column++] = cell;
  }
  return cells;
}

function spanRows(rows: Row[]): void {
  for (const [at, row] of rows.entries()) {
    if (!row.elements.some((element) => element.querySelector('[rowspan], [aria-rowspan]'))) continue;
    for (const [column, cell] of row.cells.entries()) {
      if (!cell || cell === row.spanning[column]) continue;
      // A span of 0 reaches to the end of its group, and in HTML none goes further.
      const height = (countIn(cell, 'rowspan', 'aria-rowspan') ?? 1) || rows.length;
      for (const below of rows.slice(at + 1, at + height)) {
        if (cell instanceof HTMLTableCellElement && below.elements[0]?.parentNode !== row.elements[0]?.parentNode)
          break;
        below.spanning[column] = cell;
      }
    }
  }
}

function isHeadRow({ elements: [element], cells }: Row, at: number): boolean {
  if (element?.parentElement && tagOf(element.parentElement) === 'thead') return true;
  const [corner, ...others] = new Set(cells.filter((cell) => cell !== undefined));
  if (!corner) return false;
  // One cell across the table, under its headers, is the title of a group of rows.
  if (at > 0 && others.length === 0 && cells.length > 1) return false;
  const hasEmptyCorner = at === 0 && !corner.textContent?.trim() && others.length > 0;
  if (hasEmptyCorner && others.every((cell) => tagOf(cell) === 'th')) return true;
  return [corner, ...others].some((cell) => roleOf(cell) === 'columnheader');
}

export const gridOf = memoized((table: Element): Grid => {
  const rows = rowsOf(table);
  spanRows(rows);
  const firstOfBody = rows.findIndex((row, at) => !isHeadRow(row, at));
  const end = firstOfBody < 0 ? rows.length : firstOfBody;
  return { head: rows.slice(0, end), body: rows.slice(end) };
});

/** The cells over a column, from the top. A row of filters is no part of its name. */
export function headersOver({ head }: Grid, column: number): Element[] {
  const cells = head.map(({ cells }) => cells[column]).filter((cell) => cell !== undefined);
  const headers = cells.filter((cell) => /header$/.test(roleOf(cell)));
  return [...new Set(headers.length > 0 ? headers : cells)];
}

/** How many rows the grid says that it has, headers included, if that is more than it has drawn. */
export function undrawnRowCountOf(table: Element): number | undefined {
  const count = countIn(table, 'aria-rowcount');
  if (count === undefined) return undefined;
  const { head, body } = gridOf(table);
  return count > head.length + body.length ? count : undefined;
}
