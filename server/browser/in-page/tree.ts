// Ways through a document that has shadow roots.
import { memoized } from './memo.ts';

export type Root = Document | Element | ShadowRoot;

// A form's fields shadow its members: with <input name="id">, `form.id` is that input. Accessors are not fooled.
function accessor<T>(prototype: object, name: string): (node: Node) => T {
  const get = Object.getOwnPropertyDescriptor(prototype, name)?.get;
  return (node) => get?.call(node);
}

export const parentNodeOf = accessor<ParentNode | null>(Node.prototype, 'parentNode');
export const tagOf = accessor<string>(Element.prototype, 'localName');

/** The parent, or the host for the top of a shadow tree. */
export function parentOf(node: Node): Element | null {
  const parent = parentNodeOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** The parent as rendered: slotted content sits in its slot. */
export function renderedParentOf(node: Element | Text): Element | null {
  return node.assignedSlot ?? parentOf(node);
}

export function renderedChildrenOf(element: Element): Node[] {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const children: Node[] = [];
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The element, then everything that it is rendered in. */
export function* lineageOf(element: Element | null): Generator<Element> {
  for (let current = element; current; current = renderedParentOf(current)) yield current;
}

export function closest(element: Element | null, selector: string): Element | undefined {
  for (const ancestor of lineageOf(element)) if (ancestor.matches(selector)) return ancestor;
  return undefined;
}

export function isWithin(element: Element | null, container: Element): boolean {
  for (const ancestor of lineageOf(element)) if (ancestor === container) return true;
  return false;
}

/** Every element under a root in document order, with the content of open shadow roots right after their hosts. */
export const descendantsOf = memoized((root: Root): Element[] => {
  const found: Element[] = [];
  const collect = (scope: Root): void => {
    if (scope instanceof Element && scope.shadowRoot) collect(scope.shadowRoot);
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_ELEMENT);
    for (let node = walker.nextNode(); node instanceof Element; node = walker.nextNode()) {
      found.push(node);
      if (node.shadowRoot) collect(node.shadowRoot);
    }
  };
  collect(root);
  return found;
});

export const hasShadowRoots = memoized(
  (root: Root): boolean =>
    (root instanceof Element && root.shadowRoot !== null) || descendantsOf(root).some(({ shadowRoot }) => shadowRoot),
);

/** `querySelectorAll` that also looks inside shadow roots. */
export function selectAll(root: Root, css: string): Element[] {
  if (!hasShadowRoots(root)) return [...root.querySelectorAll(css)];
  return descendantsOf(root).filter((element) => element.matches(css));
}

export function focusedElement(): Element | null {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused;
}

export function elementAt(x: number, y: number): Element | null {
  let element = document.elementFromPoint(x, y);
  while (element?.shadowRoot) {
    const inner = element.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === element || parentOf(inner) === null) break;
    element = inner;
  }
  return element;
}

export function isFrame(element: Element): boolean {
  return element.matches('iframe, frame');
}

/** Elements that an attribute names by id, as `aria-labelledby` does. */
export function referencedBy(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute)?.split(/\s+/);
  const root = ids && element.getRootNode();
  if (!ids || !(root instanceof Document || root instanceof ShadowRoot)) return [];
  return ids.flatMap((id) => root.getElementById(id) ?? []);
}

// `element.labels` searches the whole document for each element, which is quadratic on a long form.
const labelsByControl = memoized((root: Node): Map<Element, HTMLLabelElement[]> => {
  const labels = new Map<Element, HTMLLabelElement[]>();
  if (!(root instanceof Document || root instanceof ShadowRoot)) return labels;
  for (const label of root.querySelectorAll('label')) {
    if (label.control) labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
  }
  return labels;
});

export function labelsOf(element: Element): HTMLLabelElement[] {
  return 'labels' in element ? (labelsByControl(element.getRootNode()).get(element) ?? []) : [];
}
