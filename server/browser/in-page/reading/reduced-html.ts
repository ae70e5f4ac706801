// The established way of showing a page to a model: its HTML, reduced to chosen tags.
import type { ReducedHtmlOptions } from '../contract.ts';
import { textlessTags } from '../dom/text.ts';
import { renderedChildrenOf, tagOf } from '../dom/tree.ts';
import { isRendered, styleOf } from '../dom/visibility.ts';
import { findAll } from '../selectors/selectors.ts';

const structureTags = ['ul', 'ol', 'li', 'table', 'thead', 'tbody', 'tr', 'th', 'td'];
const attributesToKeep = ['id', 'class', 'name', 'type', 'title', 'value', 'aria-label'];
const voidTags = new Set(['input', 'img', 'br', 'hr']);

/** The established form leaves apostrophes as they are, which the shared helper does not. */
function escapeHtml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');
}

function randomLetters(): string {
  return String.fromCharCode(...crypto.getRandomValues(new Uint8Array(10)).map((byte) => 97 + (byte % 26)));
}

export function reducedHtml({ tags, marker, attributes, selector, includeInvisible }: ReducedHtmlOptions): string {
  const keptAttributes = new Set([marker.toLowerCase(), ...attributesToKeep, ...attributes]);
  const seen = new Set<Element>();

  const reduce = (node: Node, insideWanted: boolean): string => {
    if (node instanceof Text) return insideWanted ? escapeHtml(node.data.replace(/\s+/g, ' ')) : '';
    if (!(node instanceof Element) || seen.has(node)) return '';
    seen.add(node);
    const tag = tagOf(node);
    if (textlessTags.has(tag) && !tags.includes(tag)) return '';
    if (!includeInvisible && styleOf(node).display === 'none') return '';
    const shown = includeInvisible || isRendered(node) || (insideWanted && tag === 'option');
    const wanted = shown && tags.includes(tag);
    if (wanted || insideWanted) node.setAttribute(marker, randomLetters());
    const content = renderedChildrenOf(node)
      .map((child) => reduce(child, wanted || (insideWanted && shown)))
      .join('');
    if (!wanted && !(insideWanted && shown && structureTags.includes(tag))) return content;
    const kept = [...node.attributes]
      .filter(({ name }) => keptAttributes.has(name) || name.startsWith('data-'))
      .filter(({ name }) => name !== 'value' || !node.matches('[type=password]'))
      .map(({ name, value }) => ` ${name}="${escapeHtml(value)}"`);
    return `<${tag}${kept.join('')}>${voidTags.has(tag) ? '' : `${content.trim()}</${tag}>`}`;
  };

  return findAll(selector ?? 'body')
    .map((root) => reduce(root, false))
    .join('');
}
