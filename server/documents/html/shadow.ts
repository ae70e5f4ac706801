// A <template shadowrootmode> is shown in place of its parent's children, which appear only where its slots call for them.
import {
  childNodes,
  children,
  type DomElement,
  descendants,
  isComment,
  isElement,
  replaceWithChildrenOf,
} from './dom.ts';

/** Rewrites the tree to the one that a browser draws. */
export function flattenShadowRoots(body: DomElement): void {
  const slots: DomElement[] = [];
  const visit = (host: DomElement): void => {
    const template = children(host, 'template').find(isShadowRoot);
    if (template) for (const slot of attach(host, template)) slots.push(slot);
    for (const child of children(host)) visit(child);
  };
  visit(body);
  // Only now, since a slot may itself be passed on to a slot of an inner component.
  for (const slot of slots) if (!slot.hasAttribute('hidden')) replaceWithChildrenOf(slot, slot);
}

function isShadowRoot(template: DomElement): boolean {
  return /^(open|closed)$/i.test(template.getAttribute('shadowrootmode') ?? '');
}

/** Replaces the host's children by its shadow tree, and returns the slots with their content assigned. */
function attach(host: DomElement, template: DomElement): DomElement[] {
  const root = template.content ?? template;
  const slots = descendants(root, 'slot');
  const named = new Map(slots.toReversed().map((slot) => [slot.getAttribute('name') ?? '', slot]));
  const filled = new Set<DomElement>();
  template.remove();
  for (const node of childNodes(host)) {
    node.remove();
    const slot = named.get((isElement(node) && node.getAttribute('slot')) || '');
    if (!slot || isComment(node)) continue;
    if (!filled.has(slot)) slot.textContent = '';
    filled.add(slot);
    slot.appendChild(node);
  }
  for (const node of childNodes(root)) host.appendChild(node);
  return slots.filter((slot) => slot.parentNode);
}
