// Reads the parts of a Word 97 file. The names of structures are those of [MS-DOC].
import CFB from 'cfb';

/** Offsets in the file information block. */
export const fib = {
  flags: 0x0a,
  ccpText: 0x4c,
  plcffndRef: 0xaa,
  plcffndTxt: 0xb2,
  plcfHdd: 0xf2,
  plcfBteChpx: 0xfa,
  plcfBtePapx: 0x102,
  clx: 0x1a2,
  plcfendRef: 0x20a,
  plcfendTxt: 0x212,
};
/** The file's text is these, one after the other. Their lengths are listed from `fib.ccpText` on. */
const storyNames = ['main', 'footnotes', 'margins', 'macros', 'comments', 'endnotes', 'boxes', 'marginBoxes'] as const;
const usesTable1 = 0x200;
const isOneByte = 0x40000000;
const pageSize = 512;
/** By the top three bits of a property's code. One kind states its own length. */
const operandSizes = [1, 1, 2, 4, 2, 2, undefined, 3];

export type Story = (typeof storyNames)[number];

export interface Range {
  start: number;
  end: number;
}

/** Where a stretch of text lies in the stream, in bytes. */
export interface Piece extends Range {
  /** Bytes to a character. */
  width: number;
  /** Formatting that a quick save added to the whole piece. */
  prm: number;
}

export interface Run extends Range {
  /** The first byte of each property's operand, by its code. */
  properties: Map<number, number>;
}

export const lengthOf = (pieces: Piece[]): number =>
  pieces.reduce((sum, { start, end, width }) => sum + (end - start) / width, 0);

/** The characters from `from` up to `to`. */
export function slicePieces(pieces: Piece[], from: number, to = Infinity): Piece[] {
  let passed = 0;
  return pieces.flatMap((piece) => {
    const start = piece.start + Math.max(0, from - passed) * piece.width;
    const end = Math.min(piece.end, piece.start + (to - passed) * piece.width);
    passed += lengthOf([piece]);
    return start < end ? { ...piece, start, end } : [];
  });
}

/** Its methods throw a `RangeError` where an offset leads nowhere. */
export class DocFile {
  stream: Buffer;
  #table: Buffer;
  readonly #container: CFB.CFB$Container;
  readonly #tableName: string;

