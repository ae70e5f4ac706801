import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';

// A font that comes with a package, so that every machine draws the same.
const font = createRequire(import.meta.url).resolve('pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf');
GlobalFonts.registerFromPath(font, 'screenshot');

type Text = [x: number, y: number, text: string, colour?: string];
type Panel = [x: number, y: number, width: number, height: number, colour: string];

/** A PNG of 13-pixel text, as on a screen. */
export function screenshot(texts: Text[], { ground = 'white', panels = [] as Panel[] } = {}): Promise<Buffer> {
  const canvas = createCanvas(640, 240);
  const context = canvas.getContext('2d');
  for (const [x, y, width, height, colour] of [[0, 0, 640, 240, ground] satisfies Panel, ...panels]) {
    context.fillStyle = colour;
    context.fillRect(x, y, width, height);
  }
  context.font = '13px screenshot';
  for (const [x, y, text, colour = 'black'] of texts) {
    context.fillStyle = colour;
    context.fillText(text, x, y);
  }
  return canvas.encode('png');
}
