// Finds a selector that will still name an element on another day: by what people see, not by how it is built.

import { memoized } from '../dom/memo.ts';
import { contentOf } from '../dom/text.ts';
import { descendantsOf, lineageOf, renderedParentOf } from '../dom/tree.ts';
import { Obstacle } from '../obstacle.ts';
import { controlRoles, roleOf } from '../semantics/roles.ts';
import {
  anchorsOf,
  captionedFormsOf,
  isProseOfEntry,
  kindsOf,
  markingsOf,
  ownTextFormsOf,
  titlesOf,
} from './descriptions.ts';
import { splitTopLevel } from './selector-text.ts';
import { findAll } from './selectors.ts';

/** Bounds the searches for a row or region on a large page of look-alikes. */
const maxAnchors = 40;
/** "The h1" and "the password field" last; "the only div" is luck. */
const tellingKind = /^(h\d|body|html|i?frame|input\[.*|role=(?!cell|gridcell\[|paragraph|listitem|row).*)$/;
/** A step of a selector that goes by what people see. */
const lastingStep = /^(role|label|placeholder|testid|text|alt|title)\s*=/;

function search(selector: string, scope?: Element): Element[] {
  try {
    return findAll(selector, scope);
  } catch (error) {
    if (error instanceof Obstacle) return [];
    throw error;
  }
}

const matchesOf = memoized((selector: string): Element[] => search(selector));

function isOnly(selector: string, element: Element): boolean {
  const matches = matchesOf(selector);
  return matches.length === 1 && matches[0] === element;
}

function* containersOf(element: Element): Generator<Element> {
  for (const container of lineageOf(renderedParentOf(element))) {
    if (container === document.body) return;
    if (!(container instanceof HTMLSlotElement)) yield container;
  }
}

/** In a long list the next row tells that a selector is ambiguous, which spares a search of the whole page. */
function isRepeatedNextDoor(selector: string, element: Element): boolean {
  for (const container of containersOf(element)) {
    const neighbours = [container.previousElementSibling, container.nextElementSibling];
    const alike = neighbours.find((one) => one?.tagName === container.tagName && one.className === container.className);
    if (alike && search(selector, alike).length > 0) return true;
  }
  return false;
}

/** Proposes selectors for one element, the most lasting first. */
class Proposals {
  #anchorsLeft = maxAnchors;
  readonly #anchors = new Map<Element, string | undefined>();
  readonly #element: Element;

  constructor(element: Element) {
    this.#element = element;
  }

  *all(byOwnText: boolean): Generator<string> {
    const element = this.#element;
    const titles: string[] = [];
    // A control goes by its words even for a reader, unless they hold a figure, which may be what is being checked.
    const isSteady = !/\d/.test(contentOf(element));
    for (const title of titlesOf(element, byOwnText || (isSteady && controlRoles.has(roleOf(element))))) {
      titles.push(title);
      if (!isRepeatedNextDoor(title, element)) yield title;
    }
    yield* this.#narrowed(titles);
    // The one "Edit" that is in no row stays so, however many rows there come to be.
    for (const title of titles) if (title.startsWith('role=')) yield `${title}:not(tr *, li *)`;
    const markings = [...markingsOf(element)];
    yield* markings;
    const ownTexts = isSteady && !byOwnText && !element.closest('tr, li') ? [...ownTextFormsOf(element)] : [];
    // Today's only comment is one of many tomorrow, and then only its words tell it from the others.
    if (isProseOfEntry(element)) yield* this.#narrowed(ownTexts);
    const kinds = [...kindsOf(element)];
    const telling = kinds.find((kind) => tellingKind.test(kind));
    if (telling && titles.length === 0) yield telling;
    yield* captionedFormsOf(element, kinds);
    yield* this.#narrowed([...markings, ...kinds]);
    yield* ownTexts;
    yield* this.#byPosition([...titles, ...kinds]);
  }

  /** A selector for a row or region around the element, and for nothing else. */
  #anchorOf(container: Element): string | undefined {
    if (this.#anchors.has(container)) return this.#anchors.get(container);
    let found: string | undefined;
    for (const anchor of anchorsOf(container, this.#element)) {
      if (this.#anchorsLeft-- <= 0) break;
      if (!isOnly(anchor, container)) continue;
      found = anchor;
      break;
    }
    this.#anchors.set(container, found);
    return found;
  }

  *#narrowed(selectors: string[]): Generator<string> {
    for (const selector of selectors) {
      for (const container of containersOf(this.#element)) {
        const [match, another] = search(selector, container);
        if (another || match !== this.#element) break;
        const anchor = this.#anchorOf(container);
        if (anchor) yield `${anchor} >> ${selector}`;
      }
    }
  }

  *#byPosition(selectors: string[]): Generator<string> {
    const kind = selectors.find((selector) => matchesOf(selector).includes(this.#element));
    if (!kind) return;
    const placed = (selector: string): string => {
      const matches = matchesOf(selector);
      return matches.length === 1 ? selector : `${selector} >> nth=${matches.indexOf(this.#element)}`;
    };
    for (const container of containersOf(this.#element)) {
      const anchor = this.#anchorOf(container);
      if (anchor) yield placed(`${anchor} >> ${kind}`);
    }
    yield placed(kind);
  }
}

/**
 * A selector that matches the element and nothing else. Without `byOwnText` it avoids the element's text, which is
 * what a reader wants: that text is the thing being checked.
 */
export function stableSelectorOf(element: Element, byOwnText: boolean): string {
  for (const selector of new Proposals(element).all(byOwnText)) if (isOnly(selector, element)) return selector;
  return `* >> nth=${descendantsOf(document).indexOf(element)}`;
}

/** For a read of one of a selector's matches. A search takes longer than the read, so a selector that lasts is kept. */
export function targetOfRead(element: Element, selector: string, matches: Element[]): string {
  const lasts = matches.length === 1 && splitTopLevel(selector, '>>').every((step) => lastingStep.test(step));
  return lasts ? selector : stableSelectorOf(element, false);
}
