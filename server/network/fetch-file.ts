import { unescape as decodeLeniently } from 'node:querystring';
import { parse as parseDisposition } from 'content-disposition';
import { messageOf } from '../../util/errors.ts';
import { ApiError } from '../errors.ts';
import { certificateHint } from './authorities.ts';
import { type BodyLimit, causeOf, maxRedirects, moveCredentials, readBody, redirectOf } from './fetch-steps.ts';
import { guardedFetch, type RouteOptions } from './guarded-fetch.ts';
import type { NetworkPolicy } from './policy.ts';
import { isSameSite } from './same-site.ts';

export interface FetchFileOptions extends RouteOptions, BodyLimit {
  signal: AbortSignal;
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
    const cause = causeOf(error);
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
    if (response.status >= 300) await response.body?.cancel();
    const next = redirectOf(response, url);
    if (!next) return response;
    url = next;
  }
  throw new Error(`it redirects more than ${maxRedirects} times`);
}

/** The query of a signed link is as good as a password. */
function withoutSecrets(url: URL): string {
  return url.host ? url.origin + url.pathname : `the ${url.protocol} URL`;
}

function fileNameOf(response: Response): string | undefined {
  const { host, pathname } = new URL(response.url);
  const declared = parseDisposition(response.headers.get('content-disposition') ?? '').parameters.filename;
  const path = declared || (host ? decodeLeniently(pathname) : '');
  return path.split(/[/\\]/).at(-1) || undefined;
}
