import { groupBy } from '../../../util/collections.ts';
import { centerY, enclose } from './geometry.ts';
import { type Item, isTable } from './model.ts';

/** What stands on the two sides of an empty strip of the page. */
export interface Cut {
  left: Item[];
  right: Item[];
}

/** In points: how far a quotation mark or an overlong line may reach into a gutter. */
const overhang = 4;
const mostEdges = 40;
const mostCuts = 100;

/** The vertical gaps that separate at least `fewest` items, the largest first. */
export function cutsOf(items: Item[], fewest: number): Cut[] {
  const fromTop = items.toSorted((a, b) => a.top - b.top);
  const alignedOn = (side: 'left' | 'right'): Item[][] =>
    [...groupBy(items, (item) => Math.round(item[side] / 2)).values()]
      .filter((aligned) => aligned.length >= 2 || aligned.some(isTable))
      .sort((a, b) => b.length - a.length)
      .slice(0, mostEdges);
  // A small block may also be set flush right.
  const edges = [...alignedOn('left'), ...(items.length <= mostEdges ? alignedOn('right') : [])];
  const measured = [...new Set(edges.map((aligned) => enclose(aligned).left))]
    .flatMap((x) => cutsAt(x - overhang, fromTop))
    .map((cut) => ({
      cut,
      size: cut.left.length + cut.right.length,
      gutter: enclose(cut.right).left - enclose(cut.left).right,
    }))
    .filter(({ size }) => size >= fewest);
  // The widest of equal gutters is the fold of a two-page spread.
  measured.sort((a, b) => b.size - a.size || b.gutter - a.gutter);
  return measured.slice(0, mostCuts).map(({ cut }) => cut);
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
  return cuts.filter(({ left, right }) => left.length > 0 && right.length > 0);
}
