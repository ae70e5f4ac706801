import { escapeHtml } from '../../../util/escape.ts';
import { isWebArchive, pageOfArchive } from '../html/web-archive.ts';
import { readText } from '../read-text.ts';
import type { Content, Source } from '../types.ts';

/** A standard sniffer stops after 1,024 bytes and knows no XML prolog. Saved pages often declare theirs later. */
const declaration = /<meta\s[^>]*?charset\s*=\s*["']?\s*([\w-]+)|<\?xml[^>]*encoding=["']([\w-]+)/i;

const voidElements = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/i;

export async function read({
  bytes,
  charset,
  name,
  type,
  warn,
}: Pick<Source, 'bytes' | 'charset' | 'name' | 'type' | 'warn'>): Promise<Content & { kind: 'html' }> {
  const [, inMeta, inProlog] = declaration.exec(bytes.toString('latin1', 0, 16_384)) ?? [];
  const text = await readText({ bytes, charset: charset ?? inMeta ?? inProlog, warn });
  if (isWebArchive(text)) return { kind: 'html', html: await pageOfArchive(bytes) };
  const isXml = /^\s*<\?xml/.test(text) || /\bxhtml\b/i.test(`${name} ${type}`);
  return { kind: 'html', html: isXml ? fromXhtml(text) : text };
}

/** To an HTML parser `<script/>` is never closed, and takes the rest of the page with it. */
function fromXhtml(text: string): string {
  return text
    .replace(/<([a-z][\w:-]*)(\s[^<>]*)?\/>/gi, (all, tag, attributes = '') =>
      voidElements.test(tag) ? all : `<${tag}${attributes}></${tag}>`,
    )
    .replace(/<!\[CDATA\[(.*?)(?:\]\]>|$)/gs, (_, content) => escapeHtml(content));
}
