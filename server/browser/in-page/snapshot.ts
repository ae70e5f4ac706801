// The page as an outline of roles, names and states.
import { RANK, type SnapshotLine, type SnapshotOptions } from './contract.ts';
import { fieldValueOf } from './fields.ts';
import { hold, refs } from './handles.ts';
import { givenNameOf, nameOf } from './names.ts';
import { notYet } from './obstacle.ts';
import { CONTROL_ROLES, isEditingHost, ROLES_NAMED_BY_CONTENT, roleOf, STATES } from './roles.ts';
import { findAll } from './selectors.ts';
import { collapse, TEXTLESS_TAGS } from './text.ts';
import { isFrame, isWithin, parentOf, tagOf } from './tree.ts';
import { isDrawnElsewhere, isRendered, isStowed, shownChildrenOf, styleOf } from './visibility.ts';

interface Item {
  /** An ARIA role, or `text`, `clickable` or `iframe`. */
  role: string;
  name: string;
  /** Missing for text that shares its element with other things. */
  element?: Element;
  children: Item[];
}

/** Loose text, still to be joined with its neighbours. */
type Piece = Item | string;

interface Inherited {
  /** Transparent, collapsed or parked: its text does not show. */
  veiled: boolean;
  /** Collapsed or parked: its controls cannot be reached either. */
  stowed: boolean;
  /** Inside something that is clicked as a whole. */
  inControl: boolean;
  pointer: boolean;
}

const MAX_OPTIONS = 40;
const FIELD_ROLES = new Set(['textbox', 'searchbox', 'spinbutton', 'slider', 'combobox', 'progressbar', 'meter']);
/** Roles that add nothing to the text in them. */
const PLAIN_ROLES = new Set(['paragraph', 'rowgroup', 'code', 'caption', 'separator', 'document']);
const KEPT_WHEN_EMPTY = new Set(['cell', 'gridcell', 'columnheader', 'progressbar', 'meter', 'iframe', 'clickable']);
const EXTRA_STATES = Object.entries({
  required: ':required, [aria-required=true]',
  readonly: 'input[readonly], textarea[readonly], [aria-readonly=true]',
  invalid: ':user-invalid, [aria-invalid=true]',
  current: '[aria-current]:not([aria-current=false])',
  modal: 'dialog:modal, [aria-modal=true]',
  busy: '[aria-busy=true]',
});
const ANY_EXTRA_STATE = EXTRA_STATES.map(([, selector]) => selector).join(', ');

/** Joins runs of loose text into text items. */
function toItems(pieces: Piece[]): Item[] {
  const items: Item[] = [];
  let run = '';
  for (const piece of [...pieces, undefined]) {
    if (typeof piece === 'string') {
      run += piece;
      continue;
    }
    const name = run && collapse(run);
    if (name) items.push({ role: 'text', name, children: [] });
    if (piece) items.push(piece);
    run = '';
  }
  return items;
}

function looksClickable(element: Element, pointerStartsHere: boolean): boolean {
  if (element === document.body || element === document.documentElement) return false;
  if (element instanceof HTMLLabelElement && element.control && isRendered(element.control)) return false;
  return (
    pointerStartsHere || element.matches('[onclick], [ondblclick], [onmousedown], [draggable=true], [tabindex="0"]')
  );
}

function optionsOf(list: HTMLSelectElement): Item[] {
  const all = [...list.options].filter((option) => !option.hidden || option.selected);
  const items: Item[] = all
    .filter((option, index) => index < MAX_OPTIONS || option.selected)
    .map((option) => ({ role: 'option', name: collapse(option.label), element: option, children: [] }));
  const more = all.length - items.length;
  return more > 0 ? [...items, { role: 'text', name: `… ${more} more options`, children: [] }] : items;
}

