import type { BrowserOptions } from '../../sdk/protocol.ts';
import { type BrowserContext, BrowserPool } from '../browser/index.ts';
import type { ServerConfig } from '../config.ts';
import { ApiError } from '../errors.ts';
import type { Log } from '../log.ts';
import type { NetworkPolicy } from '../network/index.ts';
import type { UpstreamChoice } from './upstream.ts';

/** The tenant of whoever has the key itself. */
export const defaultTenant = 'default';

export interface BrowserRequest {
  tenant: string;
  browser: BrowserOptions;
  upstream?: UpstreamChoice;
}

interface Setup {
  config: ServerConfig;
  executable?: string;
  policy: NetworkPolicy;
  log: Log;
}

/** A browser process for each tenant. */
export class Browsers {
  readonly #setup: Setup;
  readonly #pools = new Map<string, BrowserPool>();
  #closed = false;

  constructor(setup: Setup) {
    this.#setup = setup;
    this.#poolOf(defaultTenant);
  }

  get status(): BrowserPool['status'] {
    return this.#pools.get(defaultTenant)?.status ?? 'unavailable';
  }

  async acquire({ tenant, browser, upstream }: BrowserRequest, signal: AbortSignal): Promise<BrowserContext> {
    if (this.#closed) throw new ApiError('UNAVAILABLE', 'The server is shutting down.');
    return this.#poolOf(tenant).acquire(browser, { signal, upstream });
  }

  /** Never rejects. */
  async release(context: BrowserContext): Promise<void> {
    await context.close().catch((err) => this.#setup.log.warn({ err }, 'A browser context did not close'));
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#pools.values()].map((pool) => pool.close()));
  }

  #poolOf(tenant: string): BrowserPool {
    const { config, executable, policy, log } = this.#setup;
    const pool =
      this.#pools.get(tenant) ??
      new BrowserPool({
        executable,
        policy,
        headful: config.headful,
        noSandbox: config.noSandbox,
        warmContexts: config.warmContexts,
        onError: (err) => log.error({ err, tenant }, 'The browser failed'),
      });
    this.#pools.set(tenant, pool);
    return pool;
  }
}
