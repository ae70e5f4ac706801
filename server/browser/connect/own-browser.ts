import type { Protocol } from 'devtools-protocol';
import { type EgressProxy, type NetworkPolicy, startEgressProxy } from '../../network/index.ts';
import { CallError } from '../call-error.ts';
import type { PipeClient } from '../cdp/pipe-client.ts';
import { CdpSession, ignoreFailure } from '../cdp/session.ts';
import type { LaunchOptions } from '../chrome/flags.ts';
import { Health } from '../chrome/health.ts';
import type { PageMemory } from '../chrome/page-memory.ts';
import { type ChromeProcess, launchChrome } from '../chrome/process.ts';

type TargetInfo = Protocol.Target.TargetInfo;

export const maxTabs = 30;
export const maxContexts = 30;
const window = { width: 1280, height: 800 };
/** Pages of these have Chrome's own powers, or show the machine's files. */
export const privilegedUrl = /^(file|chrome|chrome-extension|chrome-search|chrome-untrusted|devtools|view-source):/i;

/** A Chrome process that one connected script has to itself. We attach to none of its pages until someone watches. */
export class OwnBrowser {
  readonly root: CdpSession;
  readonly health: Health;
  /** Resolves with the reason once the browser has died or been abandoned. */
  readonly failed: Promise<string>;
  /** The ids of the script's contexts, the default one among them. */
  readonly contexts = new Set<string>();
  contextsOnTheWay = 0;
  defaultContext = '';
  /** By id, in the order in which they opened. */
  readonly tabs = new Map<string, TargetInfo>();
  /** The tab that the script last opened or acted on. */
  activeTab?: string;
  #markFailed = (_why: string): void => {};
  readonly #process: ChromeProcess;

  static async launch(options: LaunchOptions, policy: NetworkPolicy, pageMemory: PageMemory): Promise<OwnBrowser> {
    const proxy = await startEgressProxy(policy);
    let browser: OwnBrowser | undefined;
    try {
      browser = new OwnBrowser(
        await launchChrome({ ...options, scripted: { proxy: proxy.server } }),
        proxy,
        pageMemory,
      );
      await browser.#open();
      return browser;
    } catch (error) {
      await (browser ?? proxy).close();
      throw error;
    }
  }

  private constructor(
    process: ChromeProcess,
    readonly proxy: EgressProxy,
    pageMemory: PageMemory,
  ) {
    this.#process = process;
    this.failed = new Promise((resolve) => {
      this.#markFailed = resolve;
    });
    const fail = (why: string): void => this.fail(why);
    this.root = new CdpSession(process.client, { count() {}, fail: ({ message }) => fail(message) });
    this.health = new Health(this.root, process, pageMemory, fail);
    this.root.on('Fetch.requestPaused', ({ requestId }) =>
      ignoreFailure(this.root.send('Fetch.failRequest', { requestId, errorReason: 'AccessDenied' })),
    );
    this.root.on('Target.targetCreated', ({ targetInfo }) => this.#note(targetInfo));
    this.root.on('Target.targetInfoChanged', ({ targetInfo }) => this.#note(targetInfo));
    this.root.on('Target.targetDestroyed', ({ targetId }) => this.tabs.delete(targetId));
    process.exited.then(fail);
  }

  get client(): PipeClient {
    return this.#process.client;
  }

  /** Whether the script may know of a target. Chrome has pages and workers of its own. */
  shows({ type, url, browserContextId = '' }: TargetInfo): boolean {
    return type === 'browser' || (this.contexts.has(browserContextId) && !privilegedUrl.test(url));
  }

  async createContext(): Promise<string> {
    this.contextsOnTheWay++;
    try {
      const { browserContextId } = await this.root.send('Target.createBrowserContext', {
        proxyServer: this.proxy.server,
        proxyBypassList: '<-loopback>',
      });
      await this.root.send('Browser.setDownloadBehavior', { behavior: 'deny', browserContextId });
      this.contexts.add(browserContextId);
      return browserContextId;
    } finally {
      this.contextsOnTheWay--;
    }
  }

  /** Fails all its calls at once, and ends the process. */
  fail(why: string): void {
    this.health.close();
    this.root.close(new CallError('PAGE_CRASHED', why));
    this.#markFailed(why);
    ignoreFailure(this.#process.kill());
  }

  async close(): Promise<void> {
    await this.#process.kill();
    await this.proxy.close();
  }

  async #open(): Promise<void> {
    // For the whole browser, so that no file is read however a page comes to ask for one.
    await this.root.send('Fetch.enable', { patterns: [{ urlPattern: 'file:*' }] });
    const browserContextId = await this.createContext();
    this.defaultContext = browserContextId;
    await this.root.send('Target.setDiscoverTargets', { discover: true });
    // Scripts expect a browser to have a blank tab.
    await this.root.send('Target.createTarget', { url: 'about:blank', browserContextId, newWindow: true, ...window });
  }

  #note(target: TargetInfo): void {
    const { targetId, type, url, browserContextId = '' } = target;
    if (type !== 'page' || !this.contexts.has(browserContextId)) return;
    // No allowed command should get here. This is the second line of defence.
    if (privilegedUrl.test(url)) this.fail(`a tab opened a ${url.split(':')[0]}: address`);
    else if (this.tabs.has(targetId)) this.tabs.set(targetId, target);
    else if (this.tabs.size >= maxTabs) ignoreFailure(this.root.send('Target.closeTarget', { targetId }));
    else {
      this.tabs.set(targetId, target);
      this.activeTab = targetId;
    }
  }
}
