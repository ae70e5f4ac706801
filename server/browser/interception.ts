// The two options that need a say in each request. Interception slows loading, so it is on only for them.
import type { BrowserOptions } from '../../sdk/protocol.ts';
import { type CdpSession, ignoreFailure } from './cdp.ts';
import { StepError } from './step-error.ts';
import type { Tab } from './tab.ts';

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

export async function intercept(tab: Tab, session: CdpSession, options: BrowserOptions): Promise<void> {
  const { allowedOrigins, httpCredentials } = options;
  if (!allowedOrigins?.length && !httpCredentials) return;

  session.on('Fetch.requestPaused', ({ requestId, request, frameId, resourceType }) => {
    const refusal = resourceType === 'Document' && frameId === tab.id ? originRefusal(request.url, options) : undefined;
    if (refusal) tab.refuseNavigation(refusal);
    // An aborted navigation leaves the current page as it is.
    ignoreFailure(
      refusal
        ? session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
        : session.send('Fetch.continueRequest', { requestId }),
    );
  });

  // A second challenge for one request means that the credentials are wrong.
  let answered: string[] = [];
  session.on('Fetch.authRequired', ({ requestId, request }) => {
    const { username, password, origin } = httpCredentials ?? {};
    const offer = !answered.includes(requestId) && (!origin || originOf(origin) === originOf(request.url));
    answered = [...answered.slice(-200), requestId];
    const authChallengeResponse = offer
      ? { response: 'ProvideCredentials' as const, username, password }
      : { response: 'CancelAuth' as const };
    ignoreFailure(session.send('Fetch.continueWithAuth', { requestId, authChallengeResponse }));
  });

  await session.send('Fetch.enable', {
    handleAuthRequests: httpCredentials !== undefined,
    patterns: [httpCredentials ? { urlPattern: '*' } : { resourceType: 'Document' }],
  });
}
