import type { ProxyLogin } from '../../network/index.ts';
import { ignoreFailure } from '../cdp/session.ts';
import type { Tab } from '../tab.ts';

/**
 * Has a blank tab answer the challenge of its context's proxy. From then on Chrome sends the login unasked, also for
 * workers and WebSockets, whose challenges nobody could answer. The reply is a 204, so the tab stays where it is.
 */
export async function logInToProxy({ session, mainFrame, context }: Tab, login: ProxyLogin): Promise<void> {
  const { username, password, url } = login;
  const authChallengeResponse = { response: 'ProvideCredentials' as const, username, password };
  const listeners = [
    session.on('Fetch.requestPaused', ({ requestId }) =>
      ignoreFailure(session.send('Fetch.continueRequest', { requestId })),
    ),
    session.on('Fetch.authRequired', ({ requestId }) =>
      ignoreFailure(session.send('Fetch.continueWithAuth', { requestId, authChallengeResponse })),
    ),
  ];
  await session.send('Fetch.enable', { handleAuthRequests: true });
  const { errorText } = await session.send('Page.navigate', { url });
  for (const stop of listeners) stop();
  await session.send('Fetch.disable');
  if (errorText !== 'net::ERR_ABORTED') throw new Error(`it could not log in to its own proxy (${errorText})`);
  mainFrame.navigationEnded();
  context.traffic.records.take();
}
