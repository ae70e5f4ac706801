// A context's cookie store. It asks the browser, not the page, so it answers even when the page is frozen.
import { parseSetCookie } from 'set-cookie-parser';
import type { Cookie } from '../../../sdk/protocol.ts';
import { ignoreFailure } from '../cdp/session.ts';
import type { BrowserContext } from '../context.ts';

function plain({ name, value, domain, path, httpOnly, secure, sameSite, expires }: Cookie): Cookie {
  return { name, value, domain, path, httpOnly, secure, sameSite, expires };
}

export async function allCookies({ root, id }: BrowserContext): Promise<Cookie[]> {
  return (await root.send('Storage.getCookies', { browserContextId: id })).cookies.map(plain);
}

/** Those of a URL's host, whatever their paths. */
export async function cookiesOfHost(context: BrowserContext, url: string): Promise<Cookie[]> {
  if (!/^https?:/.test(url)) return [];
  const { hostname } = new URL(url);
  const cookies = await allCookies(context).catch(() => []);
  return cookies.filter(
    ({ domain }) => domain === hostname || (domain.startsWith('.') && `.${hostname}`.endsWith(domain)),
  );
}

/** Those that a request to the URL carries, in the order in which it does. */
export async function cookiesSentTo({ realTab }: BrowserContext, url: string): Promise<Cookie[]> {
  const { cookies } = await realTab.session.send('Network.getCookies', { urls: [url] });
  return cookies.sort((one, other) => other.path.length - one.path.length).map(plain);
}

export async function cookieHeaderFor(context: BrowserContext, url: URL): Promise<string> {
  const pairs = (await cookiesSentTo(context, url.href)).map(({ name, value }) => (name ? `${name}=${value}` : value));
  // Headers are sent as Latin-1.
  return Buffer.from(pairs.join('; ')).toString('latin1');
}

/** Stores what a response's `Set-Cookie` headers say. One that a browser would refuse is passed over. */
export async function keepCookies({ root, id }: BrowserContext, url: URL, headers: string[]): Promise<void> {
  const lines = headers.map((line) => Buffer.from(line, 'latin1').toString());
  for (const given of parseSetCookie(lines, { decodeValues: false, split: false })) {
    const { name, value, secure, httpOnly, maxAge } = given;
    const domain = given.domain?.trim().replace(/^\./, '').toLowerCase();
    if (domain && !`.${url.hostname}`.endsWith(`.${domain}`)) continue;
    const endsAt = maxAge === undefined ? Number(given.expires) : Date.now() + maxAge * 1000;
    const cookie = {
      name: name.trim(),
      value: value.trim(),
      secure,
      httpOnly,
      domain: domain ? `.${domain}` : url.hostname,
      path: given.path?.startsWith('/') ? given.path : url.pathname.slice(0, url.pathname.lastIndexOf('/')) || '/',
      sameSite: (['Strict', 'Lax', 'None'] as const).find((one) => one.toLowerCase() === given.sameSite?.toLowerCase()),
      // To Chrome, a time before 1970 means a cookie that ends with the session.
      expires: Number.isNaN(endsAt) ? undefined : Math.max(1, endsAt / 1000),
    };
    await ignoreFailure(root.send('Storage.setCookies', { cookies: [cookie], browserContextId: id }));
  }
}

/** Gives how many it has removed. */
export async function removeCookies(
  { root, id, realTab }: BrowserContext,
  filter: { name?: string; domain?: string; path?: string },
): Promise<number> {
  const bare = (domain: string): string => domain.replace(/^\./, '').toLowerCase();
  const { cookies } = await root.send('Storage.getCookies', { browserContextId: id });
  const matches = cookies.filter(
    ({ name, domain, path }) =>
      name === (filter.name ?? name) &&
      bare(domain) === bare(filter.domain ?? domain) &&
      path === (filter.path ?? path),
  );
  await Promise.all(
    matches.map(({ name, domain, path, partitionKey }) =>
      realTab.session.send('Network.deleteCookies', { name, domain, path, partitionKey }),
    ),
  );
  return matches.length;
}
