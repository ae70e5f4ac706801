import { Retained, slotBytes } from '../runtime/heap.ts';
import type { Run } from '../runtime/run.ts';
import { detach } from '../text.ts';

const piecesPerChunk = 4_096;

/** A string that a built-in puts together. It counts as memory while it grows, since a callback may start another. */
export class TextBuilder extends Retained {
  readonly #chunks: string[] = [];
  #pieces: string[] = [];
  #length = 0;
  readonly #run: Run;

  constructor(run: Run) {
    super();
    this.#run = run;
    run.adopt(this);
  }

  add(piece: string): void {
    if (!piece) return;
    this.#run.checkStringLength(this.#length + piece.length);
    this.#run.allocate(piece.length);
    this.#run.scan(piece.length);
    this.#length += piece.length;
    if (this.#pieces.push(piece) < piecesPerChunk) return;
    this.#chunks.push(this.#pieces.join(''));
    this.#pieces = [];
  }

  finish(): string {
    return detach([...this.#chunks, ...this.#pieces].join(''));
  }

  weigh(): number {
    return this.#length + this.#pieces.length * slotBytes;
  }
}
