import { createHash } from 'node:crypto';
import { readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, parse, sep } from 'node:path';
import { SetupError } from '../base/errors.ts';
import { readText } from '../base/files.ts';
import { splitLines } from '../tests/markdown-lines.ts';
import { criteriaTitle, headingOf, linesOf } from './sections.ts';
import type { Attachment, Ticket } from './ticket.ts';

const leadingKey = /^\[?([A-Z][A-Z\d_]*-\d+)\b\]?[\s:–—-]*/;

/** The ticket in a Markdown file, or `undefined` when the file is a test. */
export async function readTicketFile(path: string): Promise<Ticket | undefined> {
  if (!/\.(md|markdown)$/i.test(path)) return undefined;
  const text = await readText(path);
  const { name } = parse(path);
  const title = splitLines(text).find(({ kind, depth }) => kind === 'heading' && depth === 1)?.whole ?? '';
  const key = (leadingKey.exec(title) ?? leadingKey.exec(name))?.[1];
  if (text.includes('\0') || !isTicket(text, path, key !== undefined)) return undefined;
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
function isTicket(text: string, path: string, hasKey: boolean): boolean {
  const lines = splitLines(text);
  const titles = linesOf(text).flatMap((line) => headingOf(line)?.title ?? []);
  const has = (title: RegExp): boolean => titles.some((one) => title.test(one));
  if (has(/to reproduce$|^repro(duction)?( steps)?$|^str$/i)) return true;
  if (/^scenario:/i.test(titles[0] ?? '') || lines.some(({ whole }) => /^action:/i.test(whole))) return false;
  if (basename(dirname(path)) === 'tickets') return true;
  if (!hasKey) return has(criteriaTitle) && !has(/^steps$/i);
  const hasList = lines.some(({ kind }) => kind === 'item' || kind === 'row');
  return (
    !hasList ||
    has(criteriaTitle) ||
    has(/^(description|comments)$/i) ||
    lines.some(({ whole }) => /^actual\b/i.test(whole))
  );
}

/** Only files in or below the ticket's folder: what is read here is sent to the model. */
async function linkedFiles(text: string, folder: string): Promise<Attachment[]> {
  const root = (await realpath(folder)) + sep;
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
