import { setTimeout as sleep } from 'node:timers/promises';
import { ignoreFailure } from '../browser/cdp/session.ts';
import type { OwnBrowser } from '../browser/index.ts';

/** A server that gets no more connections gives the spare's memory back after this. */
const keptMs = 120_000;
/** A start takes the CPU from the script that has just connected, so it waits this long for that script to end. */
const refillDelayMs = 3000;

/** Hands out browsers for connected scripts. Each use has the next one started, since scripts seldom come alone. */
export class SpareBrowser {
  readonly #launch: () => Promise<OwnBrowser>;
  #spare?: Promise<OwnBrowser | undefined>;
  #expiry?: NodeJS.Timeout;
  #closed = false;

  constructor(launch: () => Promise<OwnBrowser>) {
    this.#launch = launch;
  }

  /** A process that nobody has used. The caller closes it. */
  async take(): Promise<OwnBrowser> {
    const spare = await this.#remove();
    // It has waited, and may have died meanwhile.
    const isAlive = spare !== undefined && !spare.root.closed;
    if (!isAlive) await spare?.close();
    const browser = isAlive ? spare : await this.#launch();
    const ended = Promise.race([browser.failed, sleep(refillDelayMs, undefined, { ref: false })]);
    void ended.then(() => this.#refill());
    return browser;
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#discard();
  }

  #refill(): void {
    if (this.#spare || this.#closed) return;
    // The connection that finds none starts its own, and is told why that fails.
    this.#spare = this.#launch().catch(() => undefined);
    this.#expiry = setTimeout(() => this.#discard(), keptMs).unref();
  }

  #remove(): Promise<OwnBrowser | undefined> | undefined {
    const spare = this.#spare;
    this.#spare = undefined;
    clearTimeout(this.#expiry);
    return spare;
  }

  async #discard(): Promise<void> {
    const spare = await this.#remove();
    if (spare) await ignoreFailure(spare.close());
  }
}
