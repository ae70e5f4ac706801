// Code editors draw their text themselves, and take keys through a field of a pixel or so.
import { askPage } from '../ask-page.ts';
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

/** The text cursor tells the lines from line numbers and tool tips. */
function textBoxOf(editor: Element): Element {
  const isTextBox = (element: Element): boolean =>
    styleOf(element).cursor === 'text' && !element.matches('textarea') && isRendered(element);
  return descendantsOf(editor).find(isTextBox) ?? editor;
}

/** The lines that are drawn. */
export function editorTextOf(editor: Element): string {
  return linesIn(textBoxOf(editor))
    .join('\n')
    .replace(/^\n+|\n+$/g, '');
}

/** Whether it scrolls through more than its drawn lines fill. */
function drawsOnlyPart(editor: Element): boolean {
  const all = [editor, ...descendantsOf(editor)];
  const lines = descendantsOf(textBoxOf(editor))
    .filter((element) => element.childElementCount === 0 && element.textContent && isRendered(element))
    .map((element) => element.getBoundingClientRect());
  const bottom = lines.reduce((most, line) => Math.max(most, line.bottom), Number.NEGATIVE_INFINITY);
  const top = lines.reduce((least, line) => Math.min(least, line.top), bottom);
  const filled = lines[0] ? bottom - top + 2 * lines[0].height : 0;
  return all.some(({ scrollHeight }) => scrollHeight > Math.max(filled, editor.clientHeight + 1));
}

/** Only the server can find this editor's text. */
export class UnlinkedEditor extends Error {}

const lookedUp = new WeakSet<Element>();

/** The whole text of a code editor's field, or null if a part is out of reach. Undefined for any other element. */
export function wholeTextOf(field: Element): string | null | undefined {
  const editor = editorOf(field);
  if (!editor) return field.matches('.cm-content') ? codeMirrorTextOf(field) : undefined;
  // The box in which the field moves may lie inside the editor's own.
  const box = field.closest('.monaco-editor, .CodeMirror, .ace_editor') ?? editor;
  const text = askPage('baas:editor-text', box);
  if (text !== undefined) return text;
  if (box.matches('.monaco-editor') && !lookedUp.has(box)) {
    lookedUp.add(box);
    throw new UnlinkedEditor();
  }
  return drawsOnlyPart(editor) ? null : editorTextOf(editor);
}

/** CodeMirror 6 is edited in place, with a gap for the lines that it leaves out. */
function codeMirrorTextOf(content: Element): string | null | undefined {
  return askPage('baas:editor-text', content) ?? (content.querySelector('.cm-gap') ? null : undefined);
}
