import type { PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { groupBy } from '../../../util/collections.ts';
import { mirrorIfRightToLeft } from '../layout/bidi.ts';
import { withCheckBoxes } from '../layout/check-boxes.ts';
import { commonest, share } from '../layout/collections.ts';
import {
  apply,
  area,
  type Box,
  contains,
  enclose,
  height,
  identity,
  type Matrix,
  multiply,
  toBox,
  toMatrix,
  transformBox,
} from '../layout/geometry.ts';
import { plainText, toPhrases } from '../layout/lines.ts';
import type { Page, Word } from '../layout/model.ts';
import { figuresAmong, hasOtherPictures } from './figures.ts';
import { describeFont, type Font } from './fonts.ts';
import { unnamed } from './glyphs.ts';
import { type Glyph, readInk } from './ink.ts';
import { readTags } from './tags.ts';
import { addUnderscores, drawnBullets, toWords, withVerticalRuns } from './words.ts';

interface Annotation {
  subtype: string;
  rect: number[];
  url?: string;
  contentsObj?: { str: string };
  checkBox?: boolean;
  radioButton?: boolean;
  /** A field's value, and the one that it has when this check box or radio button is on. */
  fieldValue?: unknown;
  exportValue?: string;
  buttonValue?: string;
  hidden?: boolean;
}

export interface Context {
  /** Shared between pages, so that faces can be compared. */
  fonts: Map<string, Font>;
  isTagged: boolean;
  isLayerVisible(layer: unknown): boolean;
}

const commentTypes = new Set(['Text', 'Highlight', 'Underline', 'StrikeOut', 'Squiggly']);
/** Text that was turned into outlines has at least this many curves. */
const curvesOfDrawing = 100;

/** Reads the words and rules of a page, turned so that most of its text is upright. */
export async function readPage(page: PDFPageProxy, { fonts, isTagged, isLayerVisible }: Context): Promise<Page> {
  const operations = await page.getOperatorList();
  const annotations: Annotation[] = await page.getAnnotations();
  const tags = readTags(isTagged ? await page.getStructTree().catch(() => null) : null);
  const viewport = page.getViewport({ scale: 1 });
  const pageBox = toBox([0, 0, viewport.width, viewport.height]);
  const pageMatrix = toMatrix(viewport.transform);
  const shared = <Value>(id: string): Value | undefined =>
    page.commonObjs.has(id) ? page.commonObjs.get(id) : undefined;
  const font = (id: string): Font => {
    const known = fonts.get(id) ?? describeFont(shared(id) ?? {}, (fontChar) => shared(`${id}_path_${fontChar}`));
    fonts.set(id, known);
    return known;
  };
  const ink = readInk(operations, { pageBox, pageMatrix, font, isLayerVisible });
  const bySize = ink.pictures.toSorted((a, b) => area(b) - area(a));
  const pictured = Math.max(bySize[0] ? area(bySize[0]) / area(pageBox) : 0, ink.curves > curvesOfDrawing ? 0.1 : 0);

  const isScan = pictured > 0.3 || share(ink.glyphs, ({ invisible }) => invisible) > 0.9;
  const seen = ink.glyphs.filter(({ invisible }) => isScan || !invisible);
  const garbled = seen.length > 20 && share(seen, ({ text }) => text === unnamed) > 0.3;
  const byDirection = groupBy(garbled ? [] : withVerticalRuns(seen), direction);
  const mainDirection =
    commonest(
      byDirection,
      ([angle]) => angle,
      ([, glyphs]) => glyphs.length,
    ) ?? 0;
  const upright = uprighting(mainDirection, pageBox);

  const uprightBox = (rect: number[]): Box => transformBox(multiply(upright, pageMatrix), toBox(rect));
  const links = annotations.flatMap(({ url, rect }) => (url ? [{ url, box: uprightBox(rect) }] : []));
  const written = toWords(
    move(byDirection.get(mainDirection) ?? [], upright),
    ({ x, y, advance, size, markedContentId }) => ({
      link: links.find(({ box }) => contains(box, x + advance / 2, y - size / 3))?.url,
      tag: tags.get(markedContentId ?? -1),
    }),
  );
  byDirection.delete(mainDirection);
  const turnedWhere = (test: (glyph: Glyph) => boolean): Word[] =>
    [...byDirection].flatMap(([angle, glyphs]) => turnedPhrases(glyphs.filter(test), angle, mainDirection, pageBox));
  const turned = turnedWhere((glyph) => !isWatermark(glyph));
  const rules = addUnderscores(
    written,
    ink.rules.map((rule) => transformBox(upright, rule)),
  );
  const shades = ink.shades.map((shade) => transformBox(upright, shade));
  const dots = ink.dots.map((dot) => transformBox(upright, dot));

  const fields = annotations
    .filter(({ checkBox, radioButton, hidden }) => (checkBox || radioButton) && !hidden)
    .map((field) => ({ ...uprightBox(field.rect), isTicked: isTicked(field) }));
  const shapes = ink.shapes.map((shape) => ({ ...shape, ...transformBox(upright, shape) }));
  const words = withCheckBoxes(written, fields, shapes, rules);
  const figures = figuresAmong(bySize, seen, pageBox);
  const pictures = figures.map((shown) => ({ ...transformBox(upright, shown), shown }));
  const mirrored = mirrorIfRightToLeft(words, [...turned, ...rules, ...shades, ...dots, ...pictures]);
  words.push(...drawnBullets(dots, words));
  const comments = annotations.flatMap(
    ({ subtype, contentsObj }) => (commentTypes.has(subtype) && contentsObj?.str) || [],
  );
  const pageHeight = height(transformBox(upright, pageBox));
  return {
    number: page.pageNumber,
    height: pageHeight,
    mirrored,
    words,
    turned,
    rules,
    shades,
    comments,
    watermarks: turnedWhere(isWatermark).map(({ text }) => text),
    hasOcrLayer: share(seen, ({ invisible }) => invisible) > 0.5,
    pictured,
    pictures,
    hasOtherPictures: hasOtherPictures(bySize, figures),
    garbled,
  };
}

function isTicked({ checkBox, fieldValue, exportValue, buttonValue }: Annotation): boolean {
  const onValue = checkBox ? exportValue : buttonValue;
  return Boolean(onValue) && onValue !== 'Off' && fieldValue === onValue;
}

/** The lines of a scan are a little askew. */
function direction({ angle }: Glyph): number {
  const square = Math.round(angle / 90) * 90;
  return Math.abs(angle - square) <= 5 ? square % 360 : angle;
}

const isWatermark = (glyph: Glyph): boolean => direction(glyph) % 90 !== 0 && glyph.size >= 20;

function rotation(degrees: number): Matrix {
  const radians = (degrees * Math.PI) / 180;
  return [Math.cos(radians), Math.sin(radians), -Math.sin(radians), Math.cos(radians), 0, 0];
}

function uprighting(angle: number, pageBox: Box): Matrix {
  if (angle === 0) return identity;
  const { left, top } = transformBox(rotation(-angle), pageBox);
  return multiply([1, 0, 0, 1, -left, -top], rotation(-angle));
}

function move(glyphs: Glyph[], matrix: Matrix): Glyph[] {
  if (matrix === identity) return glyphs;
  return glyphs.map((glyph) => {
    const [x, y] = apply(matrix, glyph.x, glyph.y);
    return { ...glyph, x, y };
  });
}

/** Each phrase becomes one word, with the box that it has on the upright page. */
function turnedPhrases(glyphs: Glyph[], angle: number, mainDirection: number, pageBox: Box): Word[] {
  const back = multiply(uprighting(mainDirection, pageBox), rotation(angle));
  return toPhrases(toWords(move(glyphs, rotation(-angle)), () => ({}))).map((phrase) => {
    const box = transformBox(back, enclose(phrase.words));
    return { ...phrase.words[0], ...box, baseline: box.bottom, text: plainText(phrase, false) };
  });
}
