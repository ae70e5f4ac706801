// The lines of a snapshot: roles, names, states and refs.

import { type PackedLine, ranks, type SnapshotOptions } from '../contract.ts';
import { hold, refs } from '../dom/handles.ts';
import { memoized } from '../dom/memo.ts';
import { isFrame, isWithin, lineageOf } from '../dom/tree.ts';
import { isPresented } from '../dom/visibility.ts';
import { notYet } from '../obstacle.ts';
import { findAll } from '../selectors/selectors.ts';
import { fieldValueOf } from '../semantics/fields.ts';
import { focusHolder } from '../semantics/focus.ts';
import { gridOf, undrawnRowCountOf } from '../semantics/grid.ts';
import { holdsPassword } from '../semantics/inspection.ts';
import { stateNames } from '../semantics/roles.ts';
import { extraStates } from './flags.ts';
import { hasMoreToScroll, type Item, isControlRole, outlineOf } from './outline.ts';

const maxUrlChars = 200;
const dialogRoles = new Set(['dialog', 'alertdialog', 'alert']);
const tableRoles = new Set(['table', 'grid', 'treegrid']);
const fieldRoles = new Set(['textbox', 'searchbox', 'spinbutton', 'slider', 'combobox', 'progressbar', 'meter']);
const anyExtraState = [...extraStates.values()].join(', ');

function statesOf(element: Element, role: string, focusMark: string): string {
  let text = '';
  for (const [name, stateOf] of stateNames) {
    const state = stateOf(element);
    if (state === true) text += ` [${name}]`;
    else if (state) text += ` [${name}=${state}]`;
    else if (state === false && name === 'expanded') text += ' [collapsed]';
  }
  if (element.matches(anyExtraState)) {
    for (const [name, selector] of extraStates) if (element.matches(selector)) text += ` [${name}]`;
  }
  const sort = element.getAttribute('aria-sort');
  if (sort && /^(ascending|descending|other)$/.test(sort)) text += ` [sort=${sort}]`;
  text += extentOf(element, role) + focusMark;
  const type = element instanceof HTMLInputElement ? element.type : '';
  return type === 'file' || (role === 'textbox' && type && type !== 'text') ? `${text} [type=${type}]` : text;
}

/** A slider's range, the size of a grid that shows only some of its rows, and that there is more to scroll to. */
function extentOf(element: Element, role: string): string {
  if (role === 'slider') {
    const [min, max] = ['min', 'max'].map((end) =>
      Number.parseFloat(element.getAttribute(end) ?? element.getAttribute(`aria-value${end}`) ?? ''),
    );
    return ` [min=${min || 0}] [max=${Number.isNaN(max) ? 100 : max}]`;
  }
  const rows = tableRoles.has(role) ? undrawnRowCountOf(element) : undefined;
  const size = rows === undefined ? '' : ` [rows=${rows - gridOf(element).head.length}]`;
  return size + (role !== 'scrollable' && hasMoreToScroll(element) ? ' [scrollable]' : '');
}

const originOf = memoized((url: string): string => new URL(url).origin);

