import { setTimeout as sleep } from 'node:timers/promises';
import type { ZodType } from 'zod';
import { outboundFetch } from '../../../llm/index.ts';
import { parseJson } from '../../base/files.ts';
import { isJiraError, JiraError } from './errors.ts';
import { faultOf, hints, unreachable } from './faults.ts';

const maxRedirects = 5;
const maxWaitMs = 60_000;
const maxAnswerBytes = 50_000_000;

export interface JiraRequest {
  /** Completes "Jira refused to ...". */
  purpose: string;
  method?: 'POST' | 'PUT';
  url: string;
  query?: Record<string, string | number | undefined>;
  body?: FormData | object;
  /** A file may be served from another host. Nothing else may. */
  isDownload?: boolean;
}

export interface TransportOptions {
  /** The one origin that is sent the credentials. */
  origin: string;
  authorization?: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** HTTP to Jira. It repeats what is safe to repeat: a POST only when Jira turned it away unread. */
export class Transport {
  constructor(private readonly options: TransportOptions) {}

  async json<Answer>(request: JiraRequest, schema: ZodType<Answer>): Promise<Answer> {
    const answer = parseJson(await this.bytes(request), schema);
    if (answer !== undefined) return answer;
    const message = `${this.options.origin} did not answer as Jira does, asked to ${request.purpose}.`;
    throw new JiraError('NOT_JIRA', message, hints.notJira);
  }

  async bytes(request: JiraRequest): Promise<Buffer> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#send(request);
      } catch (error) {
        const mayRepeat = request.method !== 'POST' && attempt < 3 && isJiraError(error, 'UNAVAILABLE', 'TIMEOUT');
        if (!mayRepeat && !(isJiraError(error, 'RATE_LIMITED') && attempt < 5)) throw error;
        await this.#backOff(error, attempt);
      }
    }
  }

  /**
   * Makes a write happen at most once. Jira has no idempotency keys, so after an unclear answer `find` looks whether
   * it landed. One that timed out may still be on its way, and is never sent again.
   */
  async once<Result>(write: () => Promise<Result>, find: () => Promise<Result | undefined>): Promise<Result> {
    let timedOut: JiraError | undefined;
    for (let attempt = 1; ; attempt++) {
      try {
        if (timedOut) throw timedOut;
        return await write();
      } catch (error) {
        if (!isJiraError(error, 'UNAVAILABLE', 'TIMEOUT')) throw error;
        if (error.code === 'TIMEOUT') timedOut = error;
        await this.#backOff(error, attempt);
        const landed = await find();
        if (landed !== undefined) return landed;
        if (attempt >= (timedOut ? 2 : 3)) throw error;
      }
    }
  }

  async #backOff(error: JiraError, attempt: number): Promise<void> {
    const waitMs = error.retryAfterMs ?? 1000 * 2 ** attempt * (0.5 + Math.random() / 2);
    if (waitMs > maxWaitMs) throw error;
    // Data Center often asks for no wait at all.
    await sleep(Math.max(waitMs, error.code === 'RATE_LIMITED' ? 1000 : 0), undefined, { signal: this.options.signal });
  }

  async #send(request: JiraRequest): Promise<Buffer> {
    const { origin, timeoutMs, signal } = this.options;
    const deadline = AbortSignal.timeout(timeoutMs);
    try {
      const response = await this.#follow(request, AbortSignal.any(signal ? [signal, deadline] : [deadline]));
      const body = await bodyOf(response, request.purpose);
      const fault = faultOf(response, body, request.purpose);
      if (fault) throw fault;
      return body;
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof JiraError) throw error;
      if (!deadline.aborted) throw unreachable(error, origin, request.purpose);
      const message = `Jira did not answer in ${timeoutMs / 1000} s, asked to ${request.purpose}.`;
      throw new JiraError('TIMEOUT', message, hints.slow);
    }
  }

  async #follow(request: JiraRequest, signal: AbortSignal): Promise<Response> {
    const { method, query = {}, body, isDownload, purpose } = request;
    const { origin, authorization } = this.options;
    let url = new URL(request.url);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const headers = new Headers({ accept: isDownload ? '*/*' : 'application/json' });
    // Jira would translate statuses and fields into the account's language.
    headers.set('accept-language', 'en');
    headers.set('x-force-accept-language', 'true');
    if (authorization) headers.set('authorization', authorization);
    if (body instanceof FormData) headers.set('x-atlassian-token', 'no-check');
    else if (body) headers.set('content-type', 'application/json');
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
        throw new JiraError('NOT_JIRA', message, hints.redirect);
      }
    }
  }
}

async function bodyOf(response: Response, purpose: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > maxAnswerBytes) throw new JiraError('TOO_LARGE', `Jira sent more than 50 MB, asked to ${purpose}.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
