import { createHash } from 'node:crypto';

/** Random choices that are the same for the same seed. */
export class Dice {
  #throws = 0;

  constructor(readonly seed: number | string) {}

  between(low: number, high: number): number {
    const digest = createHash('md5')
      .update(`${this.seed} ${this.#throws++}`)
      .digest();
    return low + (digest.readUInt32BE() / 2 ** 32) * (high - low);
  }

  /** Either end may come up. */
  whole(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.whole(0, items.length - 1)] as Item;
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const keyed = items.map((item) => ({ item, key: this.between(0, 1) }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }
}
