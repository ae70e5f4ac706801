import { createCanvas, loadImage } from '@napi-rs/canvas';

export async function transcode(bytes: Uint8Array, format: 'png' | 'jpeg'): Promise<Buffer> {
  const image = await loadImage(bytes);
  const canvas = createCanvas(image.width, image.height);
  canvas.getContext('2d').drawImage(image, 0, 0);
  return format === 'png' ? canvas.encode('png') : canvas.encode('jpeg', 90);
}
