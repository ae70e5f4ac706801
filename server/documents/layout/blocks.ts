// Tells independent blocks that stand side by side, such as an address and a summary, from the columns of one table.
import { count, last, type Run, share, splitWhere } from './collections.ts';
import { type Box, centerY, enclose, height } from './geometry.ts';
import { type Cut, cutsOf } from './gutters.ts';
import { plainText, toRows } from './lines.ts';
import { type Item, isLine, isTable, type Line } from './model.ts';
import { isValue } from './tables/grid.ts';
import { groupsAround } from './tables/records.ts';
import { endsInColon } from './typography.ts';

/** In ems: the empty space that ends a block. */
const blockGap = 1.3;

type Row = Run<Line>;

/** Finds a sidebar: a long vertical rule whose two sides share few rows. */
export function findSidebar(cuts: Cut[], walls: Box[]): Cut | undefined {
  return cuts.find((cut) => {
    const [left, right, whole] = [enclose(cut.left), enclose(cut.right), enclose([...cut.left, ...cut.right])];
    const isWalled = walls.some(
      (wall) =>
        wall.left > left.right &&
        wall.right < right.left &&
        Math.min(wall.bottom, whole.bottom) - Math.max(wall.top, whole.top) > 0.8 * height(whole),
    );
    if (!isWalled) return false;
    const fewest = Math.min(rowsOf(cut.left).length, rowsOf(cut.right).length);
    return fewest >= 3 && sharedRows(cut) <= fewest / 2 && !readsAcross(cut);
  });
}

/** Finds a shaded box of labelled figures, such as a statement's summary, so that it is read apart from its neighbour. */
export function findPanel(items: Item[], panels: Box[]): Cut | undefined {
  for (const panel of panels) {
    const level = items.filter((item) => centerY(item) > panel.top && centerY(item) < panel.bottom);
    const inside = level.filter(({ left, right }) => left >= panel.left && right <= panel.right);
    const rows = rowsOf(inside);
    if (rows.length < 2 || share(rows, (row) => !isValue(row[0]) && isValue(last(row))) < 0.6) continue;
    const cut = [
      { left: level.filter(({ right }) => right < panel.left), right: inside },
      { left: inside, right: level.filter(({ left }) => left > panel.right) },
    ].find(({ left, right }) => left.length + right.length === level.length && level.length > inside.length);
    // Shaded columns of a table share its rows.
    if (cut && sharedRows(cut) < 0.8 * Math.min(rowsOf(cut.left).length, rowsOf(cut.right).length)) return cut;
  }
  return undefined;
}

/** Finds two unrelated blocks that stand side by side. */
export function findBlocks(items: Item[], rules: Box[]): Cut | undefined {
  let bottom = -Infinity;
  const bands = splitWhere(
    items.toSorted((a, b) => a.top - b.top),
    (above, item) => {
      bottom = Math.max(bottom, above.bottom);
      const isRuledOff = rules.some(
        (rule) => rule.top > bottom - 2 && rule.top < item.top + 2 && spansAll(rule, items),
      );
      return item.top - bottom > blockGap * (isLine(item) ? item.size : 10) || isRuledOff;
    },
  );
  for (const band of bands.filter(({ length }) => length > 1)) {
    const [best] = cutsOf(band, 2)
      .filter(areApart)
      .sort((a, b) => sharedRows(a) - sharedRows(b));
    if (!best) continue;
    const [left, right] = [besideEachOther(best.left, best.right), besideEachOther(best.right, best.left)];
    return left.length > 0 && right.length > 0 ? { left, right } : best;
  }
  return undefined;
}

/** Drops the separate groups of items that are wholly above or below the other side. */
function besideEachOther(side: Item[], other: Item[]): Item[] {
  const { top, bottom } = enclose(other);
  const groups = splitWhere(side, (above, item) => isLine(item) && item.top - above.bottom > 2 * blockGap * item.size);
  return groups.filter((group) => enclose(group).bottom >= top && enclose(group).top <= bottom).flat();
}

