// postal-mime drops the charset that an attachment declares, so mailsplit reads the parts' headers a second time.
import { Splitter, type SplitterChunk } from '@zone-eu/mailsplit';
import type { Attachment } from 'postal-mime';

type Part = Extract<SplitterChunk, { type: 'node' }>;

/** The `Content-Type` of each attachment, with its charset. */
export async function typesWithCharsets(message: Buffer, attachments: Attachment[]): Promise<string[]> {
  const parts = attachments.length > 0 ? await partsOf(message) : [];
  // Both libraries keep the message's order. The disposition tells an attached text from the message's own.
  return attachments.map(({ mimeType, disposition }) => {
    const at = parts.findIndex((part) => typeOf(part) === mimeType && (part.disposition || null) === disposition);
    const [part] = at < 0 ? [] : parts.splice(at, 1);
    return part?.charset ? `${mimeType}; charset=${JSON.stringify(part.charset)}` : mimeType;
  });
}

async function partsOf(message: Buffer): Promise<Part[]> {
  // postal-mime has already applied its own limits.
  const splitter = new Splitter({ ignoreEmbedded: true, maxHeadSize: Infinity, maxChildNodes: Infinity });
  const chunks: SplitterChunk[] = await splitter.end(message).toArray();
  return chunks.filter((chunk) => chunk.type === 'node');
}

/** For a part with no type, mailsplit guesses one from the file name, and postal-mime takes MIME's default. */
function typeOf({ headers, contentType }: Part): string | false {
  return headers !== false && headers.hasHeader('content-type') ? contentType : 'text/plain';
}
