export const maxPictures = 400;
export const maxBufferedBytes = 32 * 2 ** 20;

/** Pictures in the order of time. A full buffer still spans the whole recording, and has its end in the most detail. */
export class FrameBuffer<Item extends { at: number }> {
  readonly items: Item[] = [];
  bytes = 0;
  readonly #sizeOf: (item: Item) => number;

  constructor(sizeOf: (item: Item) => number) {
    this.#sizeOf = sizeOf;
  }

  add(item: Item): void {
    this.items.push(item);
    this.bytes += this.#sizeOf(item);
    while ((this.items.length > maxPictures || this.bytes > maxBufferedBytes) && this.thin());
  }

  /** Drops the picture that leaves the shortest gap for its age. False if only the first and the last are left. */
  thin(): boolean {
    const { items } = this;
    const end = items.at(-1)?.at ?? 0;
    const worths = items
      .slice(1, -1)
      .map(({ at }, index) => ((items[index + 2]?.at ?? at) - (items[index]?.at ?? at)) / Math.sqrt(end - at + 1));
    if (worths.length === 0) return false;
    for (const dropped of items.splice(worths.indexOf(Math.min(...worths)) + 1, 1)) this.bytes -= this.#sizeOf(dropped);
    return true;
  }
}
