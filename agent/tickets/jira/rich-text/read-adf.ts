import { isObject } from '../../../../util/json.ts';
import { fenced, link, prefixed, quoted, table } from './markdown.ts';

interface Node {
  type: string;
  text: string;
  attrs: Record<string, unknown>;
  marks: Node[];
  content: Node[];
}

const inlineTypes = 'text hardBreak mention emoji status date inlineCard mediaInline placeholder inlineExtension'.split(
  ' ',
);

/** Atlassian Document Format as Markdown. Of a node that is not known, the content is kept. */
export function adfToMarkdown(document: unknown): string {
  return render(nodeOf(document)).trim();
}

function nodeOf(value: unknown): Node {
  const { type, text, attrs, marks, content } = isObject(value) ? value : ({} as Record<string, unknown>);
  const nodes = (list: unknown): Node[] => (Array.isArray(list) ? list.map(nodeOf) : []);
  return {
    type: String(type),
    text: typeof text === 'string' ? text : '',
    attrs: isObject(attrs) ? attrs : {},
    marks: nodes(marks),
    content: nodes(content),
  };
}

const plainText = (nodes: Node[]): string => nodes.map(({ text }) => text).join('');

function attribute({ attrs }: Node, ...names: string[]): string {
  return String(names.map((name) => attrs[name]).find((value) => value || value === 0) ?? '');
}

function render(node: Node): string {
  switch (node.type) {
    case 'text':
      return marked(node);
    case 'hardBreak':
      return '\n';
    case 'mention':
      return `@${attribute(node, 'text').replace(/^@/, '') || 'someone'}`;
    case 'date':
      return new Date(Number(attribute(node, 'timestamp'))).toJSON()?.slice(0, 10) ?? '';
    case 'media':
    case 'mediaInline':
      return `(attached: ${attribute(node, 'alt', 'url') || 'a file'})`;
    case 'placeholder':
      return '';
    case 'heading':
      return `${'#'.repeat(Math.min(6, Math.max(1, Number(node.attrs.level) || 1)))} ${inside(node)}`;
    case 'rule':
      return '---';
    case 'codeBlock':
      return fenced(plainText(node.content), attribute(node, 'language'));
    case 'blockquote':
      return quoted(inside(node));
    case 'expand':
    case 'nestedExpand':
      return [attribute(node, 'title') && `**${attribute(node, 'title')}**`, inside(node)].filter(Boolean).join('\n\n');
    case 'bulletList':
    case 'orderedList':
    case 'taskList':
    case 'decisionList':
      return list(node);
    case 'table':
      return table(
        node.content.map((row) => row.content.map((cell) => inside(cell))),
        node.content[0]?.content.every(({ type }) => type === 'tableHeader') ?? false,
      );
    default:
      return inside(node) || node.text || attribute(node, 'text', 'shortName', 'url');
  }
}

function inside({ type, content }: Node, gap = '\n\n'): string {
  const isLine = type === 'paragraph' || content.some((child) => inlineTypes.includes(child.type));
  return (isLine ? withPlainValues(content) : content)
    .map(render)
    .filter(Boolean)
    .join(isLine ? '' : gap);
}

/** What stands in quotes is a value to type or to look for, and would change if it had Markdown's signs in it. */
function withPlainValues(line: Node[]): Node[] {
  const values = [...plainText(line).matchAll(/"[^"]*"|“[^”]*”/g)];
  let end = 0;
  return line.map((node) => {
    const start = end;
    end += node.text.length;
    const cuts = (at: number): boolean => values.some(({ 0: value, index }) => at > index && at < index + value.length);
    if (!cuts(start) && !cuts(end)) return node;
    return { ...node, marks: node.marks.filter(({ type }) => type !== 'strong' && type !== 'code') };
  });
}

function marked({ text, marks }: Node): string {
  const core = text.trim();
  if (core === '') return text;
  const mark = (type: string): Node | undefined => marks.find((one) => one.type === type);
  const target = mark('link');
  let result = mark('code') ? `\`${core}\`` : core;
  if (target) result = link(result, attribute(target, 'href'));
  if (mark('strong')) result = `**${result}**`;
  if (mark('strike')) result = `~~${result}~~`;
  return text.replace(core, () => result);
}

function list(node: Node): string {
  const first = Number(node.attrs.order ?? 1);
  const items = node.content.map((item, index) => {
    // A nested task list is a sibling of the items, not a child of one.
    if (item.type === 'taskList') return prefixed(list(item), '  ');
    const marker = node.type === 'orderedList' ? `${first + index}. ` : '- ';
    const box = node.type === 'taskList' ? `[${item.attrs.state === 'DONE' ? 'x' : ' '}] ` : '';
    return marker + box + inside(item, '\n').replaceAll('\n', `\n${' '.repeat(marker.length)}`);
  });
  return items.join('\n');
}
