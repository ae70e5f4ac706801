// What a Word or PowerPoint 97 file holds that anydoc passes over. The names are those of [MS-DOC] and [MS-PPT].
import CFB from 'cfb';

/** The offset of the length of all comments, in the file information block. */
const ccpAtn = 0x5c;
/** The header of the record that each embedded object of a presentation has: version, type and length. */
const exOleObjAtom = Buffer.from('0100c30f18000000', 'hex');

/** Gives warnings. */
export function findLeftOut(bytes: Buffer, format: 'doc' | 'ppt'): string[] {
  const container = CFB.read(bytes, { type: 'buffer' });
  const stream = (name: string): Buffer => Buffer.from(CFB.find(container, `/${name}`)?.content ?? []);
  const hasComments = stream('WordDocument')
    .subarray(ccpAtn, ccpAtn + 4)
    .some(Boolean);
  const hasObjects =
    container.FullPaths.some((path) => /^[^/]*\/ObjectPool\/./.test(path)) ||
    stream('PowerPoint Document').includes(exOleObjAtom);
  return [
    ...(hasComments ? ['Comments were left out. Save the file as DOCX to keep them.'] : []),
    ...(hasObjects
      ? [`Objects embedded in the ${format.toUpperCase()} file, such as equations and charts, were left out.`]
      : []),
  ];
}
