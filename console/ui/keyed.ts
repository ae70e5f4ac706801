/** Pairs each item with its index, as a React key. For lists that are only ever added to, or replaced whole. */
export function keyed<Item>(items: readonly Item[]): [key: number, item: Item][] {
  return [...items.entries()];
}
