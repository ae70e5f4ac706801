import type { BrowserOptions } from '../../sdk/protocol.ts';
import { type BrowserContext, BrowserPool, launchOwnBrowser, type OwnBrowser, PageMemory } from '../browser/index.ts';
import type { ServerConfig } from '../config.ts';
import { shuttingDown } from '../errors.ts';
import type { Log } from '../log.ts';
import type { MemoryBudget } from '../memory-budget.ts';
import type { Metrics } from '../metrics.ts';
import type { NetworkPolicy } from '../network/index.ts';
import { tempFolderProblem } from '../temp-folder.ts';
import { defaultTenant } from '../tenants.ts';
import { chargeContext } from './context-memory.ts';
import { SpareBrowser } from './spare-browser.ts';
import type { UpstreamChoice } from './upstream.ts';

export interface BrowserRequest {
  tenant: string;
  /** It came from the operator at this machine, so its pages may reach private addresses. */
  isLocal?: boolean;
  browser: BrowserOptions;
  upstream?: UpstreamChoice;
}

interface Setup {
  config: ServerConfig;
  executable?: string;
  policy: NetworkPolicy;
  budget: MemoryBudget;
  log: Log;
  metrics: Metrics;
}

interface TenantBrowser {
  tenant: string;
  pool: BrowserPool;
  startedAt: number;
  lastUsedAt: number;
  /** Contexts that are lent out or being opened. */
  users: number;
}

const inspectEveryMs = 5_000;
/** After this, a tenant's unused browser is closed. The key holder's stays warm. */
const idleMs = 120_000;

/** A browser process for each tenant. One that is retired takes no new work, and closes after its last session. */
export class Browsers {
  readonly #setup: Setup;
  readonly #current = new Map<string, TenantBrowser>();
  /** The retired ones too. */
  readonly #all = new Set<TenantBrowser>();
  readonly #lenders = new WeakMap<BrowserContext, TenantBrowser>();
  readonly #pageMemory: PageMemory;
  readonly #spare = new SpareBrowser(() => this.#launchOwn());
  readonly #inspector: NodeJS.Timeout;
  /** The last browser failed to start, and the next one would probably fail too. */
  #isRetrying = false;
  #folderProblem?: string;
  #closed = false;

  constructor(setup: Setup) {
    this.#setup = setup;
    this.#pageMemory = new PageMemory(setup.config.pageMaxBytes);
    this.#browserOf(defaultTenant);
    const inspectAll = (): void => {
      for (const browser of [...this.#current.values()]) this.#inspect(browser);
      void this.#inspectFolder();
    };
    void this.#inspectFolder();
    this.#inspector = setInterval(inspectAll, Math.min(inspectEveryMs, setup.config.browserMaxAgeMs));
  }

  get status(): BrowserPool['status'] {
    if (this.problem) return 'unavailable';
    const status = this.#current.get(defaultTenant)?.pool.status ?? 'unavailable';
    return status === 'unknown' && this.#isRetrying ? 'unavailable' : status;
  }

  /** Why a browser that is up is of no use just now. */
  get problem(): string | undefined {
    return this.#current.get(defaultTenant)?.pool.isStalled ? 'its browser is not answering' : this.#folderProblem;
  }

  get count(): number {
    return this.#all.size;
  }

  async acquire(
    { tenant, isLocal, browser: options, upstream }: BrowserRequest,
    signal: AbortSignal,
  ): Promise<BrowserContext> {
    if (this.#closed) throw shuttingDown();
    const browser = this.#browserOf(tenant);
    browser.users++;
    try {
      const context = await browser.pool.acquire(options, { signal, isLocal, upstream });
      this.#lenders.set(context, browser);
      chargeContext(context, this.#setup.budget, tenant);
      return context;
    } catch (error) {
      this.#leave(browser);
      throw error;
    }
  }

  /** A process that is shared with nobody. The caller closes it. */
  async takeOwn(isLocal: boolean): Promise<OwnBrowser> {
    const browser = await this.#spare.take();
    browser.proxy.policy = this.#setup.policy.forCaller(isLocal);
    return browser;
  }

  /** Never rejects. */
  async release(context: BrowserContext): Promise<void> {
    if (context.lost.aborted) this.#setup.metrics.contextsLost.inc();
    await context.close().catch((err) => this.#setup.log.warn({ err }, 'A browser context did not close'));
    const browser = this.#lenders.get(context);
    if (browser) this.#leave(browser);
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#inspector);
    await Promise.all([this.#spare.close(), ...[...this.#all].map((browser) => this.#close(browser))]);
  }

  #launchOwn(): Promise<OwnBrowser> {
    const { config, executable, policy } = this.#setup;
    const { headful, noSandbox } = config;
    const pageMemory = this.#pageMemory;
    return launchOwnBrowser({ executable, headful, noSandbox, policy: policy.forCaller(false), pageMemory });
  }

  #browserOf(tenant: string): TenantBrowser {
    const current = this.#current.get(tenant);
    if (current) return current;
    const { config, executable, policy, log, metrics } = this.#setup;
    const { headful, noSandbox, warmContexts, extensions } = config;
    const onError = (err: unknown): void => {
      metrics.browserFailures.inc();
      log.error({ err, tenant }, 'The browser failed');
    };
    const pool = new BrowserPool({
      executable,
      policy,
      headful,
      noSandbox,
      warmContexts,
      extensions,
      pageMemory: this.#pageMemory,
      onError,
    });
    const browser = { tenant, pool, startedAt: Date.now(), lastUsedAt: Date.now(), users: 0 };
    this.#current.set(tenant, browser);
    this.#all.add(browser);
    return browser;
  }

  async #inspectFolder(): Promise<void> {
    const problem = await tempFolderProblem();
    if (problem && !this.#folderProblem) this.#setup.log.error(`The server is not ready: ${problem}`);
    this.#folderProblem = problem;
  }

  #inspect(browser: TenantBrowser): void {
    const { log, metrics } = this.#setup;
    const { tenant, users, lastUsedAt } = browser;
    if (tenant !== defaultTenant && users === 0 && Date.now() - lastUsedAt > idleMs) {
      this.#retire(browser);
      return;
    }
    const reason = this.#reasonToRecycle(browser);
    if (!reason) return;
    log.info({ tenant, reason }, 'Recycling a browser');
    metrics.browsersRecycled.inc();
    this.#retire(browser);
  }

  #reasonToRecycle({ pool, startedAt }: TenantBrowser): string | undefined {
    const { browserMaxAgeMs, browserMaxBytes } = this.#setup.config;
    // A balancer sends no work to a server that is not ready, so no request would come to try again.
    if (pool.status === 'unavailable') return 'it did not start';
    if (Date.now() - startedAt >= browserMaxAgeMs) return 'age';
    return pool.overheadBytes > browserMaxBytes ? 'memory' : undefined;
  }

  #retire(browser: TenantBrowser): void {
    this.#current.delete(browser.tenant);
    if (browser.tenant === defaultTenant) {
      this.#isRetrying = browser.pool.status === 'unavailable';
      this.#browserOf(defaultTenant);
    }
    if (browser.users === 0) void this.#close(browser);
  }

  #leave(browser: TenantBrowser): void {
    browser.users--;
    browser.lastUsedAt = Date.now();
    if (browser.users === 0 && this.#current.get(browser.tenant) !== browser) void this.#close(browser);
  }

  async #close(browser: TenantBrowser): Promise<void> {
    await browser.pool.close().catch((err) => this.#setup.log.warn({ err }, 'A browser did not close'));
    this.#all.delete(browser);
  }
}
