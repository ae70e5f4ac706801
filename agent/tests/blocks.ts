// Markdown as a flat list of blocks with their line numbers. Tests, suites, tickets and procedures are all read from it.

import MarkdownIt from 'markdown-it';
import { type Inline, readInline } from './inline.ts';

export interface Block extends Inline {
  /** `text` is one line of a paragraph. */
  kind: 'heading' | 'item' | 'text' | 'table' | 'code';
  /** Counted from 1. */
  line: number;
  /** A heading's level, or else the indent. People nest by eye, with fewer spaces than Markdown asks for. */
  depth: number;
  /** Of an item in a numbered list. */
  number?: number;
  isQuoted: boolean;
  /** No blank line parts it from the block above. */
  isJoined: boolean;
  /** Of a table. The cells keep their markup. */
  rows: { line: number; cells: string[] }[];
  /** Of a table whose first row is ruled off. */
  hasHeader?: boolean;
  /** Of a code block that runs on to the end. */
  isUnclosed?: boolean;
}

type Mark = Partial<Block> & { source: string };

// Indented lines and link definitions would vanish from the text. Tables are left to `cellsOf`.
const parser = new MarkdownIt().disable(['code', 'reference', 'table', 'inline']);
const tableParser = new MarkdownIt('zero').enable('table');

/** Markers that Markdown does not take for a list: `•`, `-Visit`, `Step 2:`, `**3.**`, `1.2`, `a)`. */
const typedMarker =
  /^(?:[-*+]\s+|[•◦▪‣·●○■–—・]\s*|-(?=[\p{L}*])|(?<bold>\*\*)?(?:step\s*)?\(?(?<number>\d+)(?:[.)．](?!\d)|(?:\.\d+)+\.?(?=\s)|\s*[:–-](?=[\s*]))\k<bold>\s*|[a-z][.)]\s+)/iu;
const checkbox = /^\s*\[[ x]\](\s+|$)/i;
const tightHeading = /^(#{1,6})\s*(\p{L}.*)/u;
const quoteMarks = /^(\s*> ?)+/;
const rule = /^[|:\s*_=-]*$/;

export function readBlocks(markdown: string): Block[] {
  const text = withoutComments(markdown)
    .replaceAll('\u200b', '')
    .replaceAll('\ufeff', '')
    .replaceAll('\u00a0', ' ')
    .replaceAll('\u202f', ' ');
  const lines = text.split('\n').map((line) => line.replace(quoteMarks, ''));
  const blocks: Block[] = [];
  for (const [index, { source, ...mark }] of marksOf(text, lines)) {
    const raw = lines[index] ?? '';
    const [above = '', below = ''] = [lines[index - 1], lines[index + 1]];
    const depth = raw.slice(0, raw.length - raw.trimStart().length).replaceAll('\t', '    ').length;
    const place = { line: index + 1, depth, isQuoted: false, isJoined: !rule.test(above), rows: [] };
    const block: Block = { kind: 'text', ...place, ...readInline(source), ...mark };
    if (block.kind !== 'code' && (block.text === '' || (block.kind === 'text' && rule.test(source)))) continue;
    const last = blocks.at(-1);
    const hasHeader = below.includes('|') && below.includes('-') && rule.test(below);
    const isRow =
      source.startsWith('|') || (source.includes('|') && (hasHeader || (last?.kind === 'table' && above.trim())));
    if (block.kind !== 'text' || !isRow) blocks.push(block);
    else if (last?.kind === 'table' && !hasHeader) last.rows.push({ line: block.line, cells: cellsOf(source) });
    else blocks.push({ ...block, kind: 'table', hasHeader, rows: [{ line: block.line, cells: cellsOf(source) }] });
  }
  return blocks;
}

/** What each line is. The outermost token counts, so that the item `- > 5 are left` holds no quotation. */
function marksOf(text: string, lines: string[]): Map<number, Mark> {
  const marks = new Map<number, Mark>();
  const tokens = parser.parse(text, {});
  let quoteEnd = 0;
  for (const [at, { type, map, info, markup, content }] of tokens.entries()) {
    const [start, end] = map ?? [0, 0];
    const mark = (index: number, found: Mark): void => {
      if (!marks.has(index)) marks.set(index, { ...found, isQuoted: index < quoteEnd });
    };
    if (type === 'blockquote_open' && !marks.has(start)) quoteEnd = Math.max(quoteEnd, end);
    else if (type === 'list_item_open') {
      const source = (lines[start] ?? '').trimStart().slice((info + markup).length);
      mark(start, { kind: 'item', number: Number(info) || undefined, source: source.replace(checkbox, '') });
    } else if (type === 'fence') {
      const lastLine = lines.slice(start + 1, end).at(-1) ?? '';
      const isUnclosed = !lastLine.trim().startsWith(markup);
      mark(start, { kind: 'code', source: '', text: content.trimEnd(), isUnclosed });
    } else if (type === 'inline') {
      const { type: opening, tag = '' } = tokens[at - 1] ?? {};
      const sources = content.split('\n').map((line) => line.trim());
      for (const [offset, source] of sources.entries()) {
        // Of a paragraph that is underlined, only the last line is meant as the heading.
        const isHeading = opening === 'heading_open' && offset === sources.length - 1;
        const typed = markAsTyped(source);
        const isTitle = isHeading && (tokens[at - 1]?.markup.startsWith('#') || !typed.kind);
        mark(start + offset, isTitle ? { kind: 'heading', depth: Number(tag.slice(1)), source } : typed);
      }
    }
  }
  return marks;
}

function markAsTyped(source: string): Mark {
  const [, hashes, title = ''] = tightHeading.exec(source) ?? [];
  if (hashes) return { kind: 'heading', depth: hashes.length, source: title };
  const marker = rule.test(source) ? null : typedMarker.exec(source);
  if (!marker) return { source };
  const number = Number(marker.groups?.number) || undefined;
  return { kind: 'item', number, source: source.slice(marker[0].length).replace(checkbox, '') };
}

/** Markdown drops the cells that the header has no room for, so each row is read under one that is wide enough. */
function cellsOf(row: string): string[] {
  const width = row.split('|').length;
  const tokens = tableParser.parse(
    `${'|a'.repeat(width)}\n${'|-'.repeat(width)}\n${row.startsWith('|') ? '' : '|'}${row}`,
    {},
  );
  const cells = tokens.flatMap(({ type, content }) => (type === 'inline' ? content : [])).slice(width);
  return cells.slice(0, cells.findLastIndex(Boolean) + 1);
}

/** The lines keep their numbers. In quotes, a comment is a value like any other. */
export function withoutComments(markdown: string): string {
  return markdown.replace(
    /("[^"\n]*")|<!--[\s\S]*?-->/g,
    (all, value) => value ?? '\n'.repeat(all.split('\n').length - 1),
  );
}

/** The blocks, cut before each heading. What stands above the first has none. */
export function sectionsOf(blocks: Block[]): { heading?: Block; body: Block[] }[] {
  const sections: { heading?: Block; body: Block[] }[] = [{ body: [] }];
  for (const block of blocks) {
    if (block.kind === 'heading') sections.push({ heading: block, body: [] });
    else sections.at(-1)?.body.push(block);
  }
  return sections;
}

export function isListed(block: Block | undefined): boolean {
  return block?.kind === 'item' || block?.kind === 'table';
}
