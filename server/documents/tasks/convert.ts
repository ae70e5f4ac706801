import type { DocumentLimits } from '../limits.ts';
import { isBlank, noText, type Reading, readDocument } from '../read.ts';
import { sheetsToMarkdown } from '../tables/sheets.ts';
import type { Conversion, DocumentFile } from '../types.ts';

interface Input extends DocumentFile {
  /** Keeps only the main content of a web page. Other documents are main content throughout. */
  article?: boolean;
}

export async function convert(input: Input, limits: DocumentLimits): Promise<Conversion> {
  const reading = await readDocument(input, limits);
  const { markdown, title } = await write(reading, input);
  if (isBlank(markdown)) throw noText(reading);
  const { content, format, warnings } = reading;
  return { markdown, format, title: content.title || title, warnings };
}

async function write({ content, format }: Reading, input: Input): Promise<{ markdown: string; title?: string }> {
  if (content.kind === 'text') return { markdown: content.text.replace(/\r*\n|\r/g, '\n') };
  if (content.kind === 'sheets') return { markdown: sheetsToMarkdown(content.sheets) };

  const [{ openHtml }, { toMarkdown }] = await Promise.all([
    import('../html/open.ts'),
    import('../html/to-markdown.ts'),
  ]);
  const isPage = format === 'html';
  const article =
    isPage && input.article
      ? (await import('../html/article.ts')).extractArticle(content.html, input.baseUrl)
      : undefined;
  const { body, title } = openHtml(article?.content ?? content.html, isPage ? input.baseUrl : undefined);
  const hasContent = body.textContent.trim() || (input.embedImages && body.querySelector('img[src]'));
  return { markdown: hasContent ? toMarkdown(body, input) : '', title: article?.title || title };
}
