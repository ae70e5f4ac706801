import type { CallToolResult, ImageContent } from '@modelcontextprotocol/server';
import { fileTypeFromBuffer } from 'file-type';

/** Lines that are empty or missing are left out. */
export function textReply(...lines: (string | undefined | false)[]): CallToolResult {
  return { content: [{ type: 'text', text: lines.filter(Boolean).join('\n') }] };
}

export async function imageOf(bytes: Uint8Array): Promise<ImageContent> {
  const mimeType = (await fileTypeFromBuffer(bytes))?.mime ?? 'image/jpeg';
  return { type: 'image', mimeType, data: Buffer.from(bytes).toString('base64') };
}

/** Up to `maxChars` from `start`, never ending in the middle of a letter. */
export function partOf(text: string, start: number, maxChars: number): string {
  const part = text.slice(start, start + maxChars);
  return start + maxChars < text.length ? part.replace(/[\ud800-\udbff]$/, '') : part;
}

export function cut(text: string, maxChars: number): string {
  const part = partOf(text, 0, maxChars);
  return part.length === text.length ? text : `${part}… [${text.length - part.length} more characters]`;
}
