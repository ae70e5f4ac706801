import { createHash } from 'node:crypto';
import { copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { screenshot } from '../../../testing/screenshot.ts';
import { block, fullPagePicture, grid, pdf, row, rule, text } from '../testing/pdf.ts';
import { markdownOf, paragraphs, read, table } from '../testing/read.ts';
import { scan, scannedPdf } from '../testing/scan.ts';

/** The top left of a page, which is quicker to read than all of it. */
const slip = (content) => pdf([{ content, entries: '/MediaBox[0 592 420 792]' }]);
const items = [
  ['Item', 'Count', 'Amount'],
  ['Oak shelf', '4', '1,200.50'],
  ['Delivery', '', '30.00'],
  ['Discount', '1', '-4.81'],
];
const invoice = slip(
  grid([40, 200, 280, 380], [46, 64, 150]) +
    items.map((cells, index) => row(59 + index * 18, [45, 205, 285], cells)).join(''),
);
const notice = (pages) => `Read by OCR, which can misread or miss words, digits and decimal marks: ${pages}.`;
const sentence = 'The order could not be saved';
const picture = await screenshot([[20, 40, sentence]]);

describe('scans', () => {
  test.each([2, 91, 178, 270])('a table that is turned by %i degrees is a table', async (angle) => {
    const page = await scan(invoice, { density: 200, angle, noise: 10, shadow: 0.2 });
    expect(await read(page)).toMatchObject({ markdown: table(...items), format: 'jpeg', warnings: [notice('page 1')] });
  });

  test('the faint commas of small serif type are kept, or their loss is warned of', async () => {
    const dues = [
      ['Item', 'Amount'],
      ['Compass', '3.903,42'],
      ['Pulley', '2,26'],
      ['Mallet', '13.742,32'],
      ['Drill', '292,15'],
    ];
    const page = slip(
      dues.map((cells, at) => row(59 + at * 18, [45, 285], cells, { font: 'serif', size: 9 })).join(''),
    );
    const { markdown, warnings } = await read(await scan(page, { density: 300, angle: 1.5, noise: 10 }));
    expect(markdown.replaceAll(',', '.')).toBe(table(...dues).replaceAll(',', '.'));
    expect(markdown === table(...dues) || warnings.length > 1).toBe(true);
  });

  test('check boxes keep their crosses', async () => {
    const boxes = `72 731 9 9 re S 122 731 9 9 re S ${rule(72, 52, 81, 61)}${rule(72, 61, 81, 52)}`;
    const page = slip(boxes + text(85, 60, 'Pilot') + text(135, 60, 'Tug needed'));
    expect(await markdownOf(await scan(page, { density: 200 }))).toBe('[x] Pilot [ ] Tug needed');
  });

  test('in a PDF, they are read in turn with its other pages, also under a stamp', async () => {
    const pages = [text(72, 300, 'Before.'), await scan(invoice, { density: 200 }), text(72, 300, 'After.')];
    const { markdown, warnings } = await read(await scannedPdf(pages, text(72, 770, 'Received', { size: 40 })));
    expect(markdown).toContain(paragraphs('Before.', table(...items)));
    expect(markdown).toMatch(/Received.*After\.$/s);
    expect(warnings).toEqual([notice('page 2')]);
  });

  test('a picture beside text is read in its place, or named if the page is mostly text', async () => {
    const pasted = await scan(invoice, { density: 200 });
    const beside = (...texts) => scannedPdf([pasted], texts.join(''), [72, 120, 420, 200]);
    expect(
      await read(await beside(text(72, 100, 'We were billed this:'), text(72, 360, 'Is it right?'))),
    ).toMatchObject({
      markdown: paragraphs('We were billed this:', table(...items), 'Is it right?'),
      warnings: [`In pictures beside text: ${notice('page 1')}`],
    });
    const prose = block(72, 360, Array(28).fill(`${sentence}, and so on. `.repeat(3)));
    expect((await read(await beside(prose))).warnings).toEqual(['Any text in the pictures was left out: page 1.']);
  });

  test('a page whose font names no characters is read by its looks', async () => {
    const names = `begincmap 1 begincodespacerange <00><ff> endcodespacerange 1 beginbfrange <21><7e><e021> endbfrange endcmap`;
    const page = {
      content: `BT /odd 12 Tf 40 700 Td (${sentence} today) Tj ET`,
      entries:
        '/MediaBox[0 592 420 792]/Resources<</Font<</odd<</Subtype/Type1/BaseFont/Helvetica/ToUnicode 100 0 R>>>>>>',
    };
    const file = pdf([page], { extra: [`<</Length ${names.length}>>stream\n${names}\nendstream`] });
    expect(await markdownOf(file)).toBe(`${sentence} today`);
  });
});

describe('pictures', () => {
  test.each(['png', 'jpeg', 'tiff', 'webp', 'gif'])('%s is known by its content', async (format) => {
    const bytes = await sharp(picture).toFormat(format).toBuffer();
    expect(await read(bytes)).toMatchObject({ markdown: sentence, format, warnings: [notice('page 1')] });
  });

  test('light and dark text on several grounds', async () => {
    const texts = [
      [20, 26, 'Account settings', 'white'],
      [20, 90, sentence, '#f88'],
      [36, 150, 'Try again', 'black'],
    ];
    const panels = [
      [0, 0, 640, 42, '#1a56db'],
      [20, 130, 90, 32, '#eee'],
    ];
    expect(await markdownOf(await screenshot(texts, { ground: '#181818', panels }))).toBe(
      paragraphs(...texts.map(([, , words]) => words)),
    );
  });

  test('a transparent ground, and every page of a TIFF', async () => {
    expect(await markdownOf(await screenshot([[20, 40, sentence]], { ground: 'transparent' }))).toBe(sentence);
    const pages = [picture, await screenshot([[20, 120, 'Please call the office.']])];
    const tiff = await sharp(pages, { join: { animated: true } })
      .tiff({ compression: 'lzw' })
      .toBuffer();
    expect(await markdownOf(tiff)).toMatch(/^The order could not be saved\s+Please call the office\.$/);
    await expect(read(tiff, {}, { maxOcrPages: 1 })).rejects.toMatchObject({ code: 'TOO_LARGE' });
  });
});

describe('what cannot be read', () => {
  const words = block(40, 60, Array(4).fill('Payment is due within thirty days of the date above'));
  const mirrored = async () =>
    sharp(await scan(slip(words)))
      .flop()
      .jpeg()
      .toBuffer();

  test('an illegible page is refused, or named if there are others', async () => {
    const page = await mirrored();
    await expect(read(page)).rejects.toMatchObject({ code: 'DOCUMENT_SCANNED' });
    expect(await read(await scannedPdf([text(72, 300, 'Before.'), page]))).toMatchObject({
      markdown: 'Before.',
      warnings: ['Skipped because OCR could not make out the text: page 2.'],
    });
  });

  test('the specks of a photo are no text', async () => {
    const data = Buffer.concat(Array.from({ length: 625 }, (_, at) => createHash('sha256').update(`${at}`).digest()));
    const photo = await sharp(data, { raw: { width: 200, height: 100, channels: 1 } })
      .resize(800)
      .png()
      .toBuffer();
    await expect(read(photo)).rejects.toMatchObject({ code: expect.stringMatching(/DOCUMENT_(EMPTY|SCANNED)/) });
  });

  test('a page that is partly illegible is named', async () => {
    const good = await scan(slip(block(40, 130, Array(4).fill(`${sentence}, so please call the office`))));
    const page = await sharp(good)
      .composite([{ input: await mirrored(), blend: 'darken' }])
      .toBuffer();
    const { markdown, warnings } = await read(page);
    expect(markdown).toContain(sentence);
    expect(warnings).toContainEqual(expect.stringMatching(/low confidence.*: page 1\.$/));
  });

  test('pages past the limit are refused, or named if the file has text too', async () => {
    const page = await scan(slip(text(40, 60, sentence)));
    const limits = { maxOcrPages: 1 };
    await expect(read(await scannedPdf([page, page]), {}, limits)).rejects.toThrow(
      '2 scanned pages; OCR reads at most 1',
    );
    const { warnings } = await read(await scannedPdf([text(72, 300, 'Before.'), page, page]), {}, limits);
    expect(warnings).toEqual([notice('page 2'), 'Not read, since OCR stops after 1 pages or 90 s: page 3.']);
  });

  test('too many pixels, no text, and a file that is cut short or is no picture', async () => {
    const refusal = (bytes, options, limits) => read(bytes, options, limits).catch(({ code }) => code);
    expect(await refusal(picture, {}, { maxPixels: 1000 })).toBe('TOO_LARGE');
    expect(await refusal(await scannedPdf([await scan(invoice)]), {}, { maxPixels: 1000 })).toBe('TOO_LARGE');
    expect(await refusal(await screenshot([]))).toBe('DOCUMENT_EMPTY');
    expect(await refusal(pdf([fullPagePicture]))).toBe('DOCUMENT_EMPTY');
    expect(await refusal(picture.subarray(0, picture.length / 2))).toBe('DOCUMENT_DAMAGED');
    const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
    expect(await refusal(svg, { forceType: 'png' })).toBe('DOCUMENT_DAMAGED');
  });
});

test('the models in a folder are loaded, and a broken one is named', async () => {
  const ocrModels = await mkdtemp(join(tmpdir(), 'models-'));
  onTestFinished(() => rm(ocrModels, { recursive: true }));
  const english = createRequire(import.meta.url).resolve('@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz');
  await copyFile(english, join(ocrModels, 'other.traineddata.gz'));
  expect((await read(picture, {}, { ocrModels })).markdown).toBe(sentence);
  await writeFile(join(ocrModels, 'deu.traineddata'), 'Not found');
  await expect(read(picture, {}, { ocrModels })).rejects.toThrow(/deu\.traineddata cannot be loaded/);
});
