import fc from 'fast-check';
import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { defaultLimits } from '../limits.ts';
import { readArticle } from '../tasks/article.ts';
import { lines, markdownOf, read } from '../testing/read.ts';

const csv = { name: 'data.csv' };
const expected = lines('| Name | Price |', '| --- | --- |', '| Zoë | 1,50 € |', '| Peña | 007 |');

test.each([
  ['commas and quotes', 'Name,Price\nZoë,"1,50 €"\nPeña,007\n'],
  ['semicolons and CRLF', 'Name;Price\r\nZoë;1,50 €\r\nPeña;007\r\n'],
  ['tabs and CR', 'Name\tPrice\rZoë\t1,50 €\rPeña\t007'],
  ['pipes', 'Name|Price\nZoë|1,50 €\nPeña|007'],
  ['a line that names the separator', 'sep=:\nName:Price\nZoë:1,50 €\nPeña:007'],
  ['spaces after the commas', 'Name, Price\nZoë, "1,50 €"\nPeña, 007'],
  ['empty rows and trailing separators', '\nName;Price;\n;;\nZoë;1,50 €;\n\nPeña;007;\n;;\n'],
])('%s', async (_, text) => {
  expect(await markdownOf(text, csv)).toBe(expected);
});

test.each([
  ['utf-8', true],
  ['utf-16le', true],
  ['utf-16be', true],
  ['utf-16le', false],
  ['utf-16be', false],
  ['utf-32le', true],
  ['windows-1252', false],
])('%s, byte-order mark: %s', async (encoding, addBOM) => {
  expect(await markdownOf(iconv.encode('Name;Price\r\nZoë;1,50 €\r\nPeña;007\r\n', encoding, { addBOM }), csv)).toBe(
    expected,
  );
});

test.each([
  ['shift_jis', '品名,産地\n鮭,北海道\n鯛,愛媛'],
  ['shift_jis', 'id,name\n1,さくら\n2,ﾔﾏﾀﾞ商店'],
  ['euc-jp', '品名,説明\nさけ,これは北海道でとれた魚です'],
  ['euc-kr', '이름,도시\n김민수,서울\n이영희,부산'],
  ['gb18030', '姓名,城市\n张伟,北京\n王芳,上海'],
  ['big5', '姓名,城市\n陳大文,台北\n林美玲,高雄'],
  ['windows-1251', 'Имя,Город\nИван,Москва\nОльга,Казань'],
  ['windows-1250', 'Imię,Miasto\nMałgorzata,Łódź\nPaweł,Gdańsk'],
  ['windows-1252', 'Größe,Straße\nÄÖÜ,Müller’s “café”'],
  ['windows-1252', 'Nome,Área\nJoão,12 m³\nConceição,½ ação'],
  ['windows-1254', 'Ad,Şehir\nAyşe Yılmaz,İstanbul\nÇağrı,Muğla'],
  ['windows-1254', 'ad,tutar\nIşık,12'],
  ['windows-1252', 'Nafn,Staður\nÞórður,Mývatn\nGuðný,Ísafjörður'],
  ['windows-1252', 'Nafn,Aldur\nSigurður,40\nHörður,31'],
  ['macintosh', 'Name,City\nRené,Zürich\nJürgen,Genève'],
])('undeclared %s: %j', async (encoding, text) => {
  const { article } = await readArticle({ bytes: iconv.encode(text, encoding), ...csv }, defaultLimits);
  expect(article.textContent).toBe(text);
});

test('a declared charset is honoured, and an accent far down the file is not missed', async () => {
  expect(await markdownOf(iconv.encode('a,b\nψ,ω', 'iso-8859-7'), { type: 'text/csv; charset=iso-8859-7' })).toContain(
    '| ψ | ω |',
  );
  expect(await markdownOf(iconv.encode(`${'a,b\n'.repeat(30_000)}é,€`, 'windows-1252'), csv)).toContain('| é | € |');
});

test('UTF-8 with a line added in Windows-1252 keeps both', async () => {
  const bytes = Buffer.concat([Buffer.from('Name;Price\nZoë;1,50 €\n'), iconv.encode('Peña;007', 'windows-1252')]);
  expect(await markdownOf(bytes, csv)).toBe(expected);
});

test('a title above the header stays above it, and longer rows lose no cell', async () => {
  expect(await markdownOf('Dues, by ship\n\nShip;Due\nAda;1,5;late\nBea;2\nCy;3', csv)).toBe(
    lines(
      'Dues, by ship',
      '',
      '| Ship | Due |  |',
      '| --- | --- | --- |',
      '| Ada | 1,5 | late |',
      '| Bea | 2 |  |',
      '| Cy | 3 |  |',
    ),
  );
});

