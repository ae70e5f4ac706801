import { printable } from '../../results/reports/text.ts';
import type { Block, Inline, Line } from '../tracker/blocks.ts';
import type { Mark } from '../tracker/tracker.ts';

const icons = { success: '✅', error: '❌', warning: '⚠️' };

/**
 * What a forge acts on after it has read the Markdown, so that no backslash stops it: mentions, references (and with
 * them closing keywords), addresses, emoji codes and commits. It leaves only code alone.
 */
const isActive = /[@#]|!\d|:\/\/|:[\w+-]+:|www\.|[a-z]-\d|(?=[a-f]*\d)[\da-f]{7}/i;

const escaped = (plain: string): string => plain.replace(/[\\`|*_[\]<>~&$]|!$/g, '\\$&');

function text(value: string): string {
  return printable(value)
    .replace(/\s+/g, ' ')
    .replace(/[^ `|\\]*[^ `|\\.,]|[`|\\]/g, (word) => (isActive.test(word) ? `\`${word}\`` : escaped(word)));
}

function inline(part: Inline): string {
  if (typeof part === 'string') return text(part);
  if (part.kind === 'strong') return `**${text(part.text)}**`;
  if (part.kind === 'badge') return part.tone ? `${icons[part.tone]} ${part.text}` : part.text;
  const address = part.url.replace(/[\s()<>|\\]/g, (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, '0')}`);
  return `${part.kind === 'picture' ? '!' : ''}[${escaped(part.name)}](${address})`;
}

/** Its start must not pass for that of a list. */
const lineOf = (line: Line): string =>
  line
    .map(inline)
    .join('')
    .trim()
    .replace(/^[-+=]|(?<=^\d+)[.)]/, '\\$&');
const rowOf = (cells: string[]): string => `| ${cells.join(' | ')} |`;

function block(one: Block): string {
  if (one.kind === 'paragraph') return lineOf(one.line);
  if (one.kind === 'panel') return `${icons[one.tone]} ${lineOf(one.line)}`;
  if (one.kind === 'list') return one.items.map((item) => `- ${lineOf(item)}`).join('\n');
  return [one.head, one.head.map(() => '---'), ...one.rows.map((cells) => cells.map(lineOf))].map(rowOf).join('\n');
}

/** A comment of ours begins with a mark that is not shown. A quotation of it begins otherwise. */
export function commentBody({ runId, topic, startedAt }: Mark, blocks: Block[]): string {
  const mark = [runId, topic && `on ${topic}`, startedAt && `at ${startedAt}`].filter(Boolean).join(' ');
  return [`<!-- baas run ${mark} -->`, ...blocks.map(block)].filter(Boolean).join('\n\n');
}

export function markOf(body: string): Mark | undefined {
  const [, runId, topic, startedAt] = /^<!-- baas run ([\w-]+)(?: on (\S+))?(?: at (\S+))? -->/.exec(body) ?? [];
  return runId === undefined ? undefined : { runId, topic, startedAt };
}
