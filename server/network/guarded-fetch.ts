import type { Socket } from 'node:net';
import type { buildConnector, Dispatcher } from 'undici';
import { secureContextFor } from './authorities.ts';
import { type Destination, destinationOf } from './destination.ts';
import { connectTimeoutMs, dial } from './dial.ts';
import { isBlocked } from './failure.ts';
import type { NetworkPolicy } from './policy.ts';
import { Upstream } from './upstream.ts';
import type { UpstreamProxy } from './upstream-address.ts';

export interface RouteOptions {
  upstream?: UpstreamProxy;
  /** The upstream proxy is the operator's, so the policy does not judge its address. Destinations are still judged. */
  trusted?: boolean;
  ignoreHTTPSErrors?: boolean;
}

/**
 * A `fetch` for URLs that callers choose. The policy is applied to each connection, and so to every redirect; a refusal
 * rejects with `URL_BLOCKED`. Only the request's signal limits how long an answer may take.
 */
export function guardedFetch(policy: NetworkPolicy, options: RouteOptions = {}): typeof fetch {
  const { upstream, trusted = false, ignoreHTTPSErrors = false } = options;
  const route = upstream && new Upstream(upstream, policy, trusted);
  let dispatcher: Dispatcher | undefined;

  return async (input, init) => {
    const undici = await import('undici');
    dispatcher ??= createDispatcher(undici, policy, route, ignoreHTTPSErrors);
    // The package does not know Node's own Request, Headers and FormData, so it is given plain values.
    const request = new Request(input, init);
    policy.checkUrl(request.url);
    try {
      const response = await undici.fetch(request.url, {
        method: request.method,
        headers: [...request.headers],
        body: request.body && (await request.blob()),
        redirect: request.redirect,
        signal: init?.signal ?? (input instanceof Request ? input.signal : undefined),
        dispatcher,
      });
      return response as Response;
    } catch (error) {
      throw error instanceof Error && isBlocked(error.cause) ? error.cause : error;
    }
  };
}

function createDispatcher(
  undici: typeof import('undici'),
  policy: NetworkPolicy,
  upstream: Upstream | undefined,
  ignoreHTTPSErrors: boolean,
): Dispatcher {
  const startTls = undici.buildConnector({
    timeout: connectTimeoutMs,
    secureContext: secureContextFor(policy.authorities),
    rejectUnauthorized: !ignoreHTTPSErrors,
  });

  async function open(destination: Destination, isSecure: boolean): Promise<Socket> {
    return upstream ? upstream.open(destination, !isSecure) : dial(destination, policy);
  }

  const connect: buildConnector.connector = (options, done) => {
    const isSecure = options.protocol === 'https:';
    const destination = destinationOf(new URL(`${options.protocol}//${options.host}`));
    if (!destination) return done(new Error(`${options.protocol} URLs cannot be fetched.`), null);
    open(destination, isSecure)
      .then((socket) => (isSecure ? startTls({ ...options, httpSocket: socket }, done) : done(null, socket)))
      .catch((error: Error) => done(error, null));
  };

  const agent = new undici.Agent({ connect, headersTimeout: 0, bodyTimeout: 0, keepAliveMaxTimeout: 10_000 });
  if (!upstream?.forwardsPlainHttp) return agent;
  return agent.compose((dispatch) => (options, handler) => {
    const { origin, protocol } = new URL(String(options.origin));
    if (protocol !== 'http:') return dispatch(options, handler);
    const headers = { ...options.headers, ...upstream.authorization };
    return dispatch({ ...options, path: origin + options.path, headers }, reportingBadCredentials(handler, upstream));
  });
}

/** fetch turns a 407 into an error without a word of explanation. */
function reportingBadCredentials(handler: Dispatcher.DispatchHandler, upstream: Upstream): Dispatcher.DispatchHandler {
  return {
    onRequestStart: (...args) => handler.onRequestStart?.(...args),
    onResponseStart(controller, status, ...rest): void {
      if (status === 407) controller.abort(upstream.credentialsError());
      else handler.onResponseStart?.(controller, status, ...rest);
    },
    onResponseData: (...args) => handler.onResponseData?.(...args),
    onResponseEnd: (...args) => handler.onResponseEnd?.(...args),
    onResponseError: (...args) => handler.onResponseError?.(...args),
  };
}
