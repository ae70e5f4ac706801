// Reads a table's rows. A grid that draws only those in view is scrolled through, and then put back.

import type { TableContent } from '../contract.ts';
import { forgetAll } from '../dom/memo.ts';
import { nextFrame } from '../dom/motion.ts';
import { type Axis, largestPanelIn, overflowOf, pageScroller, scrolls } from '../dom/scrolling.ts';
import { describe, visibleTextOf } from '../dom/text.ts';
import { lineageOf, selectAll } from '../dom/tree.ts';
import { isPresented, isRendered } from '../dom/visibility.ts';
import { notReady, refusal } from '../obstacle.ts';
import { titleOf } from '../semantics/columns.ts';
import { fieldValueOf } from '../semantics/fields.ts';
import {
  countIn,
  type Grid,
  gridOf,
  headersOver,
  type Row,
  tableSelector,
  undrawnRowCountOf,
} from '../semantics/grid.ts';
import { holdsPassword } from '../semantics/inspection.ts';
import { checkedStateOf } from '../semantics/roles.ts';

/** How long a grid has to draw the rows that it was scrolled to. */
const drawingMs = 2000;

/** The table that an element is or wraps. */
export function tableOf(element: Element): Element {
  const [table, ...others] = element.matches(tableSelector)
    ? [element]
    : selectAll(element, tableSelector).filter(isPresented);
  if (!table) throw notReady('hidden', `${describe(element)} is not a table or a grid, and shows none`);
  if (others.some((other) => !table.contains(other)))
    throw refusal('WRONG_ELEMENT', `${describe(element)} holds several tables`);
  if (!isPresented(table)) throw notReady('hidden', `${describe(table)} is not visible`);
  return table;
}

/** Its text, or else what its field holds. */
function contentOfCell(cell: Element): string {
  const text = visibleTextOf(cell);
  const field = text ? undefined : selectAll(cell, 'input, textarea, [aria-checked]').find(isPresented);
  if (!field || holdsPassword(field)) return text;
  return String(checkedStateOf(field) ?? fieldValueOf(field) ?? '');
}

class Collection {
  /** By column: the titles over it, from the top. */
  readonly titles: string[][] = [];
  readonly rows = new Map<number | Row, string[]>();
  headRows = 0;

  /** Gives what is drawn now, to tell when that has stopped changing. */
  add(table: Element): string {
    forgetAll();
    const grid = gridOf(table);
    this.#addTitles(grid);
    const drawn = grid.body.filter(({ elements, cells }) => cells.length > 0 && elements.some(isRendered));
    const seen = new Set<number>();
    const contents = drawn.map((row) => {
      const key = row.index === undefined || seen.has(row.index) ? row : row.index;
      if (row.index !== undefined) seen.add(row.index);
      const texts = this.rows.get(key) ?? [];
      this.rows.set(key, texts);
      for (const [column, cell] of row.cells.entries()) {
        if (cell) texts[column] = cell === row.cells[column - 1] ? '' : contentOfCell(cell);
      }
      return [row.index, texts];
    });
    return JSON.stringify(contents);
  }

  #addTitles(grid: Grid): void {
    this.headRows = grid.head.length;
    const width = Math.max(0, ...grid.head.map(({ cells }) => cells.length));
    for (let column = 0; column < width; column++) {
      const headers = headersOver(grid, column);
      if (headers.length > 0) this.titles[column] = headers.map(titleOf).filter(Boolean);
    }
  }

  /** Whether some row before the last one that is known has yet to be drawn. */
  get hasGap(): boolean {
    const indexes = [...this.rows.keys()].filter((key) => typeof key === 'number');
    return indexes.reduce((last, index) => Math.max(last, index), 0) > indexes.length + this.headRows;
  }

  toContent(total: number | undefined, isOutOfTime: boolean): TableContent {
    const entries = [...this.rows];
    if (entries.every(([key]) => typeof key === 'number')) entries.sort(([a], [b]) => Number(a) - Number(b));
    const rows = entries.map(([, texts]) => texts);
    const width = rows.reduce((widest, { length }) => Math.max(widest, length), this.titles.length);
    // A hidden column leaves a number unused.
    const columns = Array.from({ length: width }, (_, column) => column).filter(
      (column) => this.titles[column] || rows.some((texts) => column in texts),
    );
    return {
      titles: columns.map((column) => this.titles[column] ?? []),
      rows: rows.map((texts) => columns.map((column) => texts[column] ?? '')),
      total: total === undefined ? rows.length : total - this.headRows,
      isOutOfTime,
    };
  }
}

function scrollerOf(table: Element, axis: Axis): Element | undefined {
  const inner = scrolls(table, axis) ? table : largestPanelIn(table, axis);
  if (inner || axis === 'x') return inner;
  // A grid that the page scrolls keeps room for all of its rows.
  const outer = [...lineageOf(table)].find((one) => scrolls(one)) ?? pageScroller();
  return table.getBoundingClientRect().height > outer.clientHeight ? outer : undefined;
}

/** The scroll positions that show all of it. More may be loaded at its end meanwhile. */
function* stopsOf(scroller: Element | undefined, axis: Axis): Generator<number> {
  const page = Math.max(50, 0.8 * ((axis === 'y' ? scroller?.clientHeight : scroller?.clientWidth) ?? 0));
  const sign = axis === 'x' && scroller?.matches(':dir(rtl)') ? -1 : 1;
  for (let at = 0; ; at += page) {
    yield sign * at;
    if (!scroller || at >= overflowOf(scroller, axis)) return;
  }
}

export async function readTable(table: Element, maxRows: number, budgetMs: number): Promise<TableContent> {
  const deadline = performance.now() + budgetMs;
  const total = undrawnRowCountOf(table);
  const { head, body } = gridOf(table);
  const drawnColumns = Math.max(0, ...[...head, ...body.slice(0, 1)].map(({ cells }) => cells.filter(Boolean).length));
  const isIndexed = body.some(({ index }) => index !== undefined);
  const down = isIndexed && total !== undefined ? scrollerOf(table, 'y') : undefined;
  const across =
    isIndexed && (countIn(table, 'aria-colcount') ?? 0) > drawnColumns ? scrollerOf(table, 'x') : undefined;
  const collection = new Collection();
  if (!down && !across) {
    collection.add(table);
    return collection.toContent(total, false);
  }

  const before = { top: down?.scrollTop, left: across?.scrollLeft };
  const scrollTo = ({ top, left }: typeof before): void => {
    down?.scrollTo({ top, behavior: 'instant' });
    across?.scrollTo({ left, behavior: 'instant' });
  };
  const collectDrawn = async (): Promise<void> => {
    const hadGap = collection.hasGap;
    const patience = performance.now() + drawingMs;
    await nextFrame();
    for (let last = collection.add(table); performance.now() < patience; ) {
      await nextFrame();
      const now = collection.add(table);
      if (now === last && (hadGap || !collection.hasGap) && !table.matches('[aria-busy=true]')) return;
      last = now;
    }
  };
  try {
    for (const top of stopsOf(down, 'y')) {
      if (performance.now() > deadline) return collection.toContent(total, true);
      for (const left of stopsOf(across, 'x')) {
        scrollTo({ top, left });
        await collectDrawn();
      }
      if (collection.rows.size >= maxRows) break;
    }
    return collection.toContent(total, false);
  } finally {
    scrollTo(before);
    await nextFrame();
    await nextFrame();
  }
}
