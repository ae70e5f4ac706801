export type Run<Item> = [Item, ...Item[]];

export const isRun = <Item>(items: Item[]): items is Run<Item> => items.length > 0;

/** Cuts a sequence into runs, wherever `isBreak` holds between two neighbours. */
export function splitWhere<Item>(
  items: Item[],
  isBreak: (before: Item, item: Item, run: Run<Item>) => boolean,
): Run<Item>[] {
  const runs: Run<Item>[] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && !isBreak(last(run), item, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

export function last<Item>(run: Run<Item>): Item {
  return run.at(-1) ?? run[0];
}

/** The key that the greatest weight of items has. */
export function commonest<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
  weightOf: (item: Item) => number = () => 1,
): Key | undefined {
  const weights = new Map<Key, number>();
  let best: Key | undefined;
  let greatest = 0;
  for (const item of items) {
    const key = keyOf(item);
    const weight = (weights.get(key) ?? 0) + weightOf(item);
    weights.set(key, weight);
    if (weight > greatest) [best, greatest] = [key, weight];
  }
  return best;
}

export function count<Item>(items: Item[], test: (item: Item) => unknown): number {
  return items.reduce((total, item) => total + (test(item) ? 1 : 0), 0);
}

/** The part of the items, from 0 to 1, that pass the test. */
export function share<Item>(items: Item[], test: (item: Item) => unknown): number {
  return items.length === 0 ? 0 : count(items, test) / items.length;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
}
