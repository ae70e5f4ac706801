import type { Handle } from '../contract.ts';
import { held } from '../dom/handles.ts';
import { contentOf } from '../dom/text.ts';
import { descendantsOf, piercing, renderedParentOf } from '../dom/tree.ts';
import { canvasesShowing, canvasTextOf } from './canvases.ts';
import { printedExtras, unredact } from './redaction.ts';

const blank = { color: 'transparent', backgroundColor: '#888', textShadow: 'none', filter: 'contrast(0)' };

let covers: Animation[] = [];

/** What an element draws that is not among its text nodes. */
function drawnTextOf(element: Element): string {
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
    return element.value || element.placeholder;
  if (element instanceof HTMLCanvasElement) return canvasTextOf(element) ?? '';
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join('\n');
  return element instanceof HTMLImageElement && element.naturalWidth === 0 ? element.alt : '';
}

export function concealableText(maxChars: number, forPaper = false): string | null {
  const root = document.documentElement;
  const text = piercing(() => [
    root && contentOf(root),
    ...descendantsOf(document).map(drawnTextOf),
    ...(forPaper ? printedExtras() : []),
  ])
    .filter(Boolean)
    .join('\n');
  return text.length > maxChars ? null : text;
}

/** The innermost elements that show one of the texts, in any case. Call it while `piercing`. */
export function elementsShowing(texts: string[]): Element[] {
  const secrets = texts.map((text) => text.toUpperCase());
  const shows = (text: string): boolean => {
    const capitals = text.toUpperCase();
    return secrets.some((secret) => capitals.includes(secret));
  };
  const canvases = canvasesShowing(descendantsOf(document), shows);
  const elements = secrets.length > 0 ? descendantsOf(document) : [];
  const holders = elements.filter((element) => shows(contentOf(element)));
  const outer = new Set(holders.map(renderedParentOf));
  const showsItself = (element: Element): boolean =>
    !outer.has(element) || [...element.childNodes].some((node) => node instanceof Text && shows(node.data));
  const fields = elements.filter((element) => shows(drawnTextOf(element)));
  return [...new Set([...holders.filter(showsItself), ...fields, ...canvases])];
}

/** An animation restyles an element without a change to the DOM that the page could notice or react to. */
export function conceal(texts: string[], whole: Handle[]): boolean {
  unconceal();
  covers = [...piercing(() => elementsShowing(texts)), ...whole.map(held)].map((element) => {
    // Painted grey, a canvas that lies over the page would hide all of it.
    const isOverlay = element instanceof HTMLCanvasElement && getComputedStyle(element).pointerEvents === 'none';
    const cover = isOverlay ? { opacity: 0 } : blank;
    return element.animate([cover, cover], { fill: 'both' });
  });
  return covers.length > 0;
}

export function unconceal(): void {
  for (const cover of covers.splice(0)) cover.cancel();
  unredact();
}
