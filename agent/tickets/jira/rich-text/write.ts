// What a comment of ours is made of. Every string in it is text, and stays so in either of Jira's formats.

import { printable } from '../../../results/reports/text.ts';

/** A piece of a comment, as nodes of Atlassian Document Format for Cloud and as wiki markup for Data Center. */
export interface Markup {
  adf: object[];
  wiki: string;
}

export type Inline = string | Markup;
export type Tone = 'success' | 'error' | 'warning';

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

export function fileLink(file: string, href: string): Markup {
  return { ...text(file, [{ type: 'link', attrs: { href } }]), wiki: `[^${file}]` };
}

/** An attached picture. Cloud cannot show one by its attachment, so it is also to be linked. */
export function picture(file: string): Markup {
  return { adf: [], wiki: `!${file}|thumbnail!` };
}

/** In ADF the parts are the content of one node. In wiki markup they are joined. */
function node(type: string, parts: Markup[], gap = ''): Markup {
  const wiki = parts.map((part) => part.wiki).join(gap);
  return { adf: [{ type, content: parts.flatMap(({ adf }) => adf) }], wiki };
}

export function paragraph(...line: Inline[]): Markup {
  const parts = line.map((part) => (typeof part === 'string' ? text(part) : part));
  const { adf, wiki } = node('paragraph', parts);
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

export function toAdf(blocks: Markup[]): object {
  return { type: 'doc', version: 1, content: blocks.flatMap(({ adf }) => adf) };
}

export function toWiki(blocks: Markup[]): string {
  return blocks.flatMap(({ wiki }) => wiki || []).join('\n\n');
}
