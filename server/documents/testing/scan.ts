// Turns PDFs into what a scanner makes of them.
import sharp from 'sharp';
import { defaultLimits } from '../limits.ts';
import { renderPages } from '../tasks/pdf-images.ts';
import { Dice } from './paperwork/dice.ts';
import { pdf } from './pdf.ts';

export interface Flaws {
  /** Dots per inch. */
  density?: number;
  /** Clockwise, in degrees. */
  angle?: number;
  /** In levels of grey. */
  noise?: number;
  /** How much darker the paper is at the bottom than at the top, from 0 to 1. */
  shadow?: number;
  /** Only black and white, as from a fax. */
  bilevel?: boolean;
}

export function randomFlaws(seed: number): Flaws {
  const dice = new Dice(`scan ${seed}`);
  const bilevel = dice.chance(0.2);
  return {
    density: dice.pick(bilevel ? [200, 300] : [150, 200, 300]),
    angle: dice.pick([0, 0, 0, 0, 0, 90, 180, 270]) + dice.between(-2.5, 2.5),
    noise: dice.between(0, 16),
    shadow: bilevel ? 0 : dice.between(0, 0.25),
    bilevel,
  };
}

/** The first page, as a JPEG. */
export async function scan(bytes: Buffer, flaws: Flaws = {}): Promise<Buffer> {
  const { density = 150, angle = 0, noise = 0, shadow = 0, bilevel } = flaws;
  const [page] = await renderPages({ bytes, density }, defaultLimits);
  const turned = sharp(page)
    .removeAlpha()
    .rotate(angle, { background: 'white' })
    .blur(density / 400 + 0.1);
  const { data, info } = await turned.toColourspace('b-w').raw().toBuffer({ resolveWithObject: true });
  for (let at = 0, state = 1; at < data.length; at++) {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    const value = (25 + 0.88 * (data[at] ?? 0)) * (1 - (shadow * at) / data.length) + (noise * state) / 2 ** 31;
    data[at] = bilevel ? (value > 165 ? 255 : 0) : Math.min(255, value);
  }
  return sharp(data, { raw: info }).toColourspace('b-w').jpeg({ quality: 70 }).toBuffer();
}

/** A PDF of pages that are each a JPEG from `scan`, or drawing operators. `stamp` is drawn over each picture, which fills its page unless it has a `place`: left, top, width and height. */
export async function scannedPdf(pages: (Buffer | string)[], stamp = '', place?: number[]): Promise<Buffer> {
  const extra: string[] = [];
  const drawn: unknown[] = [];
  for (const page of pages) {
    if (typeof page === 'string') {
      drawn.push(page);
      continue;
    }
    const { width, height } = await sharp(page).metadata();
    const picture = `/Subtype/Image/Width ${width}/Height ${height}/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode`;
    const pageWidth = place ? 612 : (792 * width) / height;
    const [left = 0, top = 0, across = pageWidth, down = 792] = place ?? [];
    drawn.push({
      content: `q ${across} 0 0 ${down} ${left} ${792 - top - down} cm /Scan Do Q ${stamp}`,
      entries: `/MediaBox[0 0 ${pageWidth} 792]/Resources<</Font<</regular<</Subtype/Type1/BaseFont/Helvetica>>>>/XObject<</Scan ${100 + extra.length} 0 R>>>>`,
    });
    extra.push(`<<${picture}/Length ${page.length}>>stream\n${page.toString('latin1')}\nendstream`);
  }
  return pdf(drawn, { extra });
}
