// The tables and lists of a page, as columns of text.
import { descendants, frameRoles, liesIn, type PageNode, recordRoles, textOf } from '../driver/snapshot.ts';
import { type Facts, shapeOf } from './effects.ts';
import { countsOf, fleetingRoles, oncePerView } from './lines.ts';
import { figuresIn } from './slots.ts';

export interface Column {
  /** Its header, if it has one. */
  name: string;
  /** One for each of the list's `records`. */
  cells: PageNode[];
}

export interface List {
  /** Finds the list again when its records are others. */
  key: string;
  hasHeaders: boolean;
  /** Those with the usual number of cells. */
  records: PageNode[];
  /** How many have another number of cells: captions, totals, or records with a badge. */
  irregular: number;
  columns: Column[];
}

const isHeader = ({ children }: PageNode): boolean => children.some(({ role }) => role === 'columnheader');

function cellsOf(record: PageNode): PageNode[] {
  if (record.role === 'row') return record.children;
  const leaves = descendants(record).filter(({ children }) => children.length === 0);
  return leaves.length > 0 ? leaves : [record];
}

function mostCommon(numbers: number[]): number {
  const [top] = [...countsOf(numbers.map(String))].sort(([, one], [, other]) => other - one);
  return Number(top?.[0] ?? 0);
}

function listIn({ children }: PageNode): List {
  const headers = children.find(isHeader)?.children.map(textOf);
  const all = children
    .filter((child) => recordRoles.has(child.role) && !isHeader(child))
    .map((record) => ({ record, cells: cellsOf(record) }));
  const width = headers?.length ?? mostCommon(all.map(({ cells }) => cells.length));
  const rows = all.filter(({ cells }) => cells.length === width);
  return {
    key: (headers ?? rows[0]?.cells.map(({ role }) => role) ?? []).join(),
    hasHeaders: headers !== undefined,
    records: rows.map(({ record }) => record),
    irregular: all.length - rows.length,
    columns: Array.from({ length: width }, (_, index) => ({
      name: headers?.[index] ?? '',
      cells: rows.flatMap(({ cells }) => cells[index] ?? []),
    })),
  };
}

/** What a cell says, to know it again in another run. Several figures in one text are taken for a date, and left out. */
export function gistOf(cell: PageNode, facts: Facts): string {
  const text = [textOf(cell), ...[cell, ...descendants(cell)].map(({ value }) => value)].join(' ').trim();
  return figuresIn(text).length > 1 ? shapeOf(text, facts) : facts.named(text);
}

/** In the order of the page. */
export const listsOf = oncePerView(({ page }): List[] =>
  [page, ...descendants(page)]
    .filter(({ children }) => children.some((child) => recordRoles.has(child.role) || isHeader(child)))
    .filter((parent) => !liesIn(parent, [...frameRoles, ...fleetingRoles]))
    .map(listIn),
);

/** Without those that have a look-alike. */
export const distinctListsOf = oncePerView((view): List[] => {
  const counts = countsOf(listsOf(view).map(({ key }) => key));
  return listsOf(view).filter(({ key }) => counts.get(key) === 1);
});
