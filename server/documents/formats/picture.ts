import sharp from 'sharp';
import { damaged, empty, tooLarge } from '../errors.ts';
import { layOut } from '../layout/layout.ts';
import { type Bitmap, toBitmap, workingScale } from '../ocr/bitmap.ts';
import { Ocr } from '../ocr/ocr.ts';
import type { Content, Source } from '../types.ts';

// A file is decoded by its content, so one that only claims to be a picture could reach the loaders of SVG and others.
sharp.block({ operation: ['VipsForeignLoad'] });
sharp.unblock({ operation: ['Png', 'Jpeg', 'Tiff', 'Webp', 'Nsgif'].map((name) => `VipsForeignLoad${name}Buffer`) });

export async function read(source: Source): Promise<Content> {
  const ocr = new Ocr(source);
  const { format, pages: frames = 1 } = await sharp(source.bytes, { limitInputPixels: false }).metadata();
  const count = format === 'tiff' ? frames : 1;
  if (count < frames) source.warn('Only the first frame of the animation was read.');
  ocr.checkPageCount(count);
  const pages = await ocr.read(
    Array.from({ length: count }, (_, index) => ({ number: index + 1, load: () => decode(source, index) })),
  );
  if (pages.length === 0) {
    ocr.refuseIfUnread();
    throw empty('No text was found in the picture.');
  }
  ocr.warn();
  // Nothing at the edge of a screenshot is a running head or a page number.
  const { html, warnings } = layOut(pages, [], { keepMargins: count === 1 });
  for (const warning of warnings) source.warn(warning);
  return { kind: 'html', html };
}

async function decode({ bytes, limits, format }: Source, page: number): Promise<Bitmap> {
  // Cameras and scanners write files with small flaws, which every viewer forgives.
  const image = sharp(bytes, { page, limitInputPixels: false, failOn: 'error', autoOrient: true });
  const { width, height } = (await image.metadata()).autoOrient;
  if (width * height > limits.maxPixels)
    throw tooLarge(`The picture has ${width} × ${height} pixels; the limit is ${limits.maxPixels}.`, 'Scale it down.');
  const scale = Math.min(1, workingScale(width, height));
  const scaled = (length: number): number => Math.max(1, Math.round(length * scale));
  // On light grey, both black and white text of a transparent picture can be seen.
  image.flatten({ background: '#ccc' }).resize(scaled(width), scaled(height), { fit: 'fill' });
  return toBitmap(image).catch((cause: unknown) => Promise.reject(damaged(format.toUpperCase(), cause)));
}
