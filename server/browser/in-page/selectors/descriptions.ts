// The ways of describing an element in a selector. Whether one is unique is for the caller to find out.

import { collapse, contentOf, ownTextsOf } from '../dom/text.ts';
import { closest, descendantsOf, isFrame, isWithin, lineageOf, parentOf, tagOf } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { columnOf } from '../semantics/columns.ts';
import { givenNameOf, labelTextsOf, nameOf } from '../semantics/names.ts';
import { roleOf, rolesNamedByContent } from '../semantics/roles.ts';
import { testIds } from './test-ids.ts';

const maxText = 80;
const maxCaptions = 3;
/** A row's or card's caption is among its first elements. */
const captionReach = 60;
const itemRoles = new Set(['row', 'listitem', 'article', 'option', 'treeitem', 'group']);
const regionRole =
  /^((alert)?dialog|main|navigation|banner|contentinfo|complementary|search|form|table|menu|tabpanel|alert|status)$/;
/** A class is trusted only if it ends in a word that says what the element is: no hash does, nor a utility or state. */
const tellingClass =
  /^([a-z]+[-_]{1,2})*(add|amount|author|badge|close|count|date|delete|description|edit|error|message|name|price|quantity|remove|status|subtotal|title|toast|total|trash|value)$/;
const shortWord = /^(at|btn|by|go|id|in|msg|my|no|of|ok|on|pwd|qty|to|txt|ui|up)$/i;
const unpronounceable =
  /[^aeiouy]{5}|q[^u]|[jvz][^aeiouyz]|[^aeiouyn][xz]|^(?!.[hlrw]|s|kn)[^aeiouy]{2}|^[^aeiouy]{4}|^x/i;

const quote = (text: string): string => JSON.stringify(text);
const isUsable = (text: string | null | undefined): text is string => !!text && text.length <= maxText;
const cssTagOf = (element: Element): string => CSS.escape(tagOf(element));

function isWord(word: string): boolean {
  if (shortWord.test(word)) return true;
  return /^[A-Za-z][a-z]{2,}$/.test(word) && /[aeiouy]/i.test(word) && !unpronounceable.test(word);
}

/** Frameworks make ids from counters and hashes, which differ in the next build or the next render. */
function looksWritten(id: string | null): id is string {
  if (!id || /^(radix|headlessui|mui|react|base-ui|svelte)-/.test(id)) return false;
  return id.split(/[-_]{1,2}|(?<=[a-z])(?=[A-Z])/).every(isWord);
}

/** Whether it is the prose of a comment or a post, which pages number so that links can point at them. */
export function isProseOfEntry(element: Element): boolean {
  const isEntry = ({ id }: Element): boolean => looksWritten(/^(.+?)[-_]\d+(?:$|[-_])/.exec(id)?.[1] ?? null);
  return roleOf(element) === 'paragraph' && [...lineageOf(element)].some(isEntry);
}

export function* ownTextFormsOf(element: Element): Generator<string> {
  const text = element.matches('select, :read-write') ? '' : collapse(contentOf(element));
  if (isUsable(text)) yield* [`text=${quote(text)}`, `${cssTagOf(element)}:text-is(${quote(text)})`];
}

/** By its test id, or by what people call it. */
export function* titlesOf(element: Element, byOwnText: boolean): Generator<string> {
  const testId = element.getAttribute(testIds.attribute);
  if (testId && !/\d{3}|[\da-f]{8}/i.test(testId)) yield `testid=${/^[\w-]+$/.test(testId) ? testId : quote(testId)}`;
  const role = roleOf(element);
  const name = role && (byOwnText || !rolesNamedByContent.has(role) ? nameOf(element) : givenNameOf(element));
  if (isUsable(name)) yield `role=${role}[name=${quote(name)}]`;
  const [label] = labelTextsOf(element);
  if (isUsable(label)) yield `label=${quote(label)}`;
  const placeholder = element.getAttribute('placeholder');
  if (isUsable(placeholder)) yield `placeholder=${quote(collapse(placeholder))}`;
  // The text of a row, list or form is all of its data, any of which may change.
  const isContainer = role !== '' && role !== 'paragraph' && element.childElementCount > 1;
  if (byOwnText && (!isContainer || rolesNamedByContent.has(role))) yield* ownTextFormsOf(element);
}

