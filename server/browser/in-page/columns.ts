// The header over a cell, which stays with it when a table's columns are put in another order.
import { memoized } from './memo.ts';
import { nameOf } from './names.ts';
import { roleOf } from './roles.ts';
import { childElementsOf, closest, parentOf } from './tree.ts';

const TABLE = 'table, [role=table], [role=grid], [role=treegrid]';
const SORT_MARKS = /[\u2190-\u21ff\u25b2-\u25bf\u2b06\u2b07]/g;

const spanOf = (cell: Element): number =>
  Number(cell.getAttribute('colspan') ?? cell.getAttribute('aria-colspan')) || 1;
const placesOf = (row: Element): Element[] =>
  childElementsOf(row).flatMap((cell) => Array<Element>(Math.min(Math.max(1, spanOf(cell) | 0), 1000)).fill(cell));

/** The last of the header rows at the top, with an entry for each column. */
const headersOf = memoized((table: Element): Element[] => {
  let headers: Element[] = [];
  for (const row of table.querySelectorAll('tr, [role=row]')) {
    const places = placesOf(row);
    if (!places.some((cell) => roleOf(cell) === 'columnheader')) break;
    headers = places;
  }
  return headers;
});

/** Empty for what is no cell, and where cells that span rows leave the column in doubt. */
export function columnOf(cell: Element): string {
  const row = /^(cell|gridcell|rowheader)$/.test(roleOf(cell)) ? parentOf(cell) : null;
  const table = closest(row, TABLE);
  if (!row || !table) return '';
  const [places, headers] = [placesOf(row), headersOf(table)];
  const header = places.length === headers.length ? headers[places.indexOf(cell)] : undefined;
  return header ? nameOf(header).replace(SORT_MARKS, '').trim() : '';
}
