import { randomUUID } from 'node:crypto';
import type { Meta } from '../../../sdk/protocol.ts';
import { json } from '../../../util/reply.ts';
import type { Block, DocumentFile } from '../../documents/index.ts';
import { ApiError } from '../../errors.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Exchange } from '../exchange.ts';
import { defineRoute, type Route } from '../route.ts';
import { readUrl, type UrlReading } from './read-url.ts';
import { documentBody, parseBody } from './requests.ts';

interface Parsed<Content> {
  content: Content;
  /** Left out when there are none. */
  warnings?: string[];
}

interface BlockDocument {
  format_version: string;
  id: string;
  title: string;
  blocks: Block[];
}

/** The established routes that read documents and no web pages. */
export function parseRoutes(dependencies: Dependencies): Route[] {
  const { documents } = dependencies;

  async function toBlocks(file: DocumentFile, { signal, caller }: Exchange): Promise<Parsed<BlockDocument>> {
    const output = await documents.forTenant(caller.tenant).run('blocks', { ...file, embedImages: true }, { signal });
    const title = output.title ?? file.name ?? '';
    return parsed({ format_version: '1.0.0-lite', id: randomUUID(), title, blocks: output.blocks }, output);
  }

  async function toMarkdown(file: DocumentFile, { signal, caller }: Exchange): Promise<Parsed<string>> {
    const output = await documents.forTenant(caller.tenant).run('convert', { ...file, embedImages: true }, { signal });
    // These routes name a sheet with a heading of the third level. Cells are escaped, so no other line starts so.
    const isWorkbook = ['xlsx', 'xls', 'ods'].includes(output.format);
    return parsed(isWorkbook ? output.markdown.replace(/^## /gm, '### ') : output.markdown, output);
  }

  return [
    defineRoute({
      method: 'post',
      path: '/api/parse',
      summary: 'A document as blocks of text, pictures and data, or as Markdown.',
      access: 'documents',
      reply: json<UrlReading<BlockDocument | string> & { meta: Meta }>(),
      body: parseBody,
      async handle(exchange, body) {
        const read = (file: DocumentFile): Promise<Parsed<BlockDocument | string>> =>
          body.parseOutputFormat === 'markdown' ? toMarkdown(file, exchange) : toBlocks(file, exchange);
        const { result, ...how } = await readUrl(dependencies, exchange, body, read);
        return { result: result.content, warnings: result.warnings, ...how, meta: exchange.meta() };
      },
    }),
    defineRoute({
      method: 'post',
      path: '/api/extract-markdown',
      summary: 'A document as Markdown, with its pictures as data URIs.',
      access: 'documents',
      reply: json<{ markdown: string }>(),
      body: documentBody,
      async handle(exchange, body) {
        const { result } = await readUrl(dependencies, exchange, body, (file) => toMarkdown(file, exchange));
        return { markdown: result.content, warnings: result.warnings };
      },
    }),
    defineRoute({
      method: 'post',
      path: '/api/parse-to-markdown-kv',
      summary: 'A document as Markdown. It never uses a browser.',
      access: 'documents',
      reply: json<Omit<UrlReading<string>, 'result'> & { markdown: string; meta: Meta }>(),
      body: documentBody,
      async handle(exchange, body) {
        const request = { ...body, forceUseBrowser: false, fallbackToBrowser: false };
        const { result, ...how } = await readUrl(dependencies, exchange, request, async (file) => {
          const output = await documents
            .forTenant(exchange.caller.tenant)
            .run('convert', file, { signal: exchange.signal });
          return parsed(output.markdown, output);
        });
        return { markdown: result.content, warnings: result.warnings, ...how, meta: exchange.meta() };
      },
    }),
  ];
}

/** Where a document was expected, a web page is most often a login form, and must not pass for the document. */
function parsed<Content>(
  content: Content,
  { format, warnings }: { format: string; warnings: string[] },
): Parsed<Content> {
  if (format === 'html') {
    throw new ApiError('UNSUPPORTED_FORMAT', 'The URL gives a web page, and this route reads only documents.', {
      hint: 'For a web page, use /api/convert or /api/readability.',
    });
  }
  return { content, warnings: warnings.length > 0 ? warnings : undefined };
}
