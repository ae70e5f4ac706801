// A comment in Jira's two formats. Every string in it is text, and stays so in either.

import { printable } from '../../../results/reports/text.ts';
import type { Block, Line, Inline as Part, Tone } from '../../tracker/blocks.ts';

/** A piece of a comment, as nodes of Atlassian Document Format for Cloud and as wiki markup for Data Center. */
export interface Markup {
  adf: object[];
  wiki: string;
}

export type Inline = string | Markup;

const colours = { success: 'green', error: 'red', warning: 'yellow' };
const icons = { success: '(/)', error: '(x)', warning: '(!)' };

/** Marks that are always markup or are at the edge of a word, and the starts of emoticons, entities and headings. */
const wikiSigns =
  /[|{}[\]!*_^~#]|(?<![\p{L}\d])[-+]|[-+](?![\p{L}\d])|\?(?=\?)|\((?=(?:[ynix/?]|on|off|flag|flagoff)\))|[:;](?=[()PD])|\\|&(?=#?\w+;)|(?<=^ ?(?:h\d|bq))\./gu;

function text(value: string, marks?: object[]): Markup {
  const shown = printable(value).replaceAll('\n', ' ');
  // Two backslashes are a line break, so a backslash goes as an entity, as does the dot that would make a heading.
  const escaped = (sign: string): string => ('\\&.'.includes(sign) ? `&#${sign.charCodeAt(0)};` : `\\${sign}`);
  return {
    // The schema allows no empty text node.
    adf: value ? [{ type: 'text', text: shown, ...(marks && { marks }) }] : [],
    wiki: shown.replace(/\s+/g, ' ').replace(wikiSigns, escaped),
  };
}

export function strong(value: string): Markup {
  const { adf, wiki } = text(value, [{ type: 'strong' }]);
  return { adf, wiki: value.trim() && `*${wiki.trim()}*` };
}

/** A short word of our own, in colour. */
export function badge(word: string, tone?: Tone): Markup {
  const attrs = { text: word, color: tone ? colours[tone] : 'neutral' };
  return { adf: [{ type: 'status', attrs }], wiki: tone ? `${icons[tone]} ${word}` : word };
}

function fileLink(file: string, href: string): Markup {
  return { ...text(file, [{ type: 'link', attrs: { href } }]), wiki: `[^${file}]` };
}

/** An attached picture. Cloud cannot show one by its attachment, so it is also to be linked. */
function picture(file: string): Markup {
  return { adf: [], wiki: `!${file}|thumbnail!` };
}

/** In ADF the parts are the content of one node. In wiki markup they are joined. */
function node(type: string, parts: Markup[], gap = ''): Markup {
  const wiki = parts.map((part) => part.wiki).join(gap);
  return { adf: [{ type, content: parts.flatMap(({ adf }) => adf) }], wiki };
}

function joined(line: Inline[]): Markup {
  const parts = line.map((part) => (typeof part === 'string' ? text(part) : part));
  return { adf: parts.flatMap(({ adf }) => adf), wiki: parts.map(({ wiki }) => wiki).join('') };
}

export function paragraph(...line: Inline[]): Markup {
  const { adf, wiki } = node('paragraph', [joined(line)]);
  return { adf, wiki: wiki.trim() };
}

export function panel(tone: Tone, { adf, wiki }: Markup): Markup {
  return { adf: [{ type: 'panel', attrs: { panelType: tone }, content: adf }], wiki: `${icons[tone]} ${wiki}` };
}

/** The schema allows no empty list. */
export function list(paragraphs: Markup[]): Markup {
  const items = paragraphs.map((item) => ({ ...node('listItem', [item]), wiki: `* ${item.wiki}` }));
  return items.length > 0 ? node('bulletList', items, '\n') : text('');
}

export function table(head: string[], rows: Inline[][]): Markup {
  const row = (type: string, bar: string, cells: Inline[]): Markup => {
    const parts = cells.map((cell) => node(type, [paragraph(cell)]));
    // An empty cell would make the two bars of a header.
    const wiki = bar + parts.map((part) => part.wiki || ' ').join(bar) + bar;
    return { ...node('tableRow', parts), wiki };
  };
  // Wiki markup makes a header bold by itself.
  const names = head.map((name) => text(name, [{ type: 'strong' }]));
  return node('table', [row('tableHeader', '||', names), ...rows.map((cells) => row('tableCell', '|', cells))], '\n');
}

function inlineOf(part: Part): Inline {
  if (typeof part === 'string') return part;
  if (part.kind === 'strong') return strong(part.text);
  if (part.kind === 'badge') return badge(part.text, part.tone);
  if (part.kind === 'picture') return picture(part.name);
  const link = fileLink(part.name, part.url);
  return part.kind === 'file' ? link : { ...link, wiki: `[${part.name}|${part.url}]` };
}

export function markupOf(block: Block): Markup {
  const lineOf = (line: Line): Markup => paragraph(...line.map(inlineOf));
  if (block.kind === 'panel') return panel(block.tone, lineOf(block.line));
  if (block.kind === 'list') return list(block.items.map(lineOf));
  if (block.kind === 'table')
    return table(
      block.head,
      block.rows.map((cells) => cells.map((cell) => joined(cell.map(inlineOf)))),
    );
  const { adf, wiki } = joined(block.line.map(inlineOf));
  return adf.length > 0 ? lineOf(block.line) : { adf, wiki };
}

export function toAdf(blocks: Markup[]): object {
  return { type: 'doc', version: 1, content: blocks.flatMap(({ adf }) => adf) };
}

export function toWiki(blocks: Markup[]): string {
  return blocks.flatMap(({ wiki }) => wiki || []).join('\n\n');
}
