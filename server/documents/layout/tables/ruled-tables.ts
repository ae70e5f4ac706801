import { groupBy } from '../../../../util/collections.ts';
import { count, isRun, last, type Run, share, splitWhere } from '../collections.ts';
import { type Box, centerX, centerY, contains, enclose, height, touches, width } from '../geometry.ts';
import { toPhrases, toRows } from '../lines.ts';
import type { Line, Table, Word } from '../model.ts';
import { type Cells, crosses, filledCount, findGutters, isValue, startsInLowerCase } from './grid.ts';
import { toRecords } from './records.ts';

/** In points: how far apart the ends of two rules may be and still meet. */
const slack = 3;
/** A page with more rules than this is a map or a chart, and is not searched for tables. */
const mostRules = 1500;
/** In points. */
const tallestHead = 45;

export const isHorizontal = (rule: Box): boolean => width(rule) >= height(rule);

export const edgesOf = (shade: Box): Box[] => [
  { ...shade, bottom: shade.top },
  { ...shade, top: shade.bottom },
];

/** Joins the pieces in which a long rule is often drawn. */
export function joinRules(pieces: Box[]): Box[] {
  const join = (rules: Box[], across: (rule: Box) => number, start: 'left' | 'top', end: 'right' | 'bottom'): Box[] =>
    splitWhere(
      rules.sort((a, b) => across(a) - across(b)),
      (_, rule, [first]) => across(rule) - across(first) > 1.5,
    ).flatMap((track) => {
      let reached = -Infinity;
      const runs = splitWhere(
        track.sort((a, b) => a[start] - b[start]),
        (before, rule) => {
          reached = Math.max(reached, before[end]);
          return rule[start] > reached + slack;
        },
      );
      return runs.map(enclose);
    });
  return [
    ...join(pieces.filter(isHorizontal), centerY, 'left', 'right'),
    ...join(
      pieces.filter((rule) => !isHorizontal(rule)),
      centerX,
      'top',
      'bottom',
    ),
  ];
}

/** Finds the tables that are drawn with lines, each with the words inside it. */
export function findRuledTables(rules: Box[], shades: Box[], words: Word[]): Table[] {
  if (rules.length > mostRules) return [];
  const taken = new Set<Word>();
  const frames = connected(rules).filter((frame) => count(frame, isHorizontal) >= 1 && frame.length >= 3);
  // The largest first: a table within a cell is only more text of that cell.
  return frames
    .sort((a, b) => height(enclose(b)) - height(enclose(a)))
    .flatMap((frame) => {
      const sections = sectionsOf(
        withLabels(
          frame,
          words.filter((word) => !taken.has(word)),
        ),
      );
      return sections.flatMap((section) => {
        const box = enclose(section);
        const inside = words.filter((word) => !taken.has(word) && contains(box, centerX(word), centerY(word)));
        const rows = inside.length >= 2 ? new Lattice(section, box, shades).read(inside) : [];
        if (!isPlausible(rows, sections.length > 1)) return [];
        for (const word of inside) taken.add(word);
        return { ...box, rows, order: inside[0]?.order ?? 0 };
      });
    });
}

/** A form may draw boxes only around its figures. Such a frame is widened to take in the labels that lead up to it. */
function withLabels(frame: Box[], words: Word[]): Box[] {
  const box = enclose(frame);
  const level = words.filter((word) => centerY(word) > box.top && centerY(word) < box.bottom);
  const inside = level.filter((word) => contains(box, centerX(word), centerY(word)));
  if (inside.length < 2 || inside.some(({ text }) => /\p{L}{2}/u.test(text))) return frame;
  const labels = toRows(toPhrases(level.filter(({ right }) => right <= box.left + slack)));
  const floors = frame.filter((rule) => isHorizontal(rule) && rule.left < box.left + slack);
  // Text that a box's edge would cut through belongs to another column, and is not a label.
  const isCut = ([line]: Run<Line>): boolean =>
    floors.some(({ top }) => Math.abs(top - centerY(line)) < 0.25 * line.size);
  const areLabels = labels.length >= floors.length - 1 && !labels.some(isCut) && share(labels, startsInLowerCase) < 0.5;
  if (floors.length < 3 || !areLabels) return frame;
  const left = enclose(labels.flat()).left - slack;
  return [...frame.map((rule) => (floors.includes(rule) ? { ...rule, left } : rule)), { ...box, left, right: left }];
}

