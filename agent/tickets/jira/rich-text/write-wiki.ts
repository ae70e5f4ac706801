import { printable } from '../../../results/reports/text.ts';
import type { Block, Inline } from './blocks.ts';

const icons = { success: '(/)', error: '(x)', warning: '(!)' };

/** Marks that are always markup or are at the edge of a word, and the starts of emoticons, entities and headings. */
const markup =
  /[|{}[\]!*_^~#]|(?<![\p{L}\d])[-+]|[-+](?![\p{L}\d])|\?(?=\?)|\((?=(?:[ynix/?]|on|off|flag|flagoff)\))|[:;](?=[()PD])|\\|&(?=#?\w+;)|(?<=^ ?(?:h\d|bq))\./gu;

export function toWiki(blocks: Block[]): string {
  return blocks.map(block).filter(Boolean).join('\n\n');
}

function block(node: Block): string {
  switch (node.type) {
    case 'panel':
      return `${icons[node.tone]} ${line(node.line)}`;
    case 'paragraph':
      return line(node.line);
    case 'list':
      return node.items.map((item) => `* ${line(item)}`).join('\n');
    case 'table': {
      // An empty cell would make the two bars of a header.
      const rows = node.rows.map((cells) => `|${cells.map((cell) => line([cell]) || ' ').join('|')}|`);
      return [`||${node.head.map(escaped).join('||')}||`, ...rows].join('\n');
    }
    case 'picture':
      return `!${node.file}|thumbnail!`;
  }
}

function line(parts: Inline[]): string {
  return parts.map(inline).join('').trim();
}

function inline(node: Inline): string {
  if (typeof node === 'string') return escaped(node);
  if ('strong' in node) return node.strong.trim() && `*${escaped(node.strong).trim()}*`;
  if ('file' in node) return `[^${node.file}]`;
  return node.tone ? `${icons[node.tone]} ${node.label}` : node.label;
}

/** Two backslashes are a line break, so a backslash goes as an entity, as does the dot that would make a heading. */
function escaped(text: string): string {
  return printable(text)
    .replace(/\s+/g, ' ')
    .replace(markup, (sign) => ('\\&.'.includes(sign) ? `&#${sign.charCodeAt(0)};` : `\\${sign}`));
}
