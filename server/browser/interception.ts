// The options that need a say in each request. Interception slows loading, so it is on only for them.
import type { Protocol } from 'devtools-protocol';
import type { BrowserOptions } from '../../sdk/protocol.ts';
import type { ProxyLogin } from '../network/index.ts';
import { type CdpSession, ignoreFailure } from './cdp.ts';
import { splitHeaders } from './credential-scope.ts';
import { StepError } from './step-error.ts';
import type { Tab } from './tab.ts';

export interface ContextOptions extends BrowserOptions {
  /** Chrome forgets it when a site sends `Clear-Site-Data`, and then asks again. */
  proxyLogin?: ProxyLogin;
}

export function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : url;
}

export function originRefusal(url: string, { allowedOrigins }: BrowserOptions): StepError | undefined {
  if (!allowedOrigins?.length || url === 'about:blank' || allowedOrigins.map(originOf).includes(originOf(url)))
    return undefined;
  return new StepError('URL_BLOCKED', `${url.slice(0, 200)} is outside allowedOrigins (${allowedOrigins.join(', ')})`, {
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
  const { httpCredentials, credentialOrigins, proxyLogin } = options;
  const { credentialScope: scope } = tab.context;
  const given = httpCredentials?.origin ? [httpCredentials.origin] : credentialOrigins;
  const siteLogin = (url: string): BrowserOptions['httpCredentials'] => {
    if (scope.covers(url, given)) return httpCredentials;
    if (httpCredentials && !given) scope.noteWithheld('httpCredentials', url);
    return undefined;
  };
  // A second challenge of one kind for one request means that the credentials are wrong.
  let answered: string[] = [];
  session.on('Fetch.authRequired', ({ requestId, request, authChallenge: { source } }) => {
    const login = source === 'Proxy' ? proxyLogin : siteLogin(request.url);
    const challenge = `${source} ${requestId}`;
    const authChallengeResponse =
      login && !answered.includes(challenge)
        ? { response: 'ProvideCredentials' as const, username: login.username, password: login.password }
        : { response: 'CancelAuth' as const };
    answered = [...answered.slice(-200), challenge];
    ignoreFailure(session.send('Fetch.continueWithAuth', { requestId, authChallengeResponse }));
  });
}

/** `session` is that of the tab, of one of its frames, or of its service worker. */
export async function intercept(tab: Tab, session: CdpSession, options: ContextOptions): Promise<void> {
  const { allowedOrigins, httpCredentials, credentialOrigins, faultInjection, proxyLogin } = options;
  const pausesAll = faultInjection || hasCredentials(options);
  if (!allowedOrigins?.length && !pausesAll) return;
  const { credentialScope: scope, faults } = tab.context;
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
    ignoreFailure(
      faultInjection
        ? faults.onRequest(session, paused, headers)
        : session.send('Fetch.continueRequest', { requestId, headers }),
    );
  });
  session.on('Network.responseReceived', ({ response: { status, url } }) => {
    if (status === 401 || status === 403) noteIfWithheld(url);
  });
  answerChallenges(tab, session, options);

  await session.send('Fetch.enable', {
    handleAuthRequests: Boolean(httpCredentials ?? proxyLogin),
    patterns: [pausesAll ? { urlPattern: '*' } : { resourceType: 'Document' }],
  });
}
