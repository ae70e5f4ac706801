import { needsFullChrome } from '../server/config.ts';
import { readConfig, type ServerOptions, startServer } from '../server/index.ts';
import { ensureBrowser } from './browser.ts';
import { newKey } from './key-file.ts';

export interface LocalServer {
  url: string;
  browserPath: string;
  close(): Promise<void>;
}

export async function startLocalServer(env: NodeJS.ProcessEnv, options?: ServerOptions): Promise<LocalServer> {
  const browserPath = await ensureBrowser({ headful: needsFullChrome(readConfig(env)), env });
  const server = await startServer(readConfig({ ...env, BROWSER_EXECUTABLE: browserPath }), options);
  return { url: server.url, browserPath, close: () => server.close() };
}

/** A server for this process alone: on a free loopback port, with a key that nobody else has, in no cluster. */
export async function startPrivateServer(
  env: NodeJS.ProcessEnv,
  options?: ServerOptions,
): Promise<LocalServer & { apiKey: string }> {
  const apiKey = newKey();
  const own = { API_KEY: apiKey, HOST: '127.0.0.1', PORT: '0', REDIS_URL: undefined, BAAS_DRAIN_TIMEOUT: '0s' };
  return {
    ...(await startLocalServer({ ...env, LOG_LEVEL: env.BAAS_DEBUG ? 'debug' : 'silent', ...own }, options)),
    apiKey,
  };
}
