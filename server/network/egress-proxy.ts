import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { authorityOf, type Destination, destinationOf } from './destination.ts';
import { dial } from './dial.ts';
import { type ConnectionFailure, describeFailure } from './failure.ts';
import { forwardPlainHttp, isPlainRequest } from './forward-http.ts';
import type { NetworkPolicy } from './policy.ts';
import { read, readSocksRequest, socksReplies } from './socks-server.ts';
import { Upstream } from './upstream.ts';
import type { UpstreamProxy } from './upstream-address.ts';

const rememberedFailures = 256;

/** The only way out for one browser context. */
export interface EgressProxy {
  /** For `proxyServer`. Chrome also needs `proxyBypassList: '<-loopback>'`, or it goes straight to local addresses. */
  readonly server: string;
  /** Sends later connections through another proxy. Unless that is `trusted`, the policy may refuse it. */
  useUpstream(upstream: UpstreamProxy, options: { trusted: boolean }): Promise<void>;
  /** Why the latest connection to a URL's host and port failed. Chrome only learns that the proxy said no. */
  failureFor(url: string): ConnectionFailure | undefined;
  close(): Promise<void>;
}

export async function startEgressProxy(policy: NetworkPolicy): Promise<EgressProxy> {
  const clients = new Set<Socket>();
  const failures = new Map<string, ConnectionFailure>();
  let upstream: Upstream | undefined;

  function remember(destination: Destination, error: unknown): void {
    failures.delete(authorityOf(destination));
    failures.set(authorityOf(destination), describeFailure(destination, error));
    const [oldest] = failures.keys();
    if (oldest && failures.size > rememberedFailures) failures.delete(oldest);
  }

  async function serve(client: Socket, signal: AbortSignal): Promise<void> {
    const destination = await readSocksRequest(client);
    const onFailure = (error: unknown): void => {
      if (!signal.aborted) remember(destination, error);
    };
    let accepted = false;
    const accept = (): void => {
      if (!accepted) client.write(socksReplies.connected);
      accepted = true;
    };

    try {
      await upstream?.checkDestination(destination);
      if (upstream?.forwardsPlainHttp) {
        // Only the first bytes tell whether a tunnel is needed, and the browser sends none until it is accepted.
        accept();
        const firstBytes = await read(client).catch(() => undefined);
        if (!firstBytes) return;
        client.unshift(firstBytes);
        if (isPlainRequest(firstBytes)) {
          failures.delete(authorityOf(destination));
          return forwardPlainHttp(client, { destination, upstream, signal, onFailure });
        }
      }
      const remote = await (upstream ? upstream.tunnel(destination, signal) : dial(destination, policy, signal));
      failures.delete(authorityOf(destination));
      accept();
      join(client, remote);
    } catch (error) {
      onFailure(error);
      if (!accepted) client.write(socksReplies.failed);
      client.destroySoon();
    }
  }

  const listener = createServer({ noDelay: true }, (client) => {
    const hungUp = new AbortController();
    clients.add(client);
    client.on('error', () => client.destroy());
    client.once('close', () => {
      clients.delete(client);
      hungUp.abort();
    });
    serve(client, hungUp.signal).catch(() => client.destroy());
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  // Failing to accept, as when files run out, costs that one connection.
  listener.on('error', () => {});
  const { port } = listener.address() as AddressInfo;
  // Otherwise a caller could name another session's proxy as its own, and borrow that session's upstream.
  const releasePort = policy.denyOwnPort(port);

  return {
    server: `socks5://127.0.0.1:${port}`,
    async useUpstream(proxy, { trusted }): Promise<void> {
      const next = new Upstream(proxy, policy, trusted);
      await next.checkProxy();
      upstream = next;
      // Chrome would go on using the connections that it has.
      for (const client of clients) client.destroy();
    },
    failureFor(url): ConnectionFailure | undefined {
      const destination = URL.canParse(url) ? destinationOf(new URL(url)) : undefined;
      return destination && failures.get(authorityOf(destination));
    },
    async close(): Promise<void> {
      const closed = new Promise((resolve) => listener.close(resolve));
      releasePort();
      for (const client of clients) client.destroy();
      await closed;
    },
  };
}

function join(client: Socket, remote: Socket): void {
  if (client.destroyed || remote.destroyed) {
    client.destroy();
    remote.destroy();
    return;
  }
  client.pipe(remote).pipe(client);
  client.once('close', () => remote.destroy());
  // A reset must stay a reset: after a clean close, Chrome would take half a response for the whole.
  remote.once('close', (hadError) => (hadError && !client.destroyed ? client.resetAndDestroy() : client.destroySoon()));
}
