// Visual faults that anyone would notice, whatever the page is for.
import type { Suspect } from '../contract.ts';
import { toBox } from '../dom/geometry.ts';
import { memoized } from '../dom/memo.ts';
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
const picture = 'img, video, canvas, svg, iframe';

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

const isDrawn = (holder: Element): boolean => isVisible(holder) && showsOwnText(holder);

/** Their styles give them the colour of their background. The server confirms this from their pixels. */
function camouflaged(all: Words[]): Suspect[] {
  const suspects: Suspect[] = [];
  for (const words of all) {
    if (suspects.length === maxSuspects) break;
    if (!hasColourOfBackground(words.holder) || !isDrawn(words.holder)) continue;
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

/** Charts, maps and calendars place their labels by their data, with a script. */
function isPlacedByData(holder: Element): boolean {
  const hasCoordinates = (one: Element): boolean =>
    one instanceof HTMLElement && Boolean(one.style.left || one.style.top || one.style.transform);
  return closest(holder, `svg, ${record}`) !== undefined || [...lineageOf(holder)].some(hasCoordinates);
}

const mayCollide = memoized(
  (holder: Element): boolean => isDrawn(holder) && !hasColourOfBackground(holder) && !isPlacedByData(holder),
);

/** Whether it may hide the text that lies under it. */
function isCover(element: Element): boolean {
  const hasBackdrop = (part: string): boolean => {
    const { content, position } = getComputedStyle(element, part);
    return content !== 'none' && position === 'absolute';
  };
  return element.matches(picture) || hasBackground(element) || ['::before', '::after'].some(hasBackdrop);
}

function collide(one: Words, other: Words): boolean {
  const [left, right] = [Math.max(one.box.left, other.box.left), Math.min(one.box.right, other.box.right)];
  const [top, bottom] = [Math.max(one.box.top, other.box.top), Math.min(one.box.bottom, other.box.bottom)];
  if (right - left < leastOverlap || bottom - top < Math.max(one.box.height, other.box.height) / 2) return false;
  // A shadow or an outline is drawn with a second copy.
  if (one.node.data === other.node.data) return false;
  if (!mayCollide(one.holder) || !mayCollide(other.holder) || barOf(one) !== barOf(other)) return false;
  const layers = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
  const depths = [layers.indexOf(one.holder), layers.indexOf(other.holder)];
  return !depths.includes(-1) && !layers.slice(0, Math.max(...depths)).some(isCover);
}

/** One text of each pair that are printed over each other. A text is in one pair at most, though a stamp crosses many. */
function overprinted(all: Words[]): string[] {
  const downwards = all.toSorted((one, other) => one.box.top - other.box.top);
  const found: string[] = [];
  const paired = new Set<Words>();
  for (const [index, one] of downwards.entries()) {
    for (let next = index + 1; found.length < maxSuspects && !paired.has(one); next++) {
      const other = downwards[next];
      if (!other || other.box.top >= one.box.bottom) break;
      if (paired.has(other) || !collide(one, other)) continue;
      paired.add(one).add(other);
      found.push(one.node.data.trim());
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

/** An app may do without style sheets, and set its font inline. A picture or a plain file has no text in the default font. */
function lacksStyles(all: Words[]): boolean {
  if (document.styleSheets.length + document.adoptedStyleSheets.length > 0) return false;
  const defaultFont = styleOf(document.documentElement).fontFamily;
  return all.some(({ holder }) => styleOf(holder).fontFamily === defaultFont);
}

export function flaws(): { texts: Suspect[]; overprinted: string[]; pictures: string[]; isUnstyled: boolean } {
  const words = wordsInWindow();
  const isUnstyled = lacksStyles(words);
  return { texts: camouflaged(words), overprinted: overprinted(words), pictures: brokenPictures(), isUnstyled };
}
