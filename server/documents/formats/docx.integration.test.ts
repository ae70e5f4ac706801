import { expect, test } from 'vitest';
import { docx, onePixelPng, paragraph, part, run } from '../testing/office.ts';
import { lines, markdownOf, paragraphs, read } from '../testing/read.ts';

const styled = (text, id) => paragraph(text, `<w:pStyle w:val="${id}"/>`);
const style = (id, name, rest = '') => `<w:style w:styleId="${id}"><w:name w:val="${name}"/>${rest}</w:style>`;
const numbered = (list, level = 0) => `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`;
const level = (index, format, label, start = 1) =>
  `<w:lvl w:ilvl="${index}"><w:start w:val="${start}"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${label}"/></w:lvl>`;
const numbering = part(
  'w:numbering',
  `<w:abstractNum w:abstractNumId="0">${level(0, 'decimal', '%1.', 4)}${level(1, 'lowerLetter', '(%2)')}${level(2, 'bullet', '•')}</w:abstractNum>
   <w:abstractNum w:abstractNumId="1">${level(0, 'upperRoman', '%1')}${level(1, 'decimal', '%1.%2')}</w:abstractNum>
   <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
   <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>
   <w:num w:numId="3"><w:abstractNumId w:val="1"/></w:num>`,
);

test('headings are known by outline level and inheritance, in any language, and carry their numbers', async () => {
  const styles = part(
    'w:styles',
    style('T', 'Title') +
      style('K', 'Kapitel', `<w:pPr><w:outlineLvl w:val="1"/>${numbered(3)}</w:pPr>`) +
      style('K2', 'Kapitel blau', '<w:basedOn w:val="K"/>') +
      style('Q', 'Quote') +
      style('C', 'Source Code'),
  );
  const body =
    styled('Log', 'T') +
    styled('Out', 'K') +
    styled('Back', 'K2') +
    styled('Calm.', 'Q') +
    styled('a {', 'C') +
    styled('  b', 'C');
  expect(await read(docx(body, { 'styles.xml': styles, 'numbering.xml': numbering }))).toEqual({
    markdown: paragraphs('# Log', '## I Out', '## II Back', '> Calm.', '```\na {\n  b\n```'),
    format: 'docx',
    title: 'Log',
    warnings: [],
  });
});

test('without heading styles, enlarged lines are the headings', async () => {
  const large = (text, size) => paragraph(run(text, `<w:b/><w:sz w:val="${size}"/>`));
  const body =
    large('Log', 40) +
    large('Monday', 28) +
    paragraph('We left at dawn with a fair wind behind us.') +
    large('Mind the gap.', 28);
  expect(await markdownOf(docx(body))).toBe(
    paragraphs('# Log', '## Monday', 'We left at dawn with a fair wind behind us.', '**Mind the gap.**'),
  );
});

test('lists start, nest, resume and restart with the numbers that Word shows', async () => {
  const item = (text, list, depth) => paragraph(text, numbered(list, depth));
  const body = [
    item('four', 1),
    item('a', 1, 1),
    item('dot', 1, 2),
    item('b', 1, 1),
    paragraph('Aside'),
    item('five', 1),
    item('a again', 1, 1),
    paragraph('New'),
    item('one', 2),
  ];
  expect(await markdownOf(docx(body.join(''), { 'numbering.xml': numbering }))).toBe(
    paragraphs(
      lines('4. four', '   - (a) a', '     - dot', '   - (b) b'),
      'Aside',
      lines('5. five', '   - (a) a again'),
      'New',
      '1. one',
    ),
  );
});

test('an empty list item takes nothing else with it', async () => {
  expect(await markdownOf(docx(paragraph('', numbered(1)) + paragraph('Kept'), { 'numbering.xml': numbering }))).toBe(
    'Kept',
  );
});

test('changes read as accepted, and hidden text is left out', async () => {
  const styles = part('w:styles', style('H', 'Secret', '<w:rPr><w:vanish/></w:rPr>'));
  const content = `${run('We sail ')}<w:del><w:r><w:delText>never</w:delText></w:r></w:del><w:ins>${run('today')}</w:ins>${run(' psst', '<w:vanish/>')}${run(' hush', '<w:rStyle w:val="H"/>')}${run('.', '<w:vanish w:val="0"/>')}`;
  expect(await markdownOf(docx(paragraph(content), { 'styles.xml': styles }))).toBe('We sail today.');
});

