// A slide stores shapes in the order they were created. This sorts them into rows and columns by the gaps between them.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Frames are drawn larger than their text, and often lap over their neighbours by this much. */
const slack = 0.15;

/** `boxes` come in the order in which they were made, which settles what their places leave open. */
export function inReadingOrder<Placed extends Box>(boxes: Placed[]): Placed[] {
  const [rows, columns] = [lanes(boxes, 'y', 'height'), lanes(boxes, 'x', 'width')];
  if (rows.length <= 1 && columns.length <= 1) return boxes;
  if (columns.length === 1) return joinRowsOfColumns(rows, boxes).flatMap(inReadingOrder);
  const byColumns = rows.length === 1 || hasHeadings(rows) || jumps(columns, boxes) < jumps(rows, boxes);
  return (byColumns ? columns : rows).flatMap(inReadingOrder);
}

/** Splits boxes into groups that do not overlap along one axis. Each group keeps its order. */
function lanes<Placed extends Box>(boxes: Placed[], at: 'x' | 'y', size: 'width' | 'height'): Placed[][] {
  const start = (box: Box): number => box[at] + box[size] * slack;
  const groups: Placed[][] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const box of boxes.toSorted((a, b) => start(a) - start(b))) {
    if (start(box) >= end) groups.push([]);
    groups.at(-1)?.push(box);
    end = Math.max(end, box[at] + box[size] * (1 - slack));
  }
  return groups.map((group) => keepOrder(group, boxes));
}

function keepOrder<Placed extends Box>(some: Placed[], all: Placed[]): Placed[] {
  const wanted = new Set(some);
  return all.filter((box) => wanted.has(box));
}

/** Rejoins rows that are really slices of side-by-side columns, as between a full-width heading and footer. */
function joinRowsOfColumns<Placed extends Box>(rows: Placed[][], all: Placed[]): Placed[][] {
  const joined: Placed[][] = [];
  for (const row of rows) {
    const above = joined.at(-1) ?? [];
    const both = keepOrder([...above, ...row], all);
    if (above.length > 1 && lanes(both, 'x', 'width').length > 1) joined[joined.length - 1] = both;
    else joined.push(row);
  }
  return joined;
}

/** Short boxes of equal width above tall ones are column headings. Labels and values would differ in width. */
function hasHeadings([first = [], second = []]: Box[][]): boolean {
  const widths = first.map(({ width }) => width);
  const tallest = (row: Box[]): number => Math.max(...row.map(({ height }) => height));
  return first.length > 1 && Math.min(...widths) > Math.max(...widths) * 0.8 && tallest(first) * 2 < tallest(second);
}

/** How often the creation order returns to an earlier group. Fewer jumps suggest the grouping that the author meant. */
function jumps(groups: Box[][], made: Box[]): number {
  const groupOf = new Map(groups.flatMap((group, index) => group.map((box) => [box, index] as const)));
  const visits = made.map((box) => groupOf.get(box)).filter((group, index, all) => group !== all[index - 1]);
  return visits.length - groups.length;
}
