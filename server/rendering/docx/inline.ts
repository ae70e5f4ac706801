import { createHash } from 'node:crypto';
import { unescape as decodeLeniently } from 'node:querystring';
import {
  BookmarkEnd,
  BookmarkStart,
  ExternalHyperlink,
  ImageRun,
  InternalHyperlink,
  type IRunOptions,
  type ParagraphChild,
  Tab,
  TextRun,
} from 'docx';
import type { Picture } from '../layout.ts';

/** Each picture and bookmark needs a unique id, and by default the docx library gives them all 1. */
let lastNumber = 0;

export const runStyles = new Map<string, IRunOptions>([
  ...['b', 'strong', 'th', 'dt', 'summary'].map((tag) => [tag, { bold: true }] as const),
  ...['i', 'em', 'cite', 'var', 'dfn'].map((tag) => [tag, { italics: true }] as const),
  ...['s', 'del', 'strike'].map((tag) => [tag, { strike: true }] as const),
  ...['u', 'ins'].map((tag) => [tag, { underline: {} }] as const),
  ...['code', 'kbd', 'samp'].map((tag) => [tag, { style: 'VerbatimChar' }] as const),
  ['sub', { subScript: true }],
  ['sup', { superScript: true }],
  ['mark', { highlight: 'yellow' }],
]);

/** Word refuses a whole file over one character that XML does not allow. */
export function xmlText(text: string): string {
  return text.replace(/(?![\t\n\r])\p{Cc}|[\p{Cs}\ufffe\uffff]/gu, '');
}

export function textRun(text: string, style: IRunOptions = {}): TextRun {
  return new TextRun({ ...style, text: xmlText(text) });
}

export function codeRuns(code: string): TextRun[] {
  return xmlText(code)
    .replace(/\n$/, '')
    .split('\n')
    .map((line, index) => {
      const children = line.split(/(\t)/).map((piece) => (piece === '\t' ? new Tab() : piece));
      return new TextRun({ children, break: index === 0 ? 0 : 1 });
    });
}

export function pictureRun({ bytes, type, width, height }: Picture, description = ''): ImageRun {
  return new ImageRun({
    type: type === 'jpeg' ? 'jpg' : 'png',
    data: bytes,
    transformation: { width, height },
    altText: { id: String(++lastNumber), name: 'Picture', description: xmlText(description) },
  });
}

export function bookmark(id: string): ParagraphChild[] {
  const number = ++lastNumber;
  return [new BookmarkStart(bookmarkName(id), number), new BookmarkEnd(number)];
}

/** Word allows 40 letters and digits, and hides a name that starts with an underscore. */
function bookmarkName(id: string): string {
  return `_${createHash('sha256').update(id).digest('hex').slice(0, 24)}`;
}

export function linked(child: ParagraphChild, href: string): ParagraphChild {
  const children = [child];
  if (href.startsWith('#'))
    return new InternalHyperlink({ children, anchor: bookmarkName(decodeLeniently(href.slice(1))) });
  return URL.canParse(href) ? new ExternalHyperlink({ children, link: new URL(href).href }) : child;
}