test('footnotes and comments become notes, and the letterhead is given once', async () => {
  const body = paragraph(
    `${run('Depth')}<w:r><w:footnoteReference w:id="7"/></w:r>${run(' varies')}<w:r><w:commentReference w:id="0"/></w:r>`,
  );
  const header = part(
    'w:hdr',
    paragraph('Port Office') + paragraph(`${run('Page ')}<w:r><w:instrText> PAGE </w:instrText></w:r>`),
  );
  const file = docx(body, {
    'footnotes.xml': part('w:footnotes', `<w:footnote w:id="7">${paragraph('At low tide.')}</w:footnote>`),
    'comments.xml': part('w:comments', `<w:comment w:id="0">${paragraph('By how much?')}</w:comment>`),
    'header1.xml': header,
    'header2.xml': header,
  });
  expect(await markdownOf(file)).toBe(
    paragraphs('Port Office', 'Depth[^1] varies[^comment-1]', '[^1]: At low tide.', '[^comment-1]: By how much?'),
  );
});

const m = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
test.each([
  [`<m:f><m:num>${m('α')}</m:num><m:den>${m('2')}</m:den></m:f>`, '\\frac{\\alpha}{2}'],
  [`<m:rad><m:deg>${m('3')}</m:deg><m:e>${m('x')}</m:e></m:rad>`, '\\sqrt[3]{x}'],
  [
    `<m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr><m:sub>${m('i')}</m:sub><m:sup/><m:e>${m('x')}</m:e></m:nary>`,
    '\\sum_{i} x',
  ],
  [`<m:sSup><m:e><m:d><m:e>${m('a+b')}</m:e></m:d></m:e><m:sup>${m('2')}</m:sup></m:sSup>`, '\\left(a+b\\right)^{2}'],
  [`<m:m><m:mr><m:e>${m('1')}</m:e><m:e>${m('0')}</m:e></m:mr></m:m>`, '\\begin{matrix}1 & 0\\end{matrix}'],
  [`<m:func><m:fName>${m('sin')}</m:fName><m:e>${m('θ≤50%')}</m:e></m:func>`, '\\sin \\theta \\leq 50\\%'],
])('an equation becomes LaTeX: %#', async (xml, latex) => {
  const body =
    paragraph(`${run('So ')}<m:oMath>${xml}</m:oMath>`) +
    paragraph(`<m:oMathPara><m:oMath>${xml}</m:oMath></m:oMathPara>`);
  expect(await markdownOf(docx(body))).toBe(`So $${latex}$\n\n$$\n${latex}\n$$`);
});

test('cells keep their columns through merges and late starts', async () => {
  const cell = (text, properties = '') => `<w:tc><w:tcPr>${properties}</w:tcPr>${paragraph(text)}</w:tc>`;
  const rows = [
    cell('wide', '<w:gridSpan w:val="2"/>') + cell('c'),
    `<w:trPr><w:gridBefore w:val="1"/></w:trPr>${cell('late')}${cell('x|y')}`,
  ];
  expect(await markdownOf(docx(`<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join('')}</w:tbl>`))).toBe(
    lines('| wide |  | c |', '| --- | --- | --- |', '|  | late | x\\|y |'),
  );
});

const drawing = (data, description = '') =>
  `<w:r><w:drawing><wp:inline><wp:docPr descr="${description}"/><a:graphic><a:graphicData>${data}</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`;

test('text boxes are read once and in order, whatever their fallback is', async () => {
  const box = (text) => `<w:txbxContent>${paragraph(text)}</w:txbxContent>`;
  const shape = (text, fallback) =>
    `<w:r><mc:AlternateContent><mc:Choice><w:drawing>${box(text)}</w:drawing></mc:Choice><mc:Fallback><w:pict>${fallback}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`;
  expect(await markdownOf(docx(paragraph(run('Map') + shape('North', box('North')) + shape('South', ''))))).toBe(
    'Map\n\nNorth\n\nSouth',
  );
});

test('a chart gives its data', async () => {
  const points = (...values) =>
    values.map((value, index) => `<c:pt idx="${index}"><c:v>${value}</c:v></c:pt>`).join('');
  const chart = part(
    'c:chartSpace',
    `<c:chart><c:ser><c:tx>${points('Ships')}</c:tx><c:cat>${points('May', 'June')}</c:cat><c:val>${points(3, 9)}</c:val></c:ser></c:chart>`,
  );
  const file = docx(paragraph(drawing('<c:chart r:id="c"/>')), { 'charts/chart1.xml': chart }, [
    ['c', 'chart', 'charts/chart1.xml'],
  ]);
  expect(await markdownOf(file)).toBe(lines('|  | Ships |', '| --- | --- |', '| May | 3 |', '| June | 9 |'));
});

test('a SmartArt diagram gives its text', async () => {
  const data = part(
    'a:dataModel',
    '<a:p><a:r><a:t>Captain</a:t></a:r></a:p><a:p/><a:p><a:r><a:t>Mate</a:t></a:r></a:p>',
  );
  const file = docx(paragraph(drawing('<a:relIds r:dm="d"/>')), { 'diagrams/data1.xml': data }, [
    ['d', 'diagramData', 'diagrams/data1.xml'],
  ]);
  expect(await markdownOf(file)).toBe('Captain\n\nMate');
});

