import type { z } from 'zod';
import type { Conversion } from '../../../sdk/documents.ts';
import { json } from '../../../util/reply.ts';
import type { DocumentFile } from '../../documents/index.ts';
import { ApiError } from '../../errors.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Exchange } from '../exchange.ts';
import { defineRoute, type Route } from '../route.ts';
import { readFields } from '../validate.ts';
import { ownUserAgent } from './download.ts';
import { isForm, readForm } from './form.ts';
import { readUrl } from './read-url.ts';
import { asAsked, convertBody, convertForm } from './requests.ts';

export function convertRoutes(dependencies: Dependencies): Route[] {
  const { documents } = dependencies;
  const convert = (
    file: DocumentFile,
    article: boolean | undefined,
    { signal, caller }: Exchange,
  ): Promise<Conversion> => documents.forTenant(caller.tenant).run('convert', { ...file, article }, { signal });

  async function fromJson(exchange: Exchange, body: z.output<typeof convertBody>): Promise<Conversion> {
    const { base64, name, url, article } = body;
    if (base64 !== undefined && url === undefined) {
      return convert(asAsked({ bytes: Buffer.from(base64, 'base64'), name }, body), article, exchange);
    }
    if (url === undefined || base64 !== undefined) {
      throw new ApiError('INVALID_REQUEST', 'Give either base64 or url.', {
        hint: 'Send {"name", "base64"}, {"url"}, or a multipart form with a "file".',
      });
    }
    const read = (file: DocumentFile): Promise<Conversion> =>
      convert({ ...file, name: name ?? file.name }, article, exchange);
    return (await readUrl(dependencies, exchange, { ...body, url, defaultUserAgent: ownUserAgent }, read)).result;
  }

  async function fromForm(exchange: Exchange): Promise<Conversion> {
    const { file, values } = await readForm(exchange, documents.limits.maxBytes);
    const form = readFields(exchange, convertForm, values);
    return convert(asAsked({ ...file, name: form.name ?? file.name }, form), form.article, exchange);
  }

  const route = defineRoute({
    method: 'post',
    path: '/api/convert',
    summary: 'Converts a document or a web page to Markdown. It also takes a multipart form with a `file`.',
    access: 'documents',
    reply: json<Conversion>(),
    body: convertBody,
    form: convertForm,
    // Base64 takes four bytes for three, and may be broken into lines.
    maxBodyBytes: Math.ceil(documents.limits.maxBytes * 1.5),
    handle: fromJson,
  });
  return [{ ...route, serve: (exchange) => (isForm(exchange) ? fromForm(exchange) : route.serve(exchange)) }];
}
