// A request that the server sends as the session: with its cookies, credentials and proxy, and free of CORS.
import { isUtf8 } from 'node:buffer';
import { messageOf } from '../../../util/errors.ts';
import { ApiError } from '../../errors.ts';
import {
  basicAuthorization,
  ConnectionError,
  causeOf,
  certificateHint,
  guardedFetch,
  isSameSite,
  maxRedirects,
  moveCredentials,
  readBody,
  redirectOf,
} from '../../network/index.ts';
import { CallError } from '../call-error.ts';
import type { BrowserContext } from '../context.ts';
import { identityOf } from '../emulation.ts';
import { type Body, bodyOf, maxBodyBytes } from './bodies.ts';
import { cookieHeaderFor, keepCookies } from './cookies.ts';
import { splitHeaders } from './credential-scope.ts';
import { type Hop, maxLoggedBodyBytes } from './network-log.ts';

export interface ApiRequest {
  url: URL;
  method: string;
  headers: Headers;
  body?: Buffer;
  maxRedirects?: number;
}

export interface ApiResponse extends Body {
  url: string;
  status: number;
  headers: Record<string, string>;
}

/** Of the caller's own headers, only these follow a redirect to another site. */
const harmlessHeaders = ['accept', 'accept-language', 'content-type', 'user-agent'];

async function headersFor(context: BrowserContext, { url, headers: own }: ApiRequest): Promise<Headers> {
  const { options, credentialScope: scope } = context;
  const { userAgent = context.ownUserAgent, acceptLanguage = 'en-US,en' } = identityOf(options);
  const headers = new Headers({ 'user-agent': userAgent, 'accept-language': acceptLanguage });
  const { scoped } = splitHeaders(options);
  if (scope.covers(url.href, options.credentialOrigins)) for (const [name, value] of scoped) headers.set(name, value);
  else if (scoped.length > 0 && !options.credentialOrigins) scope.noteWithheld('headers', url.href);
  const cookie = await cookieHeaderFor(context, url);
  if (cookie) headers.set('cookie', cookie);
  for (const [name, value] of own) headers.set(name, value);
  return headers;
}

/** As a browser does, it gives the password only when it is asked for it. */
function withLogin(context: BrowserContext, request: ApiRequest, response: Response): ApiRequest | undefined {
  const isAsked = response.status === 401 && /(^|,)\s*basic\b/i.test(response.headers.get('www-authenticate') ?? '');
  if (!isAsked || request.headers.has('authorization')) return undefined;
  const login = context.credentialScope.loginFor(request.url.href, context.options);
  if (!login) return undefined;
  const headers = new Headers(request.headers);
  headers.set('authorization', basicAuthorization(login.username, login.password));
  return { ...request, headers };
}

function redirected(request: ApiRequest, status: number, url: URL): ApiRequest {
  const { method } = request;
  const becomesGet = status === 303 ? method !== 'HEAD' : status < 303 && method === 'POST';
  const headers = new Headers(
    [...request.headers].filter(
      ([name]) =>
        (isSameSite(request.url, url) || harmlessHeaders.includes(name)) &&
        !(becomesGet && name.startsWith('content-')),
    ),
  );
  return becomesGet ? { url, method: 'GET', headers } : { ...request, url, headers };
}

function recordOf(headers: Headers): Record<string, string> {
  const cookies = headers.has('set-cookie') && { 'set-cookie': headers.getSetCookie().join('\n') };
  return { ...Object.fromEntries(headers), ...cookies };
}

function hopOf({ url, method, headers, body }: ApiRequest): Hop {
  const postData = body && body.length <= maxLoggedBodyBytes && isUtf8(body) ? body.toString() : undefined;
  const request = { method, url: url.href, headers: recordOf(headers), postData, hasPostData: body !== undefined };
  return { startedAt: Date.now(), type: 'fetch', request, size: 0 };
}

async function follow(context: BrowserContext, first: ApiRequest, signal: AbortSignal): Promise<ApiResponse> {
  const { ignoreHTTPSErrors } = context.options;
  const send = guardedFetch(context.policy, { ...context.proxy.route, ignoreHTTPSErrors });
  const exchange = async (request: ApiRequest): Promise<{ response: Response; body: Body }> => {
    const { url, method, body: sent } = request;
    const headers = await headersFor(context, request);
    const hop = hopOf({ ...request, headers });
    try {
      const response = await send(url, { method, headers, body: sent, signal, redirect: 'manual' });
      const { status, statusText } = response;
      hop.response = { status, statusText, headers: recordOf(response.headers) };
      await keepCookies(context, url, response.headers.getSetCookie());
      const bytes = await readBody(response, { maxBytes: maxBodyBytes });
      const body = await bodyOf(bytes, response.headers.get('content-type') ?? undefined);
      Object.assign(hop, { body, size: bytes.length });
      const again = withLogin(context, request, response);
      return again ? exchange(again) : { response, body };
    } catch (error) {
      hop.failure = messageOf(causeOf(error));
      throw error;
    } finally {
      context.networkLog?.add({ ...hop, ms: Date.now() - hop.startedAt });
    }
  };

  const allowed = first.maxRedirects ?? maxRedirects;
  for (let [request, redirects] = [first, 0]; ; redirects++) {
    const { response, body } = await exchange(request);
    const { status, headers } = response;
    const next = allowed > 0 ? redirectOf(response, request.url) : undefined;
    if (!next) return { url: request.url.href, status, headers: recordOf(headers), ...body };
    if (redirects === allowed) throw new Error(`it redirects more than ${allowed} times`);
    request = redirected(request, status, next);
  }
}

/** Any status is an answer. It is never sent twice, but to answer a challenge for a password. */
export async function sendRequest(
  context: BrowserContext,
  request: ApiRequest,
  signal: AbortSignal,
): Promise<ApiResponse> {
  moveCredentials(request.url, request.headers);
  context.credentialScope.noteOpened(request.url.href);
  try {
    return await follow(context, request, signal);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof ApiError && error.code === 'TOO_LARGE') {
      throw new CallError('LIMIT_EXCEEDED', `its response is larger than ${maxBodyBytes / 2 ** 20} MB`, {
        hint: 'For a large file, use navigate and waitFileDownload.',
      });
    }
    if (error instanceof ApiError || error instanceof CallError) throw error;
    const cause = causeOf(error);
    throw new CallError('FETCH_FAILED', `no complete response came: ${messageOf(cause)}`, {
      netError: cause instanceof ConnectionError ? cause.netError : undefined,
      hint: certificateHint(String(Object(cause).code)),
    });
  }
}
