// Reading elements, which moves neither the pointer nor the focus.

import {
  drawsOnlyPart,
  type ElementState,
  type Matches,
  type Property,
  type Query,
  type Reading,
  softGap,
} from '../contract.ts';
import { refOf } from '../dom/handles.ts';
import { frontFirst } from '../dom/modality.ts';
import { collapse, describe, fold, visibleTextOf, visibleTextsOf } from '../dom/text.ts';
import { descendantsOf, hasShadowRoots, selectAll } from '../dom/tree.ts';
import { drawerOf, isPresented, isRendered } from '../dom/visibility.ts';
import { notReady, refusal } from '../obstacle.ts';
import { choose, findAll } from '../selectors/selectors.ts';
import { targetOfRead } from '../selectors/stable-selector.ts';
import { editorOf, wholeTextOf } from '../semantics/editors.ts';
import { fieldOf, fieldValueOf } from '../semantics/fields.ts';
import { checkedStateOf, isDisabled, roleOf, tickOf } from '../semantics/roles.ts';

export function readFrom<T>(query: Query, read: (element: Element) => T): Reading<T> {
  const matches = findAll(query.selector);
  const element = choose(query, matches);
  const target = matches.length === 1 ? targetOfRead(element, query.selector, matches) : undefined;
  return { value: read(element), target, ref: refOf(element) };
}

export function requireVisible(element: Element): Element {
  if (!isPresented(element)) throw notReady('hidden', `${describe(element)} is not visible`);
  return element;
}

let skipsContent = false;

/** Spares the pages that do not use `content-visibility: auto` a search for it. */
export function watchForSkipping(): void {
  const note = (): void => {
    skipsContent = true;
  };
  addEventListener('contentvisibilityautostatechange', note, { capture: true });
}

function isSkipped(element: Element): boolean {
  return element.checkVisibility() && !element.checkVisibility({ contentVisibilityAuto: true });
}

export function propertyOf(element: Element, property: Property): string {
  if (property === 'innerHTML' || property === 'outerHTML') return element[property];
  if (property === 'value') {
    const whole = wholeTextOf(element);
    if (whole === null) throw refusal('WRONG_ELEMENT', `${describe(element)} ${drawsOnlyPart}`);
    const value = whole ?? fieldValueOf(element);
    if (value === undefined) throw refusal('WRONG_ELEMENT', `${describe(element)} has no value`);
    return value;
  }
  if (element instanceof HTMLOptionElement) return element.label;
  if (!isRendered(element)) return '';
  // `innerText` stops at shadow roots and slots, and SVG has none.
  if (!(element instanceof HTMLElement) || hasShadowRoots(element)) return visibleTextOf(element);
  // It also leaves out what the browser does not lay out until it is scrolled to.
  const text = element.innerText;
  const lacksSome = (skipsContent || text === '') && [element, ...descendantsOf(element)].some(isSkipped);
  return lacksSome ? visibleTextOf(element) : text;
}

/** A component such as `<my-button disabled>`, whose one control is in its shadow tree. */
function isShellOfDisabled({ shadowRoot }: Element): boolean {
  const [only, another] = shadowRoot ? selectAll(shadowRoot, 'button, a, input, select, textarea') : [];
  return only !== undefined && !another && isDisabled(only);
}

export function stateOf(element: Element): ElementState {
  const standsForField = element.shadowRoot !== null || (element.closest('label') && !element.matches('a, button'));
  const field = standsForField && checkedStateOf(element) === undefined ? fieldOf(element) : element;
  const password = field.matches('input[type=password]');
  // A list that is no <select> shows its choice as text, or in the field inside it.
  const choice = roleOf(field) === 'combobox' ? (fieldValueOf(fieldOf(field)) ?? visibleTextOf(field)) : undefined;
  const value = fieldValueOf(field) ?? choice;
  const checked = tickOf(field);
  const drawer = drawerOf(field);
  const isTyped =
    (element.matches('input:read-write, input[readonly], input:disabled, textarea') || editorOf(element)) &&
    checked === undefined;
  const typed = isTyped && !password ? collapse(value ?? '') : undefined;
  return {
    texts: typed === undefined ? visibleTextsOf(element) : [typed, typed],
    value,
    valueLabel:
      field instanceof HTMLSelectElement
        ? field.selectedOptions[0]?.label
        : drawer && value === ''
          ? visibleTextOf(drawer)
          : undefined,
    password,
    checked: checked === undefined ? undefined : checked === true,
    enabled: !isDisabled(field) && !isShellOfDisabled(element),
  };
}

/** Finding all of an editor's text can take a while, which only a check of its value should pay for. */
export function valueStateOf(element: Element): ElementState {
  const whole = wholeTextOf(element);
  const state = stateOf(element);
  if (whole === null) return { ...state, isPartial: true };
  return whole === undefined ? state : { ...state, value: whole, valueLabel: undefined };
}

export function readVisible<T>(query: Query, read: (element: Element) => T): Matches<T> {
  const { selector, strict } = query;
  const matches = findAll(selector);
  const visible = matches.filter(isPresented);
  const [only] = visible.length === 1 ? visible : [];
  return {
    value: (query.frontFirst ? frontFirst(visible) : visible).map(read),
    firstTexts: strict && !only ? visible.slice(0, 5).map((one) => stateOf(one).texts[1].replaceAll(softGap, '')) : [],
    hidden: matches.length - visible.length,
    target: only && targetOfRead(only, selector, matches),
    ref: refOf(only),
  };
}

export function pageContains(text: string, where: 'text' | 'html'): boolean {
  const root: Element | null = document.documentElement;
  if (!root) return false;
  if (where === 'html') return root.outerHTML.toLowerCase().includes(text.toLowerCase());
  const [source] = visibleTextsOf(root);
  return ['', ' '].some((gap) => fold(source.replaceAll(softGap, gap)).includes(fold(text)));
}
