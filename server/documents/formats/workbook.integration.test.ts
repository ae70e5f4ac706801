import { strToU8, unzipSync, zipSync } from 'fflate';
import officeCrypto from 'officecrypto-tool';
import { expect, test } from 'vitest';
import * as XLSX from 'xlsx';
import { fixture, openDocument, scatteredWorkbook, workbook } from '../testing/office.ts';
import { lines, markdownOf, paragraphs, read } from '../testing/read.ts';

const formatted = (v, z) => ({ t: 'n', v, z });

test.each(['xlsx', 'xls'])('%s cells read as they are displayed', async (bookType) => {
  const row = [
    formatted(0.125, '0.0%'),
    formatted(-1234.5, '#,##0.00;(#,##0.00)'),
    formatted(45292, 'yyyy-mm-dd'),
    formatted(18264, 'm/d/yy'),
    400638133393,
    true,
  ];
  const { markdown, format } = await read(workbook({ Dues: [[...'abcdef'], row] }, { bookType }));
  expect(format).toBe(bookType);
  expect(markdown.split('\n').at(-1)).toBe('| 12.5% | (1,234.50) | 2024-01-01 | 1/1/1950 | 400638133393 | TRUE |');
});

test('a hidden sheet is left out, and named', async () => {
  expect(await read(workbook({ Open: [['a', 'b']], Pay: [['secret']] }, { hidden: ['Pay'] }))).toMatchObject({
    markdown: '## Open\n\n| a | b |\n| --- | --- |',
    warnings: ['The hidden sheet "Pay" was left out.'],
  });
});

