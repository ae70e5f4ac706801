// Requests that a program has chosen to answer, hold back or block.
import { setMaxListeners } from 'node:events';
import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Protocol } from 'devtools-protocol';
import { weigh } from '../../memory-budget.ts';
import { CallError } from '../call-error.ts';
import type { CdpSession } from '../cdp/session.ts';
import { urlMatches } from './url-pattern.ts';

type Paused = Protocol.Fetch.RequestPausedEvent;

export interface Route {
  pattern: string;
  method?: string;
  /** How many requests it is for. */
  times?: number;
  delayMs?: number;
  /** Without one, the request goes on to its server. */
  answer?: Mock | 'abort';
}

export interface Mock {
  status: number;
  /** With names in lower case. */
  headers: Record<string, string>;
  base64: string;
}

const maxRoutes = 200;

/** A mock is no less readable for being on another origin, unless its own headers say so. */
function corsHeaders(asked: Headers): Record<string, string> {
  const origin = asked.get('origin');
  return origin ? { 'access-control-allow-origin': origin, 'access-control-allow-credentials': 'true' } : {};
}

function readableBy(asked: Headers, mock: Mock): Mock {
  const exposed = asked.has('origin') && { 'access-control-expose-headers': Object.keys(mock.headers).join() };
  return { ...mock, headers: { ...corsHeaders(asked), ...exposed, ...mock.headers } };
}

function fulfil(session: CdpSession, requestId: string, { status, headers, base64 }: Mock): Promise<void> {
  return session.send('Fetch.fulfillRequest', {
    requestId,
    responseCode: status,
    responsePhrase: STATUS_CODES[status] ?? 'Unknown',
    responseHeaders: Object.entries(headers).map(([name, value]) => ({ name, value })),
    body: base64,
  });
}

function corsQuestionsOf({ headers }: Protocol.Network.Request): Headers {
  return new Headers(Object.entries(headers).filter(([name]) => /^(origin|access-control-request-.*)$/i.test(name)));
}

export class Routes {
  #routes: (Route & { hits: number })[] = [];
  /** Of the requests that are being held back or answered. */
  #heldBytes = 0;
  readonly #closed = new AbortController();

  constructor() {
    setMaxListeners(0, this.#closed.signal);
  }

  get isEmpty(): boolean {
    return this.#routes.length === 0;
  }

  get bytes(): number {
    return weigh(this.#routes) + this.#heldBytes;
  }

  /** The patterns that no request has matched. */
  get unused(): string[] {
    return this.#routes.flatMap(({ pattern, hits }) => (hits === 0 ? pattern : []));
  }

  add(route: Route): void {
    const hides = (old: Route): boolean => !route.times && old.pattern === route.pattern && old.method === route.method;
    const kept = this.#routes.filter((old) => !hides(old));
    if (kept.length >= maxRoutes) {
      throw new CallError('LIMIT_EXCEEDED', `a session may have ${maxRoutes} routes at most`, {
        hint: 'Call unroute for those that are done with.',
      });
    }
    this.#routes = [...kept, { ...route, hits: 0 }];
  }

  /** Removes those of a pattern, or all, and gives how many requests they had matched. */
  remove(pattern: string | undefined): number {
    const removed = this.#routes.filter((route) => pattern === undefined || route.pattern === pattern);
    if (pattern !== undefined && removed.length === 0) {
      throw new CallError('INVALID_ARGUMENT', 'no route was made with this text', {
        hint: 'Give it as route got it, or call unroute() to remove all.',
      });
    }
    this.#routes = this.#routes.filter((route) => !removed.includes(route));
    return removed.reduce((sum, { hits }) => sum + hits, 0);
  }

  /** Lets go of the requests that are being held back. */
  close(): void {
    this.#closed.abort();
  }

  /** False if the request is still to be sent on. */
  async answer(session: CdpSession, { requestId, request }: Paused): Promise<boolean> {
    if (this.isEmpty) return false;
    const asked = corsQuestionsOf(request);
    const announced = request.method === 'OPTIONS' ? asked.get('access-control-request-method') : null;
    const route = this.#routes.findLast(
      ({ pattern, method, hits, times = Number.POSITIVE_INFINITY }) =>
        hits < times && (!method || method === (announced ?? request.method)) && urlMatches(request.url, pattern),
    );
    if (!route) return false;
    const { answer } = route;
    if (announced) {
      // The server that a route stands in for may not be there to allow the request.
      const headers = {
        ...corsHeaders(asked),
        'access-control-allow-methods': announced,
        'access-control-allow-headers': asked.get('access-control-request-headers') ?? '',
        'access-control-max-age': '0',
      };
      if (answer) await fulfil(session, requestId, { status: 204, headers, base64: '' });
      return answer !== undefined;
    }
    route.hits++;
    const bytes = weigh(request);
    this.#heldBytes += bytes;
    try {
      if (route.delayMs) await sleep(route.delayMs, undefined, { ref: false, signal: this.#closed.signal });
      if (answer === 'abort') await session.send('Fetch.failRequest', { requestId, errorReason: 'Failed' });
      else if (answer) await fulfil(session, requestId, readableBy(asked, answer));
    } finally {
      this.#heldBytes -= bytes;
    }
    return answer !== undefined;
  }
}
