// Records requests and responses in full, for a HAR.
import type { Protocol } from 'devtools-protocol';
import { weigh } from '../../memory-budget.ts';
import { type CdpSession, ignoreFailure } from '../cdp/session.ts';
import { within } from '../progress.ts';
import { type Body, bodyFromChrome } from './bodies.ts';

export const maxLoggedBodyBytes = 2 ** 20;
const maxRequests = 5000;
const maxLogBytes = 32 * 2 ** 20;
const bodiesWaitMs = 3000;
/** The bodies of scripts, styles and pictures would crowd out what tells about the app. */
const bodyTypes = new Set(['document', 'xhr', 'fetch']);

type Headers = Protocol.Network.Headers;

/** One request with its response. A redirect leads to another. */
export interface Hop {
  /** Milliseconds since 1970. */
  startedAt: number;
  /** From start to end, once it has ended. */
  ms?: number;
  type: string;
  request: Pick<Protocol.Network.Request, 'method' | 'url' | 'headers' | 'postData' | 'hasPostData'>;
  response?: Pick<Protocol.Network.Response, 'status' | 'statusText' | 'headers' | 'protocol' | 'timing'>;
  /** Of the body, once it is decompressed. */
  size: number;
  body?: Body;
  failure?: string;
}

interface LiveHop extends Hop {
  /** By Chrome's own clock, in seconds. */
  timestamp?: number;
  wasOnWire?: boolean;
  readBody?(): Promise<void>;
}

/** Chrome tells of the headers that were on the wire, with their cookies, apart from the rest and in any order. */
interface Chain {
  hops: LiveHop[];
  sentHeaders: Headers[];
  receivedHeaders: Headers[];
  bytes: number;
}

function essenceOf(response: Protocol.Network.Response): Hop['response'] {
  const { status, statusText, headers, protocol, timing } = response;
  return { status, statusText, headers, protocol, timing };
}

export class NetworkLog {
  bytes = 0;
  /** How many of the oldest requests have made room. */
  dropped = 0;
  readonly #chains = new Map<string | Hop, Chain>();

  listenTo(session: CdpSession): void {
    const lastHop = (requestId: string): LiveHop | undefined => this.#chains.get(requestId)?.hops.at(-1);
    const end = (hop: LiveHop, timestamp: number): void => {
      hop.ms = (timestamp - (hop.timestamp ?? timestamp)) * 1000;
    };
    session.on('Network.requestWillBeSent', (event) => {
      const { requestId, redirectResponse, redirectHasExtraInfo, timestamp, wallTime, type = 'other' } = event;
      const { method, url, headers, postData, hasPostData } = event.request;
      const previous = lastHop(requestId);
      if (previous && redirectResponse) {
        previous.response = this.#count(requestId, essenceOf(redirectResponse));
        previous.wasOnWire = redirectHasExtraInfo;
        end(previous, timestamp);
      }
      if (!/^https?:/.test(url)) return;
      const request = { method, url, headers, postData, hasPostData };
      const hop = { startedAt: wallTime * 1000, timestamp, type: type.toLowerCase(), request, size: 0 };
      this.#chainOf(requestId).hops.push(this.#count(requestId, hop));
    });
    session.on('Network.requestWillBeSentExtraInfo', ({ requestId, headers }) => {
      this.#chainOf(requestId).sentHeaders.push(this.#count(requestId, headers));
    });
    session.on('Network.responseReceivedExtraInfo', ({ requestId, headers }) => {
      this.#chainOf(requestId).receivedHeaders.push(this.#count(requestId, headers));
    });
    session.on('Network.responseReceived', ({ requestId, response, hasExtraInfo }) => {
      const hop = lastHop(requestId);
      if (!hop) return;
      hop.response = this.#count(requestId, essenceOf(response));
      hop.wasOnWire = hasExtraInfo;
      if (!bodyTypes.has(hop.type)) return;
      hop.readBody = async (): Promise<void> => {
        if (hop.size > maxLoggedBodyBytes) return;
        const type = Object.entries(response.headers).find(([name]) => name.toLowerCase() === 'content-type')?.[1];
        const body = await bodyFromChrome(await session.send('Network.getResponseBody', { requestId }), type);
        if (!hop.body) this.#keepBody(requestId, hop, body);
      };
    });
    session.on('Network.dataReceived', ({ requestId, dataLength }) => {
      const hop = lastHop(requestId);
      if (hop) hop.size += dataLength;
    });
    session.on('Network.loadingFinished', ({ requestId, timestamp }) => {
      const hop = lastHop(requestId);
      if (!hop) return;
      end(hop, timestamp);
      if (hop.readBody) ignoreFailure(hop.readBody());
    });
    session.on('Network.loadingFailed', ({ requestId, timestamp, errorText, corsErrorStatus, blockedReason }) => {
      const hop = lastHop(requestId);
      if (!hop) return;
      end(hop, timestamp);
      hop.failure = [errorText, corsErrorStatus?.corsError, blockedReason].filter(Boolean).join(' ');
    });
  }

  /** One that the server has sent itself. */
  add({ body, ...hop }: Hop): void {
    this.#chainOf(hop).hops.push(this.#count(hop, hop));
    if (body) this.#keepBody(hop, hop, body);
  }

  /** False if it has nothing to spare. */
  shrink(): boolean {
    const [oldest] = this.#chains;
    if (!oldest) return false;
    this.#chains.delete(oldest[0]);
    this.bytes -= oldest[1].bytes;
    this.dropped += oldest[1].hops.length;
    return true;
  }

  /** Oldest first. */
  async hops(): Promise<Hop[]> {
    // Chrome reports no end for a body that its page leaves unread, as pages do with an error's.
    const unread = [...this.#chains.values()].flatMap(({ hops }) => hops.filter(({ body }) => !body));
    await within(bodiesWaitMs, Promise.allSettled(unread.map((hop) => hop.readBody?.())));
    const all = [...this.#chains.values()].flatMap(({ hops, sentHeaders, receivedHeaders }) => {
      const [sent, received] = [[...sentHeaders], [...receivedHeaders]];
      return hops.map((hop): Hop => {
        const { request, response, wasOnWire = true } = hop;
        if (!wasOnWire) return hop;
        return {
          ...hop,
          request: { ...request, headers: sent.shift() ?? request.headers },
          response: response && { ...response, headers: received.shift() ?? response.headers },
        };
      });
    });
    return all.sort((one, other) => one.startedAt - other.startedAt);
  }

  /** Secrets cannot be found in bytes that are no text, so those are not kept. */
  #keepBody(key: string | Hop, hop: Hop, body: Body): void {
    if (!body.encoding && body.body.length <= maxLoggedBodyBytes) hop.body = this.#count(key, body);
  }

  #chainOf(key: string | Hop): Chain {
    const chain = this.#chains.get(key) ?? { hops: [], sentHeaders: [], receivedHeaders: [], bytes: 0 };
    this.#chains.set(key, chain);
    return chain;
  }

  #count<T>(key: string | Hop, data: T): T {
    const chain = this.#chains.get(key);
    if (!chain) return data;
    const bytes = weigh(data);
    chain.bytes += bytes;
    this.bytes += bytes;
    while ((this.bytes > maxLogBytes || this.#chains.size > maxRequests) && this.shrink());
    return data;
  }
}
