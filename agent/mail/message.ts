// An e-mail as a tester reads it.
import { createRequire } from 'node:module';
import { mendWestern } from '../../text/index.ts';
import { clip, squash } from '../base/text.ts';

export interface Message {
  from: string;
  /** In lower case, with those in copy. */
  to: string[];
  subject: string;
  /** What a mail program would show: the HTML part if there is one. */
  text: string;
  links: { text: string; url: string }[];
  attachments: string[];
}

/** The part of domino's DOM that is used here. It runs no script and fetches nothing. */
interface HtmlNode {
  nodeName: string;
  textContent: string;
  childNodes: ArrayLike<HtmlNode>;
  getAttribute?(name: string): string | null;
}

export const maxMessageBytes = 25_000_000;
const maxText = 200_000;
const unseen = ['HEAD', 'STYLE', 'SCRIPT', 'TITLE', '#comment'];
const inline = ['A', 'B', 'STRONG', 'I', 'EM', 'U', 'SPAN', 'FONT', 'CODE', 'SMALL', 'SUP', 'SUB', 'MARK', 'ABBR'];
const address = /https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]']/g;

/** `recipients` are those of the envelope, which has the blind copies too. */
export async function parseMessage(source: Uint8Array, recipients: string[] = []): Promise<Message> {
  const { default: PostalMime } = await import('postal-mime');
  const mail = await PostalMime.parse(source);
  const links: Message['links'] = [];
  const body = mendWestern(mail.html ?? mail.text ?? '');
  const text = mail.html ? textOf(parseHtml(body), links) : body;
  for (const [url] of text.matchAll(address))
    if (!links.some((link) => link.url === url)) links.push({ text: '', url });
  const addressed = [mail.to, mail.cc, mail.bcc].flatMap((list = []) => list.flatMap((one) => one.group ?? one));
  return {
    from: mendWestern(squash(`${mail.from?.name ?? ''} <${mail.from?.address ?? ''}>`)),
    to: [...new Set([...recipients, ...addressed.map((one) => one.address ?? '')].map((one) => one.toLowerCase()))],
    subject: mendWestern(mail.subject ?? ''),
    text: clip(text.split('\n').map(squash).filter(Boolean).join('\n'), maxText),
    links,
    attachments: mail.attachments.flatMap(({ filename }) => filename ?? []),
  };
}

function parseHtml(html: string): HtmlNode {
  return createRequire(import.meta.url)('@mixmark-io/domino').createDocument(html, true).documentElement;
}

function textOf(node: HtmlNode, links: Message['links']): string {
  const { nodeName } = node;
  if (nodeName === '#text') return node.textContent.replace(/\s+/g, ' ');
  if (unseen.includes(nodeName) || /display\s*:\s*none/i.test(node.getAttribute?.('style') ?? '')) return '';
  const inner = Array.from(node.childNodes, (child) => textOf(child, links)).join('');
  const url = nodeName === 'A' && node.getAttribute?.('href')?.trim();
  if (url) links.push({ text: squash(inner), url });
  if (nodeName === 'IMG') return ` ${node.getAttribute?.('alt') ?? ''} `;
  return inline.includes(nodeName) ? inner : `\n${inner}\n`;
}

/** The one-time codes that a message may mean. Those that stand alone on a line, or in the subject, are taken first. */
export function codesIn({ subject, text }: Message, after?: string): string[] {
  const words = `${subject}\n${text}`.replace(address, ' ').replace(/\S+@\S+/g, ' ');
  if (after !== undefined) {
    const [, rest] = squash(words).split(squash(after));
    return /[\p{L}\d]+(?:-[\p{L}\d]+|(?<=\b\d{3}) \d{3}\b)*/u.exec(rest ?? '')?.map(withoutGap) ?? [];
  }
  // Not a part of a date, a price, a telephone number or an id such as #1234.
  const shape = /(?<![\w#$€£+/-]|\d[ .,:])(?:\d{3}[ -]\d{3}|\d{4,8}|(?=[A-Z]*\d)[A-Z\d]{6,10})(?![\w/-]|[ .,:]\d)/g;
  const all = [...new Set(words.match(shape))];
  const alone = all.filter((code) => text.split('\n').includes(code));
  const notYears = all.filter((code) => Math.abs(Number(code) - new Date().getFullYear()) > 1 || !Number(code));
  const inSubject = notYears.filter((code) => subject.includes(code));
  return ([alone, inSubject, notYears].find((codes) => codes.length > 0) ?? []).map(withoutGap);
}

function withoutGap(code: string): string {
  return code.replace(/^(\d{3})[ -](\d{3})$/, '$1$2');
}
