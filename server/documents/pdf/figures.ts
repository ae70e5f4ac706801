// Pictures on a page that has text of its own. One may be a pasted table or a screenshot, and another only a photo.
import { count } from '../layout/collections.ts';
import { area, type Box, centerX, centerY, contains, height, toBox, width } from '../layout/geometry.ts';
import type { Page, Picture } from '../layout/model.ts';
import type { Glyph } from './ink.ts';

/** In points. A picture that fits in a square of this size is an icon. */
const iconSize = 32;
/** The share of the page below which a picture is not worth the time that OCR takes. */
const smallest = 0.05;
/** A picture with more written over it is a background, or a scan with its recognized text. */
const mostGlyphsOver = 20;
const mostOnPage = 20;
/** OCR takes a hundred times as long as reading text, which a deck of photos should not cost. */
const mostRead = 10;

/** The large pictures that stand by themselves, as far as they are on the page. `bySize` begins with the largest. */
export function figuresAmong(bySize: Box[], glyphs: Glyph[], page: Box): Box[] {
  const figures: Box[] = [];
  for (const { left, top, right, bottom } of bySize.slice(0, mostOnPage)) {
    const box = toBox([
      Math.max(left, 0),
      Math.max(top, 0),
      Math.min(right, page.right),
      Math.min(bottom, page.bottom),
    ]);
    if (box.right <= box.left || area(box) < smallest * area(page)) continue;
    const isRepeated = figures.some((other) => contains(other, centerX(box), centerY(box)));
    if (!isRepeated && count(glyphs, ({ x, y }) => contains(box, x, y)) <= mostGlyphsOver) figures.push(box);
  }
  return figures;
}

/** Whether a picture that is not among the `figures`, such as a logo or a background, is large enough to show text. */
export function hasOtherPictures(all: Box[], figures: Box[]): boolean {
  return all.some((box) => {
    const isFigure = figures.some((figure) => contains(figure, centerX(box), centerY(box)));
    return !isFigure && Math.max(width(box), height(box)) > iconSize;
  });
}

/** The pictures to read by OCR: those that take more room than their page's words, and so are its main content. */
export function worthReading(pages: Page[]): { page: Page; picture: Picture }[] {
  const total = (boxes: Box[]): number => boxes.reduce((sum, box) => sum + area(box), 0);
  return pages
    .filter(({ pictures, words }) => total(pictures) > total(words))
    .flatMap((page) => page.pictures.map((picture) => ({ page, picture })))
    .slice(0, mostRead);
}
