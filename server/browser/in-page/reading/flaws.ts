// Visual faults that anyone would notice, whatever the page is for.
import type { Suspect } from '../contract.ts';
import { toBox } from '../dom/geometry.ts';
import { closest, elementAt, isWithin, renderedParentOf } from '../dom/tree.ts';
import { boxOfText, isVisible, showsOwnText } from '../dom/visibility.ts';
import { hasColourOfBackground } from './legibility.ts';

/** Icons and avatars are smaller, and one of those may well be missing. */
const leastPictureSide = 64;
const maxTextsSeen = 2000;
const maxSuspects = 4;

function isOnTop(holder: Element, { x, y, width, height }: DOMRect): boolean {
  const top = elementAt(x + width / 2, y + height / 2);
  return top !== null && isWithin(holder, top);
}

/**
 * The texts in the window whose styles give them the colour of their background. The server confirms this from their
 * pixels.
 */
export function camouflagedTexts(): Suspect[] {
  const suspects: Suspect[] = [];
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  for (let seen = 0; seen < maxTextsSeen && suspects.length < maxSuspects; seen++) {
    const node = walker.nextNode();
    if (!(node instanceof Text)) break;
    const holder = /[\p{L}\p{N}]/u.test(node.data) ? renderedParentOf(node) : null;
    if (!holder || !hasColourOfBackground(holder) || !isVisible(holder) || !showsOwnText(holder)) continue;
    const box = boxOfText(node);
    if (isOnTop(holder, box))
      suspects.push({ text: node.data.trim(), reason: 'it has the colour of its background', box: toBox(box) });
  }
  return suspects;
}

/** The addresses of the large pictures that did not load. One in a list may only be missing from that record. */
export function brokenPictures(): string[] {
  return [...document.images].flatMap((image) => {
    if (!image.complete || image.naturalWidth > 0 || !image.currentSrc || !isVisible(image)) return [];
    const { width, height } = image.getBoundingClientRect();
    const isLarge = Math.min(width, height) >= leastPictureSide;
    return isLarge && !closest(image, 'li, tr, article, [role=row], [role=listitem]') ? image.currentSrc : [];
  });
}
