import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import type { RequestHandler } from 'express';
import { findBrowser } from './browser/executable.ts';
import { loadRegistry } from './commands/index.ts';
import { ConfigError, type ServerConfig } from './config.ts';
import { DocumentPool } from './documents/index.ts';
import { messageOf } from './errors.ts';
import { createApp } from './http/app.ts';
import { Authenticator } from './http/auth.ts';
import { createLog } from './log.ts';
import { classifyAddress } from './network/addresses.ts';
import { NetworkPolicy } from './network/index.ts';
import { Browsers } from './sessions/browsers.ts';
import { Runs } from './sessions/runs.ts';
import { Sessions } from './sessions/sessions.ts';

export interface ServerOptions {
  /** Express routers to serve beside the server's own, behind its key. */
  routers?: RequestHandler[];
}

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

/** Resolves once it listens. The browser may still be starting: requests wait for it. */
export async function startServer(config: ServerConfig, { routers = [] }: ServerOptions = {}): Promise<RunningServer> {
  if (!config.apiKey) throw new ConfigError('API_KEY is not set. The server does not run without a key.');
  const [address, executable, registry] = await Promise.all([
    addressOf(config.host),
    findBrowser({ executable: config.browserExecutable, headful: config.headful }),
    loadRegistry(config.plugins),
  ]);
  const policy = new NetworkPolicy({ ...config, listensOnLoopback: isLoopback(address) });

  // Listening comes first, so that a port in use leaves no browser behind.
  const server = createServer({ keepAliveTimeout: 75_000 }).listen(config.port, address);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  policy.denyOwnPort(port);

  const log = createLog(config.logLevel);
  const documents = new DocumentPool();
  const browsers = new Browsers({ config, executable: executable?.path, policy, log });
  const engine = { config, registry, browsers, log, services: { policy, documents, env: config.env } };
  const runs = new Runs(engine);
  const sessions = new Sessions(engine);
  const auth = new Authenticator(config.apiKey);
  server.on('request', createApp({ ...engine, auth, policy, documents, runs, sessions }, routers));

  const close = async (): Promise<void> => {
    const closed = once(server.close(), 'close');
    await sessions.close();
    server.closeAllConnections();
    await Promise.all([browsers.close(), documents.close(), closed]);
  };
  let closing: Promise<void> | undefined;
  return {
    url: `http://${isIPv6(config.host) ? `[${config.host}]` : config.host}:${port}`,
    close: () => (closing ??= close()),
  };
}

async function addressOf(host: string): Promise<string> {
  try {
    return (await lookup(host)).address;
  } catch (error) {
    throw new ConfigError(`HOST is "${host}", which has no address: ${messageOf(error)}`);
  }
}

function isLoopback(address: string): boolean {
  // As a destination the unspecified address is this machine, but a listener on it hears every machine.
  return !/^[0.:]+$/.test(address) && classifyAddress(address) === 'loopback';
}
