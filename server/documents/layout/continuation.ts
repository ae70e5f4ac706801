// Rejoins paragraphs and tables that a column or page break cut. Footnotes and figures in between move after them.
import { last } from './collections.ts';
import { width } from './geometry.ts';
import { charactersOf } from './lines.ts';
import type { Block, Line, Paragraph, TableBlock } from './model.ts';
import { endsSentence, hasLeader, sameSize, startsCaption } from './typography.ts';

const mostAsides = 12;

export function joinAcrossBreaks(blocks: Block[]): Block[] {
  const joined: Block[] = [];
  for (const block of blocks) {
    const absorbed = block.kind === 'table' ? extendTable(joined.at(-1), block) : extendParagraph(joined, block);
    if (!absorbed) joined.push(block);
  }
  return joined;
}

function extendTable(above: Block | undefined, table: TableBlock): boolean {
  if (above?.kind !== 'table' || above.page === table.page || table.html) return false;
  const sameColumns = above.rows[0]?.length === table.rows[0]?.length;
  if (!sameColumns || Math.abs(width(above) - width(table)) > width(table) * 0.15) return false;
  const textOf = (row: Line[][] = []): string => row.flat().map(charactersOf).join('');
  const repeatedRows = table.rows.findIndex((row, index) => textOf(row) !== textOf(above.rows[index]));
  for (const row of table.rows.slice(Math.max(repeatedRows, 0))) above.rows.push(row);
  above.page = table.page;
  return true;
}

function extendParagraph(earlier: Block[], next: Paragraph): boolean {
  const [line] = next.lines;
  if (next.kind === 'item' || next.headingLevel || startsCaption(line)) return false;
  const isAside = (block: Block): boolean =>
    block.kind === 'table' ||
    (!block.headingLevel && (block.lines[0].size < line.size * 0.93 || startsCaption(block.lines[0])));
  const above = earlier.slice(-mostAsides).findLast((block) => !isAside(block));
  if (!above || above.kind === 'table' || !goesOn(above, next, above === earlier.at(-1))) return false;
  above.lines.push(...next.lines);
  above.open = next.open;
  above.endColumn = next.column;
  return true;
}

function goesOn(above: Paragraph, next: Paragraph, isAdjacent: boolean): boolean {
  const [end, start] = [last(above.lines), next.lines[0]];
  const isSameColumn = (above.endColumn ?? above.column) === next.column;
  if (isSameColumn || above.headingLevel || !sameSize(end, start)) return false;
  if (above.kind === 'code' || next.kind === 'code') {
    return above.kind === next.kind && isAdjacent && Math.abs(above.column.left - next.column.left) < 8 * start.size;
  }
  const isUnfinished = above.open && !endsSentence(end) && !hasLeader(end);
  const couldBeNewSentence = /^[\p{Lu}\p{N}]/u.test(start.words[0].text);
  return isUnfinished && (!couldBeNewSentence || (isAdjacent && above.lines.length > 1));
}
