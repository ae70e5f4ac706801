// What a Word or PowerPoint 97 file holds that anydoc passes over. The names are those of [MS-DOC] and [MS-PPT].
import CFB from 'cfb';

/** The offset of the length of all comments, in the file information block. */
const ccpAtn = 0x5c;
/** The header of the record that each embedded object of a presentation has: version, type and length. */
const exOleObjAtom = Buffer.from('0100c30f18000000', 'hex');
/** The record type of a shape's extra properties, which have six bytes each, and the property that makes it a table. */
const [tertiaryFopt, tableProperties] = [Buffer.from('22f1', 'hex'), 0x039f];

/** Gives a warning for each kind of content that the Markdown will lack. */
export function findLeftOut(bytes: Buffer, format: 'doc' | 'ppt'): string[] {
  const container = CFB.read(bytes, { type: 'buffer' });
  const stream = (name: string): Buffer => Buffer.from(CFB.find(container, `/${name}`)?.content ?? []);
  const hasComments = stream('WordDocument')
    .subarray(ccpAtn, ccpAtn + 4)
    .some(Boolean);
  const hasObjects =
    container.FullPaths.some((path) => /^[^/]*\/ObjectPool\/./.test(path)) ||
    stream('PowerPoint Document').includes(exOleObjAtom);
  const hasTables = hasTableShape(stream('PowerPoint Document'));
  return [
    ...(hasTables ? ['The cells of tables are given as paragraphs. Save the file as PPTX to keep their rows.'] : []),
    ...(hasComments ? ['Comments were left out. Save the file as DOCX to keep them.'] : []),
    ...(hasObjects
      ? [`Objects embedded in the ${format.toUpperCase()} file, such as equations and charts, were left out.`]
      : []),
  ];
}

function hasTableShape(slides: Buffer): boolean {
  for (let at = slides.indexOf(tertiaryFopt, 2); at > 0; at = slides.indexOf(tertiaryFopt, at + 1)) {
    // The number of properties stands before the type, and the record's length after it.
    const properties = slides.subarray(at + 6).subarray(0, (slides.readUInt16LE(at - 2) >> 4) * 6);
    for (let index = 0; index + 6 <= properties.length; index += 6)
      if (properties.readUInt16LE(index) === tableProperties) return true;
  }
  return false;
}
