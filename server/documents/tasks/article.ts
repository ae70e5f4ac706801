import type { Article } from '../../../sdk/protocol.ts';
import { escapeHtml } from '../../../util/escape.ts';
import { extractArticle, toArticle } from '../html/article.ts';
import { element } from '../html/build.ts';
import { openHtml } from '../html/open.ts';
import { toText } from '../html/to-text.ts';
import type { DocumentLimits } from '../limits.ts';
import { isBlank, noText, type Reading, readDocument } from '../read.ts';
import { sheetsToHtml, sheetsToText, sheetTable } from '../tables/sheets.ts';
import type { DocumentFile, Table } from '../types.ts';

interface Input extends DocumentFile {
  /** Adds `tables`: one for each sheet, or one named "CSV Data". */
  tables?: boolean;
  /** Adds `fullHtml`: the whole of a page, decoded, or a document as HTML. */
  fullHtml?: boolean;
}

interface Output {
  article: Article;
  format: string;
  warnings: string[];
  tables?: Table[];
  fullHtml?: string;
}

export async function readArticle(input: Input, limits: DocumentLimits): Promise<Output> {
  const reading = await readDocument(input, limits);
  const { content, format, warnings } = reading;
  const page = format === 'html' && content.kind === 'html' ? content.html : undefined;
  const article = page === undefined ? wholeDocument(reading) : extractArticle(page, input.baseUrl);
  if (isBlank(article.textContent)) throw noText(reading);
  return {
    article,
    format,
    warnings,
    tables: input.tables && content.kind === 'sheets' ? content.sheets.map(sheetTable) : undefined,
    fullHtml: input.fullHtml ? (page ?? article.content) : undefined,
  };
}

/** A document has no menus or adverts to tell its content from, so nothing is left out. */
function wholeDocument({ content }: Reading): Article {
  const details = { title: content.title ?? '' };
  if (content.kind === 'sheets') {
    return toArticle(sheetsToHtml(content.sheets), content.text ?? sheetsToText(content.sheets), details);
  }
  if (content.kind === 'text') {
    const paragraphs = escapeHtml(content.text.trim()).split(/(?:\r?\n){2,}/);
    return toArticle(
      paragraphs.map((text) => element('p', text.replace(/\r?\n/g, '<br>'))).join('\n'),
      content.text,
      details,
    );
  }
  const { body, title = '' } = openHtml(content.html);
  return toArticle(body.innerHTML, toText(body), { title: details.title || title });
}
