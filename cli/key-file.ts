import { randomBytes } from 'node:crypto';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { userConfigDir } from '../server/config-dir.ts';
import { CliError, errorCode, fileProblem } from './errors.ts';

/** Holds the key that this user's servers use when `API_KEY` is not set. */
export function keyFilePath(env: NodeJS.ProcessEnv): string {
  return join(userConfigDir(env), 'key.json');
}

export function newKey(): string {
  return `baas_${randomBytes(24).toString('hex')}`;
}

export async function readKeyFile(path: string): Promise<string | undefined> {
  let stored: { version?: unknown; key?: unknown } = {};
  try {
    stored = Object(JSON.parse(await readFile(path, 'utf8')));
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    if (errorCode(error)) throw new CliError(`Cannot read ${path}: ${fileProblem(error)}.`, 'Or set API_KEY.');
  }
  if (stored.version === 1 && typeof stored.key === 'string' && stored.key) return stored.key;
  throw new CliError(`${path} is damaged, or from a newer BaaS.`, 'Delete it to get a new key, or set API_KEY.');
}

export async function readOrCreateKeyFile(path: string): Promise<string> {
  const existing = await readKeyFile(path);
  if (existing) return existing;
  const key = newKey();
  const draft = `${path}.${randomBytes(6).toString('hex')}`;
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(draft, `${JSON.stringify({ version: 1, key })}\n`, { mode: 0o600 });
    // Unlike a rename, a link does not replace the key of a server that started at the same moment.
    await link(draft, path);
    return key;
  } catch (error) {
    const theirs = await readKeyFile(path);
    if (theirs) return theirs;
    throw new CliError(`Cannot keep a key in ${path}: ${fileProblem(error)}.`, 'Set API_KEY to a key of your own.');
  } finally {
    await rm(draft).catch(() => undefined);
  }
}
