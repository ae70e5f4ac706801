import type { Value } from './values.ts';

export type Reach = (target: Value | Retained) => void;

/** Estimates, in bytes. */
export const slotBytes = 16;
export const bytesPerEntry = 64;
export const objectBytes = 160;

/** Something that takes up memory for as long as a program can reach it. */
export abstract class Retained {
  /** The last census that counted it. */
  declare mark: number;

  constructor() {
    // As a field initializer shared by so many classes, this would be slow.
    this.mark = 0;
  }

  /** Gives its own size, and passes all that it refers to to `reach`. */
  abstract weigh(reach: Reach): number;
}

/** A string has no identity to count it once by, so it counts in every place that holds it. */
export function textBytes(value: unknown): number {
  return typeof value === 'string' ? value.length + slotBytes : 0;
}

let lastMark = 0;

/** Adds up what can be reached, counting each object once. */
export class Census {
  bytes = 0;
  visits = 0;
  readonly #mark = ++lastMark;
  readonly #pending: Retained[] = [];

  /** Gives the size of what `root` adds to the count. */
  add(root: Value | Retained): number {
    const before = this.bytes;
    this.#reach(root);
    for (let next = this.#pending.pop(); next; next = this.#pending.pop()) {
      const own = next.weigh(this.#reach);
      this.bytes += own;
    }
    return this.bytes - before;
  }

  skip(target: Retained): void {
    target.mark = this.#mark;
  }

  readonly #reach: Reach = (target) => {
    this.visits++;
    if (typeof target === 'string') {
      // Reading a character makes V8 join a string that was built in pieces, which frees the pieces.
      target.charCodeAt(0);
      this.bytes += textBytes(target);
    } else if (typeof target === 'object' && target !== null && target.mark !== this.#mark) {
      target.mark = this.#mark;
      this.#pending.push(target);
    }
  };
}
