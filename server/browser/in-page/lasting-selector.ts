// Finds a selector that will still name an element on another day: by what people see, not by how it is built.
import { givenNameOf, labelTextsOf, nameOf } from './names.ts';
import { Obstacle } from './obstacle.ts';
import { ROLES_NAMED_BY_CONTENT, roleOf } from './roles.ts';
import { findAll } from './selectors.ts';
import { collapse, contentOf, ownTextsOf } from './text.ts';
import { descendantsOf, isFrame, isWithin, parentOf, tagOf } from './tree.ts';
import { isVisible } from './visibility.ts';

const MAX_TEXT = 80;
/** Bounds the work on a large page of look-alikes. */
const MAX_TRIES = 60;
const ITEM_ROLES = new Set(['row', 'listitem', 'article', 'option', 'treeitem', 'group']);
const UNIQUE_ROLES = new Set(
  'dialog alertdialog main navigation banner contentinfo complementary search form table menu tabpanel alert status'.split(
    ' ',
  ),
);

const quote = (text: string): string => JSON.stringify(text);
const isUsable = (text: string | null | undefined): text is string => !!text && text.length <= MAX_TEXT;

/** Frameworks make ids from counters and hashes, which differ in the next build or the next render. */
function looksWritten(id: string | null): id is string {
  if (
    !id ||
    !/^[a-z]+([-_]{1,2}[a-z]+)*$/i.test(id) ||
    /^(radix|headlessui|mui|react-aria|sc|css|jsx|svelte)-/.test(id)
  ) {
    return false;
  }
  return id
    .split(/[-_]+/)
    .every((word) => !/[A-Z].?[A-Z].?[A-Z]|[^aeiouy]{6}/.test(word) || word === word.toUpperCase());
}

