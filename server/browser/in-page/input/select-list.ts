// The list of a <select>, for a person in the live view: Chrome draws it outside the page, so no picture shows it.
import type { Choice } from '../contract.ts';
import { focusedElement } from '../dom/tree.ts';
import { refusal } from '../obstacle.ts';
import { announceChange } from '../semantics/fields.ts';
import { isDisabled } from '../semantics/roles.ts';

/** The list that was last reported. The choice goes to it, wherever the focus has gone since. */
let offered: HTMLSelectElement | undefined;

export function openList(): Choice[] | null {
  const list = focusedElement();
  const isOpen = list instanceof HTMLSelectElement && CSS.supports('selector(:open)') && list.matches(':open');
  // A list that the page has styled is drawn in the page.
  offered = isOpen && getComputedStyle(list).appearance !== 'base-select' ? list : undefined;
  if (!offered) return null;
  return [...offered.options].map((option) => ({
    label: option.label,
    selected: option.selected,
    disabled: isDisabled(option) || option.hidden !== false,
  }));
}

/** False when the list is not in this document. */
export function chooseFromList(index: number): boolean {
  if (!offered?.isConnected) return false;
  const option = offered.options[index];
  if (!option || isDisabled(option)) throw refusal('INVALID_ARGUMENT', `option ${index} of the list cannot be chosen`);
  if (!option.selected) {
    option.selected = true;
    announceChange(offered);
  }
  offered = undefined;
  return true;
}
