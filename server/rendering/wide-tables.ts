// Paper does not scroll: the columns that pass its edge would be cut off.
import { children, type DomElement, descendants, tableRows } from '../documents/html/dom.ts';

/** In ems: a generous width for a character, and a cell's padding and border. */
const characterWidth = 0.6;
const cellEdges = 1.6;
/** A longer word, such as a hash, is broken rather than given the room. */
const longestWord = 24;
/** Chinese and Japanese break anywhere, so they make no words. */
const word = /[^\s\u2e80-\u9fff]+/g;

/** Gives each table the least width that it needs, as `--ems`, from which the print styles size its type. */
export function measureTables(root: DomElement): void {
  for (const table of descendants(root, 'table')) {
    const columns: number[] = [];
    for (const row of tableRows(table)) {
      for (const [index, cell] of children(row, 'td', 'th').entries()) {
        const longest = (cell.textContent.match(word) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
        if (longest > longestWord) addStyle(cell, `overflow-wrap: anywhere; min-width: ${longestWord / 2}em`);
        columns[index] = Math.max(columns[index] ?? 0, Math.min(longest, longestWord));
      }
    }
    const ems = columns.reduce((sum, length) => sum + length * characterWidth + cellEdges, 0);
    addStyle(table, `--ems: ${Math.max(1, Math.ceil(ems))}`);
  }
}

function addStyle(node: DomElement, style: string): void {
  node.setAttribute('style', [style, node.getAttribute('style')].filter(Boolean).join('; '));
}
