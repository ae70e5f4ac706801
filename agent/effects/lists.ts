// The tables and lists of a page, as columns of text.
import { descendants, frameRoles, liesIn, type PageNode, recordRoles, textOf } from '../driver/snapshot.ts';
import { countsOf, fleetingRoles, oncePerView } from './lines.ts';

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
  /** Those with the usual number of cells. The others are captions and totals. */
  records: PageNode[];
  columns: Column[];
}

const isHeader = ({ children }: PageNode): boolean => children.some(({ role }) => role === 'columnheader');

function cellsOf(record: PageNode): PageNode[] {
  if (record.role === 'row') return record.children;
  const leaves = descendants(record).filter(({ children }) => children.length === 0);
  return leaves.length > 0 ? leaves : [record];
}

function listIn({ children }: PageNode): List[] {
  const headers = children.find(isHeader)?.children.map(textOf);
  const all = children
    .filter((child) => recordRoles.has(child.role) && !isHeader(child))
    .map((record) => ({ record, cells: cellsOf(record) }));
  const [usual] = [...countsOf(all.map(({ cells }) => String(cells.length)))].sort(([, one], [, other]) => other - one);
  const names = headers ?? all.find(({ cells }) => String(cells.length) === usual?.[0])?.cells.map(() => '');
  if (!names) return [];
  const rows = all.filter(({ cells }) => cells.length === names.length);
  return [
    {
      key: (headers ?? rows[0]?.cells.map(({ role }) => role) ?? []).join(),
      hasHeaders: headers !== undefined,
      records: rows.map(({ record }) => record),
      columns: names.map((name, index) => ({ name, cells: rows.flatMap(({ cells }) => cells[index] ?? []) })),
    },
  ];
}

/** In the order of the page. */
export const listsOf = oncePerView(({ page }): List[] =>
  [page, ...descendants(page)]
    .filter(({ children }) => children.some((child) => recordRoles.has(child.role) || isHeader(child)))
    .filter((parent) => !liesIn(parent, [...frameRoles, ...fleetingRoles]))
    .flatMap(listIn),
);

/** Without those that have a look-alike. */
export const distinctListsOf = oncePerView((view): List[] => {
  const counts = countsOf(listsOf(view).map(({ key }) => key));
  return listsOf(view).filter(({ key }) => counts.get(key) === 1);
});
