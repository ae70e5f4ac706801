import { join } from 'node:path';
import { type EgressProxy, type NetworkPolicy, startEgressProxy } from '../network/index.ts';
import { CdpSession, ignoreFailure } from './cdp.ts';
import type { LaunchOptions } from './chrome-flags.ts';
import { type ChromeProcess, launchChrome, privateBytesOf } from './chrome-process.ts';
import { BrowserContext } from './context.ts';
import type { WindowSize } from './emulation.ts';
import { StepError } from './step-error.ts';

/** One Chrome process. It hands each of Chrome's events to the context that owns it, and to no other. */
export class Browser {
  private readonly root: CdpSession;
  private readonly contexts = new Map<string, BrowserContext>();
  private userAgent = '';

  static async launch(options: LaunchOptions, policy: NetworkPolicy): Promise<Browser> {
    const browser = new Browser(await launchChrome(options), policy);
    try {
      const [{ userAgent }] = await Promise.all([
        browser.root.send('Browser.getVersion'),
        // New tabs wait until they are set up, so that a popup's first request is seen.
        browser.root.send('Target.setAutoAttach', {
          autoAttach: true,
          waitForDebuggerOnStart: true,
          flatten: true,
          filter: [{ type: 'page' }],
        }),
      ]);
      browser.userAgent = userAgent;
      return browser;
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  private constructor(
    readonly process: ChromeProcess,
    private readonly policy: NetworkPolicy,
  ) {
    const root = new CdpSession(process.client);
    this.root = root;
    const everyContext = (): BrowserContext[] => [...this.contexts.values()];
    root.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
      const context = this.contexts.get(targetInfo.browserContextId ?? '');
      if (context) context.adoptTab(root.child(sessionId), targetInfo);
      else ignoreFailure(root.send('Target.closeTarget', { targetId: targetInfo.targetId }));
    });
    root.on('Target.detachedFromTarget', ({ targetId = '' }) => {
      for (const context of everyContext()) context.dropTab(targetId);
    });
    root.on('Browser.downloadWillBegin', (event) => {
      everyContext()
        .find((context) => context.ownsFrame(event.frameId))
        ?.downloads.begin(event);
    });
    root.on('Browser.downloadProgress', (event) => {
      for (const { downloads } of everyContext()) downloads.update(event);
    });
    process.exited.then((why) => {
      const reason = new StepError('PAGE_CRASHED', why);
      root.close(reason);
      for (const context of everyContext()) context.lose(reason);
    });
  }

  get isAlive(): boolean {
    return !this.root.closed;
  }

  /** A context with one blank tab. Its cookies, storage, cache and proxy are its own, unless it is lent a proxy. */
  async createContext(window: WindowSize, lent?: EgressProxy): Promise<BrowserContext> {
    const { root, policy, userAgent } = this;
    const proxy = lent ?? (await startEgressProxy(policy));
    let context: BrowserContext | undefined;
    try {
      const { browserContextId: id } = await root.send('Target.createBrowserContext', {
        proxyServer: proxy.server,
        // Without this Chrome goes straight to loopback and link-local addresses.
        proxyBypassList: '<-loopback>',
      });
      const folder = join(this.process.folder, `downloads-${id}`);
      context = new BrowserContext({
        id,
        root,
        proxy,
        policy,
        userAgent,
        folder,
        borrowsProxy: lent !== undefined,
        openSibling: () => this.createContext(window, proxy),
        onClose: () => this.contexts.delete(id),
      });
      this.contexts.set(id, context);
      await context.open(window);
      return context;
    } catch (error) {
      if (context) await context.close();
      else if (!lent) await proxy.close();
      throw error;
    }
  }

  /**
   * What the processes that outlive every context hold, which is where a leak would gather. Zero without /proc.
   * Rejects if Chrome does not answer.
   */
  async overheadBytes(): Promise<number> {
    const { processInfo } = await this.root.send('SystemInfo.getProcessInfo');
    const sizes = await Promise.all(
      processInfo.filter(({ type }) => type !== 'renderer').map(({ id }) => privateBytesOf(id)),
    );
    return sizes.reduce((sum, size) => sum + size, 0);
  }

  async close(): Promise<void> {
    await this.process.kill();
    await Promise.all([...this.contexts.values()].map((context) => context.close()));
  }
}
