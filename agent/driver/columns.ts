import { ancestors, descendants, type PageNode, textOf } from './snapshot.ts';

const sortMarks = /[\u2190-\u21ff\u25b2-\u25bf\u2b06\u2b07]/g;

/** The header over a cell, as `[column="…"]` names it. Undefined where a snapshot cannot tell. */
export function columnOf(cell: PageNode): string | undefined {
  const table = ancestors(cell).find(({ role }) => /^(table|grid|treegrid)$/.test(role));
  const cells = cell.parent?.role === 'row' ? cell.parent.children : [];
  const headers = table && descendants(table).find(({ role }) => role === 'columnheader')?.parent?.children;
  const header = headers?.length === cells.length ? headers[cells.indexOf(cell)] : undefined;
  return header && (header.name || textOf(header)).replace(sortMarks, '').trim();
}
