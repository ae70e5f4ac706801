// Traversal of a document that has shadow roots.
import { forgetAll, memoized } from './memo.ts';

export type Root = Document | Element | ShadowRoot;

// A form's fields shadow its members: with <input name="id">, `form.id` is that input. Accessors are not fooled.
function accessor<T>(prototype: object, name: string): (node: Node) => T {
  const get = Object.getOwnPropertyDescriptor(prototype, name)?.get;
  return (node) => get?.call(node);
}

export const parentNodeOf = accessor<ParentNode | null>(Node.prototype, 'parentNode');
export const tagOf = accessor<string>(Element.prototype, 'localName');

const closedRoots = new WeakMap<Element, ShadowRoot>();
let isPiercing = false;

/** Takes note of the closed shadow roots around a node. */
export function revealRootOf(node: Node): void {
  for (let root = node.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode())
    closedRoots.set(root.host, root);
}

/** Only the search for secrets enters closed shadow roots. */
export function piercing<T>(search: () => T): T {
  const was = isPiercing;
  isPiercing = true;
  if (!was) forgetAll();
  try {
    return search();
  } finally {
    isPiercing = was;
    if (!was) forgetAll();
  }
}

export function shadowRootOf(element: Element): ShadowRoot | null {
  return element.shadowRoot ?? ((isPiercing && closedRoots.get(element)) || null);
}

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
  for (let child = (shadowRootOf(element) ?? element).firstChild; child; child = child.nextSibling)
    children.push(child);
  return children;
}

export function childElementsOf(parent: Root): Element[] {
  const children: Element[] = [];
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) children.push(child);
  return children;
}

/** The element, then everything that it is rendered in. */
export function* lineageOf(element: Element | null): Generator<Element> {
  for (let current = element; current; current = renderedParentOf(current)) yield current;
}

export function closest(element: Element | null, selector: string): Element | undefined {
  for (let at = element; at; at = renderedParentOf(at)) if (at.matches(selector)) return at;
  return undefined;
}

export function isWithin(element: Element | null, container: Element): boolean {
  for (let at = element; at; at = renderedParentOf(at)) if (at === container) return true;
  return false;
}

/**
 * Every element under a root in document order, with the content of open shadow roots right after their hosts.
 * Under a root that is itself in a shadow tree, that includes what is slotted into it.
 */
export const descendantsOf = memoized((root: Root): Element[] => {
  const found: Element[] = [];
  const add = (element: Element, followsSlots: boolean): void => {
    if (element !== root) found.push(element);
    const shadowRoot = shadowRootOf(element);
    if (shadowRoot) addChildren(shadowRoot, false);
    if (followsSlots && element instanceof HTMLSlotElement) {
      for (const slotted of element.assignedElements()) add(slotted, true);
    }
    addChildren(element, followsSlots);
  };
  const addChildren = (parent: Root, followsSlots: boolean): void => {
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling) add(child, followsSlots);
  };
  if (root instanceof Element) add(root, true);
  else addChildren(root, false);
  return found;
});

/** Whether anything under a root is out of the reach of `querySelectorAll` and `innerText`. */
export const hasShadowRoots = memoized((root: Root): boolean => {
  const crosses = (element: Element): boolean => element.shadowRoot !== null || element instanceof HTMLSlotElement;
  return (root instanceof Element && crosses(root)) || descendantsOf(root).some(crosses);
});

const placesIn = memoized(
  (root: Root): Map<Element, number> => new Map(descendantsOf(root).map((element, index) => [element, index])),
);
const placeOf = (element: Element): number => placesIn(document).get(element) ?? 0;

/** Joins the results of several searches: each element once, in document order. */
export function selectUnder<T>(scopes: T[], select: (scope: T) => Element[]): Element[] {
  const lists = scopes.map(select).filter((list) => list.length > 0);
  if (lists.length < 2) return [...new Set(lists[0])];
  const found = new Set(lists.flat());
  return [...found].sort((a, b) => placeOf(a) - placeOf(b));
}

/** `querySelectorAll` that also looks inside shadow roots. */
export function selectAll(root: Root, css: string): Element[] {
  if (!hasShadowRoots(root)) return [...root.querySelectorAll(css)];
  return descendantsOf(root).filter((element) => element.matches(css));
}

export function focusedElement(): Element | null {
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = shadowRootOf(inner)?.activeElement ?? null) focused = inner;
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
  const tag = tagOf(element);
  return tag === 'iframe' || tag === 'frame';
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
    const { control } = label;
    if (control) labels.set(control, [...(labels.get(control) ?? []), label]);
  }
  return labels;
});

export function labelsOf(element: Element): HTMLLabelElement[] {
  const isLabelable = 'labels' in element || tagOf(element).includes('-');
  return isLabelable ? (labelsByControl(element.getRootNode()).get(element) ?? []) : [];
}
