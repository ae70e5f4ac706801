import CFB from 'cfb';
import { expect, test } from 'vitest';
import { DocFile, slicePieces } from '../office/doc-file.ts';
import { fixture, openDocument, openDocumentPart, pptx, shape } from '../testing/office.ts';
import { lines, markdownOf, paragraphs, read, table } from '../testing/read.ts';

test('PPTX slides come in the order of the show, with their notes, formulas and raised text', async () => {
  const formula = '<a:p><a14:m><m:oMath><m:rad><m:e><m:r><m:t>x</m:t></m:r></m:e></m:rad></m:oMath></a14:m></a:p>';
  const file = pptx([
    {
      shapes:
        shape('Welcome', 'title') +
        shape('<a:p><a:r><a:t>40 m</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>2</a:t></a:r></a:p>'),
      notes: 'Speak up.',
    },
    {
      shapes: `<mc:AlternateContent><mc:Choice Requires="a14">${shape(formula)}</mc:Choice><mc:Fallback/></mc:AlternateContent>`,
    },
  ]);
  expect(await read(file)).toMatchObject({
    format: 'pptx',
    title: 'Welcome',
    markdown: paragraphs('## Welcome', '40 m<sup>2</sup>', '> Speak up.', '---', '$\\sqrt{x}$'),
  });
});

test('a slide keeps its comments, and one that the show skips is still read', async () => {
  const file = pptx([
    { shapes: shape('Draft'), comment: 'Cut this?' },
    { shapes: shape('Backup'), hidden: true },
  ]);
  expect(await markdownOf(file)).toBe(paragraphs('Draft', 'Comment: Cut this?', '---', 'Backup'));
});

test('a deck of empty slides is refused', async () => {
  await expect(read(pptx([{ shapes: '' }, { shapes: '' }]))).rejects.toMatchObject({ code: 'DOCUMENT_EMPTY' });
});

test('ODT keeps comments and formulas, and leaves out hidden text', async () => {
  const body = `<text:h text:outline-level="2">Tides</text:h><text:p>High<text:span text:style-name="H"> psst</text:span><office:annotation><text:p>Check</text:p></office:annotation> at <draw:frame><draw:object xlink:href="./Object 1"/></draw:frame></text:p>`;
  const file = openDocument('text', body, {
    styles:
      '<style:style style:name="H" style:family="text"><style:text-properties text:display="none"/></style:style>',
    parts: { 'Object 1/content.xml': '<math><mfrac><mi>π</mi><mn>2</mn></mfrac></math>' },
  });
  expect(await markdownOf(file)).toBe(paragraphs('## Tides', 'High[^1] at $\\frac{\\pi}{2}$', '[^1]: Comment: Check'));
});

test('ODP gives each slide under its title, with the data of its charts', async () => {
  const slide = (title, rest = '') =>
    `<draw:page><draw:frame presentation:class="title"><draw:text-box><text:p>${title}</text:p></draw:text-box></draw:frame>${rest}</draw:page>`;
  const row = (...cells) =>
    `<table:table-row>${cells.map((cell) => `<table:table-cell><text:p>${cell}</text:p></table:table-cell>`).join('')}</table:table-row>`;
  const chart = openDocumentPart(
    'chart',
    `<chart:chart><table:table>${row('Month', 'Ships')}${row('May', '3')}</table:table></chart:chart>`,
  );
  const file = openDocument(
    'presentation',
    slide('One') + slide('Two', '<draw:frame><draw:object xlink:href="./Chart"/></draw:frame>'),
    { parts: { 'Chart/content.xml': chart } },
  );
  expect(await markdownOf(file)).toBe(
    paragraphs('## One', '---', '## Two', lines('| Month | Ships |', '| --- | --- |', '| May | 3 |')),
  );
});

test('RTF keeps its accents, raised text and comments, and leaves out hidden text', async () => {
  const file = String.raw`{\rtf1\ansi\ansicpg1252 Caf\'e9 {\v psst }{\b open} 10{\super 3} days{\*\annotation Really?}\par}`;
  expect(await markdownOf(file, { name: 'letter.doc' })).toBe(
    paragraphs('Café **open** 10<sup>3</sup> days[^1]', '[^1]: Comment: Really?'),
  );
});

test('DOC is read without its hidden text, and PPT by slide titles', async () => {
  expect(await read(fixture('tides.doc'))).toMatchObject({
    format: 'doc',
    markdown: paragraphs(
      '# Tides',
      'High water is at **noon**: 9 m³.',
      lines('| Day | Height |', '| --- | --- |', '| Monday | 4.2 m |'),
    ),
  });
  expect(await read(fixture('tides.ppt'))).toMatchObject({
    format: 'ppt',
    markdown: paragraphs('## Tides', 'High water is at noon.'),
  });
});

