// Cookies and web storage, in and out of a context.
import type { BrowserOptions, StorageState } from '../../sdk/protocol.ts';
import { ApiError, messageOf } from '../errors.ts';
import { ignoreFailure } from './cdp.ts';
import type { BrowserContext } from './context.ts';
import { allCookies } from './cookies.ts';
import { restoreCookies } from './given-cookies.ts';
import { originOf } from './interception.ts';
import { Progress } from './progress.ts';
import type { Tab } from './tab.ts';

/** Web storage is reached only from a page of its origin. This shows an empty one, without a request to the site. */
async function visitBlank(tab: Tab, origin: string, progress: Progress): Promise<void> {
  const { session, mainFrame } = tab;
  const stopAnswering = session.on('Fetch.requestPaused', ({ requestId }) => {
    const responseHeaders = [{ name: 'content-type', value: 'text/html' }];
    ignoreFailure(session.send('Fetch.fulfillRequest', { requestId, responseCode: 200, responseHeaders, body: '' }));
  });
  try {
    await Promise.all([
      session.send('Network.setBypassServiceWorker', { bypass: true }),
      session.send('Fetch.enable', {}),
    ]);
    const { loaderId } = await session.send('Page.navigate', { url: `${origin}/` }, progress.signal);
    await tab.when(() => mainFrame.loaderId === loaderId && mainFrame.reached.has('load'), progress.signal);
  } finally {
    stopAnswering();
    await Promise.all([
      session.send('Network.setBypassServiceWorker', { bypass: false }),
      session.send('Fetch.disable'),
    ]);
  }
}

export async function restoreState(context: BrowserContext, options: BrowserOptions): Promise<void> {
  await restoreCookies(context, options);
  const origins = options.storageState?.origins.filter(({ origin }) => /^https?:/.test(origin)) ?? [];
  if (origins.length === 0) return;
  const { tab } = context;
  using progress = new Progress(30_000, context.lost);
  for (const { origin, ...storage } of origins) {
    await visitBlank(tab, originOf(origin), progress);
    await progress
      .retry(() => tab.mainFrame.call(progress.signal, 'writeStorage', storage))
      .catch((cause: unknown) => {
        if (!/quota/i.test(messageOf(cause))) throw cause;
        throw new ApiError('INVALID_REQUEST', `storageState holds more for ${originOf(origin)} than Chrome stores.`, {
          hint: 'An origin has about 5 MB of each kind of storage.',
        });
      });
  }
  const { loaderId } = await tab.session.send('Page.navigate', { url: 'about:blank' }, progress.signal);
  await tab.when(() => tab.mainFrame.loaderId === loaderId && tab.mainFrame.reached.has('load'), progress.signal);
  await ignoreFailure(tab.session.send('Page.resetNavigationHistory'));
  context.traffic.records.take();
}

export async function readState(context: BrowserContext, progress: Progress): Promise<StorageState> {
  const origins: StorageState['origins'] = [];
  let spare: Tab | undefined;
  try {
    for (const origin of [...context.visitedOrigins]) {
      let tab = [context.realTab, ...context.tabs].find(
        ({ mainFrame }) => originOf(mainFrame.url) === origin && !mainFrame.failure,
      );
      if (!tab) {
        spare ??= await context.openSpareTab();
        await visitBlank(spare, origin, progress);
        tab = spare;
      }
      const { mainFrame } = tab;
      const storage = await progress.retry(() => mainFrame.call(progress.signal, 'readStorage'));
      if (storage.localStorage.length > 0 || storage.sessionStorage?.length) origins.push({ origin, ...storage });
    }
  } finally {
    if (spare) await ignoreFailure(context.closeTab(spare));
  }
  return { cookies: await allCookies(context), origins };
}
