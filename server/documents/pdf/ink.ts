// Follows a page's drawing operations. pdf.js's own text extraction hides what layout needs: the place of each glyph,
// the ruled lines, and whether text can be seen at all.
import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import {
  apply,
  type Box,
  contains,
  height,
  identity,
  type Matrix,
  multiply,
  toBox,
  toMatrix,
  transformBox,
  width,
} from '../layout/geometry.ts';
import type { Face } from '../layout/model.ts';
import type { Font } from './fonts.ts';
import { glyphText } from './glyphs.ts';
import { type Drawing, readPath } from './paths.ts';

export interface Glyph {
  text: string;
  /** Where it starts on its baseline. */
  x: number;
  y: number;
  advance: number;
  size: number;
  /** The direction of writing, in degrees clockwise from the right. */
  angle: number;
  face: Face;
  /** Drawn without ink, as the recognized text of a scan is. */
  invisible: boolean;
  markedContentId: number | undefined;
}

export interface Ink extends Drawing {
  glyphs: Glyph[];
  /** Pictures, and shapes that are not white. */
  backgrounds: Box[];
  pictures: Box[];
}

interface Resources {
  pageBox: Box;
  pageMatrix: Matrix;
  font(id: string): Font;
  isLayerVisible(layer: unknown): boolean;
}

interface State {
  matrix: Matrix;
  clip: Box;
  white: boolean;
  pale: boolean;
  font?: Font;
  fontSize: number;
  charSpacing: number;
  wordSpacing: number;
  horizontalScale: number;
  leading: number;
  rise: number;
  renderingMode: number;
}

type Shown = number | { unicode: string; fontChar: string; width: number; isSpace: boolean; vmetric?: number[] };
type Numbers = ArrayLike<number>;

const unitSquare = toBox([0, 0, 1, 1]);
const fillOnly = new Set<number>([OPS.fill, OPS.eoFill]);
const strokeOnly = new Set<number>([OPS.stroke, OPS.closeStroke]);
const modes = { fill: 0, outlined: 2, invisible: 3 };

export function readInk(operations: { fnArray: number[]; argsArray: unknown[] }, resources: Resources): Ink {
  const reader = new InkReader(resources);
  for (const [index, operation] of operations.fnArray.entries()) {
    reader.handlers[operation]?.(...((operations.argsArray[index] ?? []) as never[]));
  }
  return reader.ink;
}

class InkReader {
  readonly ink: Ink = {
    glyphs: [],
    rules: [],
    shades: [],
    dots: [],
    shapes: [],
    backgrounds: [],
    pictures: [],
    curves: 0,
  };
  readonly #saved: State[] = [];
  readonly #marked: { id: number | undefined; hidden: boolean }[] = [];
  #state: State;
  #textMatrix = identity;
  #lineMatrix = identity;

  constructor(readonly resources: Resources) {
    this.#state = this.#initialState();
  }

