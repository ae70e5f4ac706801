// Gives a context the cookies of a request or a program. Chrome drops some without a word, so they are read back.
import type { Protocol } from 'devtools-protocol';
import type { BrowserOptions, Cookie } from '../../../sdk/protocol.ts';
import { messageOf } from '../../../util/errors.ts';
import { ApiError } from '../../errors.ts';
import { CallError } from '../call-error.ts';
import type { BrowserContext } from '../context.ts';

const givenCookieLifeSeconds = 180 * 24 * 3600;
const maxNamed = 20;

const nameOf = ({ name, domain }: Cookie): string =>
  `cookie ${JSON.stringify(name.slice(0, 100))} of ${domain.slice(0, 100)}`;

const hasExpired = ({ expires = -1 }: Cookie): boolean => expires >= 0 && expires * 1000 < Date.now();

/** Chrome respells domains and paths, so these two tell a cookie best. */
const identityOf = ({ name, value }: Pick<Cookie, 'name' | 'value'>): string => `${name.trim()}=${value.trim()}`;

/** One bad cookie fails a whole call, so the halves are tried until it is known. */
async function set(context: BrowserContext, cookies: Cookie[]): Promise<void> {
  const params: Protocol.Network.CookieParam[] = cookies.map((cookie) => ({ ...cookie, path: cookie.path || '/' }));
  try {
    await context.root.send('Storage.setCookies', { cookies: params, browserContextId: context.id });
  } catch (cause) {
    const [first] = cookies;
    if (cause instanceof CallError || !first) throw cause;
    if (cookies.length === 1) {
      throw new ApiError('INVALID_REQUEST', `Chrome refused the ${nameOf(first)}: ${messageOf(cause)}`, {
        hint: 'A cookie needs a domain, and a name and value of 4,096 bytes at most, without ";" or control characters. A name that starts with __Secure- or __Host- needs secure: true.',
      });
    }
    const half = cookies.length >> 1;
    await set(context, cookies.slice(0, half));
    await set(context, cookies.slice(half));
  }
}

function warn({ journal }: BrowserContext, warnings: string[]): void {
  for (const warning of warnings.slice(0, maxNamed)) journal.warnings.add(warning);
  if (warnings.length > maxNamed)
    journal.warnings.add(`${warnings.length - maxNamed} more cookies are not set as they were given.`);
}

/** Gives a sentence about each that is not set. */
export async function giveCookies(context: BrowserContext, cookies: Cookie[]): Promise<string[]> {
  if (cookies.length === 0) return [];
  const insecure = new Set(cookies.filter(({ sameSite, secure }) => sameSite === 'None' && !secure));
  const given = cookies.map((cookie) => (insecure.has(cookie) ? { ...cookie, sameSite: undefined } : cookie));
  await set(context, given);
  warn(
    context,
    [...insecure].map(
      (one) => `The ${nameOf(one)} was set without sameSite: Chrome takes None only with secure: true.`,
    ),
  );

  const stored = await context.root.send('Storage.getCookies', { browserContextId: context.id });
  const unclaimed = new Map<string, number>();
  for (const identity of stored.cookies.map(identityOf)) unclaimed.set(identity, (unclaimed.get(identity) ?? 0) + 1);
  // A later cookie replaces an earlier one of the same name and place.
  const latest = new Map(given.map((cookie) => [`${cookie.name};${cookie.domain};${cookie.path || '/'}`, cookie]));
  return [...latest.values()].flatMap((cookie) => {
    const left = hasExpired(cookie) ? 0 : (unclaimed.get(identityOf(cookie)) ?? 0);
    if (left > 0) unclaimed.set(identityOf(cookie), left - 1);
    const why = hasExpired(cookie) ? 'it has expired' : 'Chrome did not keep it, and keeps 180 for one site at most';
    return left > 0 ? [] : `The ${nameOf(cookie)} is not set: ${why}.`;
  });
}

export async function restoreCookies(
  context: BrowserContext,
  { cookies = [], storageState }: BrowserOptions,
): Promise<void> {
  const expires = Date.now() / 1000 + givenCookieLifeSeconds;
  const missing = await giveCookies(context, [
    // A stored state outlives some of its cookies, as a browser's own store does.
    ...(storageState?.cookies ?? []).filter((cookie) => !hasExpired(cookie)),
    ...cookies.map((cookie) => ({ ...cookie, expires: cookie.expires ?? expires })),
  ]);
  warn(context, missing);
}
