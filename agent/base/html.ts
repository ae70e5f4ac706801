// HTML as a person reads it, where there is no browser to show it.
import { squash } from './text.ts';

/** The part of domino's DOM that is used here. It runs no script and fetches nothing. */
interface HtmlNode {
  nodeName: string;
  textContent: string;
  parentNode: HtmlNode | null;
  previousElementSibling: HtmlNode | null;
  childNodes: ArrayLike<HtmlNode>;
  getAttribute?(name: string): string | null;
}

export interface Link {
  text: string;
  url: string;
}

/** Not named in the import, since its types would put the browser's globals into the whole project. */
export const htmlParser = '@mixmark-io/domino';

const unseen = ['HEAD', 'STYLE', 'SCRIPT', 'TITLE', '#comment'];
const inline = 'A ABBR B CODE DEL EM FONT I INS KBD MARK S SMALL SPAN STRONG SUB SUP TT U WBR'.split(' ');
const hiddenByStyle = /display\s*:\s*none|visibility\s*:\s*hidden|(?<!-)(?:opacity|max-height)\s*:\s*0(?![.\d])/i;

/** A line for each block, table row and item of a list. */
export async function readHtml(html: string): Promise<{ text: string; links: Link[] }> {
  const { default: domino } = await import(htmlParser);
  const links: Link[] = [];
  return { text: tidyLines(textOf(domino.createDocument(html, true).documentElement, links)), links };
}

/** Without empty lines, and without the characters that take no room. */
export function tidyLines(text: string): string {
  const lines = text.replace(/[\u00ad\u200b\u200c\u2060\ufeff]|\u034f/g, '').split('\n');
  return lines.map(squash).filter(Boolean).join('\n');
}

function textOf(node: HtmlNode, links: Link[]): string {
  const { nodeName } = node;
  const attribute = (name: string): string | undefined => node.getAttribute?.(name) ?? undefined;
  if (nodeName === '#text') return node.textContent.replace(/\s+/g, ' ');
  if (unseen.includes(nodeName) || attribute('hidden') !== undefined || hiddenByStyle.test(attribute('style') ?? ''))
    return '';
  const inner = Array.from(node.childNodes, (child) => textOf(child, links)).join('');
  const url = nodeName === 'A' && attribute('href')?.trim();
  if (url) links.push({ text: squash(tidyLines(inner)), url });
  if (nodeName === 'IMG') return ` ${attribute('alt') ?? ''} `;
  if (nodeName === 'TD' || nodeName === 'TH') return ` ${inner} `;
  if (nodeName === 'LI') return `\n${markerOf(node)} ${inner.trim()}\n`;
  return inline.includes(nodeName) ? inner : `\n${inner}\n`;
}

/** A list within an item gives its details, and does not begin the count anew. */
function markerOf(item: HtmlNode): string {
  const list = item.parentNode;
  if (list?.nodeName !== 'OL' || list.parentNode?.nodeName === 'LI') return '-';
  let number = Number(list.getAttribute?.('start') ?? 1);
  for (let earlier = item.previousElementSibling; earlier; earlier = earlier.previousElementSibling) number++;
  return `${number}.`;
}
