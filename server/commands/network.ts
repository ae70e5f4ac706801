import { z } from 'zod';
import { CallError } from '../browser/call-error.ts';
import { sendRequest } from '../browser/requests/api-request.ts';
import { maxBodyBytes } from '../browser/requests/bodies.ts';
import { applyRoutes } from '../browser/requests/interception.ts';
import type { Mock } from '../browser/requests/routes.ts';
import { urlMatches } from '../browser/requests/url-pattern.ts';
import type { CommandCall } from './command-call.ts';
import { defineCommand, duration, type OptionValues, text } from './define.ts';
import { toggle } from './options.ts';

export const urlPart = z
  .string()
  .min(1)
  .max(4000)
  .refine(
    (part) => !(part.includes('*') && /\{[^{}]*,[^{}]*\}/.test(part)),
    'it cannot list {a,b}: make a call for each',
  )
  .describe('Any part of the URL. A * in it stands for anything.');

const token = /^[\w!#$%&'*+.^`|~-]+$/;
const method = z.string().regex(token, 'expected a method, such as POST').toUpperCase();
const status = z.int().min(200).max(599);
const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);

const contentOptions = {
  headers: z
    .record(
      z.string().regex(token),
      scalar.pipe(z.string().regex(/^[\t -~\x80-\xff]*$/, 'expected one line of Latin-1 text')),
    )
    .describe('Its headers, by name.'),
  json: z.unknown().describe('Its body, as JSON.'),
  body: text('Its body, as text.'),
  base64: z.base64().describe('Its body, as bytes in base64.'),
};
const form = z.record(z.string(), scalar).describe('Its body, as the fields of a form.');

const response = z.object({
  url: z.string(),
  status: z.number(),
  headers: z.record(z.string(), z.string()),
  body: z.string(),
  encoding: z.literal('base64').optional(),
});

/** The headers and the bytes that options describe. `textType` is the media type of a plain `body`. */
function contentOf(
  { headers: given, json, body, base64, form: fields }: OptionValues<typeof contentOptions & { form: typeof form }>,
  textType: string,
): { headers: Headers; bytes?: Buffer } {
  const bodies = [
    json !== undefined && { type: 'application/json', bytes: Buffer.from(JSON.stringify(json)) },
    body !== undefined && { type: `${textType}; charset=utf-8`, bytes: Buffer.from(body) },
    base64 !== undefined && { type: 'application/octet-stream', bytes: Buffer.from(base64, 'base64') },
    fields && { type: 'application/x-www-form-urlencoded', bytes: Buffer.from(String(new URLSearchParams(fields))) },
  ].flatMap((one) => one || []);
  if (bodies.length > 1) throw new CallError('INVALID_ARGUMENT', 'it is given more than one body');
  const [content] = bodies;
  if (content && content.bytes.length > maxBodyBytes)
    throw new CallError('LIMIT_EXCEEDED', `a body may have ${maxBodyBytes / 2 ** 20} MB at most`);
  const headers = new Headers(given);
  if (content && !headers.has('content-type')) headers.set('content-type', content.type);
  return { headers, bytes: content?.bytes };
}

function addressOf(given: string, { context }: CommandCall): URL {
  const url = URL.parse(given) ?? (given.startsWith('/') ? URL.parse(given, context.url) : null);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new CallError('INVALID_ARGUMENT', `${JSON.stringify(given.slice(0, 200))} is not a web address`, {
    hint: 'Start it with https:// or http://, or with / once a page of the site is open.',
  });
}

