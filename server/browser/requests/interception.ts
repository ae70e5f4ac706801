// The options and routes that need a say in each request. Interception slows loading, so it is on only for them.
import type { Protocol } from 'devtools-protocol';
import type { BrowserOptions } from '../../../sdk/protocol.ts';
import type { ProxyLogin } from '../../network/index.ts';
import { CallError } from '../call-error.ts';
import { type CdpSession, ignoreFailure } from '../cdp/session.ts';
import type { BrowserContext } from '../context.ts';
import type { Tab } from '../tab.ts';
import { splitHeaders } from './credential-scope.ts';

export interface ContextOptions extends BrowserOptions {
  /** Chrome forgets it when a site sends `Clear-Site-Data`, and then asks again. */
  proxyLogin?: ProxyLogin;
}

export function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : url;
}

export function originRefusal(url: string, { allowedOrigins }: BrowserOptions): CallError | undefined {
  if (!allowedOrigins?.length || url === 'about:blank' || allowedOrigins.map(originOf).includes(originOf(url)))
    return undefined;
  return new CallError('URL_BLOCKED', `${url.slice(0, 200)} is outside allowedOrigins (${allowedOrigins.join(', ')})`, {
    hint: 'Add its origin to browser.allowedOrigins if the program may go there.',
  });
}

export function hasCredentials(options: ContextOptions): boolean {
  return Boolean(options.httpCredentials ?? options.proxyLogin) || splitHeaders(options).scoped.length > 0;
}

/** Ours replace the page's own of the same name. Chrome does not carry them over a redirect, which is paused anew. */
function withHeaders(own: Protocol.Network.Headers, added: [string, string][]): Protocol.Fetch.HeaderEntry[] {
  const names = new Set(added.map(([name]) => name.toLowerCase()));
  const kept = Object.entries(own).filter(([name]) => !names.has(name.toLowerCase()));
  return [...kept, ...added].map(([name, value]) => ({ name, value }));
}

function answerChallenges(tab: Tab, session: CdpSession, options: ContextOptions): void {
  // A second challenge of one kind for one request means that the credentials are wrong.
  let answered: string[] = [];
  session.on('Fetch.authRequired', ({ requestId, request, authChallenge: { source } }) => {
    const login = source === 'Proxy' ? options.proxyLogin : tab.context.credentialScope.loginFor(request.url, options);
    const challenge = `${source} ${requestId}`;
    const authChallengeResponse =
      login && !answered.includes(challenge)
        ? { response: 'ProvideCredentials' as const, username: login.username, password: login.password }
        : { response: 'CancelAuth' as const };
    answered = [...answered.slice(-200), challenge];
    ignoreFailure(session.send('Fetch.continueWithAuth', { requestId, authChallengeResponse }));
  });
}

function answerRequests(tab: Tab, session: CdpSession, options: ContextOptions): void {
  const { credentialOrigins, faultInjection } = options;
  const { credentialScope: scope, faults, routes } = tab.context;
  const { scoped } = splitHeaders(options);
  const noteIfWithheld = (url: string): void => {
    if (scoped.length > 0 && !credentialOrigins && !scope.covers(url, undefined)) scope.noteWithheld('headers', url);
  };

  session.on('Fetch.requestPaused', (paused) => {
    const { requestId, frameId, resourceType } = paused;
    const { url, headers: own } = paused.request;
    if (paused.responseStatusCode !== undefined || paused.responseErrorReason) {
      ignoreFailure(faults.onReply(session, paused));
      return;
    }
    if (resourceType === 'Document' && frameId === tab.id) {
      const refusal = originRefusal(url, options);
      if (refusal) {
        tab.refuseNavigation(refusal);
        // An aborted navigation leaves the current page as it is.
        ignoreFailure(session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }));
        return;
      }
      scope.noteOpened(url);
      noteIfWithheld(url);
    }
    const headers = scoped.length > 0 && scope.covers(url, credentialOrigins) ? withHeaders(own, scoped) : undefined;
    const sendOn = (): Promise<void> =>
      faultInjection
        ? faults.onRequest(session, paused, headers)
        : session.send('Fetch.continueRequest', { requestId, headers });
    ignoreFailure(routes.answer(session, paused).then((isAnswered) => (isAnswered ? undefined : sendOn())));
  });
  session.on('Network.responseReceived', ({ response: { status, url } }) => {
    if (status === 401 || status === 403) noteIfWithheld(url);
  });
}

const intercepted = new WeakSet<CdpSession>();

/**
 * `session` is that of the tab, of one of its frames, or of its service worker. Interception is never turned off
 * again: that would let a request that a route is holding back go to its server.
 */
export async function intercept(tab: Tab, session: CdpSession, options: ContextOptions): Promise<void> {
  const { allowedOrigins, httpCredentials, faultInjection, proxyLogin } = options;
  const hasRoutes = !tab.context.routes.isEmpty;
  const pausesAll = faultInjection || hasCredentials(options) || hasRoutes;
  if (!allowedOrigins?.length && !pausesAll) return;
  if (!intercepted.has(session)) {
    intercepted.add(session);
    answerRequests(tab, session, options);
    answerChallenges(tab, session, options);
  }
  await Promise.all([
    hasRoutes && bypassCaches(session, true),
    session.send('Fetch.enable', {
      handleAuthRequests: Boolean(httpCredentials ?? proxyLogin),
      patterns: [pausesAll ? { urlPattern: '*' } : { resourceType: 'Document' }],
    }),
  ]);
}

/** A request that a cache or a service worker answers would never meet a route. */
export function bypassCaches(session: CdpSession, bypass: boolean): Promise<unknown> {
  return Promise.all([
    session.send('Network.setCacheDisabled', { cacheDisabled: bypass }),
    session.send('Network.setBypassServiceWorker', { bypass }),
  ]);
}

/** To be called when the context's routes have changed. */
export async function applyRoutes(context: BrowserContext): Promise<void> {
  const { isEmpty } = context.routes;
  await Promise.all([
    context.targets.forEachPage((session, tab) =>
      isEmpty ? bypassCaches(session, false) : intercept(tab, session, context.options),
    ),
    context.targets.forEachWorker((session) => bypassCaches(session, !isEmpty)),
  ]);
}
