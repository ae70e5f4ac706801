import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { ReadResult } from '../../../sdk/documents.ts';
import type { ErrorReply } from '../../../sdk/protocol.ts';
import { json } from '../../../util/reply.ts';
import type { DocumentFile } from '../../documents/index.ts';
import { ApiError } from '../../errors.ts';
import { toPandocFormat } from '../../workers/pandoc.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Exchange } from '../exchange.ts';
import { isLocal } from '../locality.ts';
import { errorReply } from '../refusal.ts';
import { defineRoute, type Route } from '../route.ts';
import { readFields } from '../validate.ts';
import { readForm } from './form.ts';
import { readUrl } from './read-url.ts';
import { type ArticleRequest, asAsked, extractForm, readabilityBody } from './requests.ts';

type Extract = Omit<ReadResult, 'usedBrowser' | 'meta'> & { pandocError?: string };
type Reply = Extract & { usedBrowser: boolean };

const cacheBytes = 64 * 2 ** 20;

export function articleRoutes(dependencies: Dependencies): Route[] {
  const { config, documents } = dependencies;
  // Replies are kept as JSON, whose size is known.
  const cache = new LRUCache<string, Buffer>({
    maxSize: cacheBytes,
    maxEntrySize: cacheBytes / 8,
    sizeCalculation: (reply) => reply.length,
    ttl: Math.ceil(config.cacheTtlMs),
  });

  async function extract(file: DocumentFile, request: ArticleRequest, { signal, caller }: Exchange): Promise<Extract> {
    const pool = documents.forTenant(caller.tenant);
    const input = { ...file, tables: request.parseTableData, fullHtml: request.returnFullHtml };
    const { article, fullHtml, tables, warnings } = await pool.run('article', input, { signal });
    const result = { article, rawContent: fullHtml, tables, warnings: warnings.length > 0 ? warnings : undefined };
    if (!request.returnPandoc) return result;
    try {
      const page = { html: article.content, embedImages: file.embedImages };
      return { ...result, pandoc: await toPandocFormat(page, request.returnPandoc, pool, signal) };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return { ...result, pandocError: error.message };
    }
  }

  return [
    defineRoute({
      method: 'post',
      path: '/api/readability',
      summary: 'The article of a web page, or the text of a document.',
      access: 'documents',
      reply: json<ReadResult>(),
      body: readabilityBody,
      async handle(exchange, body) {
        const useCache = !body.doNotUseCache && config.cacheTtlMs > 0;
        const key = createHash('sha256')
          .update(JSON.stringify([exchange.caller.tenant, isLocal(exchange), body]))
          .digest('base64');
        const cached = useCache && cache.get(key);
        if (cached) return withMeta(JSON.parse(cached.toString()), exchange);

        const request = { ...body, maxAttempts: body.maxAttempts ?? 3 };
        const { result, ...how } = await readUrl(dependencies, exchange, request, (file) =>
          extract(file, body, exchange),
        );
        const reply = { ...result, ...how };
        if (useCache && !reply.pandocError) cache.set(key, Buffer.from(JSON.stringify(reply)));
        return withMeta(reply, exchange);
      },
    }),
    defineRoute({
      method: 'post',
      path: '/api/eke-extract',
      summary: 'Like readability, for a multipart form with `file`, `mimeType` and, optionally, `returnPandoc`.',
      access: 'documents',
      reply: json<ReadResult>(),
      refusal: json<ErrorReply & { error: string }>(),
      form: extractForm,
      async handle(exchange) {
        try {
          const { file, values } = await readForm(exchange, documents.limits.maxBytes);
          const form = readFields(exchange, extractForm, values);
          const result = await extract(asAsked({ ...file, type: form.mimeType }, form), form, exchange);
          return withMeta({ ...result, usedBrowser: false }, exchange);
        } catch (error) {
          if (!(error instanceof ApiError) || error.code === 'INTERNAL') throw error;
          // This route's clients read `error`.
          if (error.retryAfterSeconds) exchange.response.setHeader('Retry-After', error.retryAfterSeconds);
          exchange.reply(error.status, { error: error.message, ...errorReply(error, exchange) });
          return undefined;
        }
      },
    }),
  ];
}

function withMeta({ pandocError, ...reply }: Reply, exchange: Exchange): ReadResult {
  return { ...reply, meta: { ...exchange.meta(), error: pandocError } };
}
