import { clean } from './clean.ts';
import { type DomElement, parseHtml } from './dom.ts';

export interface Page {
  body: DomElement;
  /** Its own, or else its first major heading. */
  title: string | undefined;
}

export function openHtml(html: string, baseUrl?: string): Page {
  const document = parseHtml(html);
  const ownTitle = document.documentElement.querySelector('head > title')?.textContent;
  const body = clean(document, baseUrl);
  const title = (ownTitle?.trim() || body.querySelector('h1, h2')?.textContent)?.replace(/\s+/g, ' ').trim();
  return { body, title: title || undefined };
}