function spansAll(rule: Box, items: Item[]): boolean {
  const near = enclose(items.filter((item) => Math.abs(centerY(item) - rule.top) < 30));
  return rule.left < near.left + 10 && rule.right > near.right - 10;
}

const rowsOf = (side: Item[]): Row[] => toRows(side.filter(isLine));
/** In ems. */
const offset = ([a]: Row, [b]: Row): number => Math.abs(a.baseline - b.baseline) / Math.min(a.size, b.size);

export function sharedRows({ left, right }: Cut): number {
  const others = rowsOf(left);
  return count(rowsOf(right), (row) => others.some((other) => offset(row, other) <= 0.4));
}

function areApart(cut: Cut): boolean {
  const [leftBox, rightBox] = [enclose(cut.left), enclose(cut.right)];
  if (leftBox.bottom < rightBox.top || rightBox.bottom < leftBox.top) return false;
  if (cut.left.every(isTable) || cut.right.every(isTable)) return true;
  const [left, right] = [rowsOf(cut.left), rowsOf(cut.right)];
  if (Math.min(left.length, right.length) < 2 || readsAcross(cut)) return false;
  return hasOwnLabels(right, left) || isOutOfStep(left, right);
}

/** Whether the right side holds values for the left: figures, what follows a colon, or cells that are centred beside it. */
export function readsAcross(cut: Cut): boolean {
  const [left, right] = [rowsOf(cut.left), rowsOf(cut.right)];
  const isValueFor = (row: Row, label: Row): boolean =>
    offset(row, label) <= 0.4 &&
    !endsInColon(row[0]) &&
    (isValue(row[0]) || endsInColon(last(label)) || label.every(isValue));
  const values = count(right, (row) => left.some((label) => isValueFor(row, label)));
  if (values >= Math.max(2, 0.2 * Math.min(left.length, right.length))) return true;
  const [few = [], many = []] = [left, right]
    .sort((a, b) => a.length - b.length)
    .map((rows) => rows.map(([{ baseline }]) => baseline));
  return groupsAround(many, few, 0.2 * (left[0]?.[0].size ?? 0)) !== undefined;
}

/** Whether the rows are label-value pairs. A table's column would repeat a label, or have gaps in the rows beside it. */
function hasOwnLabels(rows: Row[], beside: Row[]): boolean {
  const labels = rows.flatMap(
    (row) => (row.length <= 2 && /^(\p{L}[^:]{0,30}):( |$)/u.exec(plainText(row[0], false))?.[1]) || [],
  );
  const hasGaps = beside.some(
    ([line], index) => line.baseline - (beside[index - 1]?.[0] ?? line).baseline > 2.6 * line.size,
  );
  const isTabbed = share(rows, ({ length }) => length === 2) > 0.5;
  return (
    labels.length >= Math.max(2, 0.6 * rows.length) && new Set(labels).size === labels.length && (isTabbed || !hasGaps)
  );
}

/** Whether the two sides have different baselines, which the cells of a table row would not. */
function isOutOfStep(left: Row[], right: Row[]): boolean {
  if (share(left.flat(), isValue) > 0.8 || share(right, ([first]) => isValue(first)) > 0.5) return false;
  // Values that are typed into a form may all miss the lines of their labels.
  const isFilledIn = left.length === right.length && [...left, ...right].every(({ length }) => length === 1);
  const [few, many] = left.length < right.length ? [left, right] : [right, left];
  const between = count(few, (row) => {
    const nearest = Math.min(...many.map((other) => offset(row, other)));
    return nearest > 0.4 && nearest < 1.05;
  });
  const drift = left.map((row, index) => offset(row, right[index] ?? row));
  return between >= 0.3 * few.length && !(isFilledIn && Math.max(...drift) - Math.min(...drift) < 0.2);
}
