import { unescape as decodeLeniently } from 'node:querystring';
import { parse as parseDisposition } from 'content-disposition';
import { ApiError, messageOf } from '../errors.ts';
import { certificateHint } from './authorities.ts';
import { guardedFetch, type RouteOptions } from './guarded-fetch.ts';
import type { NetworkPolicy } from './policy.ts';
import { isSameSite } from './same-site.ts';

const maxRedirects = 20;

export interface FetchFileOptions extends RouteOptions {
  signal: AbortSignal;
  /** Counted after decompression. */
  maxBytes: number;
  /** Told the length of each piece before it is kept. An `ApiError` that it throws ends the download. */
  onBytes?(length: number): void;
  headers?: Record<string, string>;
}

export interface FetchedFile {
  bytes: Buffer;
  status: number;
  /** The whole header, with its charset. */
  contentType?: string;
  /** From `Content-Disposition`, or else the last part of the URL's path. */
  fileName?: string;
  /** After redirects. */
  url: string;
}

/**
 * Downloads a URL for a caller. Throws `URL_BLOCKED`, `TOO_LARGE`, or `FETCH_FAILED`, which covers a status outside 2xx
 * and a signal that timed out. Any other abort rejects with the signal's reason.
 */
export async function fetchFile(policy: NetworkPolicy, url: string, options: FetchFileOptions): Promise<FetchedFile> {
  const { signal } = options;
  policy.checkUrl(url);
  const target = new URL(url);
  const failed = (reason: string, cause?: unknown, hint?: string): ApiError =>
    new ApiError('FETCH_FAILED', `Could not fetch ${withoutSecrets(target)}: ${reason.replace(/\.$/, '')}.`, {
      cause,
      hint,
    });

  try {
    const headers = new Headers(options.headers);
    moveCredentials(target, headers);
    const response = await follow(guardedFetch(policy, options), target, headers, signal);
    if (!response.ok) {
      await response.body?.cancel();
      throw failed(`the server answered ${response.status} ${response.statusText}`.trim());
    }
    return {
      bytes: await readBody(response, options),
      status: response.status,
      contentType: response.headers.get('content-type') ?? undefined,
      fileName: fileNameOf(response),
      url: response.url,
    };
  } catch (error) {
    if (error instanceof ApiError) throw error;
    if (signal.aborted && signal.reason?.name !== 'TimeoutError') throw signal.reason;
    if (signal.aborted) throw failed('it took too long', error);
    // fetch says only "fetch failed", and keeps the reason in the cause.
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw failed(messageOf(cause), error, certificateHint(String(Object(cause).code)));
  }
}

/** fetch itself would take every header but `Authorization` and `Cookie` along to another site. */
async function follow(send: typeof fetch, first: URL, headers: Headers, signal: AbortSignal): Promise<Response> {
  const harmless = [...headers].filter(([name]) => ['user-agent', 'accept', 'accept-language'].includes(name));
  let url = first;
  for (let redirects = 0; redirects <= maxRedirects; redirects++) {
    const response = await send(url, {
      headers: isSameSite(first, url) ? headers : harmless,
      signal,
      redirect: 'manual',
    });
    const location = response.headers.get('location');
    if (location === null || ![301, 302, 303, 307, 308].includes(response.status)) return response;
    await response.body?.cancel();
    // A header is read as Latin-1, and sites write this one in UTF-8.
    url = new URL(Buffer.from(location, 'latin1').toString(), url);
    if (!/^https?:$/.test(url.protocol)) throw new Error(`it redirects to a ${url.protocol} URL`);
    if (url.username || url.password) throw new Error('it redirects to a URL with a password');
  }
  throw new Error(`it redirects more than ${maxRedirects} times`);
}

/** fetch refuses `user:password@` in a URL. */
function moveCredentials(url: URL, headers: Headers): void {
  if ((url.username || url.password) && !headers.has('authorization')) {
    const pair = decodeLeniently(`${url.username}:${url.password}`);
    headers.set('authorization', `Basic ${Buffer.from(pair).toString('base64')}`);
  }
  url.username = '';
  url.password = '';
}

/** The query of a signed link is as good as a password. */
function withoutSecrets(url: URL): string {
  return url.host ? url.origin + url.pathname : `the ${url.protocol} URL`;
}

async function readBody(response: Response, { maxBytes, onBytes }: FetchFileOptions): Promise<Buffer> {
  const tooLarge = (): ApiError => {
    const limit = maxBytes >= 2 ** 20 ? `${Number((maxBytes / 2 ** 20).toFixed(1))} MB` : `${maxBytes} bytes`;
    return new ApiError('TOO_LARGE', `The file is larger than the limit of ${limit}.`);
  };
  if (!response.headers.has('content-encoding') && Number(response.headers.get('content-length')) > maxBytes) {
    await response.body?.cancel();
    throw tooLarge();
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    onBytes?.(chunk.length);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function fileNameOf(response: Response): string | undefined {
  const { host, pathname } = new URL(response.url);
  const declared = parseDisposition(response.headers.get('content-disposition') ?? '').parameters.filename;
  const path = declared || (host ? decodeLeniently(pathname) : '');
  return path.split(/[/\\]/).at(-1) || undefined;
}
