// The records of an Excel 97 file that the spreadsheet library passes over. The names are those of [MS-XLS].
import CFB from 'cfb';
import { drawingNotes } from './notes.ts';

const record = { bof: 0x809, eof: 0xa, obj: 0x5d, txO: 0x1b6, continue: 0x3c, seriesText: 0x100d, objectLink: 0x1027 };
/** The type of object that holds a cell's comment, which the library reads. */
const commentObject = 0x19;
const pictureObject = 0x08;
/** What an ObjectLink says of the text before it. */
const chartTitleLink = 1;

function* recordsOf(stream: Buffer): Generator<[type: number, data: Buffer]> {
  for (let at = 0; at + 4 <= stream.length; ) {
    const end = at + 4 + stream.readUInt16LE(at + 2);
    yield [stream.readUInt16LE(at), stream.subarray(at + 4, end)];
    at = end;
  }
}

const wordAt = (data: Buffer, at: number): number => (at + 2 <= data.length ? data.readUInt16LE(at) : 0);
/** The first byte tells whether each character has two. */
const charactersOf = (data: Buffer): string => data.toString((data[0] ?? 0) & 1 ? 'utf16le' : 'latin1', 1);

/** The notes of each sheet, and the number of pictures in all. */
export function readXlsDrawings(bytes: Buffer): { drawings: string[][]; pictures: number } {
  if (bytes.toString('hex', 0, 2) !== 'd0cf') return { drawings: [], pictures: 0 };
  const stream = Buffer.from(CFB.find(CFB.read(bytes, { type: 'buffer' }), '/Workbook')?.content ?? []);
  const substreams: { boxes: { text: string; length: number }[]; titles: string[] }[] = [];
  let [depth, isComment, label, pictures] = [0, false, '', 0];
  for (const [type, data] of recordsOf(stream)) {
    // A chart's records are nested in those of its sheet.
    if (type === record.bof && depth++ === 0) substreams.push({ boxes: [], titles: [] });
    const { boxes = [], titles = [] } = substreams.at(-1) ?? {};
    const box = boxes.at(-1);
    if (type === record.obj && wordAt(data, 4) === pictureObject) pictures++;
    if (type === record.eof) depth--;
    else if (type === record.obj) isComment = wordAt(data, 4) === commentObject;
    else if (type === record.txO && !isComment) boxes.push({ text: '', length: wordAt(data, 10) });
    else if (type === record.continue && box && box.text.length < box.length) box.text += charactersOf(data);
    else if (type === record.seriesText) label = charactersOf(data.subarray(3));
    else if (type === record.objectLink) {
      if (wordAt(data, 0) === chartTitleLink) titles.push(label);
      label = '';
    }
  }
  // The first is the workbook's own.
  const drawings = substreams.slice(1).map(({ boxes, titles }) =>
    drawingNotes(
      boxes.map(({ text }) => text),
      titles,
    ),
  );
  return { drawings, pictures };
}
