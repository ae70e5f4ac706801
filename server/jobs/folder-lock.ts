// Not proper-lockfile: it cannot tell that a holder is dead before its lock is stale, which would delay every restart.
import { mkdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const touchMs = 2000;
const staleMs = 10_000;

/** Gives a folder to one server at a time, also among containers, whose process ids mean nothing to each other. */
export class FolderLock {
  readonly #path: string;
  readonly #holder: string;
  readonly #released = new AbortController();
  #upkeep?: Promise<void>;
  #isHeld = false;

  /** No two servers that are alive have the same `holder`. */
  constructor(path: string, holder: string) {
    this.#path = path;
    this.#holder = holder;
  }

  get isHeld(): boolean {
    return this.#isHeld;
  }

  /** Waits for the lock of a dead server to go stale. If the folder is in use or cannot be written, `onHeld` comes later. */
  async acquire(onHeld: () => Promise<void>): Promise<void> {
    const first = await this.#touchedAt();
    while (!(await this.#take()) && first !== undefined && (await this.#touchedAt()) === first && isFresh(first))
      await sleep(touchMs / 10);
    if (this.#isHeld || (await this.#take())) await onHeld();
    this.#upkeep = this.#keepUp(onHeld);
  }

  async release(): Promise<void> {
    this.#released.abort();
    await this.#upkeep;
    if (this.#isHeld) await rm(this.#path, { force: true }).catch(() => {});
    this.#isHeld = false;
  }

  async #keepUp(onHeld: () => Promise<void>): Promise<void> {
    while (await sleep(touchMs, true, { ref: false, signal: this.#released.signal }).catch(() => false)) {
      if (this.#isHeld) await utimes(this.#path, new Date(), new Date()).catch(() => this.#create().catch(() => {}));
      else if (await this.#take()) await onHeld();
    }
  }

  async #take(): Promise<boolean> {
    try {
      const touchedAt = await this.#touchedAt();
      if (touchedAt !== undefined) {
        if (isFresh(touchedAt) && (await readFile(this.#path, 'utf8')) !== this.#holder) return false;
        await rm(this.#path);
      }
      await this.#create();
      this.#isHeld = true;
    } catch {
      // Another server was quicker, or the folder cannot be written.
    }
    return this.#isHeld;
  }

  async #create(): Promise<void> {
    await mkdir(dirname(this.#path), { recursive: true, mode: 0o700 });
    await writeFile(this.#path, this.#holder, { flag: 'wx', mode: 0o600 });
  }

  async #touchedAt(): Promise<number | undefined> {
    return (await stat(this.#path).catch(() => undefined))?.mtimeMs;
  }
}

const isFresh = (touchedAt: number): boolean => Math.abs(Date.now() - touchedAt) < staleMs;
