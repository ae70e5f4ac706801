// Reduces a page to what a reader sees, in the plain elements that the writers know.
import { mathMlToLatex } from '../math/math-ml.ts';
import { escapeLines } from './build.ts';
import {
  childNodes,
  children,
  closest,
  type DomDocument,
  type DomElement,
  type DomNode,
  descendants,
  isComment,
  isElement,
  moveChildren,
  rename,
  tableRows,
  tagOf,
} from './dom.ts';
import { flattenShadowRoots } from './shadow.ts';

const neverContent = new Set(
  'script style title template noscript iframe object embed canvas svg link meta base datalist rp'.split(' '),
);
const hiddenStyle = /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all)/i;
const blockStyle = /(^|;)\s*display\s*:\s*block/i;
const struckStyle = /text-decoration(-line)?\s*:[^;]*line-through/i;
const codeLanguage = /\b(?:language|lang|highlight-source|highlight)-(?!default|none|text)([\w+#-]+)/;
const headings = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];
const synonyms: Record<string, string> = {
  b: 'strong',
  i: 'em',
  s: 'del',
  strike: 'del',
  kbd: 'code',
  samp: 'code',
  tt: 'code',
};
const mergeable = new Set(['strong', 'em', 'del', 'code', 'sup', 'sub']);

/** Cleans the body in place. Addresses become absolute when there is a `baseUrl`. */
export function clean(document: DomDocument, baseUrl?: string): DomElement {
  const { documentElement } = document;
  // A page of frames has no body.
  if (!document.body) documentElement.appendChild(document.createElement('body'));
  const { body } = document;
  const declaredBase = documentElement.querySelector('base[href]')?.getAttribute('href') ?? '';
  const base = absoluteUrl(declaredBase, baseUrl) || baseUrl;
  flattenShadowRoots(body);
  for (const math of descendants(body, 'math', 'script')) keepTex(math);
  removeUnseen(body);
  for (const node of descendants(body)) simplify(node, base);
  for (const table of descendants(body, 'table')) if (isLayout(table)) unwrapTable(table);
  mergeNeighbours(body);
  return body;
}

/** Empty for an address that would run a script. */
export function absoluteUrl(address: string, base: string | undefined): string {
  const resolvable = URL.canParse(address, base);
  const url = new URL(resolvable ? address : '', resolvable ? base : 'http://unresolved.invalid');
  if (/^(javascript|vbscript):/.test(url.protocol)) return '';
  return resolvable && base ? url.href : address.trim();
}

/** KaTeX, MathJax and MediaWiki keep the TeX source beside what they draw. Other MathML is translated. */
function keepTex(node: DomElement): void {
  const type = node.getAttribute('type') ?? '';
  const annotation = descendants(node, 'annotation').find(
    (entry) => entry.getAttribute('encoding') === 'application/x-tex',
  );
  const given = type.startsWith('math/tex')
    ? node.textContent
    : (annotation?.textContent ?? node.getAttribute('alttext'));
  const tex = given ?? (tagOf(node) === 'math' ? mathMlToLatex(node) : undefined);
  if (!tex) return;
  let drawn = node;
  for (let above = node.parentNode; above && tagOf(above) === 'span'; above = above.parentNode) {
    if (/\b(katex|mwe-math-element)\b/.test(above.getAttribute('class') ?? '')) drawn = above;
  }
  const span = node.ownerDocument.createElement('span');
  span.setAttribute(
    'data-tex',
    node.getAttribute('display') === 'block' || type.includes('display') ? 'display' : 'inline',
  );
  span.textContent = tex.trim();
  drawn.replaceWith(span);
}

function removeUnseen(parent: DomElement): void {
  for (const node of childNodes(parent)) {
    if (isComment(node)) node.remove();
    if (!isElement(node)) continue;
    const hidden = node.hasAttribute('hidden') && node.getAttribute('hidden') !== 'until-found';
    const closed = tagOf(node) === 'dialog' && !node.hasAttribute('open');
    const unseen = hidden || closed || hiddenStyle.test(node.getAttribute('style') ?? '');
    if (unseen || neverContent.has(tagOf(node))) node.remove();
    else removeUnseen(node);
  }
}

function simplify(node: DomElement, base: string | undefined): void {
  const tag = tagOf(node);
  for (const { name } of Array.from(node.attributes)) if (name.startsWith('on')) node.removeAttribute(name);
  if (tag === 'a') simplifyLink(node, base);
  else if (tag === 'img') simplifyImage(node, base);
  else if (tag === 'pre') simplifyCode(node);
  else if (tag === 'input') simplifyInput(node);
  else if (tag === 'textarea') simplifyTextArea(node);
  else if (tag === 'rt') node.replaceWith(`(${node.textContent.trim()})`);
  else if (tag === 'summary' || tag === 'legend') rename(node, 'p');
  else if (tag === 'span' && struckStyle.test(node.getAttribute('style') ?? '')) rename(node, 'del');
  else if (tag === 'span' && blockStyle.test(node.getAttribute('style') ?? '')) rename(node, 'div');
  else if (tag === 'select')
    node.replaceWith(
      descendants(node, 'option')
        .map(({ textContent }) => textContent.trim())
        .join(', '),
    );
  else if (tag === 'ul' || tag === 'ol') adoptStrayLists(node);
  // Google Docs wraps a whole document in a <b> that is not bold.
  else if (tag === 'b' && /font-weight:\s*normal/.test(node.getAttribute('style') ?? '')) rename(node, 'span');
  else if (Object.hasOwn(synonyms, tag)) rename(node, synonyms[tag] ?? tag);
}

function simplifyLink(link: DomElement, base: string | undefined): void {
  const href = link.getAttribute('href') ?? '';
  const withinPage = href.startsWith('#');
  const isPermalink = href.includes('#') && /^[\s\u200b#¶§🔗]*$/u.test(link.textContent) && !link.querySelector('img');
  const address = withinPage || !href ? href : absoluteUrl(href, base);
  if (isPermalink) link.remove();
  else if (!address || address.startsWith('data:') || (withinPage && closest(link, ...headings)))
    link.removeAttribute('href');
  else link.setAttribute('href', address);
}

/** A field shows its value and a button its label. A password shows neither. */
function simplifyInput(input: DomElement): void {
  const value = input.getAttribute('value')?.trim();
  const isShown = !/^(hidden|password|checkbox|radio|file|image|range|color)$/i.test(input.getAttribute('type') ?? '');
  if (value && isShown) input.replaceWith(` ${value} `);
}

function simplifyTextArea(field: DomElement): void {
  const paragraph = field.ownerDocument.createElement('p');
  paragraph.innerHTML = escapeLines(field.textContent.trim());
  field.replaceWith(paragraph);
}

function simplifyImage(image: DomElement, base: string | undefined): void {
  const src = image.getAttribute('data-src') || image.getAttribute('src');
  if (image.getAttribute('width') === '1' && image.getAttribute('height') === '1') image.remove();
  else if (src) image.setAttribute('src', src.startsWith('data:') ? src : absoluteUrl(src, base));
}

/** Highlighters cut code into spans, and its lines into elements of their own. */
function simplifyCode(pre: DomElement): void {
  const holders = [children(pre, 'code')[0], pre, pre.parentNode, pre.parentNode?.parentNode];
  const classes = holders.map((holder) => (holder && isElement(holder) ? holder.getAttribute('class') : '')).join(' ');
  const language = codeLanguage.exec(classes)?.[1];
  if (language && !pre.hasAttribute('data-language')) pre.setAttribute('data-language', language);
  pre.textContent = codeText(pre);
}

function codeText(node: DomNode): string {
  if (!isElement(node)) return node.textContent;
  const tag = tagOf(node);
  if (tag === 'br') return '\n';
  if (
    tag === 'button' ||
    /\b(linenos?|line-number)(\s|$)/.test(tag === 'span' ? (node.getAttribute('class') ?? '') : '')
  )
    return '';
  const text = childNodes(node).map(codeText).join('');
  const endsLine =
    (tag === 'div' || tag === 'p') && !text.endsWith('\n') && !node.nextSibling?.textContent.startsWith('\n');
  return endsLine ? `${text}\n` : text;
}

/** Editors put a nested list beside the item that it belongs in. */
function adoptStrayLists(list: DomElement): void {
  let item: DomElement | undefined;
  for (const child of children(list)) {
    if (tagOf(child) === 'li') item = child;
    else if (tagOf(child) === 'ul' || tagOf(child) === 'ol') item?.appendChild(child);
  }
}

/** A table that only places things on the page. Its cells hold more than a pipe table can. */
function isLayout(table: DomElement): boolean {
  if (/presentation|none/.test(table.getAttribute('role') ?? '')) return true;
  const rows = tableRows(table).map((row) => children(row, 'td', 'th'));
  const cells = rows.flat();
  if (cells.length <= 1) return true;
  if (cells.some((cell) => tagOf(cell) === 'th')) return false;
  const isGrid = rows.filter((row) => row.length > 1).length > 1;
  const holds = (...tags: string[]): DomElement[] => cells.filter((cell) => descendants(cell, ...tags).length > 0);
  if (isGrid) return holds('table', 'h1', 'h2').some((cell) => cell.textContent.length > 1500);
  return holds('pre', ...headings).length > 0 || (holds('table').length > 0 && !isSmallWithMergedHeader(rows));
}

/** A small table with a merged header is data. A page layout with a banner has the same shape, but much more content. */
function isSmallWithMergedHeader([header = [], ...body]: DomElement[][]): boolean {
  const isMerged = header.some((cell) => Number(cell.getAttribute('colspan')) > 1 && cell.textContent.trim());
  return isMerged && body.some((row) => row.length > 1) && body.flat().every((cell) => cell.textContent.length < 500);
}

function unwrapTable(table: DomElement): void {
  const wrapper = table.ownerDocument.createElement('div');
  const cells = tableRows(table).flatMap((row) => children(row, 'td', 'th'));
  for (const cell of [...children(table, 'caption'), ...cells]) {
    if (!/\b(linenos|gutter)\b/.test(cell.getAttribute('class') ?? '')) wrapper.appendChild(rename(cell, 'div'));
  }
  table.replaceWith(wrapper);
}

/** `<b>a</b><b>b</b>` would become `**a****b**`, which Markdown reads differently. */
function mergeNeighbours(parent: DomElement): void {
  for (const node of children(parent)) {
    const before = node.previousSibling;
    if (!mergeable.has(tagOf(node)) || !before || !isElement(before) || before.nodeName !== node.nodeName) continue;
    if (node.hasAttribute('data-note-reference') || before.hasAttribute('data-note-reference')) continue;
    moveChildren(node, before);
    node.remove();
  }
  for (const node of children(parent)) mergeNeighbours(node);
}
