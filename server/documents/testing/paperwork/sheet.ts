import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { pdf, rule, text } from '../pdf.ts';
import type { Dice } from './dice.ts';

/** The name of each face in the PDF, and the file that pdf.js draws it with. */
const typefaces = {
  sans: { regular: ['regular', 'LiberationSans-Regular.ttf'], bold: ['bold', 'LiberationSans-Bold.ttf'] },
  serif: { regular: ['serif', 'FoxitSerif.pfb'], bold: ['serifBold', 'FoxitSerifBold.pfb'] },
  mono: { regular: ['mono', 'FoxitFixed.pfb'], bold: ['monoBold', 'FoxitFixedBold.pfb'] },
} as const;
for (const [name, file] of Object.values(typefaces).flatMap(Object.values))
  GlobalFonts.registerFromPath(
    createRequire(import.meta.url).resolve(`pdfjs-dist/standard_fonts/${file}`),
    `pdf ${name}`,
  );
const ruler = createCanvas(1, 1).getContext('2d');
const widths = new Map<string, number>();

/** In ems. Each is measured once, since measuring takes far longer than all else here. */
function widthOf(letter: string, face: string): number {
  if (!widths.has(face + letter)) {
    ruler.font = `1000px "pdf ${face}"`;
    widths.set(face + letter, ruler.measureText(letter).width / 1000);
  }
  return widths.get(face + letter) ?? 0;
}

export interface Style {
  bold?: boolean;
  white?: boolean;
  /** Times the sheet's size of type. */
  scale?: number;
  align?: 'left' | 'right' | 'center';
}

/** One page that is being drawn, in points from its top left corner. */
export class Sheet {
  readonly left = 50;
  readonly right = 562;
  readonly size: number;
  readonly #typeface: (typeof typefaces)[keyof typeof typefaces];
  readonly #drawings: string[] = [];
  readonly #texts: { x: number; y: number; operators: string }[] = [];

  constructor(readonly dice: Dice) {
    this.#typeface = typefaces[dice.pick(['sans', 'sans', 'sans', 'serif', 'serif', 'mono'] as const)];
    this.size = dice.pick(this.#typeface === typefaces.mono ? [8, 8.5] : [8.5, 9, 10]);
  }

  measure(value: string, { bold, scale = 1 }: Style = {}): number {
    const [face] = this.#typeface[bold ? 'bold' : 'regular'];
    const ems = [...value].reduce((sum, letter) => sum + widthOf(letter, face), 0);
    return ems * this.size * scale;
  }

  wrap(value: string, width: number, style?: Style): string[] {
    const lines: string[] = [];
    for (const word of value.split(' ')) {
      const fits = lines.length > 0 && this.measure(`${lines.at(-1)} ${word}`, style) <= width;
      lines.push(fits ? `${lines.pop()} ${word}` : word);
    }
    return lines;
  }

  write(x: number, y: number, value: string, style: Style = {}): void {
    const start = x - this.measure(value, style) * { left: 0, center: 0.5, right: 1 }[style.align ?? 'left'];
    const [font] = this.#typeface[style.bold ? 'bold' : 'regular'];
    const options = { font, size: this.size * (style.scale ?? 1), before: style.white ? '1 g' : '' };
    if (value) this.#texts.push({ x, y, operators: text(start, y, value, options) });
  }

  rule(x1: number, y1: number, x2: number, y2: number): void {
    this.#drawings.push(rule(x1, y1, x2, y2));
  }

  frame(left: number, top: number, right: number, bottom: number): void {
    this.#drawings.push(`${left} ${792 - bottom} ${right - left} ${bottom - top} re S\n`);
  }

  shade(left: number, top: number, right: number, bottom: number, grey: number): void {
    this.#drawings.unshift(`q ${grey} g ${left} ${792 - bottom} ${right - left} ${bottom - top} re f Q\n`);
  }

  /** Programs draw their text block by block, line by line across the page, or column by column. */
  toPdf(): Buffer {
    const texts = this.dice.pick([
      this.#texts,
      this.#texts,
      this.#texts.toSorted((a, b) => a.y - b.y || a.x - b.x),
      this.#texts.toSorted((a, b) => a.x - b.x || a.y - b.y),
    ]);
    return pdf([`0.6 w ${this.#drawings.join('')}${texts.map(({ operators }) => operators).join('')}`]);
  }
}
