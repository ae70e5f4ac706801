import type { Command } from 'commander';
import { BaasClient } from '../sdk/index.ts';
import { keyFilePath, readKeyFile } from './key-file.ts';
import { note } from './terminal.ts';

export interface ConnectionOptions {
  /** The URL of a running server. `BAAS_URL` by default. */
  server?: string;
  /** Shows the window of a private server's browser. */
  headful?: boolean;
}

export interface Connection {
  client: BaasClient;
  /** Stops the private server, if one was started. */
  close(): Promise<void>;
}

/** Adds the flags that `connect` reads. */
export function withConnectionOptions(command: Command): Command {
  return command
    .option('--server <url>', 'use this server (default: BAAS_URL, or else a private one)')
    .option('--headful', "show the private server's browser");
}

/** A client of the server that the user named, or else of one that is started for this process. */
export async function connect(options: ConnectionOptions = {}, env = process.env): Promise<Connection> {
  const url = options.server || env.BAAS_URL;
  if (url) {
    if (options.headful) note(`warning: --headful does nothing here, since the browser belongs to ${url}.`);
    return { client: new BaasClient({ url, apiKey: await keyFor(url, env) }), close: async () => {} };
  }
  const { startPrivateServer } = await import('./local-server.ts');
  const server = await startPrivateServer({ ...env, ...(options.headful && { BROWSER_HEADFUL: 'true' }) });
  return { client: new BaasClient({ url: server.url, apiKey: server.apiKey }), close: server.close };
}

/** The key of this machine's server is never sent to another machine. */
async function keyFor(url: string, env: NodeJS.ProcessEnv): Promise<string> {
  if (env.BAAS_API_KEY) return env.BAAS_API_KEY;
  const isThisMachine = URL.canParse(url) && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
  return (isThisMachine && (env.API_KEY || (await readKeyFile(keyFilePath(env))))) || '';
}