test('so is a hidden sheet of an ODS file', async () => {
  const sheet = (name, style) =>
    `<table:table table:name="${name}" table:style-name="${style}"><table:table-row><table:table-cell office:value-type="string"><text:p>in ${name}</text:p></table:table-cell></table:table-row></table:table>`;
  const styles =
    '<style:style style:name="off" style:family="table"><style:table-properties table:display="false"/></style:style>';
  const { markdown, warnings } = await read(
    openDocument('spreadsheet', sheet('Pay', 'off') + sheet('Open', 'on'), { styles }),
  );
  expect(markdown).toMatch(/^## Open/);
  expect(warnings).toEqual(['The hidden sheet "Pay" was left out.']);
});

test('titles, separate tables and remarks on one sheet are told apart, and a blank row does not end a table', async () => {
  const rows = [
    ['Catch'],
    [],
    ['Fish', 'Kg'],
    ['Cod', 12],
    [],
    ['Hake', 7],
    [],
    ['Port', 'Boats'],
    ['North', 3],
    [],
    ['Weighed wet.'],
  ];
  expect(await markdownOf(workbook({ May: rows }))).toBe(
    paragraphs(
      '## May',
      'Catch',
      lines('| Fish | Kg |', '| --- | --- |', '| Cod | 12 |', '| Hake | 7 |'),
      lines('| Port | Boats |', '| --- | --- |', '| North | 3 |'),
      'Weighed wet.',
    ),
  );
});

test('tables side by side are given one after the other, but a spacer column parts nothing', async () => {
  const apart = [
    ['Fish', 'Kg'],
    ['Cod', 12, null, 'Port', 'Boats'],
    ['Hake', 7, null, 'North', 3],
  ];
  expect(await markdownOf(workbook({ A: apart }))).toBe(
    paragraphs(
      '## A',
      lines('| Fish | Kg |', '| --- | --- |', '| Cod | 12 |', '| Hake | 7 |'),
      lines('| Port | Boats |', '| --- | --- |', '| North | 3 |'),
    ),
  );
  const spaced = [
    ['Fish', 'Kg', null, 'Price', 'Sum'],
    ['Cod', 12, null, 2, 24],
  ];
  expect(await markdownOf(workbook({ A: spaced }))).toContain('| Cod | 12 | 2 | 24 |');
});

test('comments, links and formulas without a result are kept', async () => {
  const row = [
    { t: 's', v: 'Chart', l: { Target: 'https://example.com/c' } },
    { t: 'n', v: 1, c: [{ a: 'A', t: 'Guessed' }] },
    { t: 'n', f: 'B1*2' },
  ];
  const { markdown, warnings } = await read(workbook({ A: [row] }));
  expect(markdown).toContain('| Chart | 1 | =B1\\*2 |');
  expect(markdown).toContain('Link in A1: https://example.com/c\n\nComment on B1: Guessed');
  expect(warnings).toEqual([expect.stringContaining('without their results')]);
});

test('a vast sheet with a few cells is read, and one that would make a vast table is refused', async () => {
  expect((await markdownOf(scatteredWorkbook(['A1', 'XFD1048576']))).match(/1/g)).toHaveLength(2);
  const diagonal = Array.from({ length: 3000 }, (_, index) => XLSX.utils.encode_cell({ r: index * 300, c: index * 5 }));
  await expect(read(scatteredWorkbook(diagonal))).rejects.toMatchObject({ code: 'TOO_LARGE' });
});

test('a link over a whole sheet costs nothing, and a cell that is repeated a billion times is refused', async () => {
  const link = '<hyperlinks><hyperlink ref="A1:XFD1048576" location="A1"/></hyperlinks>';
  expect(await markdownOf(scatteredWorkbook(['A1'], link))).toBe('## Far\n\n| 1 |\n| --- |');
  const cell = '<table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>';
  const sheet = `<table:table table:name="A"><table:table-row table:number-rows-repeated="1000000">${cell}</table:table-row></table:table>`;
  await expect(read(openDocument('spreadsheet', sheet))).rejects.toMatchObject({ code: 'TOO_LARGE' });
});

test('a password opens an encrypted workbook', async () => {
  const file = officeCrypto.encrypt(workbook({ A: [['a', 'b']] }), { password: 'tide', type: 'standard' });
  expect(await markdownOf(file, { password: 'tide' })).toContain('| a | b |');
  await expect(read(file)).rejects.toMatchObject({ code: 'DOCUMENT_ENCRYPTED' });
  await expect(read(file, { password: 'ebb' })).rejects.toThrow('does not open');
});

test.each([
  [45352, 'dd.mm.yyyy', '01.03.2024'],
  [45352.5, 'd.m.yy hh:mm:ss.0;@', '1.3.24 12:00:00.0'],
  [45352, 'yyyy年m月d日', '2024年3月1日'],
  [45352, '[$-411]ggge"年"m"月"d"日"', '令和6年3月1日'],
  [45352, '[$-411]ge.m.d', 'R6.3.1'],
  [1234.5, '#,##0.00 zł', '1,234.50 zł'],
  [-12.5, 'General" kg"', '-12.5 kg'],
  [1.005, '0.00', '1.01'],
  [0.125, '0.0%', '12.5%'],
])('%d in the format %s is %s', async (v, z, shown) => {
  expect(await markdownOf(workbook({ A: [['a', { t: 'n', v, z }]] }))).toContain(`| a | ${shown} |`);
});

test('a time in ISO 8601 is shown, although its T has no quotes', async () => {
  const file = workbook({ Log: [['At'], [formatted(45292.5, 'yyyy-mm-ddThh:mm:ss')]] });
  expect(await markdownOf(file)).toContain('2024-01-01T12:00:00');
});

test('raised and lowered figures do not join the number before them', async () => {
  const shifted = (base, shift, text) =>
    `<si><r><t>${base}</t></r><r><rPr><vertAlign val="${shift}"/><sz val="11"/></rPr><t>${text}</t></r></si>`;
  const file = XLSX.write(XLSX.read('a,b', { type: 'string' }), { type: 'buffer', bookSST: true });
  const book = XLSX.CFB.read(file, { type: 'buffer' });
  const strings = `<sst>${shifted('10', 'superscript', '-3')}${shifted('CO', 'subscript', '2')}</sst>`;
  XLSX.CFB.utils.cfb_add(book, '/xl/sharedStrings.xml', Buffer.from(strings));
  expect(await markdownOf(XLSX.CFB.write(book, { type: 'buffer', fileType: 'zip' }))).toContain('| 10⁻³ | CO₂ |');
});

test.each([
  [-0.0625, 'h:mm', '-1:30'],
  [-0.0625, 'h:mm;@', '-1:30'],
  [-1.5, '[h]:mm:ss', '-36:00:00'],
  [-0.0625, '[h]:mm;[Red]-[h]:mm', '-1:30'],
  [-3, 'yyyy-mm-dd', '-3'],
  [4_000_000, 'yyyy-mm-dd', '4000000'],
  [0, 'h:mm;;', ''],
])('%d, formatted as %s, is %j', async (value, format, shown) => {
  const rows = [[...'ab'], ['Ada', formatted(value, format)]];
  expect(await markdownOf(workbook({ Hours: rows }))).toContain(`| Ada | ${shown} |`);
});

test('hidden rows and columns are left out and named', async () => {
  const cells = [
    ['Item', 'Cost', 'Price'],
    ['Old', 1, 2],
    ['Lamp', 9, 25],
  ];
  const sheet = { ...XLSX.utils.aoa_to_sheet(cells), '!rows': [{}, { hidden: true }], '!cols': [{}, { hidden: true }] };
  const hiding = (index) => (index === 1 ? ' table:visibility="collapse"' : '');
  const odsCell = (text) => `<table:table-cell office:value-type="string"><text:p>${text}</text:p></table:table-cell>`;
  const odsLines = [
    ...cells.map((_, index) => `<table:table-column${hiding(index)}/>`),
    ...cells.map((row, index) => `<table:table-row${hiding(index)}>${row.map(odsCell).join('')}</table:table-row>`),
  ];
  const ods = openDocument('spreadsheet', `<table:table table:name="A">${odsLines.join('')}</table:table>`);
  for (const file of [workbook({ A: sheet }), workbook({ A: sheet }, { bookType: 'xlsb' }), ods])
    expect(await read(file)).toMatchObject({
      markdown: paragraphs('## A', lines('| Item | Price |', '| --- | --- |', '| Lamp | 25 |')),
      warnings: [
        'In the sheet "A", the hidden row 2 was left out.',
        'In the sheet "A", the hidden column B was left out.',
      ],
    });
});

test('noise that begins like markup is no workbook', async () => {
  const noise = Buffer.from(Array.from({ length: 600 }, (_, index) => (index ? (index * 89) % 256 : 0x3c)));
  await expect(read(noise, { name: 'a.xlsx' })).rejects.toMatchObject({ code: 'DOCUMENT_DAMAGED' });
  await expect(read('<k8$ Qz', { name: 'C:\\May\\dues.xlsx', forceType: 'xlsx' })).rejects.toThrow(
    'The file "dues.xlsx" cannot be read as XLSX',
  );
});

test('text boxes and the titles of charts follow their sheet, unless they are hidden', async () => {
  const words = (text) => `<p><r><t>${text}</t></r></p>`;
  const box = (text, hidden) => `<sp><nvSpPr><cNvPr hidden="${hidden}"/></nvSpPr><txBody>${words(text)}</txBody></sp>`;
  const pointTo = (target) => `<Relationships><Relationship Id="a" Type="t" Target="${target}"/></Relationships>`;
  const added = Object.entries({
    'xl/worksheets/_rels/sheet2.xml.rels': pointTo('../drawings/drawing1.xml'),
    'xl/drawings/drawing1.xml': `<wsDr>${box('Prices exclude tax', 0)}${box('Draft', 1)}<chart id="a"/></wsDr>`,
    'xl/drawings/_rels/drawing1.xml.rels': pointTo('../charts/chart1.xml'),
    'xl/charts/chart1.xml': `<chartSpace><chart><title>${words('Sales by month')}</title></chart></chartSpace>`,
  }).map(([path, xml]) => [path, strToU8(xml)]);
  const file = zipSync({ ...unzipSync(workbook({ A: [['a']], B: [['b']] })), ...Object.fromEntries(added) });
  expect(await markdownOf(file)).toBe(
    paragraphs(
      '## A',
      '| a |\n| --- |',
      '## B',
      '| b |\n| --- |',
      'Text box: Prices exclude tax',
      'Chart: Sales by month',
    ),
  );
});

test.each(['ods', 'xls'])('the drawings of an %s file follow their sheet, and stay out of its cells', async (type) => {
  expect(await markdownOf(fixture(`sales.${type}`))).toBe(
    paragraphs(
      '## A',
      '| a |\n| --- |',
      'Comment on A1: Checked',
      '## B',
      '| b |\n| --- |\n| 7 |',
      'Text box: Prices exclude tax  \nCeny v Kč',
      'Text box: Due in May',
      'Chart: Sales by month',
    ),
  );
});

test('the pictures of a workbook are named as left out', async () => {
  const file = zipSync({ ...unzipSync(workbook({ A: [['a']] })), 'xl/media/image1.png': strToU8('picture') });
  expect((await read(file)).warnings).toEqual([expect.stringMatching(/^Any text in 1 picture was left out/)]);
});
