import { randomUUID } from 'node:crypto';
import { readConfig, type ServerOptions, startServer } from '../server/index.ts';

/** A real server on a free loopback port. Of the environment, only the choice of browser reaches it. */
export async function startTestServer(env: Record<string, string | undefined> = {}, options?: ServerOptions) {
  const { BROWSER_EXECUTABLE, BAAS_NO_SANDBOX } = process.env;
  const defaults = { BROWSER_EXECUTABLE, BAAS_NO_SANDBOX, API_KEY: randomUUID(), PORT: '0', LOG_LEVEL: 'error' };
  // Each page that is kept ready costs a process, and is thrown away with the server.
  const config = readConfig({ ...defaults, BAAS_WARM_CONTEXTS: '1', ...env });
  const { url, close } = await startServer(config, options);
  return { url, apiKey: config.apiKey as string, close, [Symbol.asyncDispose]: close };
}
