import TurndownService from 'turndown';
import { codeBlock, escapeInline, escapeText, pipeTable } from '../markdown.ts';
import { children, closest, type DomElement, type DomNode, descendants, isTextNode, tableRows, tagOf } from './dom.ts';
import { toLetters, toRoman } from './lists.ts';

type Write = (content: string, node: DomElement) => string;

/** Stands for a backslash until it is known whether the text begins a line. Parsed HTML never holds this character. */
const escapeIfFirst = '\0';
/** Spans are ignored beyond this column, or a few rows could ask for millions of cells. */
const lastSpannedColumn = 200;
const block = (markdown: string): string => `\n\n${markdown}\n\n`;
const oneLine = (markdown: string): string =>
  markdown
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ');
const indent = (markdown: string, width: number): string => markdown.replace(/\n(?=.)/g, `\n${' '.repeat(width)}`);
const inCell = (node: DomElement): boolean => closest(node, 'td', 'th') !== undefined;

/** Writes a tree that `clean` has prepared. */
export function toMarkdown(root: DomElement, { embedImages = false } = {}): string {
  const service = new TurndownService({ hr: '---' });
  service.escape = (text) => escapeText(text, escapeIfFirst).replace(/!$/, `${escapeIfFirst}!`);
  numberItems(root);

  const cells = new Map<DomElement, string>();
  const keepCell: Write = (content, node) => {
    cells.set(node, content);
    return '';
  };
  const byTag: Record<string, Write> = {
    'h1 h2 h3 h4 h5 h6': heading,
    strong: emphasis('**'),
    em: emphasis('*'),
    del: emphasis('~~'),
    'sup sub': script,
    p: (content) => block(content.trim()),
    dt: (content) => block(content.includes('**') ? content : `**${oneLine(content)}**`),
    'ul ol': wholeList,
    li: listItem,
    a: link,
    img: (_, node) => picture(node, embedImages),
    pre: code,
    input: checkbox,
    button: (content) => `${content} `,
    'td th caption': keepCell,
    table: (_, node) => table(node, cells),
  };
  const byAttribute: Record<string, Write> = {
    'data-tex': tex,
    'data-note-reference': (_, node) => `[^${noteLabel(node, 'data-note-reference')}]`,
    'data-note': (content, node) => block(`[^${noteLabel(node, 'data-note')}]: ${indent(content.trim(), 4)}`),
  };
  for (const [tags, replacement] of Object.entries(byTag))
    service.addRule(tags, { filter: tags.split(' '), replacement });
  for (const [name, replacement] of Object.entries(byAttribute)) {
    service.addRule(name, { filter: (node: DomElement) => node.hasAttribute(name), replacement });
  }
  return settleEscapes(service.turndown(root));
}

const noteLabel = (node: DomElement, attribute: string): string =>
  (node.getAttribute(attribute) ?? '').replace(/[^\w-]/g, '');

function heading(content: string, node: DomElement): string {
  const text = oneLine(content).replace(/^\*\*([^*]+)\*\*$/, '$1');
  if (!text || inCell(node)) return block(text);
  // A last word of number signs would be taken for the heading's closing mark.
  return block(`${'#'.repeat(Number(node.nodeName[1]))} ${text.replace(/ (#+)$/, ' \\$1')}`);
}

/** Markdown's emphasis marks cannot span paragraphs, or have white space just inside them. */
function emphasis(mark: string): Write {
  return (content, node) => {
    if (closest(node, 'code', tagOf(node)) || content.includes('\n\n') || !content.trim()) return content;
    const text = content.trim();
    const start = content.indexOf(text);
    const [lead, trail] = [content.slice(0, start), content.slice(start + text.length)];
    const [open, close] = canMark(text, node) ? [mark, mark] : [`<${tagOf(node)}>`, `</${tagOf(node)}>`];
    return lead + open + text + close + trail;
  };
}

/** Markdown prints the asterisks literally between punctuation and a letter, as in `**Note:**text`. */
function canMark(text: string, { previousSibling, nextSibling, textContent }: DomElement): boolean {
  const clashes = (inner: string, outer: string): boolean => /[\p{P}\p{S}]/u.test(inner) && /[\p{L}\p{N}]/u.test(outer);
  const beside = (node: DomNode | null): string => (node && isTextNode(node) ? node.textContent : '');
  const opens = /^\s/.test(textContent) || !clashes(text.slice(0, 1), beside(previousSibling).slice(-1));
  return opens && (/\s$/.test(textContent) || !clashes(text.slice(-1), beside(nextSibling).slice(0, 1)));
}

