import type { RenderResult } from '../../../sdk/documents.ts';
import { json, raw } from '../../../util/reply.ts';
import { drawDiagrams } from '../../browser/capture/diagrams.ts';
import { printHtml } from '../../browser/capture/print.ts';
import { ApiError } from '../../errors.ts';
import { linkExpired, type NewFile, StorageService } from '../../files/index.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Exchange } from '../exchange.ts';
import { publicUrlOf } from '../public-url.ts';
import { defineRoute, type Route } from '../route.ts';
import { download, ownUserAgent } from './download.ts';
import { renderMarkdown } from './render.ts';
import { pdfImagesBody, renderBody } from './requests.ts';

const pictureTimeoutMs = 10_000;
const printTimeoutMs = 120_000;
/** A Gantt chart is as wide as its window. */
const diagramWindow = { width: 900, height: 900 };
const mostUploadsAtOnce = 32;
const fileTypes = [
  'text/html',
  'application/pdf',
  'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  'image/png',
  'image/jpeg',
];

/** The routes that make files, and the one that serves them when there is no storage service. */
export function fileRoutes(dependencies: Dependencies): Route[] {
  const { cluster, config, documents, localFiles, runs } = dependencies;
  const store = config.storage ? new StorageService(config.storage.url, config.storage.apiKey) : localFiles;

  function save(file: NewFile, exchange: Exchange): Promise<string> {
    const serverUrl = config.publicUrl?.replace(/\/+$/, '') ?? publicUrlOf(exchange);
    return store.save(file, {
      owner: exchange.caller.tenant,
      serverUrl,
      node: cluster?.nodeId,
      signal: exchange.signal,
    });
  }

  return [
    defineRoute({
      method: 'post',
      path: '/api/render-markdown',
      summary: 'Renders Markdown as an HTML, PDF or DOCX file, and gives a link to it.',
      access: 'documents',
      reply: json<RenderResult>(),
      body: renderBody,
      async handle(exchange, body) {
        const { signal, caller } = exchange;
        const { bytes, fragment, warnings } = await renderMarkdown(body, {
          pool: documents.forTenant(caller.tenant),
          signal,
          async download(url, maxBytes) {
            const request = { url, maxBytes, timeout: pictureTimeoutMs, defaultUserAgent: ownUserAgent };
            return (await download(dependencies, request, exchange)).bytes;
          },
          draw: (diagrams, scale) =>
            runs.withBrowser({ tenant: caller.tenant, browser: diagramWindow }, signal, (context) =>
              drawDiagrams(context, diagrams, { scale, signal }),
            ),
          print: (page) =>
            runs.withBrowser({ tenant: caller.tenant, browser: {} }, signal, (context) =>
              printHtml(context, page, { signal, timeoutMs: printTimeoutMs }),
            ),
        });
        const outputUrl = await save({ bytes, extension: body.outputFormat }, exchange);
        return { html: fragment, outputUrl, warnings: warnings.length > 0 ? warnings : undefined };
      },
    }),
    defineRoute({
      method: 'post',
      path: '/api/pdf-to-images',
      summary: 'Gives a link to a picture of each page of a PDF.',
      access: 'documents',
      reply: json<{ imageUrls: string[] }>(),
      body: pdfImagesBody,
      async handle(exchange, { pdfUrl, outputFormat = 'png', density, password, batchSize = 10 }) {
        const { signal, caller } = exchange;
        const format = outputFormat === 'png' ? 'png' : 'jpeg';
        const { bytes } = await download(dependencies, { url: pdfUrl, defaultUserAgent: ownUserAgent }, exchange);
        const images = await documents
          .forTenant(caller.tenant)
          .run('pdfImages', { bytes, password, density, format }, { signal });
        const imageUrls: string[] = [];
        while (images.length > 0) {
          const batch = images.splice(0, Math.min(batchSize, mostUploadsAtOnce));
          imageUrls.push(
            ...(await Promise.all(batch.map((image) => save({ bytes: image, extension: format }, exchange)))),
          );
        }
        return { imageUrls };
      },
    }),
    defineRoute({
      method: 'get',
      path: '/api/files/:id',
      summary: 'A generated file. The signature in its link stands in for the key.',
      access: 'open',
      reply: raw('The file.', fileTypes),
      otherReplies: [raw('The range that was asked for.', fileTypes, 206), raw('It has not changed.', [], 304)],
      async handle(exchange) {
        const { request, response } = exchange;
        const { node } = request.query;
        if (typeof node === 'string' && (await cluster?.passToNode(exchange, node, fileIsGone))) return;
        const { path, type } = localFiles.open(new URL(request.originalUrl, 'http://localhost'));
        const headers = {
          'Content-Type': type,
          'Cache-Control': 'private, max-age=300',
          'Referrer-Policy': 'no-referrer',
          'X-Content-Type-Options': 'nosniff',
          // A caller's page must not share an origin with the console. A PDF viewer does not start in a sandbox.
          ...(type.startsWith('text/html') && { 'Content-Security-Policy': 'sandbox allow-popups' }),
        };
        await new Promise<void>((resolve, reject) => {
          response.sendFile(path, { headers, dotfiles: 'allow' }, (error) =>
            error ? reject(refusalOf(error)) : resolve(),
          );
        });
      },
    }),
  ];
}

/** `sendFile` reports a client's mistake as an error with a status. */
function refusalOf(error: Error & { status?: number }): Error {
  if (error.status === 404) return linkExpired();
  if (error.status === 412)
    return new ApiError('PRECONDITION_FAILED', 'The file is not the version that was asked for.');
  if (error.status === 416) return new ApiError('RANGE_NOT_SATISFIABLE', 'The range starts past the end of the file.');
  return error;
}

function fileIsGone(): ApiError {
  return new ApiError('NOT_FOUND', 'The server that kept this file has stopped.', {
    hint: 'Send the request that made it again.',
  });
}
