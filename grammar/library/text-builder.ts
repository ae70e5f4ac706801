import { Retained, SLOT_BYTES } from '../runtime/heap.ts';
import type { Run } from '../runtime/run.ts';
import { detach } from '../text.ts';

const PIECES_PER_CHUNK = 4_096;

/** A string that a built-in puts together. It counts as memory while it grows, since a callback may start another. */
export class TextBuilder extends Retained {
  private readonly chunks: string[] = [];
  private pieces: string[] = [];
  private length = 0;

  constructor(private readonly run: Run) {
    super();
    run.adopt(this);
  }

  add(piece: string): void {
    if (!piece) return;
    this.run.checkStringLength(this.length + piece.length);
    this.run.allocate(piece.length);
    this.run.scan(piece.length);
    this.length += piece.length;
    if (this.pieces.push(piece) < PIECES_PER_CHUNK) return;
    this.chunks.push(this.pieces.join(''));
    this.pieces = [];
  }

  finish(): string {
    return detach([...this.chunks, ...this.pieces].join(''));
  }

  weigh(): number {
    return this.length + this.pieces.length * SLOT_BYTES;
  }
}
