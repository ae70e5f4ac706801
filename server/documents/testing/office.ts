// Writes small Office files from the XML that matters to a test.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import * as XLSX from 'xlsx';

const ooxml = 'http://schemas.openxmlformats.org';
const declare = (spaces) =>
  Object.entries(spaces)
    .map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`)
    .join(' ');
const namespaces = declare({
  w: `${ooxml}/wordprocessingml/2006/main`,
  m: `${ooxml}/officeDocument/2006/math`,
  r: `${ooxml}/officeDocument/2006/relationships`,
  a: `${ooxml}/drawingml/2006/main`,
  c: `${ooxml}/drawingml/2006/chart`,
  p: `${ooxml}/presentationml/2006/main`,
  pic: `${ooxml}/drawingml/2006/picture`,
  wp: `${ooxml}/drawingml/2006/wordprocessingDrawing`,
  mc: `${ooxml}/markup-compatibility/2006`,
  a14: 'http://schemas.microsoft.com/office/drawing/2010/main',
});
const odf = (name) => `urn:oasis:names:tc:opendocument:xmlns:${name}:1.0`;
const odfNamespaces = declare({
  ...Object.fromEntries(['office', 'text', 'table', 'style', 'presentation', 'chart'].map((name) => [name, odf(name)])),
  draw: odf('drawing'),
  xlink: 'http://www.w3.org/1999/xlink',
});

export const onePixelPng = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
export const part = (tag, xml) => `<${tag} ${namespaces}>${xml}</${tag}>`;

export function zip(files) {
  const entries = Object.entries(files).map(([name, data]) => [name, typeof data === 'string' ? strToU8(data) : data]);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

/** Each is `[id, type, target]`. */
function relationships(entries) {
  const written = entries.map(
    ([id, type, target]) =>
      `<Relationship Id="${id}" Type="${ooxml}/officeDocument/2006/relationships/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${ooxml}/package/2006/relationships">${written.join('')}</Relationships>`;
}

export const run = (text, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (content, properties = '') =>
  `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith('<') ? content : run(content)}</w:p>`;

/** `parts` are further files in word/, such as `{'styles.xml': ...}`. */
export function docx(body, parts = {}, related = []) {
  return zip({
    '[Content_Types].xml': `<Types xmlns="${ooxml}/package/2006/content-types"><Default Extension="png" ContentType="image/png"/></Types>`,
    '_rels/.rels': relationships([['main', 'officeDocument', 'word/document.xml']]),
    'word/document.xml': part('w:document', `<w:body>${body}</w:body>`),
    'word/_rels/document.xml.rels': relationships(related),
    ...Object.fromEntries(Object.entries(parts).map(([name, data]) => [`word/${name}`, data])),
  });
}

export function shape(paragraphs, placeholder) {
  const role = placeholder ? `<p:ph type="${placeholder}"/>` : '';
  const content = paragraphs.startsWith('<') ? paragraphs : `<a:p><a:r><a:t>${paragraphs}</a:t></a:r></a:p>`;
  return `<p:sp><p:nvSpPr><p:nvPr>${role}</p:nvPr></p:nvSpPr><p:txBody>${content}</p:txBody></p:sp>`;
}

/** The parts are named in the opposite order to that of the slides. */
export function pptx(slides) {
  const tree = (shapes) => `<p:cSld><p:spTree><p:grpSpPr/>${shapes}</p:spTree></p:cSld>`;
  const numbers = slides.map((_, index) => slides.length - index);
  const files = slides.flatMap(({ shapes, notes, comment, hidden }, index) => [
    [
      `ppt/slides/slide${numbers[index]}.xml`,
      part('p:sld', tree(shapes)).replace('<p:sld ', hidden ? '<p:sld show="0" ' : '$&'),
    ],
    [
      `ppt/slides/_rels/slide${numbers[index]}.xml.rels`,
      relationships(
        [
          notes && ['n', 'notesSlide', `../notesSlides/notes${index}.xml`],
          comment && ['c', 'comments', `../comments/comment${index}.xml`],
        ].filter(Boolean),
      ),
    ],
    [`ppt/comments/comment${index}.xml`, part('p:cmLst', `<p:cm><p:text>${comment}</p:text></p:cm>`)],
    [`ppt/notesSlides/notes${index}.xml`, part('p:notes', tree(shape(notes ?? '', 'body')))],
  ]);
  return zip({
    '_rels/.rels': relationships([['main', 'officeDocument', 'ppt/presentation.xml']]),
    'ppt/presentation.xml': part(
      'p:presentation',
      `<p:sldIdLst>${numbers.map((number) => `<p:sldId r:id="s${number}"/>`).join('')}</p:sldIdLst>`,
    ),
    'ppt/_rels/presentation.xml.rels': relationships(
      numbers.map((number) => [`s${number}`, 'slide', `slides/slide${number}.xml`]),
    ),
    ...Object.fromEntries(files),
  });
}

export function openDocumentPart(kind, body, styles = '') {
  const content = `<office:automatic-styles>${styles}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body>`;
  return `<office:document-content ${odfNamespaces}>${content}</office:document-content>`;
}

/** `kind` is text, presentation or spreadsheet. */
export function openDocument(kind, body, { styles, masterStyles = '', parts } = {}) {
  return zip({
    mimetype: `application/vnd.oasis.opendocument.${kind}`,
    'META-INF/manifest.xml': `<manifest:manifest xmlns:manifest="${odf('manifest')}"></manifest:manifest>`,
    'styles.xml': `<office:document-styles ${odfNamespaces}>${masterStyles}</office:document-styles>`,
    'content.xml': openDocumentPart(kind, body, styles),
    ...parts,
  });
}

/** Each sheet is its rows, or a worksheet of the library. */
export function workbook(sheets, { bookType = 'xlsx', hidden = [] } = {}) {
  const book = XLSX.utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) {
    XLSX.utils.book_append_sheet(book, Array.isArray(rows) ? XLSX.utils.aoa_to_sheet(rows) : rows, name);
  }
  book.Workbook = { Sheets: book.SheetNames.map((name) => ({ Hidden: hidden.includes(name) ? 1 : 0 })) };
  return XLSX.write(book, { type: 'buffer', bookType, compression: true });
}

/** A workbook whose one sheet has a number at each of the addresses, however far apart they are. */
export function scatteredWorkbook(addresses, afterCells = '') {
  const rows = addresses.map(
    (address) => `<row r="${address.replace(/\D/g, '')}"><c r="${address}"><v>1</v></c></row>`,
  );
  const book = XLSX.CFB.read(workbook({ Far: [[1]] }), { type: 'buffer' });
  const xml = `<worksheet><dimension ref="A1:XFD1048576"/><sheetData>${rows.join('')}</sheetData>${afterCells}</worksheet>`;
  XLSX.CFB.utils.cfb_add(book, '/xl/worksheets/sheet1.xml', Buffer.from(xml));
  return XLSX.CFB.write(book, { type: 'buffer', fileType: 'zip' });
}

/** A file that no library here can write. LibreOffice saved each from a few lines of our own. */
export const fixture = (name) => gunzipSync(readFileSync(new URL(`${name}.gz`, import.meta.url)));
