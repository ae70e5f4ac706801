// The attributes that an element has in a copy: its own, but for those that would load, run or move something.

import { tagOf } from '../dom/tree.ts';
import { holdsPassword } from '../semantics/inspection.ts';

const dropped = /^(autofocus|autoplay|loading|sandbox|srcdoc|http-equiv)$/;

/** An empty picture of the same size lays the page out the same. */
function standInFor({ naturalWidth, naturalHeight }: HTMLImageElement): string {
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="${naturalWidth}" height="${naturalHeight}"/>`;
  return `data:image/svg+xml,${encodeURIComponent(picture)}`;
}

export function isPassword(element: Element): boolean {
  return element.matches('input:read-write, input[type=password], input[readonly], textarea') && holdsPassword(element);
}

export function attributesOf(element: Element): [name: string, value: string][] {
  const tag = tagOf(element);
  // These stay, emptied, so that their neighbours keep their places.
  if (tag === 'script' || tag === 'source') return [];
  const attributes = new Map<string, string>();
  for (const name of element.getAttributeNames()) {
    if (!dropped.test(name) || tag.includes('-')) attributes.set(name, element.getAttribute(name) ?? '');
  }
  if (tag === 'input' && isPassword(element)) attributes.delete('value');
  // This takes the place of `src`, which selectors can then still match.
  if (tag === 'iframe') attributes.set('srcdoc', '');
  if (element instanceof HTMLImageElement && (element.naturalWidth > 0 || !element.complete)) {
    attributes.set('srcset', standInFor(element));
  }
  // Any other kind of link may connect to its address.
  if (element instanceof HTMLLinkElement && !element.sheet && !/^(canonical|alternate)$/.test(element.rel))
    attributes.delete('rel');
  return [...attributes];
}
