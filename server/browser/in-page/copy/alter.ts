// Changes a copy, to show whether a check would notice.
import type { Alteration } from '../contract.ts';
import { closest, descendantsOf, renderedChildrenOf, tagOf } from '../dom/tree.ts';
import { findAll } from '../selectors/selectors.ts';
import { fieldOf } from '../semantics/fields.ts';

const valueAttributes = ['datetime', 'aria-valuenow', 'aria-valuetext'];
const valueIsAttribute = 'option, progress, meter';

/** Garbling twice would give the text back. */
const garbled = new WeakSet<Node>();

/** Mirrors each alphabet (a becomes z), which also reverses the sort order of texts. */
function otherThan(char: string): string {
  const code = char.codePointAt(0) ?? 0;
  const range = ['09', 'az', 'AZ'].find((ends) => char >= ends.charAt(0) && char <= ends.charAt(1));
  if (range) return String.fromCharCode(range.charCodeAt(0) + range.charCodeAt(1) - code);
  // The digits of every script start at an even code.
  if (/\p{Nd}/u.test(char)) return String.fromCodePoint(code ^ 1);
  const mirrored = String.fromCodePoint(code ^ 15);
  return /\p{L}/u.test(mirrored) && mirrored.toLowerCase() !== char.toLowerCase() ? mirrored : 'x';
}

const garble = (text: string): string => text.replace(/[\p{L}\p{Nd}]/gu, otherThan);

function garbleNode(node: Node): void {
  if (garbled.has(node)) return;
  garbled.add(node);
  if (node instanceof Text) node.data = garble(node.data);
  if (!(node instanceof Element) || tagOf(node) === 'style') return;
  const isField = node instanceof HTMLTextAreaElement || (node instanceof HTMLInputElement && node.type !== 'file');
  if (isField) node.value = garble(node.value);
  for (const name of [...valueAttributes, ...(node.matches(valueIsAttribute) ? ['value', 'label'] : [])]) {
    const value = node.getAttribute(name);
    if (value !== null) node.setAttribute(name, garble(value));
  }
  for (const child of renderedChildrenOf(node)) if (child instanceof Text) garbleNode(child);
}

export function alterCopy(selector: string, change: Alteration): number {
  const matches = findAll(selector);
  if (change === 'remove') {
    for (const match of matches) Element.prototype.remove.call(match);
    return matches.length;
  }
  // Checks read a label's field, and the `<time>` around a text, as part of it.
  const wholes = matches.flatMap((match) => [match, fieldOf(match), closest(match, 'time') ?? match]);
  for (const element of wholes.flatMap((whole) => [whole, ...descendantsOf(whole)])) garbleNode(element);
  return matches.length;
}
