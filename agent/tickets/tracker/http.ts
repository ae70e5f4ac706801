import { setTimeout as sleep } from 'node:timers/promises';
import type { ZodType } from 'zod';
import { outboundFetch } from '../../../llm/index.ts';
import { readCapped } from '../../../util/http.ts';
import { parseJson } from '../../base/files.ts';
import { isTrackerError, TrackerError } from './errors.ts';
import { type Api, faultOf } from './faults.ts';

const maxRedirects = 5;
const maxWaitMs = 60_000;
const maxPages = 100;
const maxAnswerBytes = 50_000_000;

export interface TrackerRequest {
  /** Completes "The tracker refused to ...". */
  purpose: string;
  method?: 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  url: string;
  query?: Record<string, string | number | undefined>;
  body?: FormData | object;
  /** A file may be served from another host. Nothing else may. */
  isDownload?: boolean;
}

export interface HttpOptions {
  /** The one origin that is sent the credentials. */
  origin: string;
  authorization?: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

interface Reply {
  body: Buffer;
  headers: Headers;
}

/** HTTP to a tracker. It repeats what is safe to repeat: a POST only when the tracker turned it away unread. */
export class TrackerHttp {
  readonly #api: Api;
  readonly #options: HttpOptions;

  constructor(api: Api, options: HttpOptions) {
    this.#api = api;
    this.#options = options;
  }

  async json<Answer>(request: TrackerRequest, schema: ZodType<Answer>): Promise<Answer> {
    return this.#parse(await this.bytes(request), request, schema);
  }

  async bytes(request: TrackerRequest): Promise<Buffer> {
    return (await this.#sendWithRetries(request)).body;
  }

  /** All the pages of a list whose `Link` header tells of the next. Its address is not used: a proxy may spoil it. */
  async pages<Item>(request: TrackerRequest, schema: ZodType<Item[]>): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = 1; page <= maxPages; page++) {
      const { body, headers } = await this.#sendWithRetries({ ...request, query: { ...request.query, page } });
      items.push(...this.#parse(body, request, schema));
      if (!headers.get('link')?.includes('rel="next"')) return items;
    }
    throw new TrackerError('TOO_LARGE', `${this.#api.name} has over ${maxPages} pages, asked to ${request.purpose}.`);
  }

  #parse<Answer>(body: Buffer, { purpose }: TrackerRequest, schema: ZodType<Answer>): Answer {
    const answer = parseJson(body, schema);
    if (answer !== undefined) return answer;
    const message = `${this.#options.origin} did not answer as ${this.#api.name} does, asked to ${purpose}.`;
    throw new TrackerError('NOT_API', message, this.#api.hints.notApi);
  }

  /** Not a retry library's loop, since the wait is the one that the tracker's answer asks for. */
  async #sendWithRetries(request: TrackerRequest): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#send(request);
      } catch (error) {
        const mayRepeat = request.method !== 'POST' && attempt < 3 && isTrackerError(error, 'UNAVAILABLE', 'TIMEOUT');
        if (!mayRepeat && !(isTrackerError(error, 'RATE_LIMITED') && attempt < 5)) throw error;
        await this.#backOff(error, attempt);
      }
    }
  }

  /**
   * Makes a write happen at most once. There are no idempotency keys, so after an unclear answer `find` looks whether
   * it landed. One that timed out may still be on its way, and is never sent again.
   */
  async once<Result>(write: () => Promise<Result>, find: () => Promise<Result | undefined>): Promise<Result> {
    let timedOut: TrackerError | undefined;
    for (let attempt = 1; ; attempt++) {
      try {
        if (timedOut) throw timedOut;
        return await write();
      } catch (error) {
        if (!isTrackerError(error, 'UNAVAILABLE', 'TIMEOUT')) throw error;
        if (error.code === 'TIMEOUT') timedOut = error;
        await this.#backOff(error, attempt);
        const landed = await find();
        if (landed !== undefined) return landed;
        if (attempt >= (timedOut ? 2 : 3)) throw error;
      }
    }
  }

  async #backOff(error: TrackerError, attempt: number): Promise<void> {
    const waitMs = error.retryAfterMs ?? 1000 * 2 ** attempt * (0.5 + Math.random() / 2);
    if (waitMs > maxWaitMs) throw error;
    // Jira Data Center often asks for no wait at all.
    await sleep(Math.max(waitMs, error.code === 'RATE_LIMITED' ? 1000 : 0), undefined, {
      signal: this.#options.signal,
    });
  }

  async #send(request: TrackerRequest): Promise<Reply> {
    const { origin, timeoutMs, signal } = this.#options;
    const deadline = AbortSignal.timeout(timeoutMs);
    try {
      const response = await this.#follow(request, AbortSignal.any(signal ? [signal, deadline] : [deadline]));
      const tooLarge = (): Error => new TrackerError('TOO_LARGE', `Over 50 MB came, asked to ${request.purpose}.`);
      const body = await readCapped(response, { maxBytes: maxAnswerBytes, tooLarge });
      const fault = faultOf(this.#api, response, body, request.purpose);
      if (fault) throw fault;
      return { body, headers: response.headers };
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof TrackerError) throw error;
      const { name, hints } = this.#api;
      if (!deadline.aborted) {
        const { message, hint = hints.network } = Object(error);
        throw new TrackerError('UNAVAILABLE', `Could not reach ${origin} to ${request.purpose} (${message}).`, hint);
      }
      const message = `${name} did not answer in ${timeoutMs / 1000} s, asked to ${request.purpose}.`;
      throw new TrackerError('TIMEOUT', message, hints.slow);
    }
  }

  /** fetch follows every redirect or none, and would send a POST on as a GET. */
  async #follow(request: TrackerRequest, signal: AbortSignal): Promise<Response> {
    const { method, query = {}, body, isDownload, purpose } = request;
    const { origin, authorization } = this.#options;
    let url = new URL(request.url);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const headers = new Headers({ accept: 'application/json', ...this.#api.headers });
    if (isDownload) headers.set('accept', '*/*');
    if (authorization) headers.set('authorization', authorization);
    if (body && !(body instanceof FormData)) headers.set('content-type', 'application/json');
    const payload = body instanceof FormData ? body : JSON.stringify(body);
    for (let hops = 0; ; hops++) {
      if (url.origin !== origin) headers.delete('authorization');
      const response = await outboundFetch(url, { method, headers, body: payload, redirect: 'manual', signal });
      const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
      if (!location) return response;
      await response.body?.cancel();
      url = new URL(location, url);
      if (method || hops === maxRedirects || (url.origin !== origin && !isDownload)) {
        const message = `Asked to ${purpose}, ${origin} redirects to ${url.origin}${url.pathname}.`;
        throw new TrackerError('NOT_API', message, this.#api.hints.redirect);
      }
    }
  }
}