test.each([
  ['an empty corner', ',Due\nAda,1\nBea,2', ['|  | Due |', '| Ada | 1 |', '| Bea | 2 |']],
  ['one column with decimal commas', 'Due\n1,5\n2\n3,25', ['| Due |', '| 1,5 |', '| 2 |', '| 3,25 |']],
  [
    'lists within cells',
    'a,b\n1,x;y;z\n2,p;q;r\n3,s;t;u\n4,k;l;m',
    ['| a | b |', '| 1 | x;y;z |', '| 2 | p;q;r |', '| 3 | s;t;u |', '| 4 | k;l;m |'],
  ],
  ['decimal commas and no header', '1,5;2,5\n3,5;4,5', ['| 1,5 | 2,5 |', '| 3,5 | 4,5 |']],
  ['quotes after backslashes', 'a,b\n1,"a \\"b\\", c"', ['| a | b |', '| 1 | a "b", c |']],
  ['zeros that are kept from Excel', 'a,b\n1,="007"', ['| a | b |', '| 1 | 007 |']],
])('%s', async (_, text, rows) => {
  expect((await markdownOf(text, csv)).split('\n').toSpliced(1, 1)).toEqual(rows);
});

test('a stray quote costs no other row, and is reported', async () => {
  const { markdown, warnings } = await read('a,b\n"open,1\nx,2\n"y",3', csv);
  expect(markdown).toBe(lines('| a | b |', '| --- | --- |', '| "open | 1 |', '| x | 2 |', '| y | 3 |'));
  expect(warnings).toEqual([expect.stringContaining('line 2')]);
});

test('in a TSV, a stray quote does not pair up with an inch mark, and a quoted cell may still have lines', async () => {
  const tsv = { name: 'data.tsv' };
  const { markdown, warnings } = await read('a\tb\tc\n1\t"Big\t3\n2\tmid\t4\n3\tpipe\t5"\n4\t"x\ny"\t6\n', tsv);
  expect(markdown).toContain(lines('| 1 | "Big | 3 |', '| 2 | mid | 4 |', '| 3 | pipe | 5" |', '| 4 | x<br>y | 6 |'));
  expect(warnings).toEqual([expect.stringContaining('line 2')]);
  expect(await markdownOf('a\tb\n1\t"Big\n2\t5"', tsv)).toContain(lines('| 1 | "Big |', '| 2 | 5" |'));
  expect((await read('a\tb\n1\t"if x:\n\tgo()"', tsv)).warnings).toEqual([]);
});

test("the caller's delimiter wins, if it can be one", async () => {
  expect(await markdownOf('a;b,c\n1;2,3', { ...csv, csvDelimiter: ',' })).toContain('| 1;2 | 3 |');
  await expect(read('a,b', { ...csv, csvDelimiter: '"' })).rejects.toMatchObject({ code: 'INVALID_REQUEST' });
});

test('whatever cells hold, they stay in their places and read back the same', async () => {
  const piece = fc.constantFrom(...'a1|\\*_`<>[]&#",; -', '\nz', '<br>', '&amp;');
  const cell = fc.array(piece, { maxLength: 6 }).map((pieces) => `x${pieces.join('')}y`);
  const toCells = (line) =>
    [...line.slice(1).matchAll(/ ((?:\\.|[^\\|])*) \|/g)].map(([, text]) =>
      text.replace(/\\(.)|<br>/g, (_, escaped) => escaped ?? '\n'),
    );
  const property = fc.asyncProperty(
    fc.array(fc.tuple(cell, cell, cell), { minLength: 2, maxLength: 5 }),
    fc.constantFrom(',', ';', '\t'),
    async (rows, delimiter) => {
      const markdown = await markdownOf(Papa.unparse(rows, { delimiter }), { ...csv, csvDelimiter: delimiter });
      expect(markdown.split('\n').toSpliced(1, 1).map(toCells)).toEqual(
        rows.map((row) => row.map((text) => text.replace(/ +\n/g, '\n'))),
      );
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 200 });
});

test('a guessed encoding gets a warning, which names another that fits as well', async () => {
  const warningsOf = async (text) => (await read(Buffer.from(text, 'latin1'), { name: 'a.csv' })).warnings;
  expect(await warningsOf('Dvo\xf8\xe1k,Plze\xf2')).toEqual([expect.stringContaining('It may be windows-1250')]);
  expect(await warningsOf('M\xfcller;K\xf6ln;5 \x80')).toEqual([
    'The text does not declare its encoding, and was read as windows-1252.',
  ]);
  expect(await warningsOf('Mueller;Koeln;5')).toEqual([]);
});
