import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Where this user's servers keep what must outlast them. */
export function userConfigDir(env: Readonly<Record<string, string | undefined>>): string {
  return resolve(env.XDG_CONFIG_HOME || env.APPDATA || join(env.HOME || homedir(), '.config'), 'baas');
}
