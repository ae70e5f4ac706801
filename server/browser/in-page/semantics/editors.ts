// Code editors draw their text themselves, and take keys through a field of a pixel or so.
import { childElementsOf, descendantsOf } from '../dom/tree.ts';
import { drawerOf, isRendered, styleOf } from '../dom/visibility.ts';

/** The box of the editor whose field this is. */
export function editorOf(field: Element): Element | undefined {
  return field instanceof HTMLInputElement ? undefined : drawerOf(field);
}

const topOf = (element: Element): number => element.getBoundingClientRect().top;

/** Editors reuse their lines in any order, and place them by coordinates. */
function linesIn(box: Element): string[] {
  const children = childElementsOf(box).filter(isRendered);
  const holdsLines = children.length > 0 && children.every((child) => !styleOf(child).display.startsWith('inline'));
  if (holdsLines) return children.sort((a, b) => topOf(a) - topOf(b)).flatMap(linesIn);
  return [(box.textContent ?? '').replaceAll('\u00a0', ' ').replace(/[\u200b\u200c]/g, '')];
}

/** The lines that are drawn. The text cursor tells them from line numbers and tool tips. */
export function editorTextOf(editor: Element): string {
  const text = descendantsOf(editor).find(
    (element) => styleOf(element).cursor === 'text' && !element.matches('textarea') && isRendered(element),
  );
  return linesIn(text ?? editor)
    .join('\n')
    .replace(/^\n+|\n+$/g, '');
}
