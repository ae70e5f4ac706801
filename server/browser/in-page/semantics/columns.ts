// The header over a cell, which stays with it when a table's columns are put in another order.

import { memoized } from '../dom/memo.ts';
import { collapse, visibleTextOf } from '../dom/text.ts';
import { closest } from '../dom/tree.ts';
import { isRendered } from '../dom/visibility.ts';
import { gridOf, headersOver, isCell, type Row, tableSelector } from './grid.ts';
import { nameOf } from './names.ts';

const sortMarks = /[\u2190-\u21ff\u25b2-\u25bf\u2b06\u2b07\p{Co}]/gu;

const withoutMarks = (text: string): string => collapse(text.replace(sortMarks, ''));

/** Its words, without the names of the buttons that sort and filter. */
export const titleOf = memoized(
  (header: Element): string =>
    (isRendered(header) && withoutMarks(visibleTextOf(header))) || withoutMarks(nameOf(header)),
);

const bodyRowsOf = memoized(
  (table: Element): Map<Element | undefined, Row> =>
    new Map(gridOf(table).body.flatMap((row) => row.elements.map((element) => [element, row] as const))),
);

/** Those over the first column that it takes. */
function headersOf(cell: Element): Element[] {
  const table = isCell(cell) ? closest(cell, tableSelector) : undefined;
  const column = table && bodyRowsOf(table).get(closest(cell, 'tr, [role=row]'))?.cells.indexOf(cell);
  return table && column !== undefined ? headersOver(gridOf(table), column).filter(titleOf) : [];
}

/** The nearest header. Empty for what is no cell. */
export function columnOf(cell: Element): string {
  const header = headersOf(cell).at(-1);
  return header ? titleOf(header) : '';
}

/** Under several rows of headers, a column goes by each of them, and by a group's together with those under it. */
export function columnNamesOf(cell: Element): string[] {
  const headers = headersOf(cell);
  const titles = headers.map(titleOf);
  const paths = titles.map((_, from) => titles.slice(from).join(' '));
  return [...titles, ...paths, ...headers.map((header) => withoutMarks(nameOf(header)))];
}
