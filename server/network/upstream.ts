import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect as connectTls } from 'node:tls';
import { messageOf } from '../../util/errors.ts';
import { ApiError } from '../errors.ts';
import { secureContextFor } from './authorities.ts';
import { authorityOf, type Destination } from './destination.ts';
import { connectTimeoutMs, dial, resolve } from './dial.ts';
import { ConnectionError, isBlocked } from './failure.ts';
import type { NetworkPolicy } from './policy.ts';
import type { UpstreamProxy } from './upstream-address.ts';

/** On networks that allow nothing but their proxy, a look-up may never be answered. */
const lookupPatienceMs = 2_000;

/** The way out through an upstream proxy. */
export class Upstream {
  readonly #proxy: UpstreamProxy;
  readonly #policy: NetworkPolicy;
  readonly #policyForProxy: NetworkPolicy | undefined;

  /** A `trusted` proxy is the operator's, and may sit at an address that callers cannot reach. */
  constructor(proxy: UpstreamProxy, policy: NetworkPolicy, trusted: boolean) {
    this.#proxy = proxy;
    this.#policy = policy;
    this.#policyForProxy = trusted ? undefined : policy;
  }

  /** HTTP proxies expect plain requests with the whole URL, and many refuse CONNECT to any port but 443. */
  get forwardsPlainHttp(): boolean {
    return this.#proxy.protocol !== 'socks5';
  }

  get authorization(): Record<string, string> {
    if (!this.#proxy.credentials) return {};
    const { username, password } = this.#proxy.credentials;
    return { 'Proxy-Authorization': `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}` };
  }

  /** Throws `URL_BLOCKED` if the proxy itself is out of bounds. Other faults show when it is used. */
  async checkProxy(): Promise<void> {
    if (!this.#policyForProxy) return;
    await resolve(this.#proxy, this.#policyForProxy).catch((error: unknown) => {
      if (isBlocked(error)) throw this.#cannotConnect(error);
    });
  }

  /** Checks a destination, and connects for it: to the proxy itself if that takes plain requests, or else through it. */
  async open(destination: Destination, isPlainHttp: boolean, signal?: AbortSignal): Promise<Socket> {
    await this.#checkDestination(destination);
    return isPlainHttp && this.forwardsPlainHttp ? this.#connect(signal) : this.#tunnel(destination, signal);
  }

  /** The proxy does its own look-up and may know names that we do not, so only a refusal here is final. */
  async #checkDestination(destination: Destination): Promise<void> {
    const patience = sleep(lookupPatienceMs, undefined, { ref: false });
    await Promise.race([resolve(destination, this.#policy), patience]).catch((error: unknown) => {
      if (isBlocked(error)) throw error;
    });
  }

  /** A connection to the proxy itself. */
  async #connect(signal?: AbortSignal): Promise<Socket> {
    const { protocol, host } = this.#proxy;
    try {
      const socket = await dial(this.#proxy, this.#policyForProxy, signal);
      if (protocol !== 'https') return socket;
      const secureContext = secureContextFor(this.#policy.authorities);
      const secure = connectTls({ socket, host, servername: isIP(host) ? undefined : host, secureContext });
      await handshake(secure, signal, () => once(secure, 'secureConnect'));
      return secure;
    } catch (error) {
      throw this.#cannotConnect(error);
    }
  }

  /** A connection through the proxy, to a destination that has been checked. */
  async #tunnel(destination: Destination, signal?: AbortSignal): Promise<Socket> {
    const socket = await this.#connect(signal);
    const isSocks = this.#proxy.protocol === 'socks5';
    try {
      await handshake(socket, signal, () =>
        isSocks ? this.#askSocks(socket, destination) : this.#askHttp(socket, destination),
      );
      return socket;
    } catch (error) {
      if (error instanceof ConnectionError) throw error;
      throw new ConnectionError(
        isSocks ? 'net::ERR_SOCKS_CONNECTION_FAILED' : 'net::ERR_TUNNEL_CONNECTION_FAILED',
        `The proxy ${this.#proxy.display} did not connect to ${authorityOf(destination)}: ${messageOf(error)}.`,
      );
    }
  }

  credentialsError(): ConnectionError {
    const problem = this.#proxy.credentials ? 'refused the user name and password' : 'needs a user name and password';
    return new ConnectionError('net::ERR_INVALID_AUTH_CREDENTIALS', `The proxy ${this.#proxy.display} ${problem}.`);
  }

  async #askHttp(socket: Socket, destination: Destination): Promise<void> {
    const authority = authorityOf(destination);
    const headers = { Host: authority, Connection: 'keep-alive', ...this.authorization };
    const asking = request({ createConnection: () => socket, method: 'CONNECT', path: authority, headers });
    const { statusCode = 0 } = await new Promise<IncomingMessage>((resolve, reject) => {
      asking.on('error', reject).on('connect', (response, _socket, head) => {
        if (head.length > 0) socket.unshift(head);
        resolve(response);
      });
      asking.end();
    });
    if (statusCode === 407) throw this.credentialsError();
    if (statusCode < 200 || statusCode > 299) throw new Error(`it answered ${statusCode}`);
  }

  async #askSocks(socket: Socket, destination: Destination): Promise<void> {
    const { SocksClient } = await import('socks');
    const { host, port, credentials } = this.#proxy;
    await SocksClient.createConnection({
      command: 'connect',
      existing_socket: socket,
      proxy: { type: 5, host, port, userId: credentials?.username, password: credentials?.password },
      destination,
    }).catch((error: unknown) => {
      throw /authentication/i.test(messageOf(error)) ? this.credentialsError() : error;
    });
  }

  #cannotConnect(error: unknown): Error {
    if (isBlocked(error)) return new ApiError('URL_BLOCKED', `The proxy ${error.message}`, { hint: error.hint });
    const message = `The proxy ${this.#proxy.display} cannot be used. ${messageOf(error)}`;
    return new ConnectionError('net::ERR_PROXY_CONNECTION_FAILED', message);
  }
}

/** Runs an exchange on a new socket, and destroys the socket if that fails, takes too long or is no longer wanted. */
async function handshake(socket: Socket, signal: AbortSignal | undefined, run: () => Promise<unknown>): Promise<void> {
  const giveUp = (): void => void socket.destroy(new Error('it did not answer in time'));
  const deadline = setTimeout(giveUp, connectTimeoutMs);
  signal?.addEventListener('abort', giveUp);
  try {
    await run();
  } catch (error) {
    socket.destroy();
    throw error;
  } finally {
    clearTimeout(deadline);
    signal?.removeEventListener('abort', giveUp);
  }
}
