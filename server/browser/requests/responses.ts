// The responses since the last action began, so that a program need not start waiting before it acts.
import type { Protocol } from 'devtools-protocol';
import { NotYet } from '../call-error.ts';
import type { CdpSession } from '../cdp/session.ts';
import { BoundedList, clip } from '../journal.ts';
import type { Progress } from '../progress.ts';
import { type Body, bodyFromChrome, maxBodyBytes } from './bodies.ts';
import { urlMatches } from './url-pattern.ts';

const buffers = { maxTotalBufferSize: 2 * maxBodyBytes, maxResourceBufferSize: maxBodyBytes };
const maxResponses = 1000;
/** A body whose end Chrome may never report is given once it has not grown for this long. */
const stillMs = 2000;

/** Has Chrome keep the latest bodies of a target's responses, and tell of requests' bodies up to `maxPostDataSize`. */
export function enableNetwork(session: CdpSession, maxPostDataSize: number): Promise<void> {
  // Durable ones outlast a navigation. `configureDurableMessages` would lose those of mocks and service workers.
  return session.send('Network.enable', { ...buffers, maxPostDataSize, enableDurableMessages: true });
}

export interface ResponseFilter {
  pattern: string;
  method?: string;
  status?: number;
}

export interface PageResponse extends Omit<Body, 'body'> {
  url: string;
  method: string;
  status: number;
  headers: Record<string, string>;
  body: string | null;
}

interface Arrived extends Omit<PageResponse, keyof Body> {
  requestId: string;
  /** `unwatched`: its page has gone, or is free to leave it unread, so Chrome may never report its end. */
  state: 'coming' | 'unwatched' | 'whole' | 'cut' | 'bodiless';
  isTaken?: boolean;
  read(signal: AbortSignal): Promise<Protocol.Network.GetResponseBodyResponse>;
}

function lowerCased(headers: Protocol.Network.Headers): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}

function isWholeJson(text = ''): boolean {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}

export class Responses {
  readonly #arrived = new BoundedList<Arrived>(maxResponses);
  /** Those whose bodies are still coming, by request. */
  readonly #coming = new Map<string, Arrived>();
  readonly #warn: (sentence: string) => void;

  constructor(warn: (sentence: string) => void) {
    this.#warn = warn;
  }

  get bytes(): number {
    return this.#arrived.bytes;
  }

  forget(): void {
    this.#arrived.take();
    this.#coming.clear();
  }

  note(session: CdpSession, requestId: string, method: string, response: Protocol.Network.Response): void {
    const { url, status } = response;
    const headers = lowerCased(response.headers);
    const isRedirect = status >= 300 && status < 400 && 'location' in headers;
    const isBodiless = isRedirect || method === 'HEAD' || status === 204 || headers['content-length'] === '0';
    const read: Arrived['read'] = (signal) => session.send('Network.getResponseBody', { requestId }, signal);
    const state = isBodiless ? 'bodiless' : /no-store/i.test(headers['cache-control'] ?? '') ? 'unwatched' : 'coming';
    const one: Arrived = { requestId, url: clip(url), method, status, headers, state, read };
    const [oldest] = this.#arrived.entries;
    if (oldest && this.#arrived.entries.length === maxResponses) this.#coming.delete(oldest.requestId);
    this.#arrived.add(one);
    if (!isBodiless) this.#coming.set(requestId, one);
  }

  noteBody(requestId: string, state: Arrived['state']): void {
    const one = this.#coming.get(requestId);
    if (one) one.state = state;
    if (state === 'whole' || state === 'cut') this.#coming.delete(requestId);
  }

  /** The oldest match that no earlier call has given. `whyNone` says what became of the requests that might match. */
  async take(filter: ResponseFilter, progress: Progress, whyNone: () => string): Promise<PageResponse> {
    const found = await progress.retry(async () => {
      const candidates = this.#arrived.entries.filter(({ url }) => urlMatches(url, filter.pattern));
      const match = candidates.find(
        ({ isTaken, method, status }) =>
          !isTaken && method === (filter.method ?? method) && status === (filter.status ?? status),
      );
      if (match) return match;
      const last = candidates.at(-1);
      const given = last?.isTaken ? ', which was given already' : '';
      const why = last ? `the latest was ${last.status} to ${last.method} ${last.url}${given}` : whyNone();
      throw new NotYet('STEP_TIMEOUT', `no such response has come since the last action began: ${why}`);
    });
    const body = await this.#bodyOf(found, progress);
    found.isTaken = true;
    const { url, method, status, headers } = found;
    return { url, method, status, headers, ...body };
  }

  async #bodyOf(one: Arrived, progress: Progress): Promise<Body | { body: null }> {
    const { url, headers } = one;
    const missing = (why: string): { body: null } => {
      this.#warn(`The body of the response from ${url} is null: ${why}.`);
      return { body: null };
    };
    if (one.state === 'bodiless') return { body: '' };
    if (headers['content-type']?.startsWith('text/event-stream')) return missing('it is a stream of events');
    const declaredBytes = headers['content-encoding'] ? Number.NaN : Number(headers['content-length']);
    const stillComing = new NotYet('STEP_TIMEOUT', `the body of ${url} is still coming`);
    let seen = { length: -1, at: 0 };
    return progress.retry(async () => {
      const { state } = one;
      if (state === 'coming') throw stillComing;
      const read = await one.read(progress.signal).catch(() => void progress.signal.throwIfAborted());
      const length = read ? Buffer.byteLength(read.body, read.base64Encoded ? 'base64' : 'utf8') : 0;
      if (length !== seen.length) seen = { length, at: performance.now() };
      const isWhole = state === 'whole' || length === declaredBytes || isWholeJson(read?.body);
      if (!isWhole && state === 'unwatched' && performance.now() - seen.at < stillMs) throw stillComing;
      if (!read) return missing(`Chrome keeps none over ${maxBodyBytes / 2 ** 20} MB, and only the latest`);
      if (!isWhole && (state === 'cut' || length < declaredBytes)) return missing('not all of it came');
      if (!isWhole) this.#warn(`The body of the response from ${url} may lack its end: the page has not read it all.`);
      return bodyFromChrome(read, headers['content-type']);
    });
  }
}