/** Splits a frame into several tables, wherever a rule crosses all of it and the columns change. */
function sectionsOf(frame: Box[]): Box[][] {
  const box = enclose(frame);
  const walls = frame.filter(
    (rule) => !isHorizontal(rule) && rule.left > box.left + slack && rule.right < box.right - slack,
  );
  const floors = frame.filter((rule) => isHorizontal(rule) && width(rule) > width(box) - 2 * slack);
  const ys = tracks([box.top, box.bottom, ...floors.map(centerY)]);
  const storeys = ys.slice(1).map((bottom, index) => {
    const top = ys[index] ?? bottom;
    return {
      top,
      bottom,
      xs: walls.filter((wall) => wall.top < bottom - slack && wall.bottom > top + slack).map(centerX),
    };
  });
  const hasOwn = (xs: number[], others: number[]): boolean =>
    xs.some((x) => others.every((other) => Math.abs(other - x) > slack));
  const sections = splitWhere(storeys, (_, { xs }, section) => {
    const above = section.flatMap((storey) => storey.xs);
    // A tall section with no columns is a title or letterhead. A header that spans columns is only a line or two high.
    const isTall = last(section).bottom - section[0].top > tallestHead;
    return hasOwn(xs, above) && (hasOwn(above, xs) || (isTall && section.length === 1));
  });
  if (sections.length < 2) return [frame];
  return sections.map((section) => {
    const [top, bottom] = [section[0].top, last(section).bottom];
    return frame
      .filter((rule) =>
        isHorizontal(rule)
          ? touches(rule, { ...box, top, bottom }, slack)
          : rule.top < bottom - slack && rule.bottom > top + slack,
      )
      .map((rule) =>
        isHorizontal(rule) ? rule : { ...rule, top: Math.max(rule.top, top), bottom: Math.min(rule.bottom, bottom) },
      );
  });
}

function connected(rules: Box[]): Box[][] {
  const unseen = new Set(rules);
  const groups: Box[][] = [];
  for (const first of unseen) {
    const group = [first];
    unseen.delete(first);
    for (const member of group) {
      for (const other of unseen) if (touches(member, other, slack) && unseen.delete(other)) group.push(other);
    }
    groups.push(group);
  }
  return groups;
}

/** Rejects charts and page borders: few of their cells hold text, or one cell holds a whole page. */
function isPlausible(rows: Cells[], isOfForm: boolean): boolean {
  const cells = rows.flat();
  const filled = count(cells, ({ length }) => length > 0);
  const wideRows = count(rows, (row) => filledCount(row) >= 2);
  const isLoneRow = rows.length === 1 && filled >= (isOfForm ? 2 : 3);
  return (
    (isLoneRow || (rows.length >= 2 && wideRows >= Math.min(2, rows.length - 1))) &&
    filled >= cells.length * 0.2 &&
    cells.every(({ length }) => length < 35)
  );
}

function tracks(positions: number[]): number[] {
  return splitWhere(
    positions.sort((a, b) => a - b),
    (a, b) => b - a > slack,
  ).map(([first]) => first);
}

const slot = (edges: number[], position: number): number =>
  Math.max(
    0,
    Math.min(
      edges.findLastIndex((edge) => edge <= position),
      edges.length - 2,
    ),
  );

interface Cell {
  /** Counted between horizontal rules. */
  band: number;
  column: number;
  phrases: Line[];
}

class Lattice {
  readonly #horizontals: Box[];
  readonly #verticals: Box[];
  readonly #xs: number[];
  readonly #ys: number[];

