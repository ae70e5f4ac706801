// MHTML: a page as browsers save it in one file, and what Confluence and others export as a Word document.
import { fixWestern } from '../../../text/index.ts';
import { damaged } from '../errors.ts';

export function isWebArchive(start: string): boolean {
  const [headers = ''] = start.slice(0, 2048).split(/\r?\n\r?\n/);
  return /^[\w-]+:/.test(headers) && /^content-type:\s*multipart\/related/im.test(headers);
}

export async function pageOfArchive(bytes: Buffer): Promise<string> {
  const { default: PostalMime } = await import('postal-mime');
  const { html } = await PostalMime.parse(bytes);
  if (html === undefined) throw damaged('MHTML');
  // The page's frames follow it.
  return fixWestern(html.replace(/(?<=<\/html>)\s*<(!doctype|html)\b.*/is, ''));
}