  constructor(bytes: Buffer) {
    this.#container = CFB.read(bytes, { type: 'buffer' });
    const content = (name: string): Buffer => Buffer.from(CFB.find(this.#container, name)?.content ?? []);
    this.stream = content('/WordDocument');
    this.#tableName = this.stream.readUInt16LE(fib.flags) & usesTable1 ? '/1Table' : '/0Table';
    this.#table = content(this.#tableName);
  }

  /** The structure whose place and length are at `offset` in the file information block. It can be written to. */
  structure(offset: number): Buffer {
    return this.#table.subarray(this.stream.readUInt32LE(offset)).subarray(0, this.stream.readUInt32LE(offset + 4));
  }

  /** In characters. */
  story(name: Story): Range {
    const lengths = storyNames.map((_, index) => this.stream.readUInt32LE(fib.ccpText + index * 4));
    const index = storyNames.indexOf(name);
    const start = lengths.slice(0, index).reduce((sum, length) => sum + length, 0);
    return { start, end: start + (lengths[index] ?? 0) };
  }

  /** Every piece of text, in the order of reading. */
  pieces(): Piece[] {
    const plc = this.structure(fib.clx).subarray(this.#pieceTableStart() + 5);
    const count = Math.floor((plc.length - 4) / 12);
    return Array.from({ length: count }, (_, index) => {
      const at = (count + 1) * 4 + index * 8;
      const fc = plc.readUInt32LE(at + 2);
      const width = fc & isOneByte ? 1 : 2;
      const start = ((fc & (isOneByte - 1)) * width) / 2;
      const length = plc.readUInt32LE(index * 4 + 4) - plc.readUInt32LE(index * 4);
      return { start, end: start + length * width, width, prm: plc.readUInt16LE(at + 6) };
    });
  }

  /** Replaces the text of one story. Positions within it, such as those of notes, are the caller's to correct. */
  setStory(name: Story, text: Piece[]): void {
    const { start, end } = this.story(name);
    const all = this.pieces();
    this.setPieces([...slicePieces(all, 0, start), ...text, ...slicePieces(all, end)]);
    this.stream.writeUInt32LE(lengthOf(text), fib.ccpText + storyNames.indexOf(name) * 4);
  }

  setPieces(pieces: Piece[]): void {
    const plc = Buffer.alloc(4 + pieces.length * 12);
    for (const [index, piece] of pieces.entries()) {
      const at = (pieces.length + 1) * 4 + index * 8;
      plc.writeUInt32LE(plc.readUInt32LE(index * 4) + lengthOf([piece]), index * 4 + 4);
      plc.writeUInt32LE(piece.width === 1 ? piece.start * 2 + isOneByte : piece.start, at + 2);
      plc.writeUInt16LE(piece.prm, at + 6);
    }
    const head = Buffer.from(this.structure(fib.clx).subarray(0, this.#pieceTableStart() + 5));
    head.writeUInt32LE(plc.length, head.length - 4);
    this.stream.writeUInt32LE(this.#table.length, fib.clx);
    this.stream.writeUInt32LE(head.length + plc.length, fib.clx + 4);
    this.#table = Buffer.concat([this.#table, head, plc]);
  }

  /** Stores new text, with no formatting, for use in `setStory` and `setPieces`. */
  addText(text: string): Piece {
    const start = this.stream.length;
    this.stream = Buffer.concat([this.stream, Buffer.from(text, 'utf16le')]);
    return { start, end: this.stream.length, width: 2, prm: 0 };
  }

  /** Stretches of the stream that have formatting of their own. */
  *runs(kind: 'characters' | 'paragraphs'): Generator<Run> {
    const plc = this.structure(kind === 'characters' ? fib.plcfBteChpx : fib.plcfBtePapx);
    for (let at = (plc.length + 4) / 2; at < plc.length; at += 4) {
      const page = this.stream.subarray((plc.readUInt32LE(at) & 0x3fffff) * pageSize).subarray(0, pageSize);
      const count = page.readUInt8(pageSize - 1);
      for (let index = 0; index < count; index++) {
        const offset = page.readUInt8((count + 1) * 4 + index * (kind === 'characters' ? 1 : 13)) * 2;
        if (offset === 0) continue;
        const stored = page.subarray(offset);
        const grpprl =
          kind === 'characters' ? stored.subarray(1, 1 + stored.readUInt8(0)) : paragraphProperties(stored);
        const [start, end] = [page.readUInt32LE(index * 4), page.readUInt32LE(index * 4 + 4)];
        yield { start, end, properties: readProperties(grpprl) };
      }
    }
  }

  write(): Buffer {
    CFB.utils.cfb_add(this.#container, '/WordDocument', this.stream);
    CFB.utils.cfb_add(this.#container, this.#tableName, this.#table);
    return CFB.write(this.#container, { type: 'buffer' });
  }

  /** The formatting that `prm` refers to comes first. */
  #pieceTableStart(): number {
    const clx = this.structure(fib.clx);
    let at = 0;
    while (clx[at] === 1) at += 3 + clx.readUInt16LE(at + 1);
    return at;
  }
}

/** They follow a length in words, which is in the second byte if the first is 0, and the two bytes of a style. */
function paragraphProperties(papx: Buffer): Buffer {
  const words = papx.readUInt8(0);
  return words > 0 ? papx.subarray(3, words * 2) : papx.subarray(4, 2 + papx.readUInt8(1) * 2);
}

function readProperties(grpprl: Buffer): Map<number, number> {
  const properties = new Map<number, number>();
  for (let at = 0; at + 2 < grpprl.length; ) {
    const [code, operand] = [grpprl.readUInt16LE(at), grpprl.readUInt8(at + 2)];
    properties.set(code, operand);
    at += 2 + (operandSizes[code >> 13] ?? operand + 1);
  }
  return properties;
}
