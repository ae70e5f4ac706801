// The pages of a PDF whose text is only in their pixels.
import { createCanvas } from '@napi-rs/canvas';
import { getDocument, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { tooLarge } from '../errors.ts';
import type { Page } from '../layout/model.ts';
import { type Bitmap, workingScale } from '../ocr/bitmap.ts';
import type { Ocr } from '../ocr/ocr.ts';
import type { Source } from '../types.ts';
import type { DamageWatch } from './damage.ts';
import { pdfOptions } from './open.ts';

/** Gives the pages on which OCR found more than the text that they had. */
export async function readScans(pages: Page[], ocr: Ocr, watch: DamageWatch, source: Source): Promise<Page[]> {
  const { bytes, password, limits } = source;
  const loading = getDocument({ ...pdfOptions(bytes, password), maxImageSize: limits.maxPixels });
  try {
    const document = await loading.promise;
    const load = async (number: number): Promise<Bitmap> => {
      watch.page = number;
      watch.hasLeftOutPicture = false;
      const bitmap = await render(document, number);
      if (!watch.hasLeftOutPicture) return bitmap;
      const message = `A picture on page ${number} has more than the limit of ${limits.maxPixels} pixels.`;
      throw tooLarge(message, 'Scan it at 300 dots per inch.');
    };
    const read = await ocr.read(pages.map(({ number }) => ({ number, load: () => load(number) })));
    return read.flatMap((scan) => {
      const page = pages.find(({ number }) => number === scan.number) ?? scan;
      const seen = scan.words.map(({ text }) => text).join('');
      if (seen.length <= page.words.map(({ text }) => text).join('').length * 1.1) return [];
      // A stamp is exact, so what OCR missed or misread of it is kept aside.
      const turned = [...page.words, ...page.turned].filter(({ text }) => !seen.includes(text.replaceAll(' ', '')));
      return { ...scan, comments: page.comments, turned };
    });
  } finally {
    watch.page = undefined;
    await loading.destroy();
  }
}

async function render(document: PDFDocumentProxy, number: number): Promise<Bitmap> {
  const page = await document.getPage(number);
  const natural = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: workingScale(natural.width, natural.height) });
  const canvas = createCanvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
  // pdf.js would enlarge a coarse scan into blocks.
  Object.defineProperty(canvas.getContext('2d'), 'imageSmoothingEnabled', { get: () => true, set: () => {} });
  await page.render({ canvas, viewport }).promise;
  page.cleanup();
  const { width, height } = canvas;
  const colours = canvas.data();
  const data = new Uint8Array(width * height);
  for (let at = 0; at < data.length; at++)
    data[at] = ((colours[4 * at] ?? 0) + 2 * (colours[4 * at + 1] ?? 0) + (colours[4 * at + 2] ?? 0)) >> 2;
  return { width, height, data };
}
