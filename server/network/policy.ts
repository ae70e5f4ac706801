import type { X509Certificate } from 'node:crypto';
import { networkInterfaces } from 'node:os';
import { ApiError } from '../errors.ts';
import { classifyAddress, effectiveAddress } from './addresses.ts';
import { authorityOf, type Destination, destinationOf, fixedAddresses } from './destination.ts';
import { HostList } from './host-list.ts';

export interface PolicyOptions {
  /** Only then can a caller be known to be on this machine. */
  listensOnLoopback: boolean;
  allowHosts: readonly string[];
  denyHosts: readonly string[];
  authorities?: readonly X509Certificate[];
}

const schemes = new Set(['http:', 'https:', 'data:', 'blob:']);
const neverAllowed = {
  'link-local': 'a link-local address',
  metadata: "a cloud's metadata service",
  reserved: 'a multicast or reserved address',
};

/** Decides where callers' pages and fetches may connect. It opens no connection and looks up no name itself. */
export class NetworkPolicy {
  /** Trusted beside the public ones. */
  readonly authorities: readonly X509Certificate[];
  readonly #options: PolicyOptions;
  readonly #allowed: HostList;
  readonly #denied: HostList;
  #ownPorts = new Set<{ port: number }>();
  #reachesPrivate = false;
  #forLocalCaller?: NetworkPolicy;

  /** Throws an error that names the setting if an entry of either list cannot be read. */
  constructor(options: PolicyOptions) {
    const { allowHosts, denyHosts, authorities = [] } = options;
    this.authorities = authorities;
    this.#options = options;
    this.#allowed = new HostList('BAAS_ALLOW_HOSTS', allowHosts);
    this.#denied = new HostList('BAAS_DENY_HOSTS', denyHosts);
  }

  /**
   * A local caller could reach this machine and its network without us, so its pages may too. Other callers' pages may
   * not.
   */
  forCaller(isLocal: boolean | undefined): NetworkPolicy {
    if (!isLocal || !this.#options.listensOnLoopback) return this;
    if (!this.#forLocalCaller) {
      this.#forLocalCaller = new NetworkPolicy(this.#options);
      this.#forLocalCaller.#ownPorts = this.#ownPorts;
      this.#forLocalCaller.#reachesPrivate = true;
    }
    return this.#forLocalCaller;
  }

  /** Denies a port on every address of this machine, until the returned function is called. */
  denyOwnPort(port: number): () => void {
    const claim = { port };
    this.#ownPorts.add(claim);
    return () => this.#ownPorts.delete(claim);
  }

  /** Throws `URL_BLOCKED` for what can be told without DNS. The rest is checked on connecting. */
  checkUrl(text: string): void {
    if (!URL.canParse(text)) {
      throw blocked(`${JSON.stringify(text.slice(0, 200))} is not a URL.`, 'Start it with http:// or https://.');
    }
    const url = new URL(text);
    if (url.protocol === 'about:' && url.pathname === 'blank') return;
    if (!schemes.has(url.protocol)) {
      throw blocked(
        `${url.protocol} URLs are blocked: only http, https, data, blob and about:blank are allowed.`,
        'Use an http:// or https:// URL. To open local files, serve their folder over HTTP.',
      );
    }
    const destination = destinationOf(url);
    if (!destination) return;
    this.checkName(destination);
    const addresses = fixedAddresses(destination.host);
    if (addresses) this.allowedAddresses(destination, addresses);
  }

  /** Refuses a denied name before any DNS server hears of it. */
  checkName(destination: Destination): void {
    if (this.#denied.has(destination)) throw deniedByList(destination);
  }

  /** Those of a destination's addresses that may be connected to. Throws `URL_BLOCKED` if none may. */
  allowedAddresses(destination: Destination, addresses: readonly string[]): string[] {
    // One denied address denies the name, or a host's IPv6 address would be a way round its IPv4 entry.
    if (addresses.some((address) => this.#denied.has(destination, address))) throw deniedByList(destination);
    const refusals = addresses.map((address) => this.#refusal(destination, address));
    const allowed = addresses.filter((_, index) => !refusals[index]);
    if (allowed.length === 0 && refusals[0]) throw refusals[0];
    return allowed;
  }

  #refusal(destination: Destination, address: string): ApiError | undefined {
    const authority = authorityOf(destination);
    const kind = classifyAddress(address);
    if (kind === 'link-local' || kind === 'metadata' || kind === 'reserved') {
      return blocked(`${authority} is blocked: it is ${neverAllowed[kind]}, which BAAS_ALLOW_HOSTS cannot allow.`);
    }
    if ([...this.#ownPorts].some(({ port }) => port === destination.port) && isThisMachine(address)) {
      return blocked(
        `${authority} is blocked: it is this server's own port, which BAAS_ALLOW_HOSTS cannot allow.`,
        'Check the port of the app that you meant.',
      );
    }
    if (kind === 'public' || this.#reachesPrivate || this.#allowed.has(destination, address)) return undefined;
    const exception = this.#options.listensOnLoopback
      ? ' Only the key itself, sent through no proxy, needs no entry.'
      : '';
    return blocked(
      `${authority} is blocked: it is a ${kind} address that is not in BAAS_ALLOW_HOSTS.`,
      `Add ${authority} to the server's BAAS_ALLOW_HOSTS.${exception}`,
    );
  }
}

function isThisMachine(address: string): boolean {
  if (classifyAddress(address) === 'loopback') return true;
  const wanted = effectiveAddress(address).toString();
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .some((own) => effectiveAddress(own.address).toString() === wanted);
}

function deniedByList(destination: Destination): ApiError {
  return blocked(
    `${authorityOf(destination)} is blocked by BAAS_DENY_HOSTS.`,
    "To reach it, take it off the server's BAAS_DENY_HOSTS.",
  );
}

function blocked(message: string, hint?: string): ApiError {
  return new ApiError('URL_BLOCKED', message, { hint });
}
