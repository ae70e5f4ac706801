// A dialog often repeats the labels of the page behind it, which nobody can use meanwhile.
import { closest, elementAt, isWithin, lineageOf, selectAll } from './tree.ts';
import { isPresented, styleOf } from './visibility.ts';

/** A banner that calls itself a dialog leaves the page usable. */
function hasBackdropOver(element: Element): boolean {
  if (closest(element, '[aria-hidden=true]') || styleOf(document.body ?? element).pointerEvents === 'none') return true;
  return [...lineageOf(elementAt(1, innerHeight / 2))].some((layer) => {
    const { width, height } = layer.getBoundingClientRect();
    const fillsWindow = width > innerWidth * 0.9 && height > innerHeight * 0.9;
    return fillsWindow && styleOf(layer).position === 'fixed' && !isWithin(element, layer);
  });
}

/** The same matches, with those that are inert or behind a modal dialog at the end. */
export function frontFirst(matches: Element[]): Element[] {
  if (matches.length < 2) return matches;
  const dialogs = selectAll(document, 'dialog[open], [role=dialog], [role=alertdialog]')
    .filter(isPresented)
    .filter((dialog) => matches.some((match) => isWithin(match, dialog)));
  const isBehind = (element: Element): boolean =>
    closest(element, '[inert]') !== undefined ||
    dialogs.some((dialog) => !isWithin(element, dialog) && (dialog.matches(':modal') || hasBackdropOver(element)));
  const behind = new Set(matches.filter(isBehind));
  return [...matches.filter((match) => !behind.has(match)), ...behind];
}
