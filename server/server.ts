import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { messageOf } from '../util/errors.ts';
import { assemble } from './assemble.ts';
import { findBrowser } from './browser/install/executable.ts';
import { loadRegistry } from './commands/index.ts';
import { ConfigError, needsFullChrome, type ServerConfig } from './config.ts';
import { createApp } from './http/app.ts';
import type { Mount } from './http/mount.ts';
import { OpenRequests } from './http/open-requests.ts';
import { RequestOrHandshake, serveHandshakes } from './http/upgrade.ts';
import { classifyAddress } from './network/addresses.ts';
import { NetworkPolicy } from './network/index.ts';
import { sweepLeftovers } from './sweep.ts';

export interface ServerOptions {
  mounts?: Mount[];
}

export interface RunningServer {
  url: string;
  /** Lets running programs finish first, for up to `BAAS_DRAIN_TIMEOUT`. */
  close(): Promise<void>;
}

/** Resolves once it listens. The browser may still be starting: requests wait for it. */
export async function startServer(config: ServerConfig, { mounts = [] }: ServerOptions = {}): Promise<RunningServer> {
  const { apiKey } = config;
  if (!apiKey) throw new ConfigError('API_KEY is not set. The server does not run without a key.');
  const [address, executable, registry] = await Promise.all([
    addressOf(config.host),
    findBrowser({ executable: config.browserExecutable, headful: needsFullChrome(config) }),
    loadRegistry(config.plugins),
    sweepLeftovers(),
  ]);
  if (config.extensions.length > 0 && executable?.kind !== 'full') {
    throw new ConfigError(
      'CHROME_EXTENSIONS_DIR needs a full Chrome or Chromium, not the headless shell. Install one, or name it in BROWSER_EXECUTABLE.',
    );
  }
  const policy = new NetworkPolicy({ ...config, listensOnLoopback: isLoopback(address) });

  // Listening comes first, so that a port in use leaves no browser behind.
  const server = createServer({ keepAliveTimeout: 75_000, IncomingMessage: RequestOrHandshake }).listen(
    config.port,
    address,
  );
  await once(server, 'listening');
  const listening = server.address() as AddressInfo;
  policy.denyOwnPort(listening.port);

  const openRequests = new OpenRequests();
  const assembling = assemble({
    config,
    apiKey,
    executable: executable?.path,
    listening,
    policy,
    registry,
    openRequests,
  });
  const app = assembling.then(({ dependencies }) => createApp(dependencies, mounts, ownUrl(listening)));
  const onRequest: RequestListener = (request, response) => {
    openRequests.track(response);
    app.then(
      (serve) => serve(request, response),
      () => response.destroy(),
    );
  };
  server.on('request', onRequest);
  const closeSockets = serveHandshakes(server, onRequest);
  const [{ shutDown }] = await Promise.all([assembling, app]).catch(async (error) => {
    await stopListening(server, closeSockets);
    throw error;
  });

  let closing: Promise<void> | undefined;
  return {
    url: `http://${isIPv6(config.host) ? `[${config.host}]` : config.host}:${listening.port}`,
    // The listener closes last, since sessions still take messages while the server drains.
    close: () => (closing ??= shutDown().finally(() => stopListening(server, closeSockets))),
  };
}

function ownUrl({ address, port }: AddressInfo): string {
  const host = { '0.0.0.0': '127.0.0.1', '::': '::1' }[address] ?? address;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

async function stopListening(server: Server, closeSockets: () => void): Promise<void> {
  const closed = once(server.close(), 'close');
  server.closeAllConnections();
  closeSockets();
  await closed;
}

async function addressOf(host: string): Promise<string> {
  try {
    return (await lookup(host)).address;
  } catch (error) {
    throw new ConfigError(`HOST is "${host}", which has no address: ${messageOf(error)}`);
  }
}

function isLoopback(address: string): boolean {
  // As a destination, 0.0.0.0 means this machine. As a listening address, it accepts connections from anywhere.
  return !/^[0.:]+$/.test(address) && classifyAddress(address) === 'loopback';
}