function outline(element: Element, above: Inherited, includeInvisible: boolean): Piece[] {
  const tag = tagOf(element);
  if (tag === 'br') return [' '];
  const style = styleOf(element);
  const { display } = style;
  const standsIn = tag === 'input' && isDrawnElsewhere(element);
  const excluded = (display === 'none' && !standsIn) || element.matches('[aria-hidden=true], [inert]');
  if ((excluded && !includeInvisible) || (TEXTLESS_TAGS.has(tag) && !element.matches('iframe, textarea, canvas')))
    return [];

  const stowed = !includeInvisible && ((above.stowed && style.position !== 'fixed') || isStowed(element));
  const veiled = !includeInvisible && (above.veiled || style.opacity === '0');
  const shows = includeInvisible || standsIn || (style.visibility === 'visible' && !stowed);
  const pointer = style.cursor === 'pointer';
  let role = shows ? roleOf(element) : '';
  if (PLAIN_ROLES.has(role)) role = '';
  if (shows && isFrame(element)) role = isRendered(element) ? 'iframe' : '';
  else if (shows && element === document.body && isEditingHost(element)) role = 'textbox';
  const clickable = shows && !role && !above.inControl && looksClickable(element, pointer && !above.pointer);
  if (clickable && (includeInvisible || isRendered(element))) role = 'clickable';
  const isControl = CONTROL_ROLES.has(role) || role === 'clickable';
  // Controls that are transparent until hovered can still be used; transparent text cannot be read.
  if (veiled && !isControl) role = '';

  const pieces: Piece[] = [];
  if (element instanceof HTMLSelectElement) {
    if (role) pieces.push(...optionsOf(element));
  } else if (!TEXTLESS_TAGS.has(tag) && role !== 'textbox' && role !== 'img') {
    const inherited = { veiled: veiled && !isControl, stowed, inControl: above.inControl || isControl, pointer };
    for (const child of shownChildrenOf(element)) {
      if (child instanceof Element) for (const piece of outline(child, inherited, includeInvisible)) pieces.push(piece);
      else if (child instanceof Text && shows && !inherited.veiled) pieces.push(child.data);
    }
  }
  if (!role && (display === 'inline' || display === 'contents') && tag !== 'label') return pieces;

  let children = toItems(pieces);
  if (
    element instanceof HTMLLabelElement &&
    element.control &&
    roleOf(element.control) &&
    isRendered(element.control)
  ) {
    // The control already carries these words as its name.
    const name = nameOf(element.control);
    children = children.filter((child) => child.role !== 'text' || !name.includes(child.name));
  }
  const [only] = children.length === 1 ? children : [];
  if (!role) {
    if (only?.role === 'text') only.element ??= element;
    return children.length > 0 ? children : [' '];
  }

  const onlyText = children.every((child) => child.role === 'text');
  const holdsMore = !onlyText && ROLES_NAMED_BY_CONTENT.has(role) && !isControl && role !== 'heading';
  let name = holdsMore ? givenNameOf(element) : nameOf(element);
  if (onlyText && !name && (only || role === 'clickable')) name = children.map((child) => child.name).join(' ');
  if (name)
    children = children.filter(
      (child) => !(child.role === 'text' || child.role === 'img') || !name.includes(child.name),
    );
  if (!name && children.length === 0 && !isControl && !KEPT_WHEN_EMPTY.has(role)) return [' '];
  return [{ role, name, element, children }];
}

function statesOf(element: Element, role: string): string {
  let text = '';
  for (const [name, stateOf] of STATES) {
    const state = stateOf(element);
    if (state === true) text += ` [${name}]`;
    else if (state) text += ` [${name}=${state}]`;
    else if (state === false && name === 'expanded') text += ' [collapsed]';
  }
  if (element.matches(ANY_EXTRA_STATE)) {
    for (const [name, selector] of EXTRA_STATES) if (element.matches(selector)) text += ` [${name}]`;
  }
  const type = element instanceof HTMLInputElement ? element.type : '';
  return type === 'file' || (role === 'textbox' && type && type !== 'text') ? `${text} [type=${type}]` : text;
}

function shownValueOf(element: Element, role: string, hideValues: boolean): string {
  if (element instanceof HTMLInputElement && element.files?.length) {
    return `: ${JSON.stringify([...element.files].map(({ name }) => name).join(', '))}`;
  }
  const value = FIELD_ROLES.has(role) && !(element instanceof HTMLSelectElement) ? fieldValueOf(element)?.trim() : '';
  if (!value) return '';
  const isPrivate = hideValues || element.matches('[type=password], [autocomplete$=password]');
  return isPrivate ? ' [filled]' : `: ${JSON.stringify(value)}`;
}

function rankOf({ role, element }: Item): number {
  const isControl = (CONTROL_ROLES.has(role) && role !== 'option') || role === 'clickable' || role === 'iframe';
  const rank = isControl ? RANK.control : role === 'heading' ? RANK.heading : RANK.text;
  const box = element?.getBoundingClientRect();
  return box && box.bottom > 0 && box.top < innerHeight ? rank + RANK.inView : rank;
}

function rootsOf(selector: string | undefined): Element[] {
  if (selector === undefined) return document.documentElement ? [document.body ?? document.documentElement] : [];
  const matches = findAll(selector);
  if (matches.length === 0) throw notYet('ELEMENT_NOT_FOUND', `no element matches ${selector}`);
  // Matches come in document order, so one inside another follows it.
  const roots: Element[] = [];
  for (const match of matches) {
    const last = roots.at(-1);
    if (!last || !isWithin(parentOf(match), last)) roots.push(match);
  }
  return roots;
}

export function snapshot(options: SnapshotOptions): { lines: SnapshotLine[]; nextRef: number } {
  const { selector, hideValues = false, includeInvisible = false } = options;
  let { nextRef } = options;
  const lines: SnapshotLine[] = [];
  const write = (item: Item, depth: number, bonus: number): void => {
    const { role, name, element, children } = item;
    let text = name ? `${role} ${JSON.stringify(name)}` : role;
    if (element && role !== 'text') text += statesOf(element, role);
    const isListOption = element instanceof HTMLOptionElement;
    if (element && !isListOption) text += ` [ref=e${refs.numberOf(element, () => nextRef++)}]`;
    if (element) text += shownValueOf(element, role, hideValues);
    const inDialog = /^(dialog|alertdialog|alert)$/.test(role) ? RANK.inDialog : bonus;
    lines.push({
      depth,
      text,
      rank: rankOf(item) + inDialog,
      frame: element && role === 'iframe' ? hold(element) : undefined,
    });
    for (const child of children) write(child, depth + 1, inDialog);
  };
  const start = { veiled: false, stowed: false, inControl: false, pointer: false };
  for (const root of rootsOf(selector)) {
    if (selector !== undefined && !includeInvisible && !isRendered(root) && !isDrawnElsewhere(root)) continue;
    const items = toItems(outline(root, start, includeInvisible));
    if (items.length === 1 && items[0]) items[0].element ??= root;
    for (const item of items) write(item, 0, 0);
  }
  return { lines, nextRef };
}
