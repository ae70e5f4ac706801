// Reading order: a page is cut along its gutters, and each part again, until only single columns are left.
import { count, groupBy, median, share } from './collections.ts';
import { centerY, enclose, width } from './geometry.ts';
import { isTable, type Line, type Table } from './model.ts';

export type Item = Line | Table;

interface Cut {
  left: Item[];
  right: Item[];
}

/** In ems. Text this wide is a line of prose rather than a cell. */
const proseWidth = 11;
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
  // Quotation marks may hang a little way into a gutter.
  const cuts = edges.flatMap((aligned) => [2, 6].flatMap((inset) => cutsAt(enclose(aligned).left - inset, fromTop)));
  const measured = cuts.map((cut) => ({
    cut,
    size: cut.left.length + cut.right.length,
    gutter: enclose(cut.right).left - enclose(cut.left).right,
  }));

  // The widest of equal gutters is the fold of a two-page spread.
  measured.sort((a, b) => b.size - a.size || b.gutter - a.gutter);
  const best = measured.slice(0, mostCuts).find(({ cut }) => isColumns(trim(cut)));
  return best && trim(best.cut);
}

/** Each stretch of the page in which nothing crosses `x` and something stands on both sides of it. */
function cutsAt(x: number, fromTop: Item[]): Cut[] {
  const cuts: Cut[] = [{ left: [], right: [] }];
  let blockedTo = -Infinity;
  for (const item of fromTop) {
    if (item.left < x && item.right > x - 3) {
      blockedTo = Math.max(blockedTo, item.bottom);
      cuts.push({ left: [], right: [] });
    } else if (centerY(item) > blockedTo) {
      cuts.at(-1)?.[item.left < x ? 'left' : 'right'].push(item);
    }
  }
  return cuts.filter(({ left, right }) => left.length > 0 && right.length > 0 && left.length + right.length >= 4);
}

/** Short lines above and below columns happen not to cross the gutter. The order of drawing shows that they are not part. */
function trim({ left, right }: Cut): Cut {
  const rightBottom = enclose(right).bottom;
  const rightEnd = right.reduce((latest, { order }) => Math.max(latest, order), 0);
  const leftIsFirst = left.some(({ order }) => order < rightEnd);
  const kept = left.filter(({ top, order }) => top < rightBottom || order < rightEnd || !leftIsFirst);
  const lastAbove = right.slice(0, 8).findLast((item, index) => {
    const next = right[index + 1];
    if (!next || next.top - item.bottom < 10) return false;
    const leftBelow = kept.filter(({ top }) => top > item.bottom);
    return leftBelow.length > 2 && leftBelow.every(({ order }) => order > item.order && order < next.order);
  });
  const isBelow = ({ top }: Item): boolean => top > (lastAbove?.bottom ?? -Infinity);
  return { left: kept.filter(isBelow), right: right.filter(isBelow) };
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
