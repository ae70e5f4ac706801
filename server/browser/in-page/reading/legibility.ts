// Text that is laid out and may still be impossible to read. Styles can only raise the suspicion, since anything may
// be painted behind a text: the server then looks at its pixels.

import type { Suspect } from '../contract.ts';
import type { Colour } from '../dom/colour-names.ts';
import { toBox } from '../dom/geometry.ts';
import { memoized } from '../dom/memo.ts';
import { colourOf } from '../dom/styles.ts';
import { describe, fold, foldedContentOf } from '../dom/text.ts';
import {
  childElementsOf,
  closest,
  descendantsOf,
  elementAt,
  isWithin,
  lineageOf,
  renderedChildrenOf,
  renderedParentOf,
} from '../dom/tree.ts';
import { boxOfText, isVisible, styleOf } from '../dom/visibility.ts';

/** What a user has opened, and can close again. */
const popup = 'dialog, [popover], [aria-modal], [role$=dialog], [role=menu], [role=listbox], [role=tooltip]';
const control = 'a[href], button, input, select, textarea, [role=button]';
/**
 * The least contrast, out of 255 in the channel that differs most. Apps grey some text out on purpose, to little more
 * than this.
 */
const leastContrast = 10;
const maxHolders = 20;

function contrastOf([red, green, blue, alpha]: Colour, behind: Colour): number {
  return alpha * Math.max(...[red, green, blue].map((channel, at) => Math.abs(channel - (behind[at] ?? 0))));
}

/** A bar that stays in the window leaves the rest of it to scroll the text into. */
function canBeAvoided(cover: Element, holder: Element): boolean {
  const layer = [...lineageOf(cover)].filter((one) => !isWithin(holder, one));
  const isBar = (one: Element): boolean =>
    ['fixed', 'sticky'].includes(styleOf(one).position) && one.getBoundingClientRect().height < innerHeight;
  return layer.some(isBar) || closest(cover, popup) !== undefined || layer.some((one) => one.querySelector(control));
}

/** Painting a colour to learn its channels is slow, and a page has few colours. */
const channelsOf = memoized(colourOf);

const paperOf: (element: Element) => Colour | undefined = memoized((element) => {
  const [own, parent] = [channelsOf(styleOf(element).backgroundColor), renderedParentOf(element)];
  return own?.[3] !== 0 ? own : parent ? paperOf(parent) : channelsOf('white');
});

export function hasBackground(element: Element): boolean {
  const { backgroundColor, backgroundImage } = styleOf(element);
  return channelsOf(backgroundColor)?.[3] !== 0 || backgroundImage !== 'none';
}

export function hasColourOfBackground(holder: Element, opacity = 1): boolean {
  const [ink, paper] = [channelsOf(styleOf(holder).webkitTextFillColor), paperOf(holder)];
  return ink !== undefined && paper !== undefined && opacity * contrastOf(ink, paper) < leastContrast;
}

function doubtAbout(node: Text, holder: Element): string | undefined {
  const opacity = [...lineageOf(holder)].reduce((product, one) => product * Number(styleOf(one).opacity), 1);
  if (hasColourOfBackground(holder, opacity)) return 'it has the colour of its background';
  const { x, y, width, height } = boxOfText(node);
  const cover = elementAt(x + width / 2, y + height / 2);
  if (!cover || isWithin(cover, holder) || canBeAvoided(cover, holder)) return undefined;
  // What a pseudo-element covers is reported as the element that it belongs to.
  if (isWithin(holder, cover)) return 'something covers it';
  return (colourOf(styleOf(cover).backgroundColor)?.[3] ?? 0) > 0.9 ? `${describe(cover)} covers it` : undefined;
}

function innermostWith(text: string, element: Element): Element[] {
  if (!foldedContentOf(element).includes(text)) return [];
  const inner = childElementsOf(element).flatMap((child) => innermostWith(text, child));
  return inner.length > 0 ? inner : [element];
}

function piecesOf(element: Element): { node: Text; holder: Element }[] {
  return [element, ...descendantsOf(element)].flatMap((holder) =>
    renderedChildrenOf(holder).flatMap((node) =>
      node instanceof Text && node.data.trim() !== '' && isVisible(holder) ? { node, holder } : [],
    ),
  );
}

/**
 * Null if one of the elements shows the text plainly. Otherwise the place to look at, scrolled into view. With no text,
 * any of an element's words will do.
 */
export function findSuspect(elements: Element[], wanted: string): Suspect | null {
  const text = fold(wanted);
  const holders = text ? elements.flatMap((element) => innermostWith(text, element)).filter(isVisible) : elements;
  let first: { node: Text; holder: Element; reason: string } | undefined;
  for (const element of holders.slice(0, maxHolders)) {
    const pieces = piecesOf(element).filter(
      ({ node }) => fold(node.data).includes(text) || text.includes(fold(node.data)),
    );
    const isDoubted = ({ node, holder }: (typeof pieces)[number]): boolean => doubtAbout(node, holder) !== undefined;
    const piece = text ? pieces.find(isDoubted) : pieces.every(isDoubted) ? pieces[0] : undefined;
    if (!piece) return null;
    first ??= { ...piece, reason: doubtAbout(piece.node, piece.holder) ?? '' };
  }
  if (!first) return null;
  first.holder.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  return { reason: first.reason, text: first.node.data.trim(), box: toBox(boxOfText(first.node)) };
}