export const networkCommands = [
  defineCommand({
    name: 'request',
    kind: 'act',
    traits: ['privileged'],
    wholeTab: true,
    passive: true,
    summary:
      "Sends an HTTP request with the session's cookies, and keeps those that come back. A network error is a failure; a 4xx or 5xx status is not.",
    parameters: { url: text('A full URL, or a path on the site of the current page.') },
    options: {
      method: method.describe('GET by default, or POST if there is a body.'),
      ...contentOptions,
      form,
      maxRedirects: z.int().min(0).max(20).describe('How many to follow: 20 by default. With 0, a redirect is given.'),
    },
    returns: response,
    example: "request('https://example.com/api/cart', { json: { item: 'cap' } }).status",
    run({ url }, call, options) {
      const { headers, bytes: body } = contentOf(options, 'text/plain');
      const { method = body ? 'POST' : 'GET', maxRedirects } = options;
      if (body && ['GET', 'HEAD'].includes(method))
        throw new CallError('INVALID_ARGUMENT', `a ${method} request cannot have a body`);
      const request = { url: addressOf(url.trim(), call), method, headers, body, maxRedirects };
      return call.progress.until('no complete response has come', sendRequest(call.context, request, call.signal));
    },
  }),
  defineCommand({
    name: 'waitForResponse',
    kind: 'wait',
    traits: ['rare'],
    wholeTab: true,
    summary:
      'Waits for a response to a page, and gives it. One that has come since the last action began counts, and each is given once.',
    parameters: { urlPart },
    options: {
      method: method.describe('Only one to this method.'),
      status: status.describe('Only one with this status.'),
    },
    returns: response.extend({ method: z.string(), body: z.string().nullable() }),
    example: "JSON.parse(waitForResponse('/api/cart').body)",
    run({ urlPart: pattern }, { context: { traffic }, progress }, { method, status }) {
      return traffic.responses.take({ pattern, method, status }, progress, () => {
        const last = traffic.records.entries.findLast(({ url }) => urlMatches(url, pattern));
        if (!last) return 'no request has matched';
        const fate = last.failure
          ? `failed with ${last.failure}`
          : last.status
            ? 'was answered earlier'
            : 'is still open';
        return `${last.method} ${last.url} ${fate}`;
      });
    },
  }),
  defineCommand({
    name: 'route',
    kind: 'act',
    traits: ['immediate', 'privileged'],
    wholeTab: true,
    passive: true,
    summary:
      'From now on answers, blocks or holds back the requests of every tab whose URL matches. The latest route that matches decides.',
    parameters: { urlPart },
    options: {
      status: status.describe('The status of the answer: 200 by default.'),
      ...contentOptions,
      abort: toggle('Makes the request fail, as a network error does.'),
      delay: duration('Holds the request back for this long. Alone, it then lets it through.'),
      method: method.describe('Only requests with this method.'),
      times: z.int().min(1).describe('Only this many requests.'),
    },
    example: "route('/api/price', { json: { price: 99 } })",
    async run({ urlPart: pattern }, { context }, options) {
      const { status, abort, delay: delayMs, method, times } = options;
      const { headers, bytes } = contentOf(options, 'text/html');
      const isMock = status !== undefined || bytes !== undefined;
      if (isMock && abort) throw new CallError('INVALID_ARGUMENT', 'it cannot both answer a request and abort it');
      if (!isMock && (options.headers || !(abort || delayMs))) {
        throw new CallError('INVALID_ARGUMENT', 'it has nothing to answer with', {
          hint: 'Give status, json or body to answer, abort to block, or delay alone to hold back.',
        });
      }
      // They would describe the bytes of the response that the headers were copied from.
      for (const name of ['content-encoding', 'transfer-encoding']) headers.delete(name);
      headers.set('content-length', String(bytes?.length ?? 0));
      if (!headers.has('content-type')) headers.set('content-type', 'text/plain');
      const base64 = bytes?.toString('base64') ?? '';
      const mock: Mock = { status: status ?? 200, headers: Object.fromEntries(headers), base64 };
      context.routes.add({ pattern, method, times, delayMs, answer: isMock ? mock : abort ? 'abort' : undefined });
      await applyRoutes(context);
    },
  }),
  defineCommand({
    name: 'unroute',
    kind: 'act',
    traits: ['immediate', 'privileged'],
    wholeTab: true,
    passive: true,
    summary: 'Removes routes, and gives how many requests they had matched.',
    parameters: { urlPart: urlPart.optional().describe('As route got it. Without it, all are removed.') },
    returns: z.number(),
    example: 'unroute()',
    async run({ urlPart }, { context }) {
      const hits = context.routes.remove(urlPart);
      await applyRoutes(context);
      return hits;
    },
  }),
];
