import { openHtml } from '../html/open.ts';
import { toMarkdown } from '../html/to-markdown.ts';
import { toText } from '../html/to-text.ts';

interface Input {
  html: string;
  to: 'markdown' | 'plain';
  baseUrl?: string;
  /** Keeps the images that are data URIs. */
  embedImages?: boolean;
}

/** For HTML that is already text, such as a browser's page. A blank page gives an empty string. */
export function convertHtml({ html, to, baseUrl, embedImages }: Input): string {
  const { body } = openHtml(html, baseUrl);
  return to === 'plain' ? toText(body) : toMarkdown(body, { embedImages });
}
