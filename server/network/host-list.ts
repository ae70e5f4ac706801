import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { type Address, effectiveAddress, inRange } from './addresses.ts';
import { type Destination, normalizeHost } from './destination.ts';

interface Entry {
  port?: number;
  matches(name: string, addresses: Address[]): boolean;
}

/** A list of `host`, `*.host`, `host:port` and CIDR entries, as an operator writes them in a setting. */
export class HostList {
  readonly #entries: Entry[];

  constructor(setting: string, entries: readonly string[]) {
    const filled = entries.map((text) => text.trim()).filter(Boolean);
    this.#entries = filled.map((text) => {
      const entry = parseEntry(text);
      if (entry) return entry;
      throw new Error(
        `${setting} has an entry that cannot be read: ${JSON.stringify(text)}. ` +
          'Write app.example.com, *.example.com, localhost:3000, [::1]:3000 or 10.0.0.0/8, with no scheme or path.',
      );
    });
  }

  /** Whether an entry covers the destination's name, or the address that it resolved to. */
  has({ host, port }: Destination, address?: string): boolean {
    const name = withoutRootDot(host);
    const addresses = address ? [ipaddr.parse(address.replace(/%.*/, '')), effectiveAddress(address)] : [];
    return this.#entries.some((entry) => (entry.port ?? port) === port && entry.matches(name, addresses));
  }
}

function parseEntry(text: string): Entry | undefined {
  if (text.includes('/')) {
    // ipaddr.js alone would read the slip `10.1/16` as 10.0.0.1/16.
    if (!isIP(text.replace(/\/.*/, '')) || !ipaddr.isValidCIDR(text)) return undefined;
    return { matches: matchRange(ipaddr.parseCIDR(text)) };
  }
  const [, host = text, digits] = (isIP(text) ? undefined : /^(.+):(\d+)$/.exec(text)) ?? [];
  const port = digits === undefined ? undefined : Number(digits);
  if (port !== undefined && (port < 1 || port > 65_535)) return undefined;
  const matches = matchHost(host);
  return matches && { port, matches };
}

function matchHost(pattern: string): Entry['matches'] | undefined {
  if (pattern === '*') return () => true;
  const isWildcard = pattern.startsWith('*.');
  const written = isWildcard ? pattern.slice(2) : pattern;
  const host = normalizeHost(written);
  if (!host) return undefined;
  if (isIP(host)) {
    // A URL reads `8080` and `10.1` as addresses, but in a list they are slips.
    if (isWildcard || (isIP(host) === 4 && host !== written)) return undefined;
    const address = effectiveAddress(host);
    return matchRange([address, address.kind() === 'ipv4' ? 32 : 128]);
  }
  const wanted = withoutRootDot(host);
  if (!/^[\w-]+(\.[\w-]+)*$/.test(wanted)) return undefined;
  return isWildcard ? (name) => name.endsWith(`.${wanted}`) : (name) => name === wanted;
}

function matchRange(range: [Address, number]): Entry['matches'] {
  return (_name, addresses) => addresses.some((address) => inRange(address, range));
}

function withoutRootDot(host: string): string {
  return host.replace(/\.$/, '');
}
