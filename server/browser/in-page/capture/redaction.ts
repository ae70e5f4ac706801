// A PDF keeps text that is painted over, and the addresses of links. So secrets are taken out of the document itself.
import type { Handle } from '../contract.ts';
import { held } from '../dom/handles.ts';
import { forgetAll } from '../dom/memo.ts';
import { contentOf, textlessTags } from '../dom/text.ts';
import { descendantsOf, piercing, renderedChildrenOf, renderedParentOf, tagOf } from '../dom/tree.ts';
import { Undoable } from '../dom/undoable.ts';
import { canvasesShowing } from './canvases.ts';

/** Those that a PDF draws, links to, or keeps for screen readers. */
const attributes = ['href', 'alt', 'title', 'aria-label', 'placeholder', 'label'];

const changes = new Undoable();

function attributeOf(element: Element, name: string): string {
  const isLink = element instanceof HTMLAnchorElement;
  return name === 'href' ? (isLink ? element.href : '') : (element.getAttribute(name) ?? '');
}

/** What a PDF holds beside the text that the page shows. Without a title, it is named by its address. */
export function printedExtras(): string[] {
  const holders = descendantsOf(document).filter((element) => attributes.some((name) => element.hasAttribute(name)));
  return [
    document.title || location.href,
    ...holders.flatMap((one) => attributes.map((name) => attributeOf(one, name))),
  ];
}

function textNodesOf(element: Element): Text[] {
  if (textlessTags.has(tagOf(element))) return [];
  return renderedChildrenOf(element).flatMap((child) =>
    child instanceof Text ? [child] : child instanceof Element ? textNodesOf(child) : [],
  );
}

function setText(node: Text, text: string): void {
  changes.change(
    () => node.data,
    (data) => node.replaceData(0, node.length, data),
    text,
  );
}

function redactField(field: HTMLInputElement | HTMLTextAreaElement, value: string): void {
  const { selectionStart, selectionEnd } = field;
  if (selectionStart !== null) changes.onUndo(() => field.setSelectionRange(selectionStart, selectionEnd));
  changes.change(
    () => field.value,
    (text) => Object.assign(field, { value: text }),
    value,
  );
}

function replaceAll(secrets: RegExp, mask: string): void {
  forgetAll();
  const shows = (text: string): boolean => text.search(secrets) >= 0;
  const masked = (text: string): string => text.replace(secrets, () => mask);
  if (!document.title && shows(location.href)) {
    document.title = mask;
    changes.onUndo(() => document.querySelector('title')?.replaceChildren());
  }
  for (const element of descendantsOf(document)) {
    for (const name of attributes.filter((one) => shows(attributeOf(element, one)))) {
      const write = (value: string): void => element.setAttribute(name, value);
      changes.change(() => element.getAttribute(name) ?? '', write, masked(attributeOf(element, name)));
    }
    const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
    if (isField && !element.matches('[type=password], [type=hidden], [type=file]') && shows(element.value)) {
      redactField(element, masked(element.value));
    }
    if (element.matches('script, style, textarea')) continue;
    for (const node of renderedChildrenOf(element)) if (node instanceof Text) setText(node, masked(node.data));
  }
  // What is left is spread over several nodes.
  forgetAll();
  const holders = descendantsOf(document).filter((element) => shows(contentOf(element).replaceAll(mask, '\n')));
  const outer = new Set(holders.map(renderedParentOf));
  for (const holder of holders.filter((one) => !outer.has(one))) {
    for (const [index, node] of textNodesOf(holder).entries()) setText(node, index === 0 ? mask : '');
  }
}

/** Puts the mask in the place of the texts, and hides the elements in `whole`, until `unredact`. */
export function redact(texts: string[], whole: Handle[], mask: string): boolean {
  changes.undo();
  const shows = (drawn: string): boolean => texts.some((text) => drawn.toUpperCase().includes(text.toUpperCase()));
  const hidden = [...whole.map(held), ...piercing(() => canvasesShowing(descendantsOf(document), shows))];
  for (const element of hidden) changes.style(element, { visibility: 'hidden' });
  if (texts.length === 0) return hidden.length > 0;
  const escaped = texts
    .toSorted((a, b) => b.length - a.length)
    .map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  const apply = (): void => piercing(() => replaceAll(new RegExp(escaped.join('|'), 'gi'), mask));
  apply();
  // The page may draw itself anew for printing. This listener comes after its own.
  addEventListener('beforeprint', apply);
  changes.onUndo(() => removeEventListener('beforeprint', apply));
  return true;
}

export function unredact(): void {
  changes.undo();
}
