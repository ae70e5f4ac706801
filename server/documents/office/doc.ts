// Rewrites a Word 97 file to make up for what anydoc gets wrong or passes over.
import iconv from 'iconv-lite';
import { countsPages, pageField } from '../page-labels.ts';
import { DocFile, fib, type Piece, type Story, slicePieces } from './doc-file.ts';
import type { Margins } from './margins.ts';

const sprm = { vanish: 0x083c, iss: 0x2a48, inTable: 0x2416 };
/** Replaces hidden text: it is invisible, and exists in both of Word's encodings. */
const optionalHyphen = 0x1f;
/** By the value of `sprm.iss`. */
const scriptDigits = ['0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹', '₀₁₂₃₄₅₆₇₈₉'];
const [cellEnd, fieldStart, fieldResult, fieldEnd] = ['\x07', '\x13', '\x14', '\x15'];
const paragraphEnds = new Set(['\r', '\f', cellEnd]);
/** The lists of positions in each story that anydoc reads, and the bytes of data that go with a position. */
const positionLists: [Story, number[], number][] = [
  ['main', [fib.plcffndRef, fib.plcfendRef], 2],
  ['footnotes', [fib.plcffndTxt], 0],
  ['endnotes', [fib.plcfendTxt], 0],
];
/** Each section has these, for its even, odd and first pages. Six separators of notes come before all sections. */
const marginKinds = ['header', 'header', 'footer', 'footer', 'header', 'footer'] as const;

export function prepareDoc(bytes: Buffer): { bytes: Buffer; margins?: Margins } {
  try {
    const file = new DocFile(bytes);
    applyCharacterFormats(file);
    const margins = readMargins(file);
    appendTextBoxes(file);
    endListsBeforeTables(file);
    return { bytes: file.write(), margins };
  } catch (error) {
    // The file has an invalid offset. anydoc gets it unchanged, and decides whether it can be read.
    if (error instanceof RangeError) return { bytes };
    throw error;
  }
}

/** Overwrites characters, so that hidden text is left out and 10³ does not become 103. */
function applyCharacterFormats(file: DocFile): void {
  const pieces = file.pieces();
  // Characters that need two bytes where the file has one, by their offsets.
  const tooWide = new Map<number, string>();
  for (const run of file.runs('characters')) {
    const hidden = ((run.properties.get(sprm.vanish) ?? 0) & 1) === 1;
    const script = run.properties.get(sprm.iss) ?? 0;
    if (!hidden && !script) continue;
    for (const { start, end, width } of pieces) {
      for (let at = Math.max(run.start, start); at < Math.min(run.end, end); at += width) {
        const code = file.stream.readUIntLE(at, width);
        // Control characters end paragraphs, cells and fields.
        const replacement = hidden && code >= 0x20 ? optionalHyphen : scriptDigits[script]?.codePointAt(code - 0x30);
        if (!replacement) continue;
        if (replacement < 256 ** width) file.stream.writeUIntLE(replacement, at, width);
        else tooWide.set(at, String.fromCharCode(replacement));
      }
    }
  }
  if (tooWide.size > 0) replaceCharacters(file, tooWide);
}

/** Each character becomes a piece of its own, which may be of another width than its neighbours. */
function replaceCharacters(file: DocFile, byOffset: Map<number, string>): void {
  const added = file.addText([...byOffset.values()].join(''));
  const changes = [...byOffset.keys()]
    .map((at, index) => ({ at, character: slicePieces([added], index, index + 1) }))
    .sort((a, b) => a.at - b.at);
  const pieces = file.pieces().flatMap((piece) => {
    const parts: Piece[] = [];
    let { start } = piece;
    for (const { at, character } of changes.filter(({ at }) => at >= piece.start && at < piece.end)) {
      parts.push({ ...piece, start, end: at }, ...character);
      start = at + piece.width;
    }
    return [...parts, { ...piece, start }];
  });
  file.setPieces(pieces.filter(({ start, end }) => start < end));
}