  constructor(frame: Box[], box: Box, shades: Box[]) {
    this.#verticals = frame.filter((rule) => !isHorizontal(rule));
    this.#xs = tracks([box.left, box.right, ...this.#verticals.map(centerX)]);
    // Shading that runs from border to border separates rows. A highlight behind text stops short of the borders.
    const isAtBorder = (edge: number): boolean => this.#xs.some((x) => Math.abs(x - edge) < 2);
    const rowShades = shades.filter(
      (shade) => contains(box, centerX(shade), centerY(shade)) && isAtBorder(shade.left) && isAtBorder(shade.right),
    );
    this.#horizontals = [...frame.filter(isHorizontal), ...joinRules(rowShades.flatMap(edgesOf))];
    // An underline can touch a border, but it does not run from one to the next.
    const spansCell = (rule: Box): boolean =>
      count(this.#xs, (x) => x >= rule.left - slack - 1 && x <= rule.right + slack) >= 2;
    this.#ys = tracks([box.top, box.bottom, ...this.#horizontals.filter(spansCell).map(centerY)]);
  }

  read(words: Word[]): Cells[] {
    if (this.#xs.length < 3) return [];
    const byCell = groupBy(words, (word) => slot(this.#ys, centerY(word)) * this.#xs.length + this.#columnOf(word));
    const cells = [...byCell].flatMap(([key, cellWords]) =>
      this.#divide({
        band: Math.floor(key / this.#xs.length),
        column: key % this.#xs.length,
        phrases: toPhrases(cellWords),
      }),
    );
    this.#moveSpansUp(cells);

    // A ruled column may hold several columns that only space sets apart.
    const innerGutters = new Map(
      [...groupBy(cells, ({ column }) => column)].map(([column, members]) => [
        column,
        guttersWithin(members.flatMap(({ phrases }) => toRows(phrases))),
      ]),
    );
    const positions = new Map<Line, number>();
    for (const { column, phrases } of cells) {
      const gutters = innerGutters.get(column) ?? [];
      const isDivided = gutters.length > 0 && toRows(phrases).some((row) => !gutters.some((x) => crosses(row, x)));
      for (const phrase of phrases)
        positions.set(phrase, column + (isDivided ? count(gutters, (x) => x < phrase.left) / (gutters.length + 1) : 0));
    }
    const used = [...new Set(positions.values())].sort((a, b) => a - b);
    const toCells = (row: Line[]): Cells =>
      used.map((position) => row.filter((phrase) => positions.get(phrase) === position));
    const bands = [...groupBy(cells, ({ band }) => band)].sort(([a], [b]) => a - b);
    const lines = bands.map(([, members]) => toRows(members.flatMap(({ phrases }) => phrases)).map(toCells));
    return toRecords(lines.filter(isRun), true);
  }

  /** Splits a wide cell whose text lines up with the columns, since often only the header has vertical rules. */
  #divide(cell: Cell): Cell[] {
    const columnOf = (phrase: Line): number => slot(this.#xs, centerX(phrase));
    const keepsToColumns = (row: Line[]): boolean => new Set(row.map(columnOf)).size > 1;
    if (!toRows(cell.phrases).some(keepsToColumns)) return [cell];
    return [...groupBy(cell.phrases, columnOf)].map(([column, phrases]) => ({ band: cell.band, column, phrases }));
  }

  /** A cell that spans columns counts as the first of them. */
  #columnOf(word: Word): number {
    const y = centerY(word);
    const x = Math.min(centerX(word), word.left + word.size);
    const border = this.#verticals.reduce(
      (nearest, rule) =>
        centerX(rule) < x && rule.top <= y && rule.bottom >= y ? Math.max(nearest, centerX(rule)) : nearest,
      -Infinity,
    );
    return slot(this.#xs, border + 0.01);
  }

  /** The text of a cell that spans rows moves to the first of them, unless each row has figures of its own there. */
  #moveSpansUp(cells: Cell[]): void {
    const firstBand = ({ band, phrases }: Cell): number => {
      const x = centerX(enclose(phrases));
      const y = (this.#ys[band] ?? 0) + slack + 1;
      const border = this.#horizontals.reduce(
        (nearest, rule) =>
          centerY(rule) < y && rule.left <= x && rule.right >= x ? Math.max(nearest, centerY(rule)) : nearest,
        -Infinity,
      );
      return slot(this.#ys, border + 0.01);
    };
    for (const span of groupBy(cells, (cell) => `${cell.column} ${firstBand(cell)}`).values()) {
      if (span.length > 1 && (span.length > 3 || count(span, ({ phrases }) => phrases.every(isValue)) > 1)) continue;
      const band = Math.min(...span.map(firstBand));
      for (const cell of span) cell.band = band;
    }
  }
}

function guttersWithin(rows: Run<Line>[]): number[] {
  const parted = rows.filter((row) => row.length > 1);
  if (parted.length < 3 || parted.length < rows.length * 0.6) return [];
  // Accountants set the currency sign apart from its amount.
  const isSign = ({ words }: Line): boolean => words.length === 1 && /^\p{Sc}$/u.test(words[0].text);
  return parted.some(([first]) => isSign(first)) ? [] : findGutters(parted);
}
