// From the words of all pages to HTML. Each step has a file of its own.

import { escapeHtml } from '../../../util/escape.ts';
import { element } from '../html/build.ts';
import { count, splitWhere } from './collections.ts';
import { joinCombs } from './combs.ts';
import { joinAcrossBreaks } from './continuation.ts';
import { type Box, centerY, enclose, height } from './geometry.ts';
import { type Bookmark, markHeadings } from './headings.ts';
import { LineEnds } from './line-ends.ts';
import { toPhrases, toRows } from './lines.ts';
import { findRunningLines } from './margins.ts';
import { type Block, type Item, isLine, isTable, type Line, type Page, type Table, type Word } from './model.ts';
import { guessedRowsNotice, warnOfPages } from './page-warnings.ts';
import { toParagraphs } from './paragraphs.ts';
import { type Rules, toRegions } from './regions.ts';
import { describeRunningText } from './running-text.ts';
import { partPhrases } from './tab-stops.ts';
import { hasGuessedRows } from './tables/guessed-rows.ts';
import { edgesOf, findRuledTables, isHorizontal, joinRules } from './tables/ruled-tables.ts';
import { findSpacedTables, findTaggedTables } from './tables/spaced-tables.ts';
import { HtmlWriter } from './to-html.ts';
import { type Body, measureBody, startsLow } from './typography.ts';

/** In points. */
const lowestPanel = 25;
/** A page with more shaded boxes than this probably shows a bar chart. */
const mostPanels = 20;

interface SortedPage extends Rules {
  page: Page;
  lines: Line[];
  tables: Table[];
  /** Turned phrases that are in no table. */
  asides: Word[];
}

/** `bare` has the numbers of the pages with no text other than headers and footers. */
export function layOut(
  pages: Page[],
  bookmarks: Bookmark[],
  { keepMargins = false } = {},
): { html: string; bare: Set<number>; warnings: string[] } {
  const sorted = pages.map(separateTables);
  const { size, face } = measureBody(sorted.map(({ lines }) => lines));
  const running = findRunningLines(keepMargins ? [] : sorted, size);
  const inMargins = new Set(running.map(({ line }) => line));
  const isInBody = (line: Line): boolean => !inMargins.has(line);
  const columns = sorted.flatMap(({ page, lines, tables, horizontals, verticals, panels }) =>
    toRegions([...lines.filter(isInBody), ...tables], { horizontals, verticals, panels }).map((items) => ({
      page,
      box: enclose(items),
      items: readColumn(items, horizontals, face?.monospace ?? false),
    })),
  );
  const body = measureAllText(columns.map(({ items }) => items));
  const blocks = columns.flatMap(({ page, box, items }) =>
    splitWhere(items, (a, b) => isTable(a) || isTable(b)).flatMap((run): Block[] =>
      isTable(run[0]) ? [{ ...run[0], kind: 'table', page }] : toParagraphs(run.filter(isLine), box, page, body),
    ),
  );
  markHeadings(blocks, body, bookmarks);
  const guessed = blocks.filter((block) => block.kind === 'table' && hasGuessedRows(block, block.page.rules));

  const bare = new Set(sorted.filter(({ asides }) => asides.length === 0).map(({ page }) => page.number));
  for (const { page } of columns) bare.delete(page.number);
  const html = new HtmlWriter(body, new LineEnds(pages)).write(joinAcrossBreaks(blocks));
  const { remarks, warnings } = describeRunningText(
    running,
    pages,
    sorted.flatMap(({ lines }) => lines.filter(isInBody)),
  );
  warnOfPages(
    (warning) => warnings.push(warning),
    guessedRowsNotice,
    guessed.map(({ page }) => page.number),
  );
  return { html: html + writeEnd(sorted, remarks), bare, warnings };
}

/** Measures the body text. On a form most of it is inside tables, so those count too when they have more lines. */
function measureAllText(columns: Item[][]): Body {
  const free = columns.map((items) => items.filter(isLine));
  const tabled = columns.flat().flatMap((item) => (isTable(item) ? item.rows.flat(2) : []));
  const prose = measureBody(free);
  if (tabled.length <= free.flat().length) return prose;
  const all = measureBody([...free, tabled]);
  const runsOn = count(free.flat(), startsLow) >= 3;
  return runsOn && prose.size >= all.size ? prose : { ...all, leading: prose.leading };
}

function separateTables(page: Page): SortedPage {
  const { words, rules } = joinCombs(page.words, joinRules(page.rules));
  const wordsOf = (tables: Table[]): Set<Word> =>
    new Set(tables.flatMap(({ rows }) => rows.flat(2).flatMap((line) => line.words)));
  const verticals = rules.filter((rule) => !isHorizontal(rule));
  const ruled = findRuledTables(rules, page.shades, [...words, ...page.turned]);
  const inRuled = wordsOf(ruled);
  const free = words.filter((word) => !inRuled.has(word));
  const tagged = findTaggedTables(free);
  const inTagged = wordsOf(tagged);
  return {
    page,
    lines: partPhrases(toPhrases(free.filter((word) => !inTagged.has(word))), verticals),
    tables: [...ruled, ...tagged, ...readPictures(page)],
    horizontals: [...rules.filter(isHorizontal), ...joinRules(page.shades.flatMap(edgesOf))],
    verticals,
    panels: page.shades.filter((shade) => height(shade) > lowestPanel).slice(0, mostPanels),
    asides: page.turned.filter((word) => !inRuled.has(word)),
  };
}

function readPictures({ pictures, words }: Page): Table[] {
  return pictures
    .filter(({ html }) => html)
    .map((picture) => ({ ...picture, rows: [], order: words.findLast(({ top }) => top < picture.top)?.order ?? 0 }));
}

/** Groups a column's phrases into lines and tables, from top to bottom. */
function readColumn(items: Item[], horizontals: Box[], typewritten: boolean): Item[] {
  const fromTop = items.toSorted((a, b) => centerY(a) - centerY(b));
  return splitWhere(fromTop, (a, b) => isTable(a) || isTable(b)).flatMap((run) =>
    isTable(run[0]) ? run : findSpacedTables(toRows(run.filter(isLine)), horizontals, typewritten),
  );
}

/** Notes in the margins and readers' comments come last, where they interrupt nothing. */
function writeEnd(sorted: SortedPage[], remarks: string[]): string {
  const asides = new Set(sorted.map((entry) => entry.asides.map(({ text }) => text).join(' ')).filter(Boolean));
  const comments = sorted.flatMap(({ page }) => page.comments.map((text) => `Comment on page ${page.number}: ${text}`));
  return [...asides, ...comments, ...remarks].map((text) => element('p', escapeHtml(text))).join('\n');
}
