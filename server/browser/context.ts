import { setMaxListeners } from 'node:events';
import type { Protocol } from 'devtools-protocol';
import type { Masker } from '../../masking/index.ts';
import type { BrowserOptions, Cookie } from '../../sdk/protocol.ts';
import type { EgressProxy, NetworkPolicy } from '../network/index.ts';
import { CallError, DocumentGone } from './call-error.ts';
import { takeScreenshot } from './capture/screenshot.ts';
import { type CdpSession, ignoreFailure } from './cdp/session.ts';
import type { Health } from './chrome/health.ts';
import { applyEmulation, applyViewport, viewportOf, type WindowSize } from './emulation.ts';
import { SessionClipboard } from './environment/clipboard.ts';
import { DialogAnswers } from './environment/dialog-answers.ts';
import { Downloads } from './environment/downloads.ts';
import { applyEnvironment, configureEnvironment, grantDefaultPermissions } from './environment/overrides.ts';
import { restoreState } from './environment/storage-state.ts';
import { BoundedList, Journal } from './journal.ts';
import { PageScripts } from './page-scripts.ts';
import { Progress } from './progress.ts';
import { PageCopies } from './reading/page-copies.ts';
import { seal } from './reading/seal-copy.ts';
import { cookiesOfHost } from './requests/cookies.ts';
import { CredentialScope } from './requests/credential-scope.ts';
import { FaultInjector } from './requests/fault-injector.ts';
import { bypassCaches, type ContextOptions, hasCredentials, intercept } from './requests/interception.ts';
import { maxLoggedBodyBytes, NetworkLog } from './requests/network-log.ts';
import { logInToProxy } from './requests/proxy-login.ts';
import { enableNetwork } from './requests/responses.ts';
import { Routes } from './requests/routes.ts';
import { Traffic } from './requests/traffic.ts';
import { maxInspectedBytes } from './requests/write-inspector.ts';
import { Tab } from './tab.ts';
import { Targets } from './targets.ts';
import { Video } from './video/video.ts';

interface Parts {
  id: string;
  root: CdpSession;
  health: Health;
  proxy: EgressProxy;
  /** The browser's own. */
  userAgent: string;
  /** For downloads. */
  folder: string;
  /** It has the proxy of another context, which closes it. */
  borrowsProxy: boolean;
  /** Opens another context behind the same proxy. */
  openSibling(): Promise<BrowserContext>;
  onClose(): void;
}

export const maxTabs = 30;

