import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { charsetOf, decodeText } from './index.ts';

const prices = 'Name;Price\r\nZoë;1,50 €\r\nPeña;007\r\n';

test.each(['utf-8', 'utf-16le', 'utf-16be', 'utf-32le', 'utf-32be'])('%s is known by its mark', async (encoding) => {
  expect(await decodeText(iconv.encode(prices, encoding, { addBOM: true }), { charset: 'koi8-r' })).toEqual({
    text: prices,
    encoding,
    guessed: false,
    lossy: false,
    binary: false,
  });
});

test.each([
  ['utf-16le', 'A=1'],
  ['utf-16be', '1;2\r\n3;4'],
  ['utf-16le', 'Имя,Город\nИван,Москва\n'],
  ['utf-16be', '姓名,城市\n张伟,北京\n王芳,上海'],
  ['windows-1252', prices],
  ['windows-1252', 'item,price\nTea,£5\nCake,£3'],
  ['windows-1252', 'name\nMuñoz'],
  ['windows-1252', '© 2020 Acme®'],
  ['windows-1252', `${'a,b\n'.repeat(100_000)}é,€`],
  ['windows-1250', 'Jméno;Město\nJiří;Plzeň\nTomáš;Třebíč'],
  ['windows-1253', 'Όνομα,Πόλη\nΝίκος,Αθήνα'],
  ['windows-1255', 'שם,עיר\nדוד,ירושלים'],
  ['windows-1256', 'الاسم,المدينة\nأحمد,القاهرة'],
  ['shift_jis', 'コード,カテゴリ\n1,ドリンク\n2,デザート'],
  ['koi8-r', 'Имя,Город\nИван,Москва\nОльга,Казань'],
  ['cp866', 'Имя,Город\nИван,Москва\nОльга,Казань'],
  ['cp850', 'Name,Straße\nMüller,Köln\nJürgen,Düsseldorf'],
])('undeclared %s is found (%#)', async (encoding, text) => {
  expect(await decodeText(iconv.encode(text, encoding))).toMatchObject({
    text,
    guessed: !encoding.startsWith('utf'),
    binary: false,
  });
});

test('a declared charset is read as browsers read it, unless the bytes are UTF-8', async () => {
  expect(await decodeText(iconv.encode('€ “a”', 'windows-1252'), { charset: 'ISO-8859-1' })).toMatchObject({
    text: '€ “a”',
    guessed: false,
  });
  expect((await decodeText(Buffer.from('\x1b$B$5$1\x1b(B'), { charset: 'iso-2022-jp' })).text).toBe('さけ');
  for (const charset of ['latin1', 'utf-16', 'no-such'])
    expect((await decodeText(Buffer.from('é'), { charset })).text).toBe('é');
});

test('bytes that do not fit are reported', async () => {
  expect(await decodeText(Buffer.from([0x61, 0x82]), { charset: 'shift_jis' })).toMatchObject({
    text: 'a\ufffd',
    lossy: true,
  });
  expect(await decodeText(Buffer.from('a\ufffd'))).toMatchObject({ lossy: false });
});

test('text may have padding, colours and a stray control character, which an archive has many of', async () => {
  const isBinary = async (text) => (await decodeText(Buffer.from(text, 'latin1'))).binary;
  expect(await isBinary('\x1b[31mA line of a log\x1b[0m with a \0 in it\n\0\0\0\0')).toBe(false);
  expect(await isBinary('PK\x03\x04\0\0')).toBe(true);
});

test('any UTF-8 comes back as it is, and any bytes give some text', async () => {
  const text = fc.string({ unit: 'grapheme' });
  const isKept = fc.asyncProperty(text, async (one) => (await decodeText(Buffer.from(`.${one}`))).text === `.${one}`);
  await fc.assert(isKept, { seed: 1 });
  const isRead = fc.asyncProperty(fc.uint8Array(), async (bytes) => typeof (await decodeText(bytes)).text === 'string');
  await fc.assert(isRead, { seed: 1 });
});

test('the charset of a Content-Type', () => {
  expect(['text/csv; header=present; Charset="koi8-r"', 'text/csv', 'csv', undefined].map(charsetOf)).toEqual([
    'koi8-r',
    undefined,
    undefined,
    undefined,
  ]);
});
