// Where the keyboard's focus is.

import { describe } from '../dom/text.ts';
import { closest, focusedElement, isWithin, selectAll } from '../dom/tree.ts';
import { isPresented, isRendered } from '../dom/visibility.ts';
import { notReady, refusal } from '../obstacle.ts';
import { fieldOf } from './fields.ts';
import { isDisabled, isEditingHost } from './roles.ts';

const focusable = 'a[href], button, input, select, textarea, summary, iframe, [tabindex], [contenteditable]';

/** The body is the active element whenever nothing has the focus, so it counts only as an editor. */
export function focusHolder(): Element | undefined {
  const focused = focusedElement() ?? undefined;
  if (focused !== document.body) return focused;
  return isEditingHost(focused) && document.hasFocus() ? focused : undefined;
}

/** The control that the element labels, or whose words or icon it is. */
function controlOf(element: Element): Element | undefined {
  if (element.matches(focusable)) return element;
  return element.closest('label')?.control ?? closest(element, 'a[href], button, summary, [contenteditable]');
}

export function holdsFocus(element: Element): boolean {
  const holder = focusHolder();
  return holder !== undefined && (isWithin(holder, element) || holder === controlOf(element));
}

export function giveFocus(element: Element): void {
  if (!isRendered(element) && !isPresented(element)) throw notReady('hidden', `${describe(element)} is not visible`);
  const candidates = [controlOf(element), fieldOf(element), ...selectAll(element, focusable)];
  const control = candidates.find((one) => one?.matches(focusable)) ?? element;
  if (control.matches(':disabled') && isDisabled(control))
    throw notReady('disabled', `${describe(element)} is disabled`);
  const modal = selectAll(document, 'dialog:modal');
  if (closest(control, '[inert]') || (modal.length > 0 && !modal.some((one) => isWithin(control, one)))) {
    throw notReady('covered', `${describe(element)} is inert or behind a modal dialog`);
  }
  if (control instanceof HTMLElement || control instanceof SVGElement) control.focus();
  if (holdsFocus(element) || holdsFocus(control)) return;
  throw refusal('WRONG_ELEMENT', `${describe(element)} does not take the focus, or does not keep it`);
}
