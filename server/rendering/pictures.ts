import { createCanvas, loadImage } from '@napi-rs/canvas';
import { fileTypeFromBuffer } from 'file-type';
import type { Picture } from './layout.ts';

const rasterTypes = ['png', 'jpeg', 'gif', 'webp'] as const;
/** SVG has no magic bytes, so it is recognized by its opening tag. */
const svgOpening = /^\s*<(?!!doctype html|html).*(?<=<)svg[\s>]/is;

/** Returns undefined if the bytes are not a supported picture. */
export async function openPicture(bytes: Uint8Array): Promise<Picture | undefined> {
  const mime = (await fileTypeFromBuffer(bytes).catch(() => undefined))?.mime.replace('apng', 'png');
  const isSvg = svgOpening.test(Buffer.from(bytes.subarray(0, 2048)).toString());
  const type = isSvg ? 'svg+xml' : rasterTypes.find((name) => mime === `image/${name}`);
  const image = type && (await loadImage(bytes).catch(() => undefined));
  return type && image?.width && image.height ? { bytes, type, width: image.width, height: image.height } : undefined;
}

export function dataUri({ type, bytes }: Picture): string {
  return `data:image/${type};base64,${Buffer.from(bytes).toString('base64')}`;
}

/** An SVG is rendered at twice its size, to stay sharp in print. */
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
