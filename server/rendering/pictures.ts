import { createCanvas, loadImage } from '@napi-rs/canvas';
import type { Picture } from './layout.ts';

const signatures: [Picture['type'], RegExp][] = [
  ['png', /^\x89PNG/],
  ['jpeg', /^\xff\xd8\xff/],
  ['gif', /^GIF8/],
  ['webp', /^RIFF.{4}WEBP/s],
  ['svg+xml', /^(\xef\xbb\xbf)?\s*<(?!!doctype html|html).*(?<=<)svg[\s>]/is],
];

/** Nothing for bytes that are no picture. */
export async function openPicture(bytes: Uint8Array): Promise<Picture | undefined> {
  const head = Buffer.from(bytes.subarray(0, 2048)).toString('latin1');
  const type = signatures.find(([, signature]) => signature.test(head))?.[0];
  const image = type && (await loadImage(bytes).catch(() => undefined));
  return type && image?.width && image.height ? { bytes, type, width: image.width, height: image.height } : undefined;
}

export function dataUri({ type, bytes }: Picture): string {
  return `data:image/${type};base64,${Buffer.from(bytes).toString('base64')}`;
}

/** A drawing gets twice the pixels, to stay sharp in print. */
export async function toPng(picture: Picture): Promise<Picture> {
  const image = await loadImage(picture.bytes);
  const scale = Math.min(picture.type === 'svg+xml' ? 2 : 1, 4096 / Math.max(image.width, image.height));
  const canvas = createCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  canvas.getContext('2d').drawImage(image, 0, 0, canvas.width, canvas.height);
  return { ...picture, type: 'png', bytes: await canvas.encode('png') };
}

/** Any CSS colour as `rrggbb`, found by painting with it. */
export function hexColor(color: string): string {
  const context = createCanvas(1, 1).getContext('2d');
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  return Buffer.from(context.getImageData(0, 0, 1, 1).data).toString('hex', 0, 3);
}