/** Without its own site. A long address loses whole parts, so that no secret in it is cut in two. */
function urlOf(element: Element): string {
  if (!(element instanceof HTMLAnchorElement) || /^(#?$|javascript:|data:)/i.test(element.getAttribute('href') ?? ''))
    return '';
  const { href, origin } = element;
  const address =
    origin !== 'null' && origin === originOf(document.baseURI)
      ? href.slice(href.indexOf('/', href.indexOf('//') + 2))
      : href;
  const shown = [address, address.replace(/[?#].*/s, '…')].find(({ length }) => length <= maxUrlChars);
  return shown ? ` [url=${shown.replace(/[[\]\s"]/g, encodeURIComponent)}]` : '';
}

function shownValueOf(element: Element, role: string, hideValues: boolean): string {
  if (element instanceof HTMLInputElement && element.files?.length) {
    return `: ${JSON.stringify([...element.files].map(({ name }) => name).join(', '))}`;
  }
  const value = fieldRoles.has(role) && !(element instanceof HTMLSelectElement) ? fieldValueOf(element)?.trim() : '';
  if (!value) return '';
  const isPrivate = hideValues || holdsPassword(element);
  return isPrivate ? ' [filled]' : `: ${JSON.stringify(value)}`;
}

function rankOf({ role, element }: Item): number {
  // A list is used through its own ref, and only its chosen option says anything about it.
  if (element instanceof HTMLOptionElement) return element.selected ? ranks.control : ranks.text;
  if (isControlRole(role) || role === 'iframe') return ranks.control;
  return role === 'heading' ? ranks.heading : ranks.text;
}

function isScrolledAway(element: Element): boolean {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && (bottom <= 0 || top >= innerHeight);
}

export function outermostMatches(selector: string, includeInvisible = false): Element[] {
  const matches = findAll(selector);
  if (matches.length === 0) throw notYet('ELEMENT_NOT_FOUND', `no element matches ${selector}`);
  // Matches come in document order, so one inside another follows it.
  const roots: Element[] = [];
  for (const match of includeInvisible ? matches : matches.filter(isPresented)) {
    const last = roots.at(-1);
    if (!last || !isWithin(match, last)) roots.push(match);
  }
  return roots;
}

function rootsOf({ selector, includeInvisible }: SnapshotOptions): Element[] {
  if (selector !== undefined) return outermostMatches(selector, includeInvisible);
  return document.documentElement ? [document.body ?? document.documentElement] : [];
}

function* itemsIn(items: Item[]): Generator<Item> {
  for (const item of items) {
    yield item;
    yield* itemsIn(item.children);
  }
}

/** The line of the focused element, or else the nearest one: a code editor keeps the focus in a hidden field. */
function focusedItemOf(roots: Element[], outline: Item[]): Item | undefined {
  const focused = focusHolder();
  // A frame marks its own lines.
  if (!focused || isFrame(focused) || !roots.some((root) => isWithin(focused, root))) return undefined;
  const items = [...itemsIn(outline)].filter(({ role }) => role !== 'scrollable');
  // A mark on another control would say that keys go there.
  const standIns = items.filter(({ role }) => role === 'clickable' || !isControlRole(role));
  for (const around of lineageOf(focused)) {
    if (around === document.body && around !== focused) break;
    const item =
      items.find(({ element }) => element === around) ??
      standIns.find(({ element }) => element && isWithin(element, around));
    if (item) return item;
  }
  return undefined;
}

export function snapshot(options: SnapshotOptions): { lines: PackedLine[]; nextRef: number } {
  const { hideValues = false, includeInvisible = false, urls = false, mayBeCut = false } = options;
  let { nextRef } = options;
  const roots = rootsOf(options);
  const outline = roots.flatMap((root) => outlineOf(root, includeInvisible));
  const focused = focusedItemOf(roots, outline);
  const textOf = (item: Item): string => {
    const { role, name, element } = item;
    const focusMark = item === focused ? ' [focused]' : '';
    const title = name ? `${role} ${JSON.stringify(name)}` : role;
    if (!element) return title;
    const ref = element instanceof HTMLOptionElement ? '' : ` [ref=e${refs.numberOf(element, () => nextRef++)}]`;
    return role === 'text'
      ? title + focusMark + ref
      : title +
          statesOf(element, role, focusMark) +
          ref +
          (urls ? urlOf(element) : '') +
          shownValueOf(element, role, hideValues);
  };

  const lines: PackedLine[] = [];
  const write = (item: Item, depth: number, around: { inDialog: boolean; inView: boolean }): void => {
    const { role, element, children } = item;
    const inDialog = around.inDialog || dialogRoles.has(role);
    // What lies in something that is out of view is not measured: on a long page that is nearly everything.
    const inView = around.inView && !(element && isScrolledAway(element));
    const rank = rankOf(item) + (inDialog ? ranks.inDialog : 0) + (inView && element ? ranks.inView : 0);
    const text = textOf(item);
    lines.push(element && role === 'iframe' ? [depth, text, rank, hold(element)] : [depth, text, rank]);
    for (const child of children) write(child, depth + 1, { inDialog, inView });
  };
  for (const item of outline) write(item, 0, { inDialog: false, inView: mayBeCut });
  return { lines, nextRef };
}
