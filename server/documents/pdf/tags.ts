import type { StructTreeContent, StructTreeNode } from 'pdfjs-dist/types/src/display/api.js';
import type { Tag } from '../layout/model.ts';

const blockRoles = /^(P|H\d?|Title|LI|TD|TH|Caption|TOCI)$/;

const elementsOf = (node: StructTreeNode): StructTreeNode[] => node.children.filter((child) => 'role' in child);

/** The tags of one page, by the marked-content ids that its text is drawn under. */
export function readTags(root: StructTreeNode | null): Map<number, Tag> {
  const tags = new Map<number, Tag>();
  const visit = (node: StructTreeNode | StructTreeContent, outer: Tag | undefined): void => {
    if (!('role' in node)) {
      const id = /_mc(\d+)$/.exec(node.id)?.[1];
      if (id && outer) tags.set(Number(id), outer);
    } else if (node.role === 'Table') {
      const rows = elementsOf(node)
        .flatMap((part) => (part.role === 'TR' ? [part] : elementsOf(part)))
        .filter(({ role }) => role === 'TR')
        .map(elementsOf);
      // Empty cells and spans are not reported, so positions can be trusted only when no row lacks a cell.
      const table = {
        isRegular: rows.length > 1 && rows.every(({ length }) => length > 1 && length === rows[0]?.length),
      };
      for (const [row, cells] of rows.entries()) {
        for (const [column, cell] of cells.entries()) visit(cell, { block: cell, cell: { table, row, column } });
      }
    } else {
      const level = node.role === 'Title' ? '1' : /^H(\d)$/.exec(node.role)?.[1];
      const headingLevel = level ? Number(level) : outer?.headingLevel;
      const tag = blockRoles.test(node.role) ? { block: node, headingLevel, cell: outer?.cell } : outer;
      for (const child of node.children) visit(child, tag);
    }
  };
  if (root) visit(root, undefined);
  return tags;
}
