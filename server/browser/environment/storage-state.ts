// Cookies, web storage and IndexedDB, in and out of a context.
import type { BrowserOptions, StorageState, StoredDatabase } from '../../../sdk/protocol.ts';
import { messageOf } from '../../../util/errors.ts';
import { ApiError } from '../../errors.ts';
import { ignoreFailure } from '../cdp/session.ts';
import type { BrowserContext } from '../context.ts';
import type { Frame } from '../frame.ts';
import type { DatabaseSize } from '../in-page/contract.ts';
import { Progress } from '../progress.ts';
import { allCookies } from '../requests/cookies.ts';
import { originOf } from '../requests/interception.ts';
import { restoreCookies } from '../requests/set-cookies.ts';
import type { Tab } from '../tab.ts';

/** Of a whole state, so that it fits into the request that brings it back. */
const maxDatabases: DatabaseSize = { chars: 4_000_000, values: 50_000 };

const quoted = (name: string): string => JSON.stringify(name.slice(0, 100));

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
  for (const { origin, indexedDB = [], ...storage } of origins) {
    await visitBlank(tab, originOf(origin), progress);
    await progress
      .retry(() => tab.mainFrame.call(progress.signal, 'writeStorage', storage))
      .catch((cause: unknown) => {
        if (!/quota/i.test(messageOf(cause))) throw cause;
        throw new ApiError('INVALID_REQUEST', `storageState holds more for ${originOf(origin)} than Chrome stores.`, {
          hint: 'An origin has about 5 MB of each kind of storage.',
        });
      });
    for (const database of indexedDB) {
      const problem = await tab.mainFrame.call(progress.signal, 'writeDatabase', database);
      if (problem)
        throw new ApiError(
          'INVALID_REQUEST',
          `The database ${quoted(database.name)} of storageState cannot be stored: ${problem}`,
        );
    }
  }
  const { loaderId } = await tab.session.send('Page.navigate', { url: 'about:blank' }, progress.signal);
  await tab.when(() => tab.mainFrame.loaderId === loaderId && tab.mainFrame.reached.has('load'), progress.signal);
  await ignoreFailure(tab.session.send('Page.resetNavigationHistory'));
  context.traffic.records.take();
}

type Origin = StorageState['origins'][number];

/** Gathers databases within the limit. The largest make room, since a login is small and a cache is not. */
class Databases {
  readonly #kept: { origin: Origin; database: StoredDatabase; size: DatabaseSize }[] = [];
  readonly #context: BrowserContext;
  readonly #progress: Progress;

  constructor(context: BrowserContext, progress: Progress) {
    this.#context = context;
    this.#progress = progress;
  }

  async read(frame: Frame, origin: Origin): Promise<void> {
    const progress = this.#progress;
    const kept = this.#kept;
    for (const name of await progress.retry(() => frame.call(progress.signal, 'listDatabases'))) {
      const reading = await progress.retry(() => frame.call(progress.signal, 'readDatabase', name, maxDatabases));
      if ('problem' in reading) this.#leaveOut(origin, name, reading.problem);
      else kept.push({ origin, ...reading });
      for (const measure of ['chars', 'values'] as const) {
        kept.sort((one, other) => other.size[measure] - one.size[measure]);
        if (kept.reduce((sum, { size }) => sum + size[measure], 0) <= maxDatabases[measure]) continue;
        for (const largest of kept.splice(0, 1))
          this.#leaveOut(largest.origin, largest.database.name, 'it is too large');
      }
    }
  }

  of(origin: Origin): StoredDatabase[] | undefined {
    const own = this.#kept.filter((one) => one.origin === origin).map(({ database }) => database);
    return own.length > 0 ? own.sort((one, other) => one.name.localeCompare(other.name)) : undefined;
  }

  #leaveOut({ origin }: Origin, name: string, why: string): void {
    this.#context.journal.warnings.add(`The storage state lacks the database ${quoted(name)} of ${origin}: ${why}.`);
  }
}

export async function readState(
  context: BrowserContext,
  progress: Progress,
  { indexedDB }: { indexedDB: boolean },
): Promise<StorageState> {
  const origins: Origin[] = [];
  const databases = new Databases(context, progress);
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
      const stored = { origin, ...(await progress.retry(() => mainFrame.call(progress.signal, 'readStorage'))) };
      origins.push(stored);
      if (indexedDB) await databases.read(mainFrame, stored);
    }
  } finally {
    if (spare) await ignoreFailure(context.closeTab(spare));
  }
  return {
    cookies: await allCookies(context),
    origins: origins
      .map((origin) => ({ ...origin, indexedDB: databases.of(origin) }))
      .filter((origin) => origin.localStorage.length > 0 || origin.sessionStorage?.length || origin.indexedDB),
  };
}
