// Readers of the settings that every tracker has.

import { isWebAddress } from '../../project/config.ts';
import { duration } from '../../project/yaml-file.ts';
import { TrackerError } from './errors.ts';

export function invalid(message: string, hint: string): TrackerError {
  return new TrackerError('SETTINGS', message, hint);
}

export function tokenIn(env: NodeJS.ProcessEnv, name: string): string | undefined {
  const token = env[name]?.trim() || undefined;
  if (token && /[^ -~]/.test(token))
    throw invalid(`${name} has a line break or an odd character in it.`, 'Copy it again.');
  return token;
}

export function timeoutIn(env: NodeJS.ProcessEnv, name: string): number {
  const given = env[name]?.trim() || '30s';
  const ms = duration.safeParse(given).data;
  if (!ms || ms > 3_600_000)
    throw invalid(`${name} is "${given}".`, 'Give a time with its unit, such as 30s, up to 1h.');
  return ms;
}

export function addressOf(given: string, name: string, example: string): URL {
  const url = URL.parse(given.includes('://') ? given : `https://${given}`);
  if (!url || !isWebAddress(url.href)) throw invalid(`${name} is not a web address.`, `Give one such as ${example}.`);
  if (url.username || url.password)
    throw invalid(`${name} has credentials in it.`, 'The token has a setting of its own.');
  return url;
}

/** With no slash at the end. */
export function baseOf({ origin, pathname }: URL): string {
  return origin + pathname.replace(/\/+$/, '');
}
