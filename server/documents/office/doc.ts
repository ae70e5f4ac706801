// Overwrites characters of a Word 97 file in place, so that anydoc leaves out its hidden text and 10³ does not become 103.
// The names of structures are those of [MS-DOC].
import CFB from 'cfb';

/** Offsets in the file information block. */
const fib = { flags: 0x0a, plcfBteChpx: 0xfa, clx: 0x1a2 };
const usesTable1 = 0x200;
const pageSize = 512;
const sprm = { vanish: 0x083c, iss: 0x2a48 };
/** By the top three bits of a property's code. One kind states its own length. */
const operandSizes = [1, 1, 2, 4, 2, 2, undefined, 3];
/** It is not shown, and has a code in both of Word's encodings. */
const optionalHyphen = 0x1f;
/** By the value of `sprm.iss`. */
const scriptDigits = ['0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹', '₀₁₂₃₄₅₆₇₈₉'];

interface Range {
  start: number;
  end: number;
}

export function prepareDoc(bytes: Buffer): Buffer {
  const container = CFB.read(bytes, { type: 'buffer' });
  const entry = CFB.find(container, '/WordDocument');
  if (!entry) return bytes;
  const stream = Buffer.from(entry.content);
  try {
    const table = CFB.find(container, stream.readUInt16LE(fib.flags) & usesTable1 ? '/1Table' : '/0Table');
    const tableStream = Buffer.from(table?.content ?? []);
    const structure = (offset: number): Buffer =>
      tableStream.subarray(stream.readUInt32LE(offset)).subarray(0, stream.readUInt32LE(offset + 4));
    const pieces = readPieces(structure(fib.clx));
    for (const run of readRuns(structure(fib.plcfBteChpx), stream)) {
      const hidden = ((run.properties.get(sprm.vanish) ?? 0) & 1) === 1;
      const script = run.properties.get(sprm.iss) ?? 0;
      if (hidden || script) for (const piece of pieces) rewrite(stream, run, piece, hidden, script);
    }
  } catch (error) {
    // An offset that leads nowhere: whether the file can be read all the same is for anydoc to say.
    if (error instanceof RangeError) return bytes;
    throw error;
  }
  if (stream.equals(Buffer.from(entry.content))) return bytes;
  entry.content = stream;
  return CFB.write(container, { type: 'buffer' });
}

function rewrite(stream: Buffer, run: Range, piece: Range & { width: number }, hidden: boolean, script: number): void {
  for (let at = Math.max(run.start, piece.start); at < Math.min(run.end, piece.end); at += piece.width) {
    const code = stream.readUIntLE(at, piece.width);
    // Control characters end paragraphs, cells and fields.
    const replacement = hidden && code >= 0x20 ? optionalHyphen : scriptDigits[script]?.codePointAt(code - 0x30);
    if (replacement && replacement < 256 ** piece.width) stream.writeUIntLE(replacement, at, piece.width);
  }
}

/** Where the text lies in the stream, with one or two bytes to a character. */
function readPieces(clx: Buffer): (Range & { width: number })[] {
  let at = 0;
  while (clx[at] === 1) at += 3 + clx.readUInt16LE(at + 1);
  const plc = clx.subarray(at + 5);
  const count = Math.floor((plc.length - 4) / 12);
  return Array.from({ length: count }, (_, index) => {
    const fc = plc.readUInt32LE((count + 1) * 4 + index * 8 + 2);
    const width = fc & 0x40000000 ? 1 : 2;
    const start = ((fc & 0x3fffffff) * width) / 2;
    return { start, end: start + (plc.readUInt32LE(index * 4 + 4) - plc.readUInt32LE(index * 4)) * width, width };
  });
}

function* readRuns(plc: Buffer, stream: Buffer): Generator<Range & { properties: Map<number, number> }> {
  for (let at = (plc.length + 4) / 2; at < plc.length; at += 4) {
    const page = stream.subarray((plc.readUInt32LE(at) & 0x3fffff) * pageSize).subarray(0, pageSize);
    const count = page.readUInt8(pageSize - 1);
    for (let index = 0; index < count; index++) {
      const offset = page.readUInt8((count + 1) * 4 + index) * 2;
      if (offset === 0) continue;
      const properties = readProperties(page.subarray(offset + 1, offset + 1 + page.readUInt8(offset)));
      yield { start: page.readUInt32LE(index * 4), end: page.readUInt32LE(index * 4 + 4), properties };
    }
  }
}

/** The first byte of each property's operand. */
function readProperties(grpprl: Buffer): Map<number, number> {
  const properties = new Map<number, number>();
  for (let at = 0; at + 2 < grpprl.length; ) {
    const [code, operand] = [grpprl.readUInt16LE(at), grpprl.readUInt8(at + 2)];
    properties.set(code, operand);
    at += 2 + (operandSizes[code >> 13] ?? operand + 1);
  }
  return properties;
}
