import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { ApiError } from '../errors.ts';
import { docx, onePixelPng, openDocument, paragraph, pptx, shape, workbook, zip } from './testing/office.ts';
import { pdf, text } from './testing/pdf.ts';
import { markdownOf, read } from './testing/read.ts';

const samples = {
  pdf: pdf([text(72, 100, 'Hello.')]),
  docx: docx(paragraph('Hello.')),
  xlsx: workbook({ A: [['Hello.', 1]] }),
  xls: workbook({ A: [['Hello.', 1]] }, { bookType: 'xls' }),
  ods: workbook({ A: [['Hello.', 1]] }, { bookType: 'ods' }),
  pptx: pptx([{ shapes: shape('Hello.') }]),
  odt: openDocument('text', '<text:p>Hello.</text:p>'),
  html: Buffer.from('<!-- saved --><!DOCTYPE html><p>Hello.'),
};

test.each(Object.keys(samples))('%s is known by its content, whatever it is called', async (format) => {
  expect(await read(samples[format], { name: 'file.txt', type: 'text/csv' })).toMatchObject({
    format,
    markdown: expect.stringContaining('Hello.'),
  });
});

test.each([
  ['csv', 'a\nb', { name: 'list.CSV', type: 'application/vnd.ms-excel' }],
  ['csv', 'a\tb\n1\t2', { name: 'export.xls' }],
  ['csv', 'a;b;c\n1;2;3', {}],
  ['tsv', 'a\tb', { name: 'x.tsv', type: 'text/plain' }],
  ['html', '<table><tr><td>a</table>', { name: 'export.xls' }],
  ['xls', workbook({ A: [['a']] }, { bookType: 'xlml' }), { name: 'export.xml' }],
  ['markdown', '<p align="center">a</p>', { name: 'README.md' }],
  ['markdown', '<title>a</title>\n\n# b', { name: 'README.md' }],
  ['text', '10:00:00,123 INFO a\n10:00:01,456 WARN b\n10:00:02,789 INFO c', { name: 'app.log' }],
  ['csv', 'BMI,Weight,Age\n22,70,31', {}],
  ['text', 'Well, hello.\nYes, you.\nNo, me.', {}],
  ['text', '\tindented\n\tlines\n\there', {}],
  ['text', 'a();\nb();\nc();', {}],
  ['text', 'A file starts with %PDF-1.7 and more.', {}],
  ['text', '<!doctype html><p>a', { forceType: 'text/plain' }],
])('%s: %j %j', async (format, content, options) => {
  expect((await read(content, options)).format).toBe(format);
});

test('an error page that is sent as a PDF is read, with a warning', async () => {
  expect((await read('<html><p>Sign in', { name: 'report.pdf' })).warnings).toEqual([
    expect.stringMatching(/labelled PDF.*HTML/),
  ]);
});

test('text is kept as it is, but for its line ends', async () => {
  expect(await markdownOf('  a *b*\r\rc\r\n', { name: 'a.txt' })).toBe('  a *b*\n\nc\n');
});

test.each([
  ['no bytes', '', { name: 'a.pdf' }, 'DOCUMENT_EMPTY'],
  ['white space', ' \n\n', {}, 'DOCUMENT_EMPTY'],
  ['separators alone', ',,\n,,', { name: 'a.csv' }, 'DOCUMENT_EMPTY'],
  ['an empty document', docx(paragraph('')), {}, 'DOCUMENT_EMPTY'],
  ['an empty workbook', workbook({ A: [] }), {}, 'DOCUMENT_EMPTY'],
  ['a picture with no text', onePixelPng, { name: 'a.txt' }, 'DOCUMENT_EMPTY'],
  ['another archive', zip({ 'a.txt': 'a' }), {}, 'UNSUPPORTED_FORMAT'],
  ['an unknown forced type', 'a', { forceType: 'audio/mpeg' }, 'UNSUPPORTED_FORMAT'],
  ['a sound called a workbook', Buffer.from('OggS\0\x02\0\0\0\0\0\0'), { name: 'a.xlsx' }, 'DOCUMENT_DAMAGED'],
  ['a sentence called a PDF', 'Not found.', { name: 'a.pdf' }, 'DOCUMENT_DAMAGED'],
  ['half an archive', samples.docx.subarray(0, 300), {}, 'DOCUMENT_DAMAGED'],
  [
    'a sheet that breaks off',
    zip({ ...unzipSync(samples.xlsx), 'xl/worksheets/sheet1.xml': '<worksheet><sheetData><row r="1' }),
    {},
    'DOCUMENT_DAMAGED',
  ],
  ['broken XML', docx('<w:p><w:r>'), {}, 'DOCUMENT_DAMAGED'],
  [
    'an encrypted OpenDocument file',
    openDocument('text', '', { parts: { 'META-INF/manifest.xml': '<manifest:encryption-data/>' } }),
    {},
    'DOCUMENT_ENCRYPTED',
  ],
  ['an archive that unpacks past the limit', docx(paragraph('a'.repeat(2_000_000))), {}, 'TOO_LARGE'],
])('%s is refused', async (_, content, options, code) => {
  await expect(read(content, options, { maxUnpackedBytes: 1_000_000 })).rejects.toMatchObject({ code });
});

test('a spoiled file gives text or a coded refusal, and nothing else', async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.keys(samples)),
    fc.nat(),
    fc.uint8Array({ minLength: 1, maxLength: 20 }),
    async (format, place, noise) => {
      const spoiled = Buffer.from(samples[format]);
      Buffer.from(noise).copy(spoiled, place % spoiled.length);
      const outcome = await markdownOf(spoiled, { name: `a.${format}` }).catch((error) => error);
      if (typeof outcome === 'string') expect(outcome.trim()).not.toBe('');
      else expect(outcome instanceof ApiError && outcome.status < 500).toBe(true);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 150 });
});

test('a picture in a format that is not read is refused, however white it is', async () => {
  const bitmap = Buffer.concat([Buffer.from('BM6\0\0\0\0\0\0\x006\0\0\0(\0\0\0'), Buffer.alloc(9000, 0xff)]);
  await expect(read(bitmap)).rejects.toMatchObject({ code: 'UNSUPPORTED_FORMAT' });
});
