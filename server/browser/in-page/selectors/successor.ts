// A page that draws itself anew replaces the element that was acted on. What became of the action shows in its successor.
import type { Handle } from '../contract.ts';
import { handles } from '../dom/handles.ts';
import { parentOf } from '../dom/tree.ts';
import { findAll } from './selectors.ts';

const selectors = new WeakMap<Element, string>();

export function rememberAs(element: Element, stableSelector: string): void {
  // The next row moves up into the position of one that has gone.
  if (!stableSelector.includes('nth=')) selectors.set(element, stableSelector);
}

/** Tells the same control from that of the next question, by its name and by the text that was removed with it. */
function takesPlaceOf(candidate: Element, removed: Element): boolean {
  if (['id', 'name'].some((name) => candidate.getAttribute(name) !== removed.getAttribute(name))) return false;
  let now = parentOf(candidate);
  for (let before = parentOf(removed); before; before = parentOf(before)) {
    if (!now || now.textContent !== before.textContent) return false;
    now = parentOf(now);
  }
  return true;
}

/** The element, or the one that the page has put in its place. Undefined if there is neither. */
export function currentOf(handle: Handle): Element | undefined {
  const element = handles.find(handle);
  if (!element || element.isConnected) return element;
  const selector = selectors.get(element);
  const [only, another] = selector ? findAll(selector) : [];
  return only && !another && takesPlaceOf(only, element) ? only : undefined;
}