test('a picture gives its description, and its bytes only on request', async () => {
  const picture = paragraph(drawing('<pic:pic><pic:blipFill><a:blip r:embed="i"/></pic:blipFill></pic:pic>', 'A buoy'));
  const build = (body) => docx(body, { 'media/a.png': onePixelPng }, [['i', 'image', 'media/a.png']]);
  const file = build(paragraph('See:') + picture);
  expect(await markdownOf(file)).toBe('See:\n\n![A buoy]()');
  expect(await markdownOf(file, { embedImages: true })).toBe(
    `See:\n\n![A buoy](data:image/png;base64,${onePixelPng.toString('base64')})`,
  );
  await expect(read(build(picture))).rejects.toMatchObject({ code: 'DOCUMENT_EMPTY' });
});

test('the font Symbol, a double strike and text of another direction are read as they are shown', async () => {
  const styled = (style, text) => `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const body = [
    styled('<w:rFonts w:ascii="Symbol"/>', 'm'),
    styled('', 'g '),
    styled('<w:dstrike/>', 'old'),
    `<w:dir w:val="rtl">${styled('', ' שלום')}</w:dir>`,
  ];
  expect(await markdownOf(docx(`<w:p>${body.join('')}</w:p>`))).toBe('μg ~~old~~ שלום');
});

test('a small table with a merged header stays one, although it holds another', async () => {
  const cell = (content, properties = '') => `<w:tc><w:tcPr>${properties}</w:tcPr>${content}</w:tc>`;
  const table = (...rows) => `<w:tbl>${rows.map((cells) => `<w:tr>${cells.join('')}</w:tr>`).join('')}</w:tbl>`;
  const inner = table(...['ab', 'cd'].map((row) => [...row].map((text) => cell(paragraph(text)))));
  const outer = table([cell(paragraph('Crew'), '<w:gridSpan w:val="2"/>')], [cell(paragraph('Deck')), cell(inner)]);
  expect(await markdownOf(docx(outer))).toBe(lines('| Crew |  |', '| --- | --- |', '| Deck | a; b<br>c; d |'));
});

test.each([
  ['<w:result w:val="1"/>', 'Large'],
  ['', 'Small'],
])("an older form's drop-down gives its choice: %j", async (result, choice) => {
  const list = `<w:ddList>${result}<w:listEntry w:val="Small"/><w:listEntry w:val="Large"/></w:ddList>`;
  const field = `<w:r><w:fldChar w:fldCharType="begin"><w:ffData>${list}</w:ffData></w:fldChar></w:r>
    <w:r><w:instrText> FORMDROPDOWN </w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>`;
  expect(await markdownOf(docx(paragraph(run('Size: ') + field)))).toBe(`Size: ${choice}`);
});

test.each([
  ['a.html', '<h2>Due</h2>', '## Due'],
  [
    'a.mht',
    'Content-Type: multipart/related; boundary=x\n\n--x\nContent-Type: text/html\n\n<b>Due</b>\n--x--',
    '**Due**',
  ],
  ['a.rtf', String.raw`{\rtf1\ansi {\b Due}\par}`, '**Due**'],
  ['a.docx', docx(paragraph('Due')), 'Due'],
])('an embedded %s stands in its place', async (name, content, text) => {
  const file = docx(`${paragraph('Before')}<w:altChunk r:id="c"/>${paragraph('After')}`, { [name]: content }, [
    ['c', 'aFChunk', name],
  ]);
  expect(await read(file)).toMatchObject({ markdown: paragraphs('Before', text, 'After'), warnings: [] });
});

test('a monospaced font marks code, unless the document is typewritten', async () => {
  const typed = (text) => run(text, '<w:rFonts w:ascii="Courier New"/>');
  const code = paragraph(typed('if (a_b):')) + paragraph(typed('  go()'));
  expect(await markdownOf(docx(paragraph(run('Call ') + typed('go')) + code))).toBe(
    paragraphs('Call `go`', lines('```', 'if (a_b):', '  go()', '```')),
  );
  const memo = paragraph('Memo') + paragraph(typed('To: all')) + paragraph(typed('We met; all was well. '.repeat(12)));
  expect(await markdownOf(docx(memo))).not.toContain('`');
});

test('a footer loses only its page number', async () => {
  const mark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
  const page = `${mark('begin')}<w:r><w:instrText> PAGE </w:instrText></w:r>${mark('separate')}${run('1')}${mark('end')}`;
  const pages = `<w:fldSimple w:instr="NUMPAGES">${run('3')}</w:fldSimple>`;
  const footer = paragraph(`${run('Account 4471 | Page ')}${page}${run(' of ')}${pages}`) + paragraph('0131 496 0000');
  const file = docx(paragraph('Pay.'), { 'footer1.xml': part('w:ftr', footer + paragraph(page)) });
  expect(await markdownOf(file)).toBe(paragraphs('Pay.', 'Account 4471', '0131 496 0000'));
});
