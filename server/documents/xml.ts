// Elements are matched by their local names: prefixes, and in strict files even namespaces, vary.
import { DOMParser, type Document, type Element, type Node, XMLSerializer } from '@xmldom/xmldom';
import { strFromU8, strToU8 } from 'fflate';

export type { Element };

export function parseXml(bytes: Uint8Array | undefined): Element | undefined {
  if (!bytes) return undefined;
  const parser = new DOMParser({ locator: false, onError: () => {} });
  return parser.parseFromString(strFromU8(bytes).replace(/^\ufeff/, ''), 'text/xml').documentElement ?? undefined;
}

export function serializeXml(root: Element): Uint8Array {
  return strToU8(new XMLSerializer().serializeToString(root));
}

const isElement = (node: Node): node is Element => node.nodeType === 1;

export function children(parent: Element | undefined, name?: string): Element[] {
  const found: Element[] = [];
  for (let node = parent?.firstChild; node; node = node.nextSibling) {
    if (isElement(node) && (!name || node.localName === name)) found.push(node);
  }
  return found;
}

/** The first element at a path of names below `parent`. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce<Element | undefined>((node, name) => children(node, name)[0], parent);
}

export function descendants(root: Element | undefined, name: string, found: Element[] = []): Element[] {
  for (let node = root?.firstChild; node; node = node.nextSibling) {
    if (!isElement(node)) continue;
    if (node.localName === name) found.push(node);
    descendants(node, name, found);
  }
  return found;
}

export function attribute(node: Element | undefined, name: string): string | undefined {
  return node && Array.from(node.attributes).find(({ localName }) => localName === name)?.value;
}

/** The `val` of the element at a path, which is how Office stores most properties. */
export function property(parent: Element | undefined, ...path: string[]): string | undefined {
  return attribute(child(parent, ...path), 'val');
}

/** A switch is on by being there, unless its value says otherwise. */
export function isOn(parent: Element | undefined, ...path: string[]): boolean | undefined {
  const node = child(parent, ...path);
  return node && !['0', 'false', 'off'].includes(attribute(node, 'val') ?? '');
}

/** Makes an element in the namespace, and with the prefix, of `like`. */
export function create(like: Element, name: string, content: (Element | string)[] = [], val?: string): Element {
  const document = like.ownerDocument as Document;
  const qualified = (local: string): string => (like.prefix ? `${like.prefix}:${local}` : local);
  const node = document.createElementNS(like.namespaceURI, qualified(name));
  if (val !== undefined) node.setAttributeNS(like.namespaceURI, `${like.prefix ?? 'w'}:val`, val);
  for (const part of content) node.appendChild(typeof part === 'string' ? document.createTextNode(part) : part);
  return node;
}

export function remove(node: Element | undefined): void {
  node?.parentNode?.removeChild(node);
}
