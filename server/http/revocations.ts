import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../../util/errors.ts';
import { writeAtomically } from '../../util/write-atomically.ts';
import { ConfigError } from '../config.ts';
import { ApiError } from '../errors.ts';
import { deriveKey } from '../keys.ts';

export type Revoked = `token:${string}` | `tenant:${string}`;

export const longestTokenDays = 366;
export const maxRevocations = 10_000;

const stored = z.object({ version: z.literal(1), revoked: z.record(z.string(), z.number()) });

/** When each token or tenant was revoked. A file keeps that over a restart, for as long as a token can last. */
export class Revocations {
  onTenantRevoked?: (tenant: string) => void;
  readonly #times: Map<string, number>;
  readonly #path: string;
  #saving: Promise<unknown> = Promise.resolve();

  private constructor(path: string, times: Map<string, number>) {
    this.#path = path;
    this.#times = times;
  }

  /** Each key has a file of its own, since a user's servers may have different keys. */
  static async load(stateDir: string, apiKey: string): Promise<Revocations> {
    const path = join(stateDir, `revoked-${deriveKey(apiKey, 'revocations').toString('hex', 0, 8)}.json`);
    return new Revocations(path, await readTimes(path));
  }

  timeOf(what: Revoked): number | undefined {
    return this.#times.get(what);
  }

  entries(): [string, number][] {
    const oldest = Date.now() - longestTokenDays * 86_400_000;
    for (const [what, at] of this.#times) if (at < oldest) this.#times.delete(what);
    return [...this.#times];
  }

  add(what: Revoked): void {
    if (this.entries().length >= maxRevocations) {
      throw new ApiError('CONFLICT', `${maxRevocations} revocations are in force, which is the limit.`, {
        hint: 'Change API_KEY, which revokes every token.',
      });
    }
    // A token may be dated just after the last revocation of its tenant.
    this.merge([[what, Math.max(Date.now(), (this.timeOf(what) ?? 0) + 1)]]);
  }

  /** Returns whether any entry was newer than what is known. */
  merge(entries: Iterable<[string, number]>): boolean {
    const news = [...entries].filter(([what, at]) => at > (this.#times.get(what) ?? 0));
    for (const [what, at] of news) {
      this.#times.set(what, at);
      if (what.startsWith('tenant:')) this.onTenantRevoked?.(what.slice('tenant:'.length));
    }
    return news.length > 0;
  }

  save(): Promise<void> {
    const saved = this.#saving.then(() => this.#write());
    this.#saving = saved.catch(() => {});
    return saved;
  }

  async #write(): Promise<void> {
    await mkdir(dirname(this.#path), { recursive: true, mode: 0o700 });
    // Another server with this key may have written it.
    this.merge(await readTimes(this.#path));
    const text = JSON.stringify({ version: 1, revoked: Object.fromEntries(this.entries()) });
    await writeAtomically(this.#path, `${text}\n`, 0o600);
  }
}

async function readTimes(path: string): Promise<Map<string, number>> {
  try {
    return new Map(Object.entries(stored.parse(JSON.parse(await readFile(path, 'utf8'))).revoked));
  } catch (error) {
    const { code, syscall } = Object(error);
    // A home folder that is closed to this user, as in many containers, holds nothing that it wrote.
    if (['ENOENT', 'ENOTDIR', 'EACCES'].includes(code) && !existsSync(path)) return new Map();
    const why = syscall ? messageOf(error) : 'it is damaged, or from a newer BaaS';
    throw new ConfigError(`The revoked tokens in ${path} cannot be read: ${why}. Restore it, or change API_KEY.`);
  }
}
