import { createCanvas, ImageData, loadImage } from '@napi-rs/canvas';
import pixelmatch from 'pixelmatch';

export interface Difference {
  account: string;
  /** The new picture, faded, with what differs in red. */
  png: Buffer;
}

/** Nothing if a person could not tell them apart. The smoothing of edges does not count. */
export async function differenceOf(oldPng: Buffer, newPng: Buffer): Promise<Difference | undefined> {
  if (oldPng.equals(newPng)) return undefined;
  const [was, now] = await Promise.all([loadImage(oldPng), loadImage(newPng)]);
  const [width, height] = [Math.max(was.width, now.width), Math.max(was.height, now.height)];
  const canvas = createCanvas(width, height);
  const context = canvas.getContext('2d');
  const pixelsOf = (image: typeof was): Uint8ClampedArray => {
    // Fills the area outside a smaller image, so that it always counts as different.
    context.fillStyle = '#f0f';
    context.fillRect(0, 0, width, height);
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, width, height).data;
  };
  const marked = new Uint8ClampedArray(width * height * 4);
  const count = pixelmatch(pixelsOf(now), pixelsOf(was), marked, width, height, { threshold: 0.05, alpha: 0.25 });
  const isResized = was.width !== now.width || was.height !== now.height;
  if (count === 0 && !isResized) return undefined;
  context.putImageData(new ImageData(marked, width, height), 0, 0);
  return {
    account: isResized
      ? `it was ${was.width}×${was.height} pixels, and is ${now.width}×${now.height}`
      : `${count.toLocaleString('en-US')} of its pixels differ`,
    png: await canvas.encode('png'),
  };
}
