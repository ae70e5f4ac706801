import { createHash } from 'node:crypto';
import { readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, parse, sep } from 'node:path';
import { SetupError } from '../base/errors.ts';
import { readText } from '../base/files.ts';
import { fold } from '../base/text.ts';
import { type Block, isListed } from '../tests/blocks.ts';
import { locationOf } from '../tests/files.ts';
import { formatOf, markdown } from '../tests/formats.ts';
import type { TestSource } from '../tests/test.ts';
import { blocksOf, headingOf, type Part, partNamed } from './sections.ts';
import type { Attachment, Ticket } from './ticket.ts';
import { testOfTicket } from './ticket-test.ts';

const leadingKey = /^\[?([A-Z][A-Z\d_]*-\d+)\b\]?[\s:–—-]*/;

export const ticketFileSource: TestSource = {
  async load(path, context) {
    const ticket = await readTicketFile(path);
    const source = { kind: 'ticket', location: locationOf(path, context.projectDir) };
    return ticket && [await testOfTicket(ticket, { source }, context)];
  },
};

/** The ticket in a Markdown file, or `undefined` when the file is a test. */
export async function readTicketFile(path: string): Promise<Ticket | undefined> {
  if (formatOf(path) !== markdown) return undefined;
  const text = await readText(path);
  const { name } = parse(path);
  const blocks = blocksOf(text);
  const title = blocks.find(({ kind, depth }) => kind === 'heading' && depth === 1)?.text ?? '';
  const key = (leadingKey.exec(title) ?? leadingKey.exec(name))?.[1];
  if (text.includes('\0') || !isTicket(blocks, path, key !== undefined)) return undefined;
  if (text.trim() === '') throw new SetupError(`${path} is empty.`);
  return {
    key: key ?? name,
    summary: title.replace(leadingKey, ''),
    description: text.trim(),
    fields: [],
    comments: [],
    attachments: await linkedFiles(text, dirname(path)),
  };
}

/** The steps of a bug report lead to the bug, so running them as a test would pass a broken app. */
function isTicket(blocks: Block[], path: string, hasKey: boolean): boolean {
  const headings = blocks.flatMap((block) => headingOf(block) ?? []);
  const has = (part: Part): boolean => headings.some((heading) => heading.part === part);
  if (has('reproduction')) return true;
  const hasActions = blocks.some(({ label }) => fold(label?.name ?? '') === 'action');
  if (hasActions || fold(headings[0]?.title ?? '').startsWith('scenario:')) return false;
  if (basename(dirname(path)) === 'tickets') return true;
  if (!hasKey) return has('criteria') && !headings.some(({ title }) => fold(title) === 'steps');
  const tellsActual = blocks.some(({ text, label }) => partNamed(label?.name ?? text) === 'actual');
  return !blocks.some(isListed) || has('criteria') || has('discussion') || tellsActual;
}

/** Only files in or below the ticket's folder: what is read here is sent to the model. */
async function linkedFiles(text: string, folder: string): Promise<Attachment[]> {
  const root = (await realpath(folder)) + sep;
  // The links as they are written, in any block, are part of the fingerprint.
  const links = [...text.matchAll(/\]\(<?([^():<>"]+\.\w+)>?(?: "[^"]*")?\)/g)].map(([, link = '']) => link);
  const attachments: Attachment[] = [];
  for (const link of new Set(links)) {
    const path = await realpath(join(folder, link.replaceAll('%20', ' '))).catch(() => '');
    const isAllowed = path.startsWith(root) && !`${sep}${path.slice(root.length)}`.includes(`${sep}.`);
    const bytes = isAllowed && (await stat(path)).isFile() ? await readFile(path) : undefined;
    const revision = bytes ? createHash('sha256').update(bytes).digest('hex') : '';
    attachments.push({ name: basename(link), size: bytes?.length ?? 0, revision, read: async () => bytes });
  }
  return attachments;
}
