// The page as a tree of what a person can read or use in it.

import { scrolls } from '../dom/scrolling.ts';
import { collapse, gapAround, textlessTags } from '../dom/text.ts';
import { isFrame, tagOf } from '../dom/tree.ts';
import {
  displayOf,
  escapesAncestors,
  isDrawnElsewhere,
  isPresented,
  isRendered,
  isStowed,
  isStyledVisible,
  isVisible,
  limitsOverflow,
  shownChildrenOf,
  showsOwnText,
  styleOf,
} from '../dom/visibility.ts';
import { fieldValueOf } from '../semantics/fields.ts';
import { givenNameOf, nameOf } from '../semantics/names.ts';
import { controlRoles, isEditingHost, roleOf, rolesNamedByContent } from '../semantics/roles.ts';

export interface Item {
  /** An ARIA role, or `text`, `clickable`, `canvas`, `scrollable` or `iframe`. */
  role: string;
  name: string;
  /** Missing for text that shares its element with other things. */
  element?: Element;
  children: Item[];
}

/** Loose text, still to be joined with its neighbours. */
interface Words {
  text: string;
  /** The inline element that holds just these words. */
  element?: Element;
}

type Piece = Item | Words;

/** What an element inherits from those around it. */
interface Setting {
  includeInvisible: boolean;
  /** Its text does not show, though its controls may still work, as those do that appear under the pointer. */
  transparent: boolean;
  /** Collapsed or parked: its controls cannot be reached either. */
  stowed: boolean;
  inControl: boolean;
  /** The element that this is the setting of. */
  owner?: Element;
}

const wordBreak: Words = { text: ' ' };
const maxOptions = 40;
/** Roles that add nothing to the text in them. */
const plainRoles = new Set(['paragraph', 'rowgroup', 'code', 'caption', 'separator', 'document']);
const keptWhenEmpty = new Set(['cell', 'gridcell', 'columnheader', 'progressbar', 'meter', 'iframe']);
const clickSigns = '[onclick], [ondblclick], [onmousedown], [draggable=true], [tabindex="0"]';

export const isControlRole = (role: string): boolean => controlRoles.has(role) || role === 'clickable';
const isWords = (piece: Piece): piece is Words => 'text' in piece;
const isText = ({ role }: Item): boolean => role === 'text';

export function hasMoreToScroll(element: Element): boolean {
  return limitsOverflow(element) && scrolls(element) && !element.matches('textarea, select');
}

const standsApart = ({ element }: Words): boolean => element !== undefined && gapAround(styleOf(element)) !== '';

function needsSpaceBetween(before: Words, after: Words): boolean {
  if (before === wordBreak || after === wordBreak) return false;
  const touch = /[\p{L}\p{N}]$/u.test(before.text.slice(-2)) && /^[\p{L}\p{N}\p{Sc}]/u.test(after.text);
  return touch && (standsApart(before) || standsApart(after));
}

function join(run: Words[]): Words {
  let text = '';
  let previous = wordBreak;
  for (const words of run) {
    text += needsSpaceBetween(previous, words) ? ` ${words.text}` : words.text;
    if (words.text) previous = words;
  }
  const filled = run.filter((words) => words.text.trim());
  return { text, element: filled.length === 1 ? filled[0]?.element : undefined };
}

/** Turns each run of loose text into one item. */
function toItems(pieces: Piece[]): Item[] {
  const items: Item[] = [];
  let run: Words[] = [];
  const endRun = (): void => {
    if (run.length === 0) return;
    const { text, element } = join(run);
    const name = collapse(text);
    if (name) items.push({ role: 'text', name, element, children: [] });
    run = [];
  };
  for (const piece of pieces) {
    if (isWords(piece)) {
      if (piece !== wordBreak || run.length > 0) run.push(piece);
    } else {
      endRun();
      items.push(piece);
    }
  }
  endRun();
  return items;
}

function isLeftOut(element: Element, { includeInvisible }: Setting): boolean {
  if (textlessTags.has(tagOf(element)) && !element.matches('iframe, textarea, canvas')) return true;
  if (includeInvisible) return false;
  if (element.matches('[aria-hidden=true], [inert]')) return true;
  return displayOf(element) === 'none' && !isDrawnElsewhere(element);
}

/** Text kept for screen readers beside a rendering that is hidden from them, as prices and star ratings often are. */
function speaksForNeighbour({ previousElementSibling, nextElementSibling, firstElementChild }: Element): boolean {
  const isMute = (other: Element | null): boolean => !!other?.matches('[aria-hidden=true]') && isVisible(other);
  return !firstElementChild && (isMute(previousElementSibling) || isMute(nextElementSibling));
}

function settingOf(element: Element, above: Setting): Setting {
  const { includeInvisible, inControl } = above;
  if (includeInvisible) return { ...above, owner: element };
  const style = styleOf(element);
  const inherits = (above.stowed || above.transparent) && !escapesAncestors(element);
  const stowsItself = isStowed(element) && !(style.position === 'absolute' && speaksForNeighbour(element));
  return {
    includeInvisible,
    transparent: (inherits && above.transparent) || style.opacity === '0',
    stowed: (inherits && above.stowed) || stowsItself,
    inControl,
    owner: element,
  };
}

const hasPointer = ({ owner }: Setting): boolean => owner !== undefined && styleOf(owner).cursor === 'pointer';