function piecesOf(file: DocFile, story: Story): Piece[] {
  const { start, end } = file.story(story);
  return slicePieces(file.pieces(), start, end);
}

function decode({ stream }: DocFile, { start, end, width }: Piece): string {
  const bytes = stream.subarray(start, end);
  return width === 1 ? iconv.decode(bytes, 'windows-1252') : bytes.toString('utf16le');
}

/** anydoc reads only the main text and the notes. */
function appendTextBoxes(file: DocFile): void {
  const boxes = [...piecesOf(file, 'boxes'), ...piecesOf(file, 'marginBoxes')];
  if (boxes.length > 0) file.setStory('main', [...piecesOf(file, 'main'), ...boxes]);
}

/** anydoc holds a list back until the next plain paragraph, so a table would overtake it. An empty one is put between. */
function endListsBeforeTables(file: DocFile): void {
  const tabled = [...file.runs('paragraphs')].filter(({ properties }) => properties.get(sprm.inTable));
  // A paragraph's formatting ends with the character that ends the paragraph.
  const tabledEnds = new Set(tabled.map(({ end }) => end));
  for (const [story, lists, dataSize] of positionLists) {
    const pieces = piecesOf(file, story);
    const starts = findTableStarts(file, pieces, tabledEnds);
    if (starts.length === 0) continue;
    const empty = file.addText('\r');
    const parts = [0, ...starts].map((from, index) => slicePieces(pieces, from, starts[index]));
    file.setStory(
      story,
      parts.flatMap((part, index) => (index > 0 ? [empty, ...part] : part)),
    );
    for (const plc of lists.map((offset) => file.structure(offset))) {
      for (let index = 0; index * (4 + dataSize) < plc.length; index++) {
        const position = plc.readUInt32LE(index * 4);
        plc.writeUInt32LE(position + starts.findLastIndex((start) => start <= position) + 1, index * 4);
      }
    }
  }
}

/** The positions of the tables that follow a paragraph. */
function findTableStarts(file: DocFile, pieces: Piece[], tabledEnds: Set<number>): number[] {
  const starts: number[] = [];
  let position = 0;
  let afterParagraph: number | undefined;
  for (const piece of pieces) {
    const text = decode(file, piece);
    for (let index = 0; index < text.length; index++) {
      if (!paragraphEnds.has(text.charAt(index))) continue;
      const isInTable = text[index] === cellEnd || tabledEnds.has(piece.start + (index + 1) * piece.width);
      if (isInTable && afterParagraph !== undefined) starts.push(afterParagraph);
      afterParagraph = isInTable ? undefined : position + index + 1;
    }
    position += text.length;
  }
  return starts;
}

function readMargins(file: DocFile): Margins {
  const text = piecesOf(file, 'margins')
    .map((piece) => decode(file, piece))
    .join('');
  const plc = file.structure(fib.plcfHdd);
  const margins: Margins = { header: [], footer: [] };
  for (let index = marginKinds.length; index * 4 + 8 <= plc.length; index++) {
    const part = withFieldResults(text.slice(plc.readUInt32LE(index * 4), plc.readUInt32LE(index * 4 + 4)));
    const lines = part.replaceAll(cellEnd, '\r').replaceAll('\x1e', '-').split('\r');
    margins[marginKinds[index % marginKinds.length] ?? 'header'].push(
      ...lines.map((line) => line.replace(/[^\P{Cc}\s]/gu, '')),
    );
  }
  return margins;
}

/** Replaces each field by what it shows, the innermost first. */
function withFieldResults(text: string): string {
  const innermost = new RegExp(`${fieldStart}([^${fieldStart}${fieldEnd}]*)${fieldEnd}`, 'g');
  const replaced = text.replace(innermost, (_, field: string) =>
    countsPages(field) ? pageField : (field.split(fieldResult)[1] ?? ''),
  );
  return replaced === text ? text : withFieldResults(replaced);
}