  readonly handlers: Record<number, (...values: never[]) => void> = {
    [OPS.save]: () => this.#saved.push(this.#state),
    [OPS.restore]: () => this.#set(this.#saved.pop()),
    [OPS.transform]: (...values: number[]) => this.#transform(toMatrix(values)),
    [OPS.paintFormXObjectBegin]: (matrix: Numbers | null, box: Numbers | null) =>
      this.#beginForm(toMatrix(matrix), box),
    [OPS.paintFormXObjectEnd]: () => this.#set(this.#saved.pop()),
    [OPS.beginAnnotation]: (_id: string, _box: Numbers, placement: Numbers, matrix: Numbers) => {
      this.#state = this.#initialState();
      this.#transform(multiply(toMatrix(placement), toMatrix(matrix)));
    },
    [OPS.setFillRGBColor]: (color: string) =>
      this.#set({ white: color === '#ffffff', pale: /^#([c-f].){3}$/.test(color) }),
    [OPS.setFillColorN]: () => this.#set({ white: false, pale: false }),
    [OPS.shadingFill]: () => this.ink.backgrounds.push(this.#state.clip),
    [OPS.constructPath]: (paint: number, [path]: (Numbers | null)[], box: Numbers | null) =>
      this.#path(paint, path, box),
    [OPS.beginMarkedContent]: () => this.#mark(),
    [OPS.beginMarkedContentProps]: (tag: string, value: unknown) => this.#mark(tag, value),
    [OPS.endMarkedContent]: () => this.#marked.pop(),
    [OPS.setGState]: (entries: [string, [string, number]][]) => {
      for (const [key, value] of entries) if (key === 'Font') this.#setFont(...value);
    },
    [OPS.setFont]: (id: string, size: number) => this.#setFont(id, size),
    [OPS.setCharSpacing]: (charSpacing: number) => this.#set({ charSpacing }),
    [OPS.setWordSpacing]: (wordSpacing: number) => this.#set({ wordSpacing }),
    [OPS.setHScale]: (percent: number) => this.#set({ horizontalScale: percent / 100 }),
    [OPS.setLeading]: (leading: number) => this.#set({ leading }),
    [OPS.setTextRise]: (rise: number) => this.#set({ rise }),
    [OPS.setTextRenderingMode]: (mode: number) => this.#set({ renderingMode: mode % 4 }),
    [OPS.beginText]: () => this.#startLine(identity),
    [OPS.setTextMatrix]: (matrix: Numbers) => this.#startLine(toMatrix(matrix)),
    [OPS.moveText]: (x: number, y: number) => this.#moveLine(x, y),
    [OPS.nextLine]: () => this.#moveLine(0, -this.#state.leading),
    [OPS.setLeadingMoveText]: (x: number, y: number) => {
      this.#set({ leading: -y });
      this.#moveLine(x, y);
    },
    [OPS.showText]: (shown: Shown[]) => this.#show(shown),
  };

  #initialState(): State {
    const { pageMatrix: matrix, pageBox: clip } = this.resources;
    return {
      matrix,
      clip,
      white: false,
      pale: false,
      fontSize: 0,
      charSpacing: 0,
      wordSpacing: 0,
      horizontalScale: 1,
      leading: 0,
      rise: 0,
      renderingMode: modes.fill,
    };
  }