/** Markdown has no mark for these, and without one 10³ would read as 103. */
function script(content: string, node: DomElement): string {
  const isPlain = /^(st|nd|rd|th|er|re|e|[®™©†‡]|\\\*)$|^\\?\[/.test(content) || closest(node, 'code');
  return isPlain || !content.trim() ? content : `<${tagOf(node)}>${content}</${tagOf(node)}>`;
}

/** Gives every item its number once: counting its siblings each time would take quadratic time. */
function numberItems(root: DomElement): void {
  for (const list of descendants(root, 'ol')) {
    const items = children(list, 'li');
    const step = list.hasAttribute('reversed') ? -1 : 1;
    let number = integer(list, 'start') ?? (step < 0 ? items.length : 1);
    for (const item of items) {
      number = integer(item, 'value') ?? number;
      item.setAttribute('value', `${number}`);
      number += step;
    }
  }
}

function integer(node: DomElement, attribute: string): number | undefined {
  const value = Number.parseInt(node.getAttribute(attribute) ?? '', 10);
  return value >= 0 ? value : undefined;
}

/** Text refers to "item b", so the letter is kept, although Markdown counts only in decimals. */
function labelOf(number: number, type: string): string | undefined {
  if (!/^[ai]$/i.test(type)) return undefined;
  const label = /a/i.test(type) ? toLetters(number) : toRoman(number);
  return /[AI]/.test(type) ? label.toUpperCase() : label;
}

/** Text straight after a nested list would be read as part of its last item. */
function wholeList(content: string, node: DomElement): string {
  const parent = node.parentNode;
  const endsItem = parent && tagOf(parent) === 'li' && children(parent).at(-1) === node;
  return endsItem && !node.nextSibling?.textContent.trim() ? `\n${content}` : block(content);
}

function listItem(content: string, node: DomElement): string {
  const list = node.parentNode && tagOf(node.parentNode) === 'ol' ? node.parentNode : undefined;
  const number = integer(node, 'value') ?? 0;
  const label = labelOf(number, list?.getAttribute('type') ?? '');
  if (label) return `- ${label}. ${indent(content.trim(), 2)}\n`;
  const marker = list ? `${number}. ` : '- ';
  return `${marker}${indent(content.trim(), marker.length)}\n`;
}

function destination(address: string): string {
  return address.replace(/[\s<>\\]/g, encodeURIComponent).replace(/[()]/g, '\\$&');
}

function link(content: string, node: DomElement): string {
  const href = node.getAttribute('href');
  if (!href || !content.trim() || closest(node, 'code')) return content;
  if (!content.includes('\n\n')) return `[${oneLine(content)}](${destination(href)})`;
  // A link around blocks, such as a card, goes on the first line of its text.
  return content.replace(
    /^(#+ |- |\d+\. )?([^\s|`].*?) *$/m,
    (_, mark = '', text) => `${mark}[${text}](${destination(href)})`,
  );
}

function picture(node: DomElement, embedImages: boolean): string {
  const alt = escapeInline(oneLine(node.getAttribute('alt') ?? ''));
  const src = node.getAttribute('src') ?? '';
  const address = src.startsWith('data:') && !embedImages ? '' : destination(src);
  return alt || address ? `![${alt}](${address})` : '';
}

function code(_: string, node: DomElement): string {
  const text = node.textContent.replace(/^\s*\n/, '').trimEnd();
  if (!inCell(node)) return block(codeBlock(text, node.getAttribute('data-language')?.replace(/[^\w+#-]/g, '')));
  const span = (line: string): string => (line.includes('`') ? escapeInline(line) : line.trim() && `\`${line}\``);
  return block(text.split('\n').map(span).join('\n'));
}

function checkbox(_: string, node: DomElement): string {
  if (node.getAttribute('type') !== 'checkbox') return '';
  const space = node.nextSibling?.textContent.startsWith(' ') ? '' : ' ';
  return (node.hasAttribute('checked') ? '[x]' : '[ ]') + space;
}

function tex(_: string, node: DomElement): string {
  // A tag inside a formula would be markup to a renderer that knows no math.
  const source = oneLine(node.textContent).replace(/<(?=[a-z/!?])/gi, '< ');
  return node.getAttribute('data-tex') === 'display' && !inCell(node) ? block(`$$\n${source}\n$$`) : `$${source}$`;
}

/** A merged cell's text stands in its first position, and the others are left empty. */
function table(node: DomElement, cells: Map<DomElement, string>): string {
  const coveredUntil: number[] = [];
  const grid = tableRows(node).map((row, rowIndex) => {
    const texts: string[] = [];
    for (const cell of children(row, 'td', 'th')) {
      while ((coveredUntil[texts.length] ?? 0) > rowIndex) texts.push('');
      const room = lastSpannedColumn - texts.length;
      const columns = Math.max(1, Math.min(integer(cell, 'colspan') || 1, room));
      for (let offset = 0; offset < columns; offset++) {
        if (room > 0) coveredUntil[texts.length] = rowIndex + (integer(cell, 'rowspan') || 1);
        texts.push(offset === 0 ? (cells.get(cell)?.trim() ?? '') : '');
      }
    }
    return texts;
  });
  const width = grid.reduce((widest, row) => Math.max(widest, row.findLastIndex(Boolean) + 1), 0);
  const rows = grid.filter((row) => row.some(Boolean)).map((row) => row.slice(0, width));
  const captions = children(node, 'caption').map((entry) => cells.get(entry)?.trim() ?? '');
  // Tables do not nest in Markdown, so an inner one becomes a line for each row.
  const written =
    inCell(node) || rows.length === 0 ? rows.map((row) => row.filter(Boolean).join('; ')).join('\n') : pipeTable(rows);
  return block([...captions, written].filter(Boolean).join('\n\n'));
}

function settleEscapes(markdown: string): string {
  const beginsLine = /^((?:[ >]|- |\d+\. |\[\^[\w-]+\]: )*\d*)\0/gm;
  // A link after "!" would be a picture.
  const settled = markdown.replace(/\0!(\[?)/g, (_, bracket) => (bracket ? '\\![' : '!'));
  return settled.replace(beginsLine, '$1\\').replaceAll(escapeIfFirst, '');
}
