import { printable } from '../../../results/reports/text.ts';
import type { Block, Inline } from './blocks.ts';

const colours = { success: 'green', error: 'red', warning: 'yellow' };

export function toAdf(blocks: Block[]): object {
  return { type: 'doc', version: 1, content: blocks.flatMap(block) };
}

function block(node: Block): object[] {
  switch (node.type) {
    case 'panel':
      return [{ type: 'panel', attrs: { panelType: node.tone }, content: [paragraph(node.line)] }];
    case 'paragraph':
      return [paragraph(node.line)];
    case 'list': {
      const content = node.items.map((item) => ({ type: 'listItem', content: [paragraph(item)] }));
      return content.length > 0 ? [{ type: 'bulletList', content }] : [];
    }
    case 'table': {
      const head = node.head.map((strong) => ({ strong }));
      const content = [row('tableHeader', head), ...node.rows.map((cells) => row('tableCell', cells))];
      return [{ type: 'table', content }];
    }
    case 'picture':
      return [];
  }
}

function row(type: string, cells: Inline[]): object {
  return { type: 'tableRow', content: cells.map((cell) => ({ type, content: [paragraph([cell])] })) };
}

function paragraph(line: Inline[]): object {
  return { type: 'paragraph', content: line.flatMap(inline) };
}

function inline(node: Inline): object[] {
  if (typeof node === 'string') return text(node);
  if ('strong' in node) return text(node.strong, [{ type: 'strong' }]);
  if ('file' in node) return text(node.file, [{ type: 'link', attrs: { href: node.url } }]);
  return [{ type: 'status', attrs: { text: node.label, color: node.tone ? colours[node.tone] : 'neutral' } }];
}

/** The schema allows no empty text node. */
function text(value: string, marks?: object[]): object[] {
  return value ? [{ type: 'text', text: printable(value).replaceAll('\n', ' '), ...(marks && { marks }) }] : [];
}
