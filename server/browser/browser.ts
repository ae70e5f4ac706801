import { join } from 'node:path';
import { type EgressProxy, type NetworkPolicy, type RouteOptions, startEgressProxy } from '../network/index.ts';
import { CallError } from './call-error.ts';
import { FloodGuard } from './cdp/flood-guard.ts';
import { CdpSession, ignoreFailure } from './cdp/session.ts';
import { type Extension, loadExtensions } from './chrome/extensions.ts';
import type { LaunchOptions } from './chrome/flags.ts';
import { Health } from './chrome/health.ts';
import type { PageMemory } from './chrome/page-memory.ts';
import { type ChromeProcess, launchChrome } from './chrome/process.ts';
import { BrowserContext } from './context.ts';
import type { WindowSize } from './emulation.ts';

interface GuardedContext {
  context: BrowserContext;
  guard: FloodGuard;
}

/** A context closes tabs over its limit, so it reaches this count only if they open faster than it can close them. */
const runawayTabs = 100;

export interface WayOut {
  lent?: EgressProxy;
  policy?: NetworkPolicy;
  route?: RouteOptions;
}

/** One Chrome process. It hands each of Chrome's events to the context that owns it, and to no other. */
export class Browser {
  readonly health: Health;
  /** Resolves with the reason once the browser has died or been abandoned. */
  readonly failed: Promise<string>;
  #markFailed = (_why: string): void => {};
  readonly #root: CdpSession;
  readonly #contexts = new Map<string, GuardedContext>();
  #userAgent = '';
  readonly #process: ChromeProcess;
  readonly #policy: NetworkPolicy;

  static async launch(
    options: LaunchOptions,
    policy: NetworkPolicy,
    pageMemory: PageMemory,
    extensions: Extension[] = [],
  ): Promise<Browser> {
    const proxy = extensions.length > 0 ? await startEgressProxy(policy) : undefined;
    const chrome = await launchChrome({ ...options, extended: proxy && { proxy: proxy.server } }).catch(
      async (error: unknown) => {
        await proxy?.close();
        throw error;
      },
    );
    void chrome.exited.then(() => proxy?.close());
    const browser = new Browser(chrome, policy, pageMemory);
    try {
      const [{ userAgent }] = await Promise.all([
        browser.#root.send('Browser.getVersion'),
        // New tabs wait until they are set up, so that a popup's first request is seen.
        browser.#root.send('Target.setAutoAttach', {
          autoAttach: true,
          waitForDebuggerOnStart: true,
          flatten: true,
          filter: [{ type: 'page' }],
        }),
      ]);
      browser.#userAgent = userAgent;
      await loadExtensions(browser.#root, extensions, chrome.folder);
      return browser;
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  private constructor(process: ChromeProcess, policy: NetworkPolicy, pageMemory: PageMemory) {
    this.#process = process;
    this.#policy = policy;
    this.failed = new Promise((resolve) => {
      this.#markFailed = resolve;
    });
    const crash = (why: string): void => this.#fail(new CallError('PAGE_CRASHED', why));
    const root = new CdpSession(process.client, { count() {}, fail: ({ message }) => crash(message) });
    this.#root = root;
    this.health = new Health(root, process, pageMemory, crash);
    const everyContext = (): GuardedContext[] => [...this.#contexts.values()];
    root.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
      const { context, guard } = this.#contexts.get(targetInfo.browserContextId ?? '') ?? {};
      if (context && context.tabs.length >= runawayTabs)
        context.lose(new CallError('LIMIT_EXCEEDED', 'the page was stopped: it opened tabs without end'));
      if (context && !context.lost.aborted) context.adoptTab(root.child(sessionId, guard), targetInfo);
      else ignoreFailure(root.send('Target.closeTarget', { targetId: targetInfo.targetId }));
    });
    root.on('Target.detachedFromTarget', ({ targetId = '' }) => {
      for (const { context } of everyContext()) context.dropTab(targetId);
    });
    root.on('Browser.downloadWillBegin', (event) => {
      const owner = everyContext().find(({ context }) => context.ownsFrame(event.frameId));
      owner?.guard.count(event.url.length);
      owner?.context.downloads.begin(event);
    });
    root.on('Browser.downloadProgress', (event) => {
      for (const { context } of everyContext()) context.downloads.update(event);
    });
    process.exited.then(crash);
  }

  get isAlive(): boolean {
    return !this.#root.closed;
  }

  /** A context with one blank tab. Its cookies, storage, cache and proxy are its own, unless it is lent a proxy. */
  async createContext(
    window: WindowSize,
    { lent, policy = this.#policy, route }: WayOut = {},
  ): Promise<BrowserContext> {
    const root = this.#root;
    const userAgent = this.#userAgent;
    const proxy = lent ?? (await startEgressProxy(policy, route));
    let context: BrowserContext | undefined;
    try {
      const { browserContextId: id } = await root.send('Target.createBrowserContext', {
        proxyServer: proxy.server,
        // Without this Chrome goes straight to loopback and link-local addresses.
        proxyBypassList: '<-loopback>',
      });
      const folder = join(this.#process.folder, `downloads-${id}`);
      context = new BrowserContext({
        id,
        root,
        health: this.health,
        proxy,
        userAgent,
        folder,
        borrowsProxy: lent !== undefined,
        openSibling: () => this.createContext(window, { lent: proxy }),
        onClose: () => this.#contexts.delete(id),
      });
      this.#guard(context);
      await context.open(window);
      return context;
    } catch (error) {
      if (context) await context.close();
      else if (!lent) await proxy.close();
      throw error;
    }
  }

  #guard(context: BrowserContext): void {
    this.#contexts.set(context.id, { context, guard: new FloodGuard((reason) => context.lose(reason)) });
    // Otherwise its pages would keep running until its owner closed it.
    context.lost.addEventListener('abort', () => setImmediate(() => ignoreFailure(context.close())));
  }

  /** Fails all its contexts and calls at once, and ends the process. */
  #fail(reason: CallError): void {
    if (this.#root.closed) return;
    this.health.close();
    this.#root.close(reason);
    for (const { context } of [...this.#contexts.values()]) context.lose(reason);
    this.#markFailed(reason.message);
    ignoreFailure(this.#process.kill());
  }

  async close(): Promise<void> {
    await this.#process.kill();
    await Promise.all([...this.#contexts.values()].map(({ context }) => context.close()));
  }
}
