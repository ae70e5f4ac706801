// Reading order: a page is cut along its gutters, and each part again, until only single columns are left.
import { count, groupBy, median, share, splitWhere } from './collections.ts';
import { centerY, enclose, width } from './geometry.ts';
import { isTable, type Line, type Table } from './model.ts';

export type Item = Line | Table;

interface Cut {
  left: Item[];
  right: Item[];
}

/** In ems. Text this wide is a line of prose rather than a cell. */
const proseWidth = 11;
/** In points: how far a quotation mark or an overlong line may reach into a gutter, and the least space between two bands of a page. */
const overhang = 4;
const bandGap = 8;
/** These bound the work on a page such as a map, whose text is scattered all over it. */
const deepest = 12;
const mostCuts = 100;
const mostEdges = 40;

/** The columns of a page in reading order, each with its items. */
export function toColumns(items: Item[], depth = 0): Item[][] {
  const cut = depth < deepest ? bestCut(items) : undefined;
  if (!cut) return items.length > 0 ? [items] : [];
  const within = new Set([...cut.left, ...cut.right]);
  const middle = centerY(enclose([...within]));
  const others = items.filter((item) => !within.has(item));
  const parts = [
    others.filter((item) => centerY(item) < middle),
    cut.left,
    cut.right,
    others.filter((item) => centerY(item) >= middle),
  ];
  return parts.flatMap((part) => toColumns(part, depth + 1));
}

function bestCut(items: Item[]): Cut | undefined {
  const fromTop = items.toSorted((a, b) => a.top - b.top);
  const edges = [...groupBy(items, ({ left }) => Math.round(left / 2)).values()]
    .filter((aligned) => aligned.length >= 2 || aligned.some(isTable))
    .sort((a, b) => b.length - a.length)
    .slice(0, mostEdges);
  const cuts = edges.flatMap((aligned) => cutsAt(enclose(aligned).left - overhang, fromTop));
  const measured = cuts.map((cut) => ({
    cut,
    size: cut.left.length + cut.right.length,
    gutter: enclose(cut.right).left - enclose(cut.left).right,
  }));

  // The widest of equal gutters is the fold of a two-page spread.
  measured.sort((a, b) => b.size - a.size || b.gutter - a.gutter);
  for (const { cut } of measured.slice(0, mostCuts)) {
    const columns = [...bandsOf(cut), cut].find(isColumns);
    if (columns) return columns;
  }
  return undefined;
}

/** Each stretch of the page in which nothing crosses `x` and something stands on both sides of it. */
function cutsAt(x: number, fromTop: Item[]): Cut[] {
  const cuts: Cut[] = [{ left: [], right: [] }];
  let blockedTo = -Infinity;
  for (const item of fromTop) {
    if (item.left < x && item.right > x + 2 * overhang) {
      blockedTo = Math.max(blockedTo, item.bottom);
      cuts.push({ left: [], right: [] });
    } else if (centerY(item) > blockedTo) {
      cuts.at(-1)?.[item.left < x ? 'left' : 'right'].push(item);
    }
  }
  return cuts.filter(({ left, right }) => left.length > 0 && right.length > 0 && left.length + right.length >= 4);
}

/**
 * What stands above or below columns, such as a wide table, may happen not to cross their gutter. It shows in being drawn
 * wholly before or after them. This parts a cut at such places, and gives the largest band first.
 */
function bandsOf(cut: Cut): Cut[] {
  const items = [...cut.left, ...cut.right].sort((a, b) => a.top - b.top);
  const drawn = new Map(items.toSorted((a, b) => a.order - b.order).map((item, rank) => [item, rank]));
  let [seen, earliest, latest, bottom] = [0, Infinity, -Infinity, -Infinity];
  const bands = splitWhere(items, (above, item) => {
    const rank = drawn.get(above) ?? 0;
    [seen, earliest, latest, bottom] = [
      seen + 1,
      Math.min(earliest, rank),
      Math.max(latest, rank),
      Math.max(bottom, above.bottom),
    ];
    return item.top - bottom > bandGap && latest - earliest + 1 === seen;
  });
  const onLeft = new Set(cut.left);
  const parts = bands
    .sort((a, b) => b.length - a.length)
    .map((band) => ({
      left: band.filter((item) => onLeft.has(item)),
      right: band.filter((item) => !onLeft.has(item)),
    }));
  // A small band is one row of a table.
  const isSubstantial = ({ left, right }: Cut): boolean =>
    left.length + right.length > items.length * 0.6 || Math.min(left.length, right.length) >= 8;
  return parts.filter(isSubstantial);
}

/** Whether the two sides are read one after the other, rather than across as the rows of a table are. */
function isColumns({ left, right }: Cut): boolean {
  if (left.length === 0 || right.length === 0) return false;
  const onLeft = new Set(left);
  const drawn = [...left, ...right].sort((a, b) => a.order - b.order).map((item) => onLeft.has(item));
  const crossings = count([...drawn.keys()], (index) => index > 0 && drawn[index] !== drawn[index - 1]);
  const isProse = (item: Item): boolean => isTable(item) || width(item) > proseWidth * item.size;
  const shorter = Math.min(left.length, right.length);
  const [leftProse, rightProse] = [share(left, isProse), share(right, isProse)];

  if (crossings <= Math.max(1, shorter / 5)) {
    if (Math.min(count(left, isProse), count(right, isProse)) >= 2 || [left, right].some((side) => side.every(isTable)))
      return true;
    const baselines = new Set(left.map(({ bottom }) => Math.round(bottom)));
    const aligned = share(right, ({ bottom }) => baselines.has(Math.round(bottom))) > 0.8;
    return shorter >= 3 && (!aligned || Math.min(leftProse, rightProse) > 0.3);
  }
  // Drawn across or in no order, only full lines of even width on both sides are columns.
  const isFull = (side: Item[]): boolean => {
    const prose = side.filter(isProse);
    const usual = median(prose.map(width));
    return prose.length >= 6 && share(side, (item) => Math.abs(width(item) - usual) < usual * 0.12) > 0.5;
  };
  const sameWidth = Math.abs(median(left.map(width)) / median(right.map(width)) - 1) < 0.2;
  return isFull(left) && isFull(right) && sameWidth;
}