/** By attributes that a person wrote. One with a digit is likely to be a counter. */
export function* markingsOf(element: Element): Generator<string> {
  const tag = cssTagOf(element);
  for (const attribute of ['data-test', 'data-qa', 'data-cy', 'name', 'title', 'alt']) {
    const value = element.getAttribute(attribute);
    if (isUsable(value) && !/[\d:\n]/.test(value)) yield `${tag}[${attribute}=${quote(value)}]`;
  }
  const id = element.getAttribute('id');
  if (looksWritten(id)) yield `#${id}`;
  const path = isFrame(element) && /^(?:https?:\/\/[^/]+)?([^?#\d]{2,})/.exec(element.getAttribute('src') ?? '')?.[1];
  if (path && isUsable(path)) yield `${tag}[src*=${quote(path)}]`;
}

/** By what kind of thing it is, the narrowest kind first. */
export function* kindsOf(element: Element): Generator<string> {
  const role = roleOf(element);
  const tag = cssTagOf(element);
  if (element instanceof HTMLInputElement && element.hasAttribute('type')) yield `input[type=${quote(element.type)}]`;
  if (/^h\d$/.test(tag)) yield tag;
  const column = columnOf(element);
  if (isUsable(column)) yield `role=${role}[column=${quote(column)}]`;
  if (role) yield `role=${role}`;
  const name = [...element.classList].find((one) => tellingClass.test(one));
  if (name) yield `${tag}.${name}`;
  yield tag;
}

/** By the words that introduce a figure, in it (`Total: $36`) or before it (`<dt>Total</dt><dd>$36</dd>`). */
export function* captionedFormsOf(element: Element, kinds: string[]): Generator<string> {
  if (itemRoles.has(roleOf(element))) yield* itemFormsOf(element, captionsIn(element));
  const inside = /^[\p{L} ]{3,}(?=[#\s]+[\d\p{Sc}]|:)/u.exec(collapse(contentOf(element)))?.[0];
  if (inside) for (const kind of kinds) yield `${kind}:has-text(${quote(inside.trim())})`;
  const before = element.previousElementSibling;
  if (!before || element.matches('td, li, tr')) return;
  const text = collapse(contentOf(before));
  const isPair = element.parentElement?.childElementCount === 2 && before.childElementCount <= 1;
  if (/^\D{2,40}$/.test(text) && (isPair || before.matches('dt, label'))) {
    yield `${cssTagOf(before)}:text-is(${quote(text)}) + ${cssTagOf(element)}`;
  }
}

interface Caption {
  element: Element;
  text: string;
}

/** Lower is better. Among equals the first wins, since a row starts with its name and goes on to its state. */
function doubtAbout({ element, text }: Caption): number {
  if (element.closest('button')) return 4;
  const isFigure = !/\p{L}|^#?\d{3,}$/u.test(text) || /\p{Sc}|\d[:.,]\d|^\d+ \p{Ll}/u.test(text);
  if (isFigure) return 3;
  // In a pager or a trail, a word is text today and a link tomorrow, which moves the separators too.
  if (/[|·•«»‹›←→]/.test(text)) return 2;
  return element.closest('h1, h2, h3, h4, h5, h6, th, dt, legend') ? 0 : 1;
}

/** Texts that could tell a row or card from its neighbours, other than that of the subject. */
function captionsIn(container: Element, subject?: Element): Caption[] {
  return [container, ...descendantsOf(container).slice(0, captionReach)]
    .filter((element) => !(subject && isWithin(element, subject)) && !element.closest('select'))
    .flatMap((element) => ownTextsOf(element).map((text) => ({ element, text })))
    .filter(({ element, text }) => isUsable(text) && /[\p{L}\p{N}]/u.test(text) && isVisible(element))
    .sort((a, b) => doubtAbout(a) - doubtAbout(b))
    .slice(0, maxCaptions);
}

/** In a long list the next item tells which texts are shared, which spares a search of the whole page. */
function textsNextDoor(item: Element): string[] {
  const neighbours = [item.previousElementSibling, item.nextElementSibling];
  const alike = neighbours.find((one) => one && roleOf(one) === roleOf(item));
  return alike ? captionsIn(alike).map(({ text }) => text) : [];
}

/** Whole texts only, so that "Ann" does not come to mean "Anna" when she joins the table. */
function* itemFormsOf(item: Element, captions: Caption[]): Generator<string> {
  const [first, ...others] = captions;
  if (!first) return;
  const filterOf = ({ element, text }: Caption): string =>
    element === item ? `:text-is(${quote(text)})` : `:has(:text-is(${quote(text)}))`;
  const shared = textsNextDoor(item);
  // The best caption always takes part: "the row that says Paid" would be another row tomorrow.
  const choices = [[first], ...others.map((other) => [first, other]), ...(others.length > 1 ? [captions] : [])];
  for (const choice of choices) {
    if (choice.some(({ text }) => !shared.includes(text))) yield `role=${roleOf(item)}${choice.map(filterOf).join('')}`;
  }
  // An item of a nested list shares its texts with the items around it.
  if (closest(parentOf(item), 'li, tr, [role=treeitem]')) yield cardFormOf(item, first);
}

/** For an item with no text of its own: by its picture, or by what a field of it was loaded with. */
function* wordlessFormsOf(item: Element, subject: Element): Generator<string> {
  const [image, field] = ['img[alt]', 'input[value]:read-write'].map((css) => item.querySelector(css));
  const [alt, value] = [image?.getAttribute('alt'), field === subject ? null : field?.getAttribute('value')];
  if (isUsable(alt)) yield `role=${roleOf(item)}:has(img[alt=${quote(alt)}])`;
  if (isUsable(value) && !field?.matches('[type=password]')) {
    yield `role=${roleOf(item)}:has(input[value=${quote(value)}])`;
  }
}

/** By the path to its caption, which the wrappers around it do not share. */
function cardFormOf(card: Element, { element, text }: Caption): string {
  const path: string[] = [];
  for (let at: Element | null = element; at && at !== card; at = parentOf(at)) path.unshift(cssTagOf(at));
  const exact = `:text-is(${quote(text)})`;
  return cssTagOf(card) + (element === card ? exact : `:has(> ${path.join(' > ')}${exact})`);
}

/** For a plain box: by the heading before it, or by a caption in it. */
function* boxFormsOf(box: Element, subject: Element): Generator<string> {
  const before = box.previousElementSibling;
  const heading = before?.matches('h1, h2, h3, h4, h5, h6') ? collapse(contentOf(before)) : '';
  if (before && isUsable(heading)) yield `${cssTagOf(before)}:text-is(${quote(heading)}) + ${cssTagOf(box)}`;
  // What its rows say is data, which tells nothing about the box.
  const captions = captionsIn(box, subject).filter(({ element }) => !element.closest('li, td, button'));
  for (const caption of captions.slice(0, 2)) yield cardFormOf(box, caption);
}

/** Selectors for a row, card or region around the subject. */
export function* anchorsOf(container: Element, subject: Element): Generator<string> {
  const role = roleOf(container);
  const titles = [...titlesOf(container, false)];
  // `row-3` names a place in a list, whichever item is there.
  const isNumbered = (title: string): boolean => /^testid=.*\d/.test(title);
  yield* titles.filter((title) => !isNumbered(title));
  if (regionRole.test(role)) yield `role=${role}`;
  if (itemRoles.has(role)) {
    yield* itemFormsOf(container, captionsIn(container, subject));
    yield* wordlessFormsOf(container, subject);
  } else if (!container.closest('tr, li')) {
    // A cell is told by its row, further up.
    yield* boxFormsOf(container, subject);
  }
  yield* titles.filter(isNumbered);
  yield* markingsOf(container);
}
