import { ModelError } from './errors.ts';
import type { Image } from './types.ts';

const maxGifPixels = 25_000_000;
const longestSide = 2_000;

/** Every provider takes PNG, JPEG and WebP. Not all take a GIF, and none one that moves, so its first frame is sent. */
export async function inPortableFormat(image: Image): Promise<Image> {
  if (image.mimeType !== 'image/gif') return image;
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const bytes = Buffer.from(image.base64, 'base64');
  // A few bytes can declare a picture that fills the memory.
  const isModest = bytes.length > 10 && bytes.readUInt16LE(6) * bytes.readUInt16LE(8) <= maxGifPixels;
  const frame = isModest ? await loadImage(bytes).catch(() => undefined) : undefined;
  if (!frame) throw new ModelError('REJECTED', 'A GIF is damaged or too large.', { hint: 'Give it as PNG or JPEG.' });
  const scale = Math.min(1, longestSide / Math.max(frame.width, frame.height));
  const canvas = createCanvas(Math.ceil(frame.width * scale), Math.ceil(frame.height * scale));
  canvas.getContext('2d').drawImage(frame, 0, 0, canvas.width, canvas.height);
  return { mimeType: 'image/png', base64: (await canvas.encode('png')).toString('base64') };
}

export async function blankPicture(): Promise<Image> {
  const { createCanvas } = await import('@napi-rs/canvas');
  return { mimeType: 'image/png', base64: createCanvas(64, 64).toBuffer('image/png').toString('base64') };
}