/** Selectors that describe the element alone, best first. */
function* descriptionsOf(element: Element, byOwnText: boolean): Generator<string> {
  const testId = element.getAttribute('data-testid');
  if (testId && !/\d{3}|[\da-f]{8}/i.test(testId)) yield `testid=${/^[\w-]+$/.test(testId) ? testId : quote(testId)}`;
  const role = roleOf(element);
  const name = byOwnText || !ROLES_NAMED_BY_CONTENT.has(role) ? nameOf(element) : givenNameOf(element);
  if (role && isUsable(name)) yield `role=${role}[name=${quote(name)}]`;
  const [label] = labelTextsOf(element);
  if (isUsable(label)) yield `label=${quote(label)}`;
  const placeholder = element.getAttribute('placeholder');
  if (isUsable(placeholder)) yield `placeholder=${quote(collapse(placeholder))}`;
  const text = byOwnText && !element.matches('select, :read-write') ? collapse(contentOf(element)) : '';
  const tag = CSS.escape(tagOf(element));
  if (isUsable(text)) yield* [`text=${quote(text)}`, `${tag}:text-is(${quote(text)})`];
  for (const attribute of ['name', 'title', 'alt', 'data-test', 'data-qa', 'data-cy']) {
    const value = element.getAttribute(attribute);
    if (isUsable(value) && !/\d{3}|[:\n]/.test(value)) yield `${tag}[${attribute}=${quote(value)}]`;
  }
  const id = element.getAttribute('id');
  if (looksWritten(id)) yield `#${id}`;
  const path = isFrame(element) && /^(?:https?:\/\/[^/]+)?([^?#\d]{2,})/.exec(element.getAttribute('src') ?? '')?.[1];
  if (path && isUsable(path)) yield `${tag}[src*=${quote(path)}]`;
}

/** Selectors that say only what kind of thing the element is. */
function* kindsOf(element: Element): Generator<string> {
  const role = roleOf(element);
  const tag = CSS.escape(tagOf(element));
  if (element instanceof HTMLInputElement && element.hasAttribute('type')) yield `input[type=${quote(element.type)}]`;
  if (/^h\d$/.test(tag)) yield tag;
  if (role) yield `role=${role}`;
  for (const name of [...element.classList].filter(looksWritten).slice(0, 2)) yield `${tag}.${name}`;
  yield tag;
}

/** Texts that could tell a row or card from its neighbours: titles before other words, words before numbers. */
function captionsIn(container: Element, subject: Element): { element: Element; text: string }[] {
  const weight = ({ element, text }: { element: Element; text: string }): number =>
    (element.closest('h1, h2, h3, h4, h5, h6, th, dt, legend') ? 0 : 1) +
    (/\d/.test(text) ? 2 : 0) +
    (/\p{L}/u.test(text) ? 0 : 2) +
    (element.closest('button') ? 6 : 0);
  return [container, ...descendantsOf(container).slice(0, 60)]
    .filter((element) => !isWithin(element, subject) && !element.closest('select'))
    .flatMap((element) => ownTextsOf(element).map((text) => ({ element, text })))
    .filter(({ element, text }) => isUsable(text) && /[\p{L}\p{N}]/u.test(text) && isVisible(element))
    .sort((a, b) => weight(a) - weight(b))
    .slice(0, 3);
}

function pathDown(container: Element, element: Element): string {
  const tags: string[] = [];
  for (let at: Element | null = element; at && at !== container; at = parentOf(at)) tags.unshift(CSS.escape(tagOf(at)));
  return tags.join(' > ');
}

/** Selectors for a row, card or region around the subject. */
function* anchorsOf(container: Element, subject: Element): Generator<string> {
  const role = roleOf(container);
  const tag = CSS.escape(tagOf(container));
  const captions = captionsIn(container, subject);
  if (ITEM_ROLES.has(role)) {
    for (const { text } of captions) {
      // "Ann" must not come to mean "Anna" when she joins the table, so the exact form is tried first.
      yield* [`role=${role}:has(:text-is(${quote(text)}))`, `role=${role}:text-is(${quote(text)})`];
    }
  }
  yield* descriptionsOf(container, false);
  if (UNIQUE_ROLES.has(role)) yield `role=${role}`;
  // A cell is told by its row, further up.
  if (container.closest('tr, li') && !ITEM_ROLES.has(role)) return;
  for (const { element, text } of captions) {
    const exact = `:text-is(${quote(text)})`;
    yield element === container ? `${tag}${exact}` : `${tag}:has(> ${pathDown(container, element)}${exact})`;
  }
}

function matchesOf(selector: string): Element[] {
  try {
    return findAll(selector);
  } catch (error) {
    if (error instanceof Obstacle) return [];
    throw error;
  }
}

/**
 * A selector that matches the element and nothing else. Without `byOwnText` it does not depend on the element's text,
 * which is what a reader wants: that text is the thing being checked.
 */
export function lastingSelectorOf(element: Element, byOwnText: boolean): string {
  let tries = 0;
  const isOnly = (selector: string, wanted: Element): boolean => {
    if (tries++ >= MAX_TRIES) return false;
    const matches = matchesOf(selector);
    return matches.length === 1 && matches[0] === wanted;
  };

  const descriptions: string[] = [];
  for (const description of descriptionsOf(element, byOwnText)) {
    if (isOnly(description, element)) return description;
    descriptions.push(description);
  }
  const kinds = [...kindsOf(element)];
  // "The h1" and "the password field" last; "the only div" is luck.
  const telling = kinds.find((kind) =>
    /^(h\d|body|html|i?frame|input\[.*|role=(?!cell|paragraph|listitem|row).*)$/.test(kind),
  );
  if (telling && descriptions.length === 0 && isOnly(telling, element)) return telling;

  const inner = [...descriptions.slice(0, 2), ...kinds].filter((selector) => matchesOf(selector).includes(element));
  const caption = byOwnText
    ? undefined
    : /^[\p{L} ]{3,}(?=[:#\s]+[^\p{L}\s]|:)/u.exec(collapse(contentOf(element)))?.[0];
  // In "Total: $36.00" the words stay while the figure changes.
  const captioned = caption ? kinds.map((kind) => `${kind}:has-text(${quote(caption.trim())})`) : [];
  const byCaption = captioned.find((selector) => isOnly(selector, element));
  if (byCaption) return byCaption;

  let nearestAnchor: string | undefined;
  for (let container = parentOf(element); container && container !== document.body; container = parentOf(container)) {
    const parent = container;
    const sole = (selector: string): boolean =>
      matchesOf(selector).filter((match) => isWithin(match, parent)).length === 1;
    const narrowed = tries < MAX_TRIES ? inner.find(sole) : undefined;
    if (!narrowed && nearestAnchor) break;
    for (const anchor of anchorsOf(container, element)) {
      if (narrowed ? isOnly(`${anchor} >> ${narrowed}`, element) : isOnly(anchor, container)) {
        if (narrowed) return `${anchor} >> ${narrowed}`;
        nearestAnchor = anchor;
        break;
      }
    }
  }

  const kind = inner[0] ?? '*';
  for (const selector of nearestAnchor ? [`${nearestAnchor} >> ${kind}`, kind] : [kind]) {
    const matches = matchesOf(selector);
    if (matches.includes(element))
      return matches.length === 1 ? selector : `${selector} >> nth=${matches.indexOf(element)}`;
  }
  return `* >> nth=${descendantsOf(document).indexOf(element)}`;
}