/** Everything in the browser that belongs to one run or session. */
export class BrowserContext {
  readonly id: string;
  readonly root: CdpSession;
  readonly health: Health;
  readonly proxy: EgressProxy;
  readonly journal = new Journal();
  readonly faults = new FaultInjector();
  readonly targets = new Targets(() => this.#current);
  readonly scripts = new PageScripts(this.targets);
  readonly clipboard = new SessionClipboard(this);
  readonly dialogAnswers = new DialogAnswers();
  readonly routes = new Routes();
  readonly credentialScope = new CredentialScope((sentence) => this.journal.warnings.add(sentence));
  readonly copies = new PageCopies(() => this.openSealed());
  readonly traffic: Traffic;
  readonly downloads: Downloads;
  /** In the order in which they opened. */
  readonly tabs: Tab[] = [];
  /** A popup or a frame can be gone before its download begins. */
  readonly removedFrameIds = new BoundedList<string>(100);
  readonly visitedOrigins = new Set<string>();
  /** Resolves when the context has been closed. */
  readonly closing: Promise<void>;
  options: ContextOptions = {};
  /** With `recordVideo`. */
  video?: Video;
  /** With `recordHar`. */
  networkLog?: NetworkLog;
  /** What screenshots must not show. */
  secrets?: Masker;
  /** In a context that shows copies: the HTML with which every address is answered. */
  sealedWith?: string;
  /** No number is used twice, so a ref can never come to name another element. */
  nextRef = 1;
  lastActionAt = 0;
  #current?: Tab;
  #isOpeningSpare = false;
  readonly #loss = new AbortController();
  #markClosed = (): void => {};
  #closeStarted = false;
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
    ({ id: this.id, root: this.root, health: this.health, proxy: this.proxy } = parts);
    this.traffic = new Traffic(this.journal, this.proxy, () => this.options.inspectWrites === true);
    this.downloads = new Downloads(parts.folder, this.journal, (guid) => {
      ignoreFailure(this.root.send('Browser.cancelDownload', { guid, browserContextId: this.id }));
    });
    this.closing = new Promise((resolve) => {
      this.#markClosed = resolve;
    });
    setMaxListeners(Number.POSITIVE_INFINITY, this.#loss.signal);
  }

  get policy(): NetworkPolicy {
    return this.proxy.policy;
  }

  get ownUserAgent(): string {
    return this.#parts.userAgent;
  }

  /** Fires when the browser dies or a tab crashes. */
  get lost(): AbortSignal {
    return this.#loss.signal;
  }

  /** The tab that commands act on, which shows a copy while one is open. */
  get tab(): Tab {
    this.lost.throwIfAborted();
    this.copies.shown?.context.lost.throwIfAborted();
    return this.copies.shown ?? this.realTab;
  }

  /** The current one of `tabs`. */
  get realTab(): Tab {
    this.lost.throwIfAborted();
    if (!this.#current) throw new DocumentGone('no tab is open');
    return this.#current;
  }

  get url(): string {
    return this.#current?.mainFrame.url ?? '';
  }

  async open(window: WindowSize): Promise<void> {
    this.options = window;
    await Promise.all([
      this.root.send('Browser.setDownloadBehavior', {
        behavior: 'allowAndName',
        browserContextId: this.id,
        downloadPath: this.#parts.folder,
        eventsEnabled: true,
      }),
      grantDefaultPermissions(this),
      this.openTab(),
    ]);
    if (this.proxy.login) await logInToProxy(this.tab, this.proxy.login);
    // The first page stays in this process, which keeps the code that it has compiled for the blank one.
    ignoreFailure(this.tab.mainFrame.call(undefined, 'read', { selector: 'body' }, 'innerText'));
  }

  async openTab(): Promise<Tab> {
    const { targetId } = await this.root.send('Target.createTarget', { url: 'about:blank', browserContextId: this.id });
    const tab = this.tabs.find(({ id }) => id === targetId);
    if (!tab) throw new CallError('PAGE_CRASHED', 'the new tab closed at once');
    await tab.ready;
    return tab;
  }

  /** One for the server's own use, to which no option, route or script of the session applies. */
  async openSpareTab(): Promise<Tab> {
    this.#isOpeningSpare = true;
    return this.openTab().finally(() => {
      this.#isOpeningSpare = false;
    });
  }

  /** Turns a blank context into the one that a request asked for. */
  async configure(options: BrowserOptions): Promise<void> {
    const { tab } = this;
    await restoreState(this, options);
    const resized = JSON.stringify(viewportOf(options)) !== JSON.stringify(viewportOf(this.options));
    this.options = { ...options, proxyLogin: this.proxy.login };
    if (options.recordHar) this.networkLog = new NetworkLog();
    await Promise.all([
      resized && applyViewport(tab.session, viewportOf(options)),
      (options.inspectWrites || options.recordHar) && this.watchNetwork(tab.session),
      this.applyOptions(tab, tab.session),
    ]);
    await configureEnvironment(this, options);
    if (options.recordVideo) this.video = new Video(this);
  }

  async applyOptions(tab: Tab, session: CdpSession): Promise<void> {
    if (this.#isOpeningSpare && session === tab.session && !tab.openerId) return;
    this.targets.add(session, tab);
    this.networkLog?.listenTo(session);
    await Promise.all([
      applyEnvironment(session, tab),
      this.scripts.applyToPage(session),
      applyEmulation(session, this.options, this.ownUserAgent),
      this.sealedWith === undefined
        ? intercept(tab, session, this.options)
        : seal(session, () => this.sealedWith ?? ''),
    ]);
  }

  /** A dedicated worker shares its page's interception and emulation, but for these. */
  adoptWorker(session: CdpSession): Promise<unknown> {
    this.targets.add(session);
    this.networkLog?.listenTo(session);
    return Promise.all([
      this.watchNetwork(session),
      this.scripts.applyToWorker(session),
      this.routes.isEmpty || bypassCaches(session, true),
    ]);
  }

  /** Called before each command that may make a page start a request or a download. */
  beginAction(): void {
    this.traffic.responses.forget();
    this.dialogAnswers.noteAction();
  }

  watchNetwork(session: CdpSession): Promise<unknown> {
    const { recordHar, inspectWrites } = this.options;
    return enableNetwork(session, recordHar ? maxLoggedBodyBytes : inspectWrites ? maxInspectedBytes : 1);
  }

  /** A service worker's requests pass no tab. False if there is nothing to add to them, so it need not be watched. */
  watchServiceWorker(tab: Tab, session: CdpSession): boolean {
    if (!hasCredentials(this.options)) return false;
    ignoreFailure(intercept(tab, session, this.options));
    return true;
  }

  /** A context that lays pages out as this one does, has none of its cookies or credentials, and reaches no site. */
  async openSealed(): Promise<BrowserContext> {
    const { width, height, device, userAgent, locale, timezone, colorScheme, ignoreHTTPSErrors, testIdAttribute } =
      this.options;
    const viewer = await this.#parts.openSibling();
    viewer.sealedWith = '';
    try {
      await viewer.configure({
        width,
        height,
        device,
        userAgent,
        locale,
        timezone,
        colorScheme,
        ignoreHTTPSErrors,
        testIdAttribute,
      });
      return viewer;
    } catch (error) {
      await viewer.close();
      throw error;
    }
  }

  adoptTab(session: CdpSession, { targetId, openerId }: Protocol.Target.TargetInfo): void {
    const tab = new Tab(this, session, targetId, openerId);
    this.tabs.push(tab);
    this.#current ??= tab;
    this.video?.follow(this.#current);
    if (openerId) this.journal.notices.add(`A new tab opened; switchTab(${this.tabs.length - 1}) goes there.`);
    if (this.tabs.length > maxTabs) {
      this.journal.notices.add(`A tab was closed: a session may have ${maxTabs} at most.`);
      ignoreFailure(tab.ready.finally(() => this.closeTab(tab)));
    }
  }

  dropTab(targetId: string): void {
    const tab = this.tabs.find(({ id }) => id === targetId);
    if (!tab) return;
    this.tabs.splice(this.tabs.indexOf(tab), 1);
    tab.markClosed();
    if (tab !== this.#current || this.#closeStarted) return;
    this.#current = this.tabs.find(({ id }) => id === tab.openerId) ?? this.tabs.at(-1);
    ignoreFailure(this.#current ? this.switchTo(this.#current) : this.openTab());
  }

  async closeTab(tab: Tab): Promise<void> {
    if (this.tabs.length === 1) await this.openTab();
    await this.root.send('Target.closeTarget', { targetId: tab.id });
    this.dropTab(tab.id);
  }

  async switchTo(tab: Tab): Promise<void> {
    this.#current = tab;
    this.video?.follow(tab);
    await this.root.send('Target.activateTarget', { targetId: tab.id });
  }

  ownsFrame(frameId: string): boolean {
    return this.tabs.some(({ frames }) => frames.has(frameId)) || this.removedFrameIds.entries.includes(frameId);
  }

  /** Those of the current page. */
  cookies(): Promise<Cookie[]> {
    return cookiesOfHost(this, this.url);
  }

  /** The whole current page, as a JPEG in base64. */
  async screenshot(signal: AbortSignal): Promise<string> {
    using progress = new Progress(10_000, signal);
    return await takeScreenshot(this, progress, { format: 'jpeg', area: 'page' });
  }

  /** Warnings of what was asked for and will now never be done. */
  warningsOnClose(): string[] {
    const unused = this.routes.unused.map((pattern) => `No request matched route(${JSON.stringify(pattern)}).`);
    return [...this.downloads.warningsOnClose(), ...unused];
  }

  lose(reason: CallError): void {
    if (this.#closeStarted) return;
    this.#loss.abort(reason);
    for (const tab of this.tabs) tab.markClosed(reason);
  }

  async close(): Promise<void> {
    if (this.#closeStarted) return this.closing;
    this.#closeStarted = true;
    this.routes.close();
    for (const tab of this.tabs) tab.markClosed(new CallError('CANCELLED', 'the session has ended'));
    await ignoreFailure(this.root.send('Target.disposeBrowserContext', { browserContextId: this.id }));
    this.#parts.onClose();
    await Promise.allSettled([
      this.copies.discard(),
      this.#parts.borrowsProxy || this.proxy.close(),
      this.downloads.removeAll(),
    ]);
    this.#markClosed();
  }
}
