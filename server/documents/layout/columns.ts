// Finds columns of prose, by their width and by the order in which they were drawn.
import { readsAcross, sharedRows } from './blocks.ts';
import { count, last, median, share, splitWhere } from './collections.ts';
import { width } from './geometry.ts';
import type { Cut } from './gutters.ts';
import { toRows } from './lines.ts';
import { type Item, isLine, isTable } from './model.ts';
import { isValue } from './tables/grid.ts';
import { startsLow } from './typography.ts';

/** In ems. Text this wide is a line of prose rather than a cell. */
const proseWidth = 11;
/** In points: the least space between two bands of a page. */
const bandGap = 8;

const isProse = (item: Item): boolean => isTable(item) || width(item) > proseWidth * item.size;

export const findColumns = (cuts: Cut[]): Cut | undefined => firstThat(isColumns, cuts);

/** Short lines, such as the labels of two charts, that were drawn one side after the other. */
export const findDrawnApart = (cuts: Cut[]): Cut | undefined => firstThat(isDrawnApart, cuts);

function firstThat(test: (cut: Cut) => boolean, cuts: Cut[]): Cut | undefined {
  const runsOn = (side: Item[]): boolean =>
    count(side, (item) => !isTable(item) && isProse(item) && startsLow(item)) >= 4;
  // Some programs draw a table column by column.
  const passes = (cut: Cut): boolean =>
    cut.left.length > 0 &&
    cut.right.length > 0 &&
    test(cut) &&
    ((runsOn(cut.left) && runsOn(cut.right)) || !readsAcross(cut));
  for (const cut of cuts) {
    const found = [...bandsOf(cut), cut].find(passes);
    if (found) return found;
  }
  return undefined;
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

function isDrawnInTurn({ left, right }: Cut): boolean {
  const onLeft = new Set(left);
  const drawn = [...left, ...right].sort((a, b) => a.order - b.order).map((item) => onLeft.has(item));
  const crossings = count([...drawn.keys()], (index) => index > 0 && drawn[index] !== drawn[index - 1]);
  return crossings <= Math.max(1, Math.min(left.length, right.length) / 5);
}

function isDrawnApart(cut: Cut): boolean {
  const { left, right } = cut;
  if (Math.min(left.length, right.length) < 3 || !isDrawnInTurn(cut)) return false;
  // Rows of bare figures belong to the text on their left, also when labelled totals follow them.
  const priced = toRows(right.filter(isLine)).filter((row) => row.length > 1 && isValue(last(row)));
  const figures = priced.filter((row) => row.every(isValue));
  const areAmounts =
    figures.flat().length * 2 > right.length || (figures.length > 0 && priced.flat().length === right.length);
  if (areAmounts && share(left.filter(isLine), isValue) < 0.3) return false;
  const rows = Math.min(...[left, right].map((side) => toRows(side.filter(isLine)).length));
  return sharedRows(cut) < 0.3 * rows || Math.min(share(left, isProse), share(right, isProse)) > 0.3;
}

/** Whether the two sides are read one after the other, rather than across as the rows of a table are. */
function isColumns(cut: Cut): boolean {
  const { left, right } = cut;
  if (isDrawnInTurn(cut))
    return (
      Math.min(count(left, isProse), count(right, isProse)) >= 2 || [left, right].some((side) => side.every(isTable))
    );
  // If the drawing order does not help, both sides must have full lines of even width to be columns.
  const isFull = (side: Item[]): boolean => {
    const prose = side.filter(isProse);
    const usual = median(prose.map(width));
    return prose.length >= 6 && share(side, (item) => Math.abs(width(item) - usual) < usual * 0.12) > 0.5;
  };
  const sameWidth = Math.abs(median(left.map(width)) / median(right.map(width)) - 1) < 0.2;
  return isFull(left) && isFull(right) && sameWidth;
}
