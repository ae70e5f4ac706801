// MHTML: a page as browsers save it in one file, and what Confluence and others export as a Word document.
import { decodeText } from '../encoding.ts';
import { damaged } from '../refusals.ts';

export function isWebArchive(start: string): boolean {
  const { headers } = splitPart(start.slice(0, 2048));
  return /^[\w-]+:/.test(headers) && /^content-type:\s*multipart\/related/im.test(headers);
}

/** The first HTML part, decoded. The others are its frames, styles and pictures. */
export function pageOfArchive(bytes: Buffer, warn: (message: string) => void): string {
  const file = bytes.toString('latin1');
  const [, quoted, bare] = /boundary=(?:"([^"]+)"|([^\s;]+))/i.exec(file) ?? [];
  const page = file
    .split(`--${quoted ?? bare}`)
    .slice(1)
    .map(splitPart)
    .find(({ headers }) => /^content-type:\s*text\/html/im.test(headers));
  if (!page) throw damaged('MHTML');
  const charset = /charset="?([\w-]+)/i.exec(page.headers)?.[1];
  return decodeText(unwrap(page), { charset, warn });
}

function splitPart(part: string): { headers: string; body: string } {
  const end = part.search(/\r?\n\r?\n|$/);
  return { headers: part.slice(0, end), body: part.slice(end) };
}

function unwrap({ headers, body }: { headers: string; body: string }): Buffer {
  const encoding = /^content-transfer-encoding:\s*(\S+)/im.exec(headers)?.[1]?.toLowerCase();
  if (encoding === 'base64') return Buffer.from(body, 'base64');
  if (encoding !== 'quoted-printable') return Buffer.from(body, 'latin1');
  const byte = (_: string, hex?: string): string => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : '');
  return Buffer.from(body.replace(/=(?:\r?\n|([\da-f]{2}))/gi, byte), 'latin1');
}
