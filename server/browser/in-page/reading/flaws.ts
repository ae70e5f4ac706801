// Visual faults that anyone would notice, whatever the page is for.
import type { Suspect } from '../contract.ts';
import { toBox } from '../dom/geometry.ts';
import { closest, elementAt, isWithin, lineageOf, renderedParentOf } from '../dom/tree.ts';
import { boxOfText, isVisible, showsOwnText, styleOf } from '../dom/visibility.ts';
import { hasBackground, hasColourOfBackground } from './legibility.ts';

/** Icons and avatars are smaller, and one of those may well be missing. */
const leastPictureSide = 64;
const maxTextsSeen = 2000;
const maxSuspects = 4;
/** In pixels. Neighbours may touch by less. */
const leastOverlap = 10;
/** What is wrong with one of these may only be that record's data. */
const record = 'li, tr, article, [role=row], [role=listitem]';

interface Words {
  node: Text;
  holder: Element;
  box: DOMRect;
}

function wordsInWindow(): Words[] {
  const found: Words[] = [];
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const [width, height] = [innerWidth, innerHeight];
  for (let seen = 0; seen < maxTextsSeen; seen++) {
    const node = walker.nextNode();
    if (!(node instanceof Text)) break;
    const holder = /[\p{L}\p{N}]/u.test(node.data) ? renderedParentOf(node) : null;
    if (!holder) continue;
    range.selectNodeContents(node);
    const box = range.getClientRects()[0];
    if (box && box.bottom > 0 && box.top < height && box.right > 0 && box.left < width)
      found.push({ node, holder, box });
  }
  return found;
}

const isDrawn = ({ holder }: Words): boolean => isVisible(holder) && showsOwnText(holder);

/** Their styles give them the colour of their background. The server confirms this from their pixels. */
function camouflaged(all: Words[]): Suspect[] {
  const suspects: Suspect[] = [];
  for (const words of all) {
    if (suspects.length === maxSuspects) break;
    if (!hasColourOfBackground(words.holder) || !isDrawn(words)) continue;
    const box = boxOfText(words.node);
    const top = elementAt(box.x + box.width / 2, box.y + box.height / 2);
    if (top && isWithin(words.holder, top))
      suspects.push({ text: words.node.data.trim(), reason: 'it has the colour of its background', box: toBox(box) });
  }
  return suspects;
}

/** What scrolls under a bar that stays in the window can be scrolled out again. */
function barOf({ holder }: Words): Element | undefined {
  return [...lineageOf(holder)].find((one) => ['fixed', 'sticky'].includes(styleOf(one).position));
}

function collide(one: Words, other: Words): boolean {
  const [left, right] = [Math.max(one.box.left, other.box.left), Math.min(one.box.right, other.box.right)];
  const [top, bottom] = [Math.max(one.box.top, other.box.top), Math.min(one.box.bottom, other.box.bottom)];
  if (right - left < leastOverlap || bottom - top < Math.max(one.box.height, other.box.height) / 2) return false;
  // A shadow or an outline is drawn with a second copy, and a chart places its labels by its data.
  const counts = (words: Words): boolean =>
    isDrawn(words) && !hasColourOfBackground(words.holder) && !closest(words.holder, `svg, ${record}`);
  if (one.node.data === other.node.data || !counts(one) || !counts(other) || barOf(one) !== barOf(other)) return false;
  const layers = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
  const depths = [layers.indexOf(one.holder), layers.indexOf(other.holder)];
  return !depths.includes(-1) && !layers.slice(0, Math.max(...depths)).some(hasBackground);
}

/** The texts that are printed over another, so that both show. */
function overprinted(all: Words[]): string[] {
  const downwards = all.toSorted((one, other) => one.box.top - other.box.top);
  const found: string[] = [];
  for (const [index, one] of downwards.entries()) {
    for (let next = index + 1; found.length < maxSuspects; next++) {
      const other = downwards[next];
      if (!other || other.box.top >= one.box.bottom) break;
      if (collide(one, other)) found.push(one.node.data.trim());
    }
  }
  return found;
}

/** The addresses of the large pictures that did not load. */
function brokenPictures(): string[] {
  return [...document.images].flatMap((image) => {
    if (!image.complete || image.naturalWidth > 0 || !image.currentSrc || !isVisible(image)) return [];
    const { width, height } = image.getBoundingClientRect();
    return Math.min(width, height) >= leastPictureSide && !closest(image, record) ? image.currentSrc : [];
  });
}

export function flaws(): { texts: Suspect[]; overprinted: string[]; pictures: string[]; isUnstyled: boolean } {
  const words = wordsInWindow();
  const isUnstyled = document.styleSheets.length + document.adoptedStyleSheets.length === 0;
  return { texts: camouflaged(words), overprinted: overprinted(words), pictures: brokenPictures(), isUnstyled };
}
