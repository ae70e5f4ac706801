// domino is the parser that turndown uses, so one tree serves both. It runs no script and fetches nothing.
import { createRequire } from 'node:module';

/** The part of the DOM that is used here. domino's own types would put the browser's globals into the whole project. */
export interface DomNode {
  nodeType: number;
  nodeName: string;
  textContent: string;
  parentNode: DomElement | null;
  firstChild: DomNode | null;
  nextSibling: DomNode | null;
  previousSibling: DomNode | null;
  remove(): void;
}

export interface DomElement extends DomNode {
  ownerDocument: DomDocument;
  innerHTML: string;
  outerHTML: string;
  /** What a <template> holds. */
  content?: DomNode;
  attributes: ArrayLike<{ name: string }>;
  getAttribute(name: string): string | null;
  hasAttribute(name: string): boolean;
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
  appendChild(node: DomNode): void;
  /** At least one node is required: with none, domino also removes the siblings. */
  replaceWith(node: DomNode | string, ...more: DomNode[]): void;
  querySelector(selector: string): DomElement | null | undefined;
}

export interface DomDocument {
  title: string;
  documentElement: DomElement;
  body: DomElement;
  createElement(tag: string): DomElement;
  getElementsByTagName(tag: string): ArrayLike<DomElement>;
}

const domino: {
  createDocument(html: string, force: true): DomDocument;
  impl: Record<'Element' | 'HTMLElement', { prototype: object }>;
} = createRequire(import.meta.url)('@mixmark-io/domino');

// domino's lists predate iterators, which Readability relies on.
Object.getPrototypeOf(parseHtml('').getElementsByTagName('p'))[Symbol.iterator] ??= Array.prototype.values;

// An element's `children` follow the tree only once their `length` is read. Readability would lose an article's later blocks.
Object.defineProperty(domino.impl.HTMLElement.prototype, 'children', {
  configurable: true,
  get(): unknown {
    const list = Reflect.get(domino.impl.Element.prototype, 'children', this);
    list.updateCache();
    return list;
  },
});

export function parseHtml(html: string): DomDocument {
  return domino.createDocument(html, true);
}

export const isElement = (node: DomNode): node is DomElement => node.nodeType === 1;
export const isTextNode = (node: DomNode): boolean => node.nodeType === 3;
export const isComment = (node: DomNode): boolean => node.nodeType === 8;
export const tagOf = (node: DomNode): string => node.nodeName.toLowerCase();

export function childNodes(parent: DomNode): DomNode[] {
  const nodes: DomNode[] = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

export function children(parent: DomNode, ...tags: string[]): DomElement[] {
  return childNodes(parent)
    .filter(isElement)
    .filter((child) => tags.length === 0 || tags.includes(tagOf(child)));
}

/** The elements below `root`, in document order. */
export function descendants(root: DomNode, ...tags: string[]): DomElement[] {
  const found: DomElement[] = [];
  const visit = (parent: DomNode): void => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (!isElement(node)) continue;
      if (tags.length === 0 || tags.includes(tagOf(node))) found.push(node);
      visit(node);
    }
  };
  visit(root);
  return found;
}

export function closest(node: DomNode, ...tags: string[]): DomElement | undefined {
  let parent = node.parentNode;
  while (parent && !tags.includes(tagOf(parent))) parent = parent.parentNode;
  return parent ?? undefined;
}

export function moveChildren(from: DomNode, to: DomElement): void {
  while (from.firstChild) to.appendChild(from.firstChild);
}

export function replaceWithChildrenOf(old: DomElement, holder: DomNode): void {
  const [first, ...more] = childNodes(holder);
  if (first) old.replaceWith(first, ...more);
  else old.remove();
}

export function rename(old: DomElement, tag: string): DomElement {
  const renamed = old.ownerDocument.createElement(tag);
  moveChildren(old, renamed);
  old.replaceWith(renamed);
  return renamed;
}

export function tableRows(table: DomElement): DomElement[] {
  const sections = ['thead', 'tbody', 'tfoot'].flatMap((tag) => children(table, tag));
  return [table, ...sections].flatMap((section) => children(section, 'tr'));
}
