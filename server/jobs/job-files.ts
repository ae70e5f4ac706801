import { lstat, mkdir, readdir, readFile, rm, rmdir } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import type { JobStatus } from '../../sdk/protocol.ts';
import { writeAtomically } from '../../util/write-atomically.ts';
import { deriveKey } from '../keys.ts';
import type { Log } from '../log.ts';
import { FolderLock } from './folder-lock.ts';
import type { JobRequest } from './jobs.ts';
import { seal, unseal } from './seal.ts';

export interface StoredJob {
  id: string;
  tenant: string;
  fingerprint?: string;
  /** When it was queued or, once it has ended, when it did. */
  at: number;
  /** Unset once its result has been dropped. */
  status?: JobStatus;
  /** Until it has ended. */
  request?: JobRequest;
  /** How often it has been started. */
  starts: number;
}

const version = 1;
const lockName = '.lock';
const folderName = /^jobs-[\da-f]{16}-\d+$/;
const abandonedAfterMs = 30 * 86_400_000;

/** A single server's jobs, each in an encrypted file, for the next server with its key and port. */
export class JobFiles {
  readonly #folder: string;
  readonly #key: Buffer;
  readonly #log: Log;
  readonly #lock: FolderLock;
  /** The last change that is under way for each job. */
  readonly #changes = new Map<string, Promise<boolean>>();

  constructor(stateDir: string, apiKey: string, { address, port }: AddressInfo, log: Log) {
    this.#folder = join(stateDir, `jobs-${deriveKey(apiKey, 'job-files').toString('hex', 0, 8)}-${port}`);
    this.#key = deriveKey(apiKey, 'jobs');
    this.#log = log;
    this.#lock = new FolderLock(join(this.#folder, lockName), `${hostname()} ${address}`);
  }

  /** Hands over the stored jobs, oldest first, once the folder is this server's alone. They would otherwise run twice. */
  async open(restore: (jobs: StoredJob[]) => void): Promise<void> {
    await this.#removeAbandoned();
    await this.#lock.acquire(async () => restore(await this.#load()));
    if (!this.#lock.isHeld)
      this.#log.warn({ path: this.#folder }, 'Jobs are not stored while their folder is in use or cannot be written');
  }

  async close(): Promise<void> {
    await this.flush();
    await this.#lock.release();
    await rmdir(this.#folder).catch(() => {});
  }

  /** No server comes back for the jobs of a key or a port that has been changed. */
  async #removeAbandoned(): Promise<void> {
    const stateDir = dirname(this.#folder);
    const names = (await readdir(stateDir).catch(() => [])).filter((name) => folderName.test(name));
    const others = names.map((name) => join(stateDir, name)).filter((folder) => folder !== this.#folder);
    await Promise.allSettled(
      others.map(async (folder) => {
        const times = [await lstat(folder), await lstat(join(folder, lockName)).catch(() => undefined)];
        if (times.every((one) => !one || Date.now() - one.mtimeMs > abandonedAfterMs))
          await rm(folder, { recursive: true });
      }),
    );
  }

  async #load(): Promise<StoredJob[]> {
    const jobs: StoredJob[] = [];
    for (const name of await readdir(this.#folder).catch(() => [])) {
      if (name === lockName) continue;
      const path = join(this.#folder, name);
      const bytes = await readFile(path).catch(() => Buffer.alloc(0));
      const stored = unseal<StoredJob & { version: number }>(this.#key, bytes);
      // A server that was killed while writing leaves a draft.
      if (name.endsWith('.tmp')) await rm(path, { force: true }).catch(() => {});
      else if (stored?.version === version) jobs.push(stored);
      else this.#log.error({ path }, 'A stored job cannot be read');
    }
    return jobs.sort((a, b) => a.at - b.at);
  }

  /** False if it could not be written. */
  save(job: StoredJob): Promise<boolean> {
    const bytes = seal(this.#key, { ...job, version });
    return this.#change(job.id, async (path) => {
      await mkdir(this.#folder, { recursive: true, mode: 0o700 });
      await writeAtomically(path, bytes, 0o600).catch(async (error) => {
        // Its earlier state would have the next server run it again.
        await rm(path, { force: true });
        throw error;
      });
    });
  }

  remove(id: string): void {
    void this.#change(id, (path) => rm(path, { force: true }));
  }

  async flush(): Promise<void> {
    await Promise.all(this.#changes.values());
  }

  #change(id: string, make: (path: string) => Promise<void>): Promise<boolean> {
    if (!this.#lock.isHeld) return Promise.resolve(false);
    const change = Promise.resolve(this.#changes.get(id))
      .then(() => make(join(this.#folder, id)))
      .then(
        () => true,
        (err) => {
          this.#log.warn({ err, id }, 'A job could not be stored');
          return false;
        },
      )
      .finally(() => this.#changes.get(id) === change && this.#changes.delete(id));
    this.#changes.set(id, change);
    return change;
  }
}
