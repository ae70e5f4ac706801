import type { BrowserOptions } from '../../sdk/protocol.ts';
import { abortable } from '../../util/abortable.ts';
import { messageOf } from '../../util/errors.ts';
import { ApiError } from '../errors.ts';
import type { NetworkPolicy, UpstreamProxy } from '../network/index.ts';
import { Browser, type WayOut } from './browser.ts';
import { ignoreFailure } from './cdp/session.ts';
import type { Extension } from './chrome/extensions.ts';
import type { LaunchOptions } from './chrome/flags.ts';
import type { PageMemory } from './chrome/page-memory.ts';
import { OwnBrowser } from './connect/own-browser.ts';
import type { BrowserContext } from './context.ts';
import type { WindowSize } from './emulation.ts';
import { findBrowser } from './install/executable.ts';

export interface BrowserSetup {
  executable?: string;
  headful: boolean;
  noSandbox: boolean;
  policy: NetworkPolicy;
  pageMemory: PageMemory;
}

export interface PoolOptions extends BrowserSetup {
  /** How many blank contexts to keep ready. */
  warmContexts: number;
  extensions?: Extension[];
  onError(error: unknown): void;
}

export interface AcquireOptions {
  signal: AbortSignal;
  isLocal?: boolean;
  upstream?: { proxy: UpstreamProxy; trusted: boolean };
}

type PoolStatus = 'ready' | 'unavailable' | 'unknown';

/** Warming costs as much CPU as a short job, so it waits this long for the job that emptied the slot to end. */
const refillDelayMs = 250;

async function launchOptions({ executable, headful, noSandbox, policy }: BrowserSetup): Promise<LaunchOptions> {
  const found = await findBrowser({ executable, headful });
  if (!found) throw new Error('no Chrome or Chromium was found. Install one, or set BROWSER_EXECUTABLE');
  return { ...found, headful, noSandbox, authorities: policy.authorities };
}

function noBrowser(cause: unknown): ApiError {
  return new ApiError('UNAVAILABLE', `No browser is available: ${messageOf(cause)}`, {
    hint: 'Run `baas doctor` on the server.',
    cause,
  });
}

/** A browser outside any pool, for a connected script. Throws `UNAVAILABLE`. */
export async function launchOwnBrowser(setup: BrowserSetup): Promise<OwnBrowser> {
  try {
    return await OwnBrowser.launch(await launchOptions(setup), setup.policy, setup.pageMemory);
  } catch (cause) {
    throw noBrowser(cause);
  }
}

/** It was made a while ago, and its browser may have frozen or died since. */
async function isUsable({ health, lost }: BrowserContext): Promise<boolean> {
  await ignoreFailure(health.confirm());
  return !lost.aborted;
}

/** A warm browser and a few blank contexts in it. A context is handed out once and never comes back. */
export class BrowserPool {
  #state: PoolStatus = 'unknown';
  #running?: Browser;
  #browser?: Promise<Browser>;
  #warm: Promise<BrowserContext>[] = [];
  #refillTimer?: NodeJS.Timeout;
  /** The next request probably wants the window of the last, and resizing one costs a layout and a frame. */
  #window: WindowSize = {};
  #closed = false;
  readonly #options: PoolOptions;

  constructor(options: PoolOptions) {
    this.#options = options;
    ignoreFailure(this.#currentBrowser());
    this.#refill();
  }

  get status(): PoolStatus {
    return this.#state;
  }

  /** Its browser is up but has stopped answering. It will soon recover or be replaced. */
  get isStalled(): boolean {
    return this.#running?.health.isStalled ?? false;
  }

  get overheadBytes(): number {
    return this.#running?.health.overheadBytes ?? 0;
  }

  async acquire(options: BrowserOptions, { signal, isLocal, upstream }: AcquireOptions): Promise<BrowserContext> {
    this.#window = { width: options.width, height: options.height };
    const policy = this.#options.policy.forCaller(isLocal);
    // An upstream proxy needs a listener of another kind than a warm context has.
    const arriving = upstream
      ? this.#createContext({ policy, route: { upstream: upstream.proxy, trusted: upstream.trusted } })
      : this.#take();
    try {
      const context = await abortable(arriving, signal);
      context.proxy.policy = policy;
      await abortable(context.configure(options), signal);
      context.closing.then(() => this.#refill());
      return context;
    } catch (cause) {
      ignoreFailure(arriving.then((context) => context.close()));
      if (cause instanceof ApiError || signal.aborted) throw cause;
      throw noBrowser(cause);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#refillTimer);
    await ignoreFailure(Promise.resolve(this.#browser).then((browser) => browser?.close()));
  }

  async #take(): Promise<BrowserContext> {
    const ready = this.#warm.shift();
    if (this.#warm.length === 0) this.#refill();
    clearTimeout(this.#refillTimer);
    this.#refillTimer = setTimeout(() => this.#refill(), refillDelayMs).unref();
    const context = await ready?.catch(() => undefined);
    if (context && (await isUsable(context))) return context;
    await context?.close();
    const browser = await this.#currentBrowser();
    return this.#createContext().catch((error: unknown) => {
      if (browser.isAlive) throw error;
      // It failed meanwhile, and another is starting.
      return this.#createContext();
    });
  }

  #refill(): void {
    while (!this.#closed && this.#state !== 'unavailable' && this.#warm.length < this.#options.warmContexts) {
      const context = this.#createContext();
      ignoreFailure(context);
      this.#warm.push(context);
    }
  }

  async #createContext(wayOut?: WayOut): Promise<BrowserContext> {
    const context = await (await this.#currentBrowser()).createContext(this.#window, wayOut);
    await ignoreFailure(context.health.confirm());
    return context;
  }

  #currentBrowser(): Promise<Browser> {
    if (this.#closed) return Promise.reject(new Error('the server is shutting down'));
    this.#browser ??= this.#launch().catch((error: unknown) => {
      // The next request tries again.
      this.#browser = undefined;
      this.#state = 'unavailable';
      this.#options.onError(error);
      throw error;
    });
    return this.#browser;
  }

  async #launch(): Promise<Browser> {
    const { policy, pageMemory, extensions } = this.#options;
    const browser = await Browser.launch(await launchOptions(this.#options), policy, pageMemory, extensions);
    this.#state = 'ready';
    this.#running = browser;
    browser.failed.then((why) => this.#replace(why));
    return browser;
  }

  #replace(why: string): void {
    if (this.#closed) return;
    this.#options.onError(new Error(why));
    for (const context of this.#warm.splice(0)) ignoreFailure(context.then((lost) => lost.close()));
    this.#browser = undefined;
    this.#running = undefined;
    this.#state = 'unknown';
    // With no warm contexts nothing else would start it: a balancer sends no work to a server that is not ready.
    ignoreFailure(this.#currentBrowser());
    this.#refill();
  }
}
