import type { InputReply } from '../../sdk/live.ts';
import type { SessionInfo } from '../../sdk/protocol.ts';
import type { Admission } from '../admission.ts';
import { type InputBatch, type LiveFrame, type OwnBrowser, Spectator, type View } from '../browser/index.ts';
import { formatDuration } from '../duration.ts';
import { ApiError } from '../errors.ts';
import type { Engine } from './engine.ts';
import { emptyOutput } from './result.ts';

export interface ConnectionRequest {
  id: string;
  tenant: string;
  isLocal: boolean;
  lifetimeMs: number;
  idleMs: number;
}

const checkEveryMs = 500;

/** A session that an outside script drives over CDP, in a browser of its own. It takes no programs. */
export class Connection {
  readonly id: string;
  readonly tenant: string;
  readonly createdAt = new Date();
  /** Resolves when the browser is up. If that fails, it rejects and the connection has ended. */
  readonly ready: Promise<OwnBrowser>;
  /** Resolves when the browser is gone. */
  readonly disposed: Promise<void>;
  readonly isRunning = false;
  readonly lastOutput = emptyOutput();

  readonly #request: ConnectionRequest;
  readonly #life = new AbortController();
  #spectator?: Spectator;
  #startedAt = Date.now();
  #idleSince = Date.now();
  #timer?: NodeJS.Timeout;

  constructor(request: ConnectionRequest, { browsers, config }: Engine, admission: Admission) {
    this.id = request.id;
    this.tenant = request.tenant;
    this.#request = request;
    const admitted = admission.enter(this.ended, request.tenant);
    this.ready = admitted.then(async () => {
      const browser = await browsers.takeOwn(request.isLocal);
      void browser.failed.then((why) => this.lose(why));
      this.#startedAt = this.#idleSince = Date.now();
      this.#timer = setInterval(() => this.#check(browser, config.browserMaxBytes), checkEveryMs);
      return browser;
    });
    this.ready.catch((error) => this.#life.abort(error));
    this.disposed = this.#dispose(admitted);
  }

  /** Its reason is the `ApiError` that later requests get. */
  get ended(): AbortSignal {
    return this.#life.signal;
  }

  info(): SessionInfo {
    const expiresAt = Math.min(this.#startedAt + this.#request.lifetimeMs, this.#idleSince + this.#request.idleMs);
    return {
      ID: this.id,
      tenant: this.tenant,
      cdp: true,
      browserOpts: {},
      createdAt: this.createdAt.toISOString(),
      expiresAt: new Date(expiresAt).toISOString(),
      ttlSeconds: Math.max(0, Math.round((expiresAt - Date.now()) / 1000)),
    };
  }

  noteActivity(): void {
    this.#idleSince = Date.now();
  }

  async view(tab: string | undefined, onFrame: (frame: LiveFrame) => void): Promise<View> {
    return (await this.#watch()).view(tab, onFrame);
  }

  async input(input: InputBatch, signal: AbortSignal): Promise<InputReply> {
    this.noteActivity();
    return (await this.#watch()).input(input, AbortSignal.any([signal, this.ended]));
  }

  /** The server knows none of a script's secrets. */
  mask<Data>(data: Data): Data {
    return data;
  }

  takesNoPrograms(): ApiError {
    return new ApiError('CONFLICT', `Session "${this.id}" is driven by a script over /api/cdp, and runs no programs.`, {
      hint: 'Start a session for them with POST /api/async/start.',
    });
  }

  run(): never {
    throw this.takesNoPrograms();
  }

  cancel(): never {
    throw this.takesNoPrograms();
  }

  check(): never {
    throw this.takesNoPrograms();
  }

  /** `why` completes "The session has ended: ...". */
  stop(why: string): void {
    this.#life.abort(new ApiError('SESSION_NOT_FOUND', `Session "${this.id}" has ended: ${why}.`));
  }

  /** Ends it for a reason other than the caller's request. */
  lose(why: string): void {
    this.#life.abort(new ApiError('SESSION_LOST', `Session "${this.id}" was lost: ${why}.`));
  }

  async #watch(): Promise<Spectator> {
    const browser = await this.ready;
    this.#spectator ??= new Spectator(browser);
    return this.#spectator;
  }

  #check({ health }: OwnBrowser, maxBytes: number): void {
    const { lifetimeMs, idleMs } = this.#request;
    const now = Date.now();
    if (now - this.#startedAt >= lifetimeMs) this.stop(`it reached its timeout of ${formatDuration(lifetimeMs)}`);
    if (now - this.#idleSince >= idleMs) this.stop(`it sent nothing for its idleTimeout of ${formatDuration(idleMs)}`);
    if (health.overheadBytes > maxBytes) this.lose('its browser took more memory than BAAS_BROWSER_MAX_MEMORY_MB');
  }

  async #dispose(admitted: Promise<() => void>): Promise<void> {
    await new Promise((resolve) => this.ended.addEventListener('abort', resolve));
    const [place, browser] = await Promise.allSettled([admitted, this.ready]);
    clearInterval(this.#timer);
    if (browser.status === 'fulfilled') await browser.value.close();
    if (place.status === 'fulfilled') place.value();
  }
}