  #set(changes: Partial<State> | undefined): void {
    this.#state = { ...this.#state, ...changes };
  }

  #setFont(id: string, fontSize: number): void {
    this.#set({ font: this.resources.font(id), fontSize });
  }

  #transform(change: Matrix): void {
    const matrix = multiply(this.#state.matrix, change);
    this.#set({ matrix });
    // Undecoded pictures are not reported. A picture is drawn by scaling the unit square, so a large scale reveals one.
    const box = transformBox(matrix, unitSquare);
    if (width(box) < 15 || height(box) < 8) return;
    this.ink.backgrounds.push(box);
    this.ink.pictures.push(box);
  }

  #beginForm(matrix: Matrix, box: Numbers | null): void {
    this.#saved.push(this.#state);
    this.#set({ matrix: multiply(this.#state.matrix, matrix) });
    if (!box) return;
    // A figure that was cropped from another page still holds the text around it.
    const outer = this.#state.clip;
    const { left, top, right, bottom } = transformBox(this.#state.matrix, toBox(box));
    this.#set({
      clip: toBox([
        Math.max(left - 2, outer.left),
        Math.max(top - 2, outer.top),
        Math.min(right + 2, outer.right),
        Math.min(bottom + 2, outer.bottom),
      ]),
    });
  }

  #mark(tag?: string, value?: unknown): void {
    const outer = this.#marked.at(-1);
    const hidden = outer?.hidden || (tag === 'OC' && !this.resources.isLayerVisible(value));
    this.#marked.push({ id: typeof value === 'number' ? value : outer?.id, hidden });
  }

  #path(paint: number, path: Numbers | null | undefined, box: Numbers | null): void {
    if (!path || !box || paint === OPS.endPath || this.#marked.at(-1)?.hidden) return;
    const { matrix, white, pale } = this.#state;
    if (!strokeOnly.has(paint) && !white) this.ink.backgrounds.push(transformBox(matrix, toBox(box)));
    const style = { isOutlined: !fillOnly.has(paint), isSolid: !strokeOnly.has(paint) && !pale };
    const { rules, shades, dots, shapes, curves } = readPath(path, matrix, style);
    // A frame may be filled as the space between two squares.
    const isRing = shapes.length === 2 && shapes.every(({ form }) => form !== 'other');
    for (const shape of shapes) this.ink.shapes.push(isRing ? { ...shape, isOutlined: true, isSolid: false } : shape);
    for (const rule of rules) this.ink.rules.push(rule);
    if (!strokeOnly.has(paint) && !white) for (const shade of shades) this.ink.shades.push(shade);
    if (dots.length === 1) this.ink.dots.push(...dots);
    this.ink.curves += curves;
  }

  #startLine(matrix: Matrix): void {
    this.#lineMatrix = matrix;
    this.#textMatrix = matrix;
  }

  #moveLine(x: number, y: number): void {
    this.#startLine(multiply(this.#lineMatrix, [1, 0, 0, 1, x, y]));
  }

  #show(shown: Shown[]): void {
    const { font, fontSize, charSpacing, wordSpacing, horizontalScale, rise, renderingMode } = this.#state;
    if (!font) return;
    const matrix = multiply(this.#state.matrix, this.#textMatrix);
    const [alongX, alongY] = font.vertical ? [0, -1] : [horizontalScale, 0];
    const forward = Math.sign(fontSize);
    const dx = (matrix[0] * alongX + matrix[2] * alongY) * forward;
    const dy = (matrix[1] * alongX + matrix[3] * alongY) * forward;
    const scale = Math.hypot(dx, dy);
    const angle = Math.round((Math.atan2(dy, dx) * 180) / Math.PI + 360) % 360;
    const size = Math.abs(fontSize) * Math.hypot(matrix[2], matrix[3]) * emOf(font, shown);
    const face = renderingMode === modes.outlined ? font.outlinedFace : font.face;
    const invisible = renderingMode === modes.invisible;
    const markedContentId = this.#marked.at(-1)?.id;
    // Spread-out letters are still one word, but some programs space whole columns this way.
    const tracking = Math.abs(charSpacing) * scale < 0.35 * size ? charSpacing : 0;

    let offset = 0;
    for (const item of shown) {
      if (typeof item === 'number') {
        offset += ((font.vertical ? item : -item) * fontSize) / 1000;
        continue;
      }
      const natural = (font.vertical ? -(item.vmetric?.[0] ?? -1000) : item.width) * font.unit * fontSize;
      const [x, y] = apply(matrix, offset * alongX, offset * alongY + rise - font.drop * fontSize);
      offset += natural + charSpacing + (item.isSpace ? wordSpacing : 0);
      if (size < 1 || !this.#canBeSeen(x + (dx * natural) / 2, y + (dy * natural) / 2, size)) continue;
      const advance = Math.abs(natural + tracking) * scale;
      this.ink.glyphs.push({
        text: glyphText(item, font),
        x,
        y,
        advance,
        size,
        angle,
        face,
        invisible,
        markedContentId,
      });
    }
    this.#textMatrix = multiply(this.#textMatrix, [1, 0, 0, 1, offset * alongX, offset * alongY]);
  }

  #canBeSeen(x: number, y: number, size: number): boolean {
    const { clip, white, renderingMode } = this.#state;
    if (this.#marked.at(-1)?.hidden || !contains(clip, x, y)) return false;
    return !white || renderingMode !== modes.fill || this.ink.backgrounds.some((box) => contains(box, x, y - size / 4));
  }
}

/** How many times its nominal size a font really is. Where that is unknown, a letter is taken to be half an em wide. */
function emOf(font: Font, shown: Shown[]): number {
  if (!font.freelyScaled) return 1;
  const widths = shown.flatMap((item) => (typeof item === 'number' ? [] : [item.width * font.unit]));
  const estimate = (2 * widths.reduce((sum, value) => sum + value, 0)) / (widths.length || 1);
  font.measuredEm ??= estimate > 0.25 && estimate < 4 ? 1 : estimate || undefined;
  return font.measuredEm ?? 1;
}