test('a DOC has its lists and tables in order, and keeps its notes, text box, header and footer', async () => {
  expect(await read(fixture('voyage.doc'))).toMatchObject({
    markdown: paragraphs(
      'Harbour office',
      lines('1. Cast off', '2. Row'),
      table(['Leg<br>of trip', 'Miles'], ['One', '3']),
      '3. Moor',
      table(['Port', 'Dues'], ['Leith', '9']),
      'Pay[^1] and rest[^2].',
      'Mind the tide.',
      'Account 4471',
      '[^1]: In cash.',
      '[^2]: Ashore.',
    ),
    warnings: [],
  });
});

test('a raised digit stays raised in a DOC that has one byte to a character', async () => {
  const file = new DocFile(fixture('tides.doc'));
  file.stream.write('6', file.stream.indexOf('9 m3', 'utf16le') + 6);
  // The second byte of each character becomes a zero, which is not shown.
  const { end } = file.story('main');
  file.setStory(
    'main',
    slicePieces(file.pieces(), 0, end).map((piece) => ({ ...piece, width: 1 })),
  );
  expect(await markdownOf(file.write())).toContain('9 m⁶.');
});

test('RTF keeps its header and footer without the page number, and sets a text box apart', async () => {
  const page = String.raw`{\field{\*\fldinst { PAGE }}{\fldrslt 1}}`;
  const file = String.raw`{\rtf1\ansi\ansicpg1251{\header \'c4\'e0 {\v draft}\par}{\footer Account 4471, page ${page}\par}
{\footerf \chpgn\par}Pay.{\shp{\*\shpinst{\shptxt Mind the tide.\par}}}\par}`;
  expect(await markdownOf(file)).toBe(paragraphs('Да', 'Pay.', 'Mind the tide.', 'Account 4471'));
});

test('RTF with a binary picture still loses its hidden text, and the picture is named as left out', async () => {
  expect(await read(String.raw`{\rtf1\ansi Pay{\v  never}.{\pict\pngblip\bin4 }}\{}\par}`)).toMatchObject({
    markdown: 'Pay.',
    warnings: [expect.stringMatching(/^Any text in 1 picture was left out/)],
  });
});

test('ODT keeps its header and footer without the page number', async () => {
  const masterStyles = `<office:master-styles><style:master-page><style:header><text:p>Harbour<text:tab/>office</text:p></style:header>
<style:header-left style:display="false"><text:p>Old</text:p></style:header-left>
<style:footer><text:p>Account 4471 - <text:page-number>1</text:page-number></text:p></style:footer></style:master-page></office:master-styles>`;
  const file = openDocument('text', '<text:p>Pay.</text:p>', { masterStyles });
  expect(await markdownOf(file)).toBe(paragraphs('Harbour office', 'Pay.', 'Account 4471'));
});

test('a PPT with a table says that its rows are lost', async () => {
  expect((await read(fixture('tides.ppt'))).warnings).toEqual([]);
  const container = CFB.read(fixture('tides.ppt'), { type: 'buffer' });
  const { content } = CFB.find(container, '/PowerPoint Document');
  const tableProperties = Buffer.from('130022f1060000009f0301000000', 'hex');
  CFB.utils.cfb_add(container, '/PowerPoint Document', Buffer.concat([Buffer.from(content), tableProperties]));
  expect((await read(CFB.write(container, { type: 'buffer' }))).warnings).toEqual([
    expect.stringMatching(/^The cells of tables are given as paragraphs/),
  ]);
});

test('the comments and embedded objects of a DOC are named as left out', async () => {
  expect((await read(fixture('tides.doc'))).warnings).toEqual([]);
  const container = CFB.read(fixture('tides.doc'), { type: 'buffer' });
  CFB.find(container, '/WordDocument').content[0x5c] = 1;
  CFB.utils.cfb_add(container, '/ObjectPool/_1/Equation Native', Buffer.from('x'));
  expect((await read(CFB.write(container, { type: 'buffer' }))).warnings).toEqual([
    expect.stringMatching(/^Comments were left out/),
    expect.stringContaining('equations'),
  ]);
});

test('the shapes of a slide come as they stand, not as they were made', async () => {
  const made = [
    ['Third', 30],
    ['First', 10],
    ['Second', 20],
  ];
  const placed = ([text, y]) =>
    shape(text).replace(
      '<p:txBody>',
      `<p:spPr><a:xfrm><a:off x="0" y="${y}"/><a:ext cx="90" cy="9"/></a:xfrm></p:spPr>$&`,
    );
  expect(await markdownOf(pptx([{ shapes: made.map(placed).join('') }]))).toBe(paragraphs('First', 'Second', 'Third'));

  const frame = ([text, y]) =>
    `<draw:frame xmlns:svg="svg" svg:x="0cm" svg:y="${y}mm" svg:width="9cm" svg:height="0.9cm"><draw:text-box><text:p>${text}</text:p></draw:text-box></draw:frame>`;
  expect(await markdownOf(openDocument('presentation', `<draw:page>${made.map(frame).join('')}</draw:page>`))).toBe(
    paragraphs('First', 'Second', 'Third'),
  );
});
