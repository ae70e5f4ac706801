// The pages of a PDF, and the pictures on them, whose text is only in their pixels.
import { createCanvas } from '@napi-rs/canvas';
import { getDocument, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { ApiError } from '../../errors.ts';
import { tooLarge } from '../errors.ts';
import { type Box, toBox } from '../layout/geometry.ts';
import { layOut } from '../layout/layout.ts';
import type { Page, Picture } from '../layout/model.ts';
import { type Bitmap, workingScale } from '../ocr/bitmap.ts';
import { Ocr } from '../ocr/ocr.ts';
import type { Source } from '../types.ts';
import type { DamageWatch } from './damage.ts';
import { pdfOptions } from './open.ts';

/** In pixels to a point: 300 dots per inch. */
const pictureScale = 300 / 72;

type Draw = (number: number, part?: Box) => Promise<Bitmap>;

/** Gives the pages on which OCR found more than the text that they had. */
export async function readScans(pages: Page[], ocr: Ocr, watch: DamageWatch, source: Source): Promise<Page[]> {
  const read = await drawing(watch, source, (draw) =>
    ocr.read(pages.map(({ number }) => ({ number, load: () => draw(number) }))),
  );
  return read.flatMap((scan) => {
    const page = pages.find(({ number }) => number === scan.number) ?? scan;
    const seen = scan.words.map(({ text }) => text).join('');
    if (seen.length <= page.words.map(({ text }) => text).join('').length * 1.1) return [];
    // The page's real text, such as a stamp, is exact. Whatever OCR missed of it is kept as a margin note.
    const turned = [...page.words, ...page.turned].filter(({ text }) => !seen.includes(text.replaceAll(' ', '')));
    return { ...scan, comments: page.comments, watermarks: page.watermarks, turned };
  });
}

/** Sets each picture's `html`. One that is over a limit is skipped, since the page's own text is still useful. */
export async function readPictures(
  pictures: { page: Page; picture: Picture }[],
  watch: DamageWatch,
  source: Source,
): Promise<void> {
  const ocr = new Ocr({ ...source, warn: (message) => source.warn(`In pictures beside text: ${message}`) });
  await drawing(watch, source, async (draw) => {
    for (const { page, picture } of pictures) {
      try {
        const read = await ocr.read([{ number: page.number, load: () => draw(page.number, picture.shown) }]);
        picture.html = layOut(read, [], { keepMargins: true }).html;
      } catch (error) {
        if (!(error instanceof ApiError && error.code === 'TOO_LARGE')) throw error;
      }
    }
  });
  ocr.warn();
}

/** Opens the file again for `use`, this time with its pictures. */
async function drawing<Result>(
  watch: DamageWatch,
  { bytes, password, limits }: Source,
  use: (draw: Draw) => Promise<Result>,
): Promise<Result> {
  const loading = getDocument({ ...pdfOptions(bytes, password), maxImageSize: limits.maxPixels });
  try {
    const document = await loading.promise;
    return await use(async (number, part) => {
      watch.page = number;
      watch.hasLeftOutPicture = false;
      const bitmap = await render(document, number, part);
      if (!watch.hasLeftOutPicture) return bitmap;
      const message = `A picture on page ${number} has more than the limit of ${limits.maxPixels} pixels.`;
      throw tooLarge(message, 'Scan it at 300 dots per inch.');
    });
  } finally {
    watch.page = undefined;
    await loading.destroy();
  }
}

async function render(document: PDFDocumentProxy, number: number, part?: Box): Promise<Bitmap> {
  const page = await document.getPage(number);
  const natural = page.getViewport({ scale: 1 });
  const { left, top, right, bottom } = part ?? toBox([0, 0, natural.width, natural.height]);
  const scale = Math.min(workingScale(right - left, bottom - top), part ? pictureScale : Infinity);
  const viewport = page.getViewport({ scale, offsetX: -left * scale, offsetY: -top * scale });
  const canvas = createCanvas(Math.ceil((right - left) * scale), Math.ceil((bottom - top) * scale));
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