function looksClickable(element: Element, own: Setting, above: Setting): boolean {
  if (above.inControl || element === document.body || element === document.documentElement) return false;
  const control = element instanceof HTMLLabelElement ? element.control : null;
  // A label is listed only in place of a control that is not, such as a hidden file input.
  if (control) return !isRendered(control) && !isPresented(control) && isRendered(element);
  const hasSign = (hasPointer(own) && !hasPointer(above)) || element.matches(clickSigns);
  return hasSign && (own.includeInvisible || isRendered(element));
}

/** Empty when the element gets no line of its own. */
function shownRoleOf(element: Element, own: Setting, above: Setting): string {
  if (isDrawnElsewhere(element)) return roleOf(element);
  if (!own.includeInvisible && (own.stowed || !isStyledVisible(element))) return '';
  if (isFrame(element)) return isRendered(element) && !own.transparent ? 'iframe' : '';
  if (tagOf(element) === 'body' && isEditingHost(element)) return 'textbox';
  let role = roleOf(element);
  if (plainRoles.has(role)) role = '';
  const isBare = role === '' || role === 'img';
  if (isBare && looksClickable(element, own, above)) role = role && nameOf(element) ? role : 'clickable';
  if (!role && element instanceof HTMLCanvasElement && nameOf(element)) role = 'canvas';
  if (!own.transparent) return role;
  return isControlRole(role) && styleOf(element).pointerEvents !== 'none' ? role : '';
}

function optionsOf(list: HTMLSelectElement): Item[] {
  const all = [...list.options].filter((option) => !option.hidden || option.selected);
  const items: Item[] = all
    .filter((option, index) => index < maxOptions || option.selected)
    .map((option) => ({ role: 'option', name: collapse(option.label), element: option, children: [] }));
  const more = all.length - items.length;
  return more > 0 ? [...items, { role: 'text', name: `… ${more} more options`, children: [] }] : items;
}

function isReadable(element: Element, { includeInvisible, stowed, transparent }: Setting): boolean {
  return includeInvisible || (!stowed && !transparent && showsOwnText(element));
}

function contentPiecesOf(element: Element, role: string, own: Setting): Piece[] {
  if (element instanceof HTMLSelectElement) return role ? optionsOf(element) : [];
  const holdsValue = role === 'textbox' && fieldValueOf(element) !== undefined;
  if (holdsValue || role === 'img' || textlessTags.has(tagOf(element))) return [];
  const inside = isControlRole(role)
    ? { ...own, transparent: false, inControl: own.inControl || role !== 'clickable' }
    : own;
  const pieces: Piece[] = [];
  for (const child of shownChildrenOf(element)) {
    if (child instanceof Element) for (const piece of piecesOf(child, inside)) pieces.push(piece);
    else if (child instanceof Text)
      pieces.push(child.data.trim() && isReadable(element, inside) ? { text: child.data } : wordBreak);
  }
  return pieces;
}

/** What stands in the place of an element that gets no line. */
function dissolve(element: Element, pieces: Piece[]): Piece[] {
  const display = displayOf(element);
  const control = element instanceof HTMLLabelElement ? element.control : null;
  if (!control && (display === 'inline' || display === 'contents')) {
    if (!pieces.every(isWords)) return pieces;
    const { text, element: inner } = join(pieces);
    return [{ text, element: display === 'inline' ? element : inner }];
  }
  let items = toItems(pieces);
  if (control && roleOf(control) && (isRendered(control) || isPresented(control))) {
    // The control already carries these words as its name.
    items = items.filter((item) => !isText(item) || !nameOf(control).includes(item.name));
  }
  const [only, another] = items;
  if (only && !another && isText(only)) only.element ??= element;
  return only ? items : [wordBreak];
}

function toItem(element: Element, role: string, content: Item[]): Item | undefined {
  const isControl = isControlRole(role);
  const onlyText = content.every(isText);
  // The name of a cell that holds links or fields would only repeat them.
  const isNamedAsWhole = isControl || role === 'heading' || (onlyText && rolesNamedByContent.has(role));
  let name = isNamedAsWhole || !rolesNamedByContent.has(role) ? nameOf(element) : givenNameOf(element);
  const takesText = !name && onlyText && (content.length === 1 || role === 'clickable');
  if (takesText) name = content.map((item) => item.name).join(' ');
  const repeatsName = (item: Item): boolean =>
    (isText(item) || item.role === 'img') && (isNamedAsWhole ? name.includes(item.name) : name === item.name);
  const children = name ? content.filter((item) => !repeatsName(item)) : content;
  const isWorthALine = name || children.length > 0 || isControl || keptWhenEmpty.has(role);
  return isWorthALine ? { role, name, element, children } : undefined;
}

function piecesOf(element: Element, above: Setting): Piece[] {
  if (tagOf(element) === 'br') return [wordBreak];
  if (isLeftOut(element, above)) return [];
  const own = settingOf(element, above);
  const role = shownRoleOf(element, own, above);
  const pieces = contentPiecesOf(element, role, own);
  if (role) return [toItem(element, role, toItems(pieces)) ?? wordBreak];
  const content = dissolve(element, pieces);
  // The line follows the panel's content and does not hold it, so the outline keeps its shape when a list grows long.
  const isShown = !own.inControl && !own.stowed && !own.transparent && content.some((piece) => !isWords(piece));
  return isShown && hasMoreToScroll(element)
    ? [...content, { role: 'scrollable', name: '', element, children: [] }]
    : content;
}

export function outlineOf(root: Element, includeInvisible: boolean): Item[] {
  const start = { includeInvisible, transparent: false, stowed: false, inControl: false, owner: undefined };
  const items = toItems(piecesOf(root, start));
  if (items.length === 1 && items[0]) items[0].element ??= root;
  return items;
}
