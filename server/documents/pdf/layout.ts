// From the words of all pages to HTML. Each step has a file of its own.
import { element, escapeHtml } from '../html/build.ts';
import { splitWhere } from './collections.ts';
import { type Item, toColumns } from './columns.ts';
import { joinAcrossBreaks } from './continuation.ts';
import { type Box, centerY, enclose } from './geometry.ts';
import { type Bookmark, markHeadings } from './headings.ts';
import { LineEnds } from './line-ends.ts';
import { toPhrases, toRows } from './lines.ts';
import { findFurniture } from './margins.ts';
import { type Block, isTable, type Line, type Page, type Table, type Word } from './model.ts';
import { toParagraphs } from './paragraphs.ts';
import { edgesOf, findRuledTables, isHorizontal, joinRules } from './ruled-tables.ts';
import { findSpacedTables, findTaggedTables } from './spaced-tables.ts';
import { HtmlWriter } from './to-html.ts';
import { measureBody } from './typography.ts';

interface SortedPage {
  page: Page;
  lines: Line[];
  tables: Table[];
  horizontals: Box[];
  /** Turned phrases that are in no table. */
  asides: Word[];
}

const isLine = (item: Item): item is Line => !isTable(item);

/** Also gives the numbers of the pages that had nothing of their own to add. */
export function layOut(pages: Page[], bookmarks: Bookmark[]): { html: string; bare: Set<number> } {
  const sorted = pages.map(separateTables);
  const { size, face } = measureBody(sorted.map(({ lines }) => lines));
  const furniture = findFurniture(sorted, size);
  const columns = sorted.flatMap(({ page, lines, tables, horizontals }) =>
    toColumns([...lines.filter((line) => !furniture.has(line)), ...tables]).map((items) => ({
      page,
      box: enclose(items),
      items: readColumn(items, horizontals, face?.monospace ?? false),
    })),
  );
  const body = measureBody(columns.map(({ items }) => items.filter(isLine)));
  const blocks = columns.flatMap(({ page, box, items }) =>
    splitWhere(items, (a, b) => isTable(a) || isTable(b)).flatMap((run): Block[] =>
      isTable(run[0]) ? [{ ...run[0], kind: 'table', page }] : toParagraphs(run.filter(isLine), box, page, body),
    ),
  );
  markHeadings(blocks, body, bookmarks);

  const bare = new Set(sorted.filter(({ asides }) => asides.length === 0).map(({ page }) => page.number));
  for (const { page } of columns) bare.delete(page.number);
  const html = new HtmlWriter(body, new LineEnds(pages)).write(joinAcrossBreaks(blocks));
  return { html: html + remarks(sorted), bare };
}

function separateTables(page: Page): SortedPage {
  const rules = joinRules(page.rules);
  const wordsOf = (tables: Table[]): Set<Word> =>
    new Set(tables.flatMap(({ rows }) => rows.flat(2).flatMap(({ words }) => words)));
  const ruled = findRuledTables(rules, page.shades, [...page.words, ...page.turned]);
  const inRuled = wordsOf(ruled);
  const free = page.words.filter((word) => !inRuled.has(word));
  const tagged = findTaggedTables(free);
  const inTagged = wordsOf(tagged);
  return {
    page,
    lines: toPhrases(free.filter((word) => !inTagged.has(word))),
    tables: [...ruled, ...tagged],
    horizontals: [...rules.filter(isHorizontal), ...joinRules(page.shades.flatMap(edgesOf))],
    asides: page.turned.filter((word) => !inRuled.has(word)),
  };
}

/** Whole lines and tables, from the top. */
function readColumn(items: Item[], horizontals: Box[], typewritten: boolean): Item[] {
  const fromTop = items.toSorted((a, b) => centerY(a) - centerY(b));
  return splitWhere(fromTop, (a, b) => isTable(a) || isTable(b)).flatMap((run) =>
    isTable(run[0]) ? run : findSpacedTables(toRows(run.filter(isLine)), horizontals, typewritten),
  );
}

/** Notes in the margins and readers' comments come last, where they interrupt nothing. */
function remarks(sorted: SortedPage[]): string {
  const asides = new Set(sorted.map((entry) => entry.asides.map(({ text }) => text).join(' ')).filter(Boolean));
  const comments = sorted.flatMap(({ page }) => page.comments.map((text) => `Comment on page ${page.number}: ${text}`));
  return [...asides, ...comments].map((text) => element('p', escapeHtml(text))).join('\n');
}
