import { join } from 'node:path';
import { stringify } from 'yaml';
import { writeAtomically } from '../../util/write-atomically.ts';
import { squash } from '../base/text.ts';
import { digest } from '../learning/memory/entry.ts';
import { shortened } from '../results/reports/text.ts';
import { safeFileName } from '../results/store/files.ts';
import { type Block, isListed } from '../tests/blocks.ts';
import { fieldOf, isOfStep } from '../tests/labels.ts';
import { readDocument } from '../tests/markdown.ts';
import { Refusal } from './refusal.ts';

interface Typed {
  /** One step on each line, or a whole test in Markdown. */
  text: string;
  name?: string;
  login?: string;
}

const listMarker = /^(\d+[.)]|[-*•])(\s+|$)/;
const longestTitle = 80;

/** Typed steps are saved as a test file. Its path follows from its name, so runs of one name share a history. */
export async function writeTypedTest(
  projectDir: string,
  { text: given, name, login }: Typed,
): Promise<{ title: string; path: string }> {
  // Text that is copied from a ticket or a wiki often has no-break spaces.
  const text = given.replaceAll('\u00a0', ' ').replace(/\r\n?/g, '\n');
  const steps = text
    .split('\n')
    .map((line) => line.trim().replace(listMarker, ''))
    .filter(Boolean);
  const last = steps.at(-1);
  if (!last) throw new Refusal('INVALID_REQUEST', 'There are no steps.', 'Write one on each line.');

  const { shared, blocks } = readDocument({ file: 'The typed test', text });
  const heading = blocks[0]?.kind === 'heading' && blocks[0].depth === 1 ? blocks[0] : undefined;
  const isMarkdown = Object.keys(shared).length > 0 || blocks.some(isMarkup);
  const title = name ?? shortened((heading ? titleOf(heading) : last.replaceAll('**', '')).trim(), longestTitle);
  const stem = `${[...safeFileName(title)].slice(0, 40).join('').toLowerCase()}-${digest(name ?? steps).slice(0, 6)}`;
  const path = `.baas/typed/${stem}.${isMarkdown ? 'md' : 'yaml'}`;
  const content = isMarkdown
    ? asMarkdown(text, blocks, heading, { ...shared, ...(login && { login }) }, title)
    : stringify({ name: title, login, steps });
  await writeAtomically(join(projectDir, path), content);
  return { title, path };
}

/** Without any of these, each line is a step exactly as it was typed. */
function isMarkup({ kind, label }: Block): boolean {
  return (
    kind === 'heading' ||
    kind === 'table' ||
    kind === 'code' ||
    Boolean(label && (label.isBold || isOfStep(fieldOf(label.name))))
  );
}

function titleOf({ text, label }: Block): string {
  return label?.rest && fieldOf(label.name) === 'name' ? label.rest : text;
}

function asMarkdown(text: string, blocks: Block[], heading: Block | undefined, fields: object, title: string): string {
  const lines = text.split('\n');
  const hasList = blocks.some(
    (block) => block.kind === 'table' || (isListed(block) && listMarker.test(lines[block.line - 1] ?? '')),
  );
  for (const block of blocks) {
    const line = lines[block.line - 1] ?? '';
    const isBare =
      ['text', 'item'].includes(block.kind) && block.depth === 0 && !block.isQuoted && !listMarker.test(line);
    // In a document, the reader tells a step from a description. Anywhere else a bare line is a step.
    if (isBare && !(heading && hasList)) lines[block.line - 1] = `- ${line}`;
    else if (block === heading)
      lines.fill('', block.line - 1, line.trim().startsWith('#') ? block.line : block.line + 1);
    else if (line.startsWith('#') && block.depth === 1 && !fieldOf(block.label?.name ?? block.text))
      lines[block.line - 1] = `<!-- ${block.text} -->`;
  }
  const frontMatter = Object.keys(fields).length > 0 ? `---\n${stringify(fields, { lineWidth: 0 })}---\n` : '';
  const body = lines.slice((blocks[0]?.line ?? 1) - 1).join('\n');
  return `${frontMatter}# Scenario: ${squash(title)}\n${body}\n`;
}
