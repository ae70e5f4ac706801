import { softGap } from '../contract.ts';
import { memoized } from './memo.ts';
import { collapse } from './spacing.ts';
import {
  childElementsOf,
  descendantsOf,
  hasShadowRoots,
  lineageOf,
  type Root,
  renderedChildrenOf,
  tagOf,
} from './tree.ts';
import { escapesAncestors, shownChildrenOf, showsOwnText, styleOf, veilsContent } from './visibility.ts';

/** Elements whose text nodes are not text on the page. */
export const textlessTags = new Set(
  'script style noscript template head title desc iframe textarea canvas video audio datalist'.split(' '),
);
const buttonInputs = 'input[type=button], input[type=submit], input[type=reset]';
const separateTags = new Set('br p div li td th tr dt dd h1 h2 h3 h4 h5 h6 option section article button'.split(' '));

export { collapse };

/** The form in which selectors compare text. */
export function fold(text: string): string {
  const lower = collapse(text).toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  // A capital sigma has two lower cases, depending on what follows it.
  // Pages print an apostrophe that keyboards lack.
  return lower.replaceAll('ς', 'σ').replaceAll('’', "'").normalize('NFC');
}

export function isButtonInput(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && ['button', 'submit', 'reset'].includes(element.type);
}

/** The text in an element whether or not it shows. Needs no style, so it is quick on a large page. */
export const contentOf = memoized((element: Element): string => {
  if (textlessTags.has(tagOf(element))) return '';
  if (isButtonInput(element)) return element.value;
  let text = '';
  for (const child of renderedChildrenOf(element)) {
    if (child instanceof Text) text += child.data;
    else if (child instanceof Element)
      text += separateTags.has(tagOf(child)) ? ` ${contentOf(child)} ` : contentOf(child);
  }
  return text;
});

export const foldedContentOf = memoized((element: Element): string => fold(contentOf(element)));

/** The words of such a button are no text node. */
const holdersOfButtonInputs = memoized(
  (root: Document): Set<Element> =>
    new Set([...root.querySelectorAll(buttonInputs)].flatMap((one) => [...lineageOf(one)])),
);
const foldedSourceOf = memoized((element: Element): string => fold(element.textContent ?? ''));
const wordsOf = memoized((text: string): string[] => text.split(' '));

/** False only if the element's content lacks a folded text. The browser answers this far sooner than `contentOf` can. */
export function mayHold(element: Element, literal: string): boolean {
  if (hasShadowRoots(document)) return true;
  const text = foldedSourceOf(element);
  return wordsOf(literal).every((word) => text.includes(word)) || holdersOfButtonInputs(document).has(element);
}

/** The root and the elements under it, but for the branches that lack a folded text. */
export function elementsThatMayHold(root: Root, literal: string | undefined): Element[] {
  const top = root instanceof Element ? [root] : [];
  if (literal === undefined || hasShadowRoots(document)) return [...top, ...descendantsOf(root)];
  const found: Element[] = [];
  const visit = (element: Element): void => {
    if (!mayHold(element, literal)) return;
    found.push(element);
    childElementsOf(element).forEach(visit);
  };
  (root instanceof Element ? top : childElementsOf(root)).forEach(visit);
  return found;
}

export function ownTextsOf(element: Element): string[] {
  if (textlessTags.has(tagOf(element))) return [];
  return renderedChildrenOf(element).flatMap((child) => (child instanceof Text && collapse(child.data)) || []);
}

function transformed(text: string, transform: string): string {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  return transform === 'capitalize' ? text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (first) => first.toUpperCase()) : text;
}

/** What separates an element's text from its neighbours': nothing, a space, or a `softGap`. */
export function gapAround(style: CSSStyleDeclaration): string {
  const { display } = style;
  if (display === 'contents') return '';
  if (!display.startsWith('inline')) return ' ';
  return display !== 'inline' || style.marginInline !== '0px' || style.paddingInline !== '0px' ? softGap : '';
}

/**
 * The text that a person sees in an element: as the source has it, and as `text-transform` shows it.
 * Unlike `innerText` it enters shadow roots, and leaves out what is transparent, collapsed or parked off screen.
 */
export function visibleTextsOf(root: Element, boxGap = ' '): [source: string, shown: string] {
  let source = '';
  let shown = '';
  const add = (text: string, transform = 'none'): void => {
    source += text;
    shown += transformed(text, transform);
  };
  const visit = (element: Element, veiledAbove: boolean): void => {
    const tag = tagOf(element);
    const style = styleOf(element);
    if (textlessTags.has(tag) || style.display === 'none') return;
    const veiled = (veiledAbove && !escapesAncestors(element)) || veilsContent(element);
    const shows = !veiled && showsOwnText(element);
    const gap = (tag === 'br' ? ' ' : gapAround(style)).replace(' ', boxGap);
    add(gap);
    if (element instanceof HTMLSelectElement && element.size <= 1 && !element.multiple) {
      if (shows) add(element.selectedOptions[0]?.label ?? '');
    } else if (isButtonInput(element)) {
      if (shows) add(element.value, style.textTransform);
    } else {
      for (const child of shownChildrenOf(element)) {
        if (child instanceof Element) visit(child, veiled);
        else if (shows && child instanceof Text) add(child.data, style.textTransform);
      }
    }
    add(gap);
  };
  visit(root, false);
  return [collapse(source), collapse(shown)];
}

export function visibleTextOf(element: Element): string {
  return collapse(visibleTextsOf(element)[1].replaceAll(softGap, ''));
}

/** Cuts between words only, so that a secret is either whole, and gets masked, or left out. */
export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, Math.max(0, text.lastIndexOf(' ', length)))}…`;
}

/** Names an element in a message: `button#pay.primary "Pay now"`. */
export function describe(element: Element): string {
  const id = element.getAttribute('id');
  const classes = [...element.classList].slice(0, 2).map((name) => `.${name}`);
  const text = shorten(element.getAttribute('aria-label') ?? collapse(contentOf(element)), 50);
  return `${tagOf(element)}${id ? `#${id}` : ''}${classes.join('')}${text ? ` ${JSON.stringify(text)}` : ''}`;
}
