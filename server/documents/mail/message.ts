// A message as a document: its subject, its headers, its text, and then each attachment under its name.

import { escapeHtml } from '../../../util/escape.ts';
import { element, escapeLines } from '../html/build.ts';
import { descendants } from '../html/dom.ts';
import { openHtml } from '../html/open.ts';
import { admitNested, readNested } from '../nested.ts';
import { isBlank } from '../read.ts';
import type { Content, DocumentFile, Source } from '../types.ts';

export interface Attachment extends DocumentFile {
  /** The id that a `cid:` address in the message's HTML refers to. */
  contentId?: string;
}

export interface Message {
  subject?: string;
  /** Those that are empty are left out. */
  headers: Record<string, string | undefined>;
  html?: string;
  text?: string;
  attachments: Attachment[];
}

export function mailbox(name: string | undefined, address: string | undefined): string {
  return name && address && name !== address ? `${name} <${address}>` : name || address || '';
}

export async function writeMessage(message: Message, source: Source): Promise<Content> {
  const { subject, headers, attachments } = message;
  admitNested(attachments, source);
  const lines = Object.entries(headers).flatMap(([name, value]) =>
    value ? `${element('strong', `${name}:`)} ${escapeHtml(value)}` : [],
  );
  const { html, shown } = writeBody(message, source);
  const parts = [subject ? element('h1', escapeHtml(subject)) : '', element('p', lines.join('<br>')), html];
  for (const [index, attachment] of attachments.entries()) {
    const name = attachment.name || `${index + 1}`;
    const label = `The attachment ${JSON.stringify(name.slice(0, 200))}`;
    const content = await readNested(attachment, { label, under: 2 }, source);
    const isRead = typeof content === 'string';
    // Most pictures within the text are logos, so one that gave no text gets no section, nor a warning if it has none.
    const isLogo = !isRead && shown.has(attachment) && content.code !== 'TOO_LARGE';
    if (!isRead && !(isLogo && content.code === 'DOCUMENT_EMPTY'))
      source.warn(`${label} was not read: ${content.message}`);
    if (isLogo) continue;
    parts.push(element('h2', `Attachment: ${escapeHtml(name)}`), isRead ? content : element('p', '(not read)'));
  }
  return { kind: 'html', html: parts.join('\n'), title: subject };
}

function writeBody(
  { html = '', text = '', attachments }: Message,
  { embedImages }: Source,
): { html: string; shown: Set<Attachment> } {
  const shown = new Set<Attachment>();
  const { body } = openHtml(html);
  for (const image of descendants(body, 'img')) {
    const id = /^cid:(.*)/is.exec(image.getAttribute('src') ?? '')?.[1];
    if (id === undefined) continue;
    const picture = attachments.find(({ contentId }) => contentId?.replace(/^<|>$/g, '') === id);
    if (picture) shown.add(picture);
    if (picture && embedImages)
      image.setAttribute('src', `data:${picture.type};base64,${Buffer.from(picture.bytes).toString('base64')}`);
    else image.removeAttribute('src');
  }
  if (!isBlank(body.textContent) || isBlank(text)) return { html: body.innerHTML, shown };
  const paragraphs = text
    .replace(/\r\n?/g, '\n')
    .trim()
    .split(/\n\s*\n/);
  return { html: paragraphs.map((paragraph) => element('p', escapeLines(paragraph))).join('\n'), shown };
}
