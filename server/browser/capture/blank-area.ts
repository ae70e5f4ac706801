import type { BrowserContext } from '../context.ts';
import type { Frame } from '../frame.ts';
import type { Box } from '../in-page/contract.ts';
import { toTabPoint } from '../input/aiming.ts';
import type { Progress } from '../progress.ts';

/** The least difference in colour, out of 255, at which glyphs can be read against their background. */
const leastSpread = 10;

/** Whether a box of a frame's viewport is painted in one colour. False when it is not in the window. */
export async function isBlank(context: BrowserContext, frame: Frame, box: Box, progress: Progress): Promise<boolean> {
  const { session } = context.tab;
  progress.waitingFor('the text may not be readable, and the page has not been painted');
  const corner = await toTabPoint(frame, box, progress, false);
  const { cssLayoutViewport: view } = await session.send('Page.getLayoutMetrics', undefined, progress.signal);
  // The edges may show a neighbour or a border.
  const [x, y] = [Math.max(0, corner.x + 1), Math.max(0, corner.y + box.height / 5)];
  const width = Math.min(corner.x + box.width - 1, view.clientWidth) - x;
  const height = Math.min(corner.y + (box.height * 4) / 5, view.clientHeight) - y;
  if (width < 2 || height < 2) return false;
  const clip = { x: x + view.pageX, y: y + view.pageY, width, height, scale: 1 };
  const { data } = await session.send('Page.captureScreenshot', { format: 'png', clip }, progress.signal);

  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const picture = await loadImage(Buffer.from(data, 'base64'));
  const canvas = createCanvas(picture.width, picture.height).getContext('2d');
  canvas.drawImage(picture, 0, 0);
  const channels = canvas.getImageData(0, 0, picture.width, picture.height).data;
  return channels.every((channel, at) => Math.abs(channel - (channels[at % 4] ?? 0)) < leastSpread);
}
