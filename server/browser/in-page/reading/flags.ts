// The states that an element either has or has not.

import type { Flag } from '../contract.ts';
import { selectorFor } from '../copy/format.ts';
import { lineageOf } from '../dom/tree.ts';
import { fieldOf } from '../semantics/fields.ts';
import { controlRoles, roleOf, stateNames } from '../semantics/roles.ts';

/** Those that a snapshot shows besides `stateNames`. */
export const extraStates = new Map(
  Object.entries({
    required: ':required, [aria-required=true]',
    readonly: 'input[readonly], textarea[readonly], [aria-readonly=true]',
    invalid: `:user-invalid, ${selectorFor(':user-invalid')}, [aria-invalid=true]`,
    current: '[aria-current]:not([aria-current=false])',
    modal: 'dialog:modal, [aria-modal=true]',
    busy: '[aria-busy=true]',
  }),
);

/** The words of a control, and the label or wrapper of a field, have the states of that control. */
export function hasFlag(element: Element, flag: Flag): boolean {
  const control = [...lineageOf(element)].find((one) => controlRoles.has(roleOf(one)));
  const summary = element instanceof HTMLDetailsElement ? element.querySelector(':scope > summary') : null;
  const selector = extraStates.get(flag);
  const stateOf = (one: Element): unknown =>
    selector ? one.matches(selector) || undefined : stateNames.get(flag)?.(one);
  const states = [element, summary ?? control ?? fieldOf(element)].map(stateOf);
  return states.find((state) => state !== undefined) === true;
}
