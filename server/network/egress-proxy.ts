import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { dial } from './dial.ts';
import type { ConnectionFailure } from './failure.ts';
import { FailureLog } from './failure-log.ts';
import type { RouteOptions } from './guarded-fetch.ts';
import { createLockedProxy, type ProxyLogin } from './locked-proxy.ts';
import type { NetworkPolicy } from './policy.ts';
import { hangUpOf, join } from './sockets.ts';
import { readSocksRequest, socksReplies } from './socks-server.ts';
import { Upstream } from './upstream.ts';

/** The only way out for one browser context. */
export interface EgressProxy {
  /** For `proxyServer`. Chrome also needs `proxyBypassList: '<-loopback>'`, or it goes straight to local addresses. */
  readonly server: string;
  /** What the browser must log in with, if there is an upstream proxy. */
  readonly login?: ProxyLogin;
  /** For the server's own fetches that must leave by the same way. */
  readonly route: RouteOptions;
  /** Without an upstream proxy it may be replaced, since a warm context is made before its caller is known. */
  policy: NetworkPolicy;
  /** Why the latest connection to a URL's host and port failed. Chrome only learns that the proxy said no. */
  failureFor(url: string): ConnectionFailure | undefined;
  /** While it is offline it has no connections, and takes none. */
  setOffline(offline: boolean): void;
  close(): Promise<void>;
}

/** It needs no login: it leads only where the process that connects to it could go by itself. */
function createSocksProxy(currentPolicy: () => NetworkPolicy, failures: FailureLog): Server {
  async function serve(client: Socket): Promise<void> {
    const signal = hangUpOf(client);
    const destination = await readSocksRequest(client);
    const dialling = dial(destination, currentPolicy(), signal);
    const remote = await failures.watch(destination, signal, dialling).catch(() => undefined);
    client.write(remote ? socksReplies.connected : socksReplies.failed);
    if (remote) join(client, remote);
    else client.destroySoon();
  }
  return createServer({ noDelay: true }, (client) => serve(client).catch(() => client.destroy()));
}

/** Throws `URL_BLOCKED` for an upstream proxy that is not `trusted` and that the policy refuses. */
export async function startEgressProxy(policy: NetworkPolicy, route: RouteOptions = {}): Promise<EgressProxy> {
  const clients = new Set<Socket>();
  let isOffline = false;
  const failures = new FailureLog();
  const upstream = route.upstream && new Upstream(route.upstream, policy, route.trusted ?? false);
  await upstream?.checkProxy();
  const login = upstream && {
    username: 'baas',
    password: randomBytes(24).toString('hex'),
    url: 'http://proxy.invalid/',
  };

  const listener =
    upstream && login ? createLockedProxy(upstream, login, failures) : createSocksProxy(() => proxy.policy, failures);
  listener.on('connection', (client: Socket) => {
    clients.add(client);
    client.on('error', () => client.destroy()).once('close', () => clients.delete(client));
    if (isOffline) client.destroy();
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  // Failing to accept, as when files run out, costs that one connection.
  listener.on('error', () => {});
  const { port } = listener.address() as AddressInfo;
  // Otherwise a caller could name another session's listener as its proxy, and borrow that session's policy.
  const releasePort = policy.denyOwnPort(port);

  const proxy: EgressProxy = {
    server: `${login ? 'http' : 'socks5'}://127.0.0.1:${port}`,
    login,
    route,
    policy,
    failureFor: (url) => failures.find(url),
    setOffline(offline): void {
      isOffline = offline;
      if (offline) for (const client of clients) client.destroy();
    },
    async close(): Promise<void> {
      const closed = new Promise((resolve) => listener.close(resolve));
      releasePort();
      for (const client of clients) client.destroy();
      await closed;
    },
  };
  return proxy;
}
