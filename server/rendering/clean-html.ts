import { openHtml } from '../documents/html/open.ts';

/** A page's body, reduced to what a reader sees, with absolute links. */
export function cleanHtml({ html, baseUrl }: { html: string; baseUrl?: string }): string {
  return openHtml(html, baseUrl).body.innerHTML;
}
