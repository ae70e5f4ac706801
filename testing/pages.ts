import { afterAll, beforeAll } from 'vitest';
import { BaasClient } from '../sdk/index.ts';
import { startTestServer } from './server.ts';
import { serveSite } from './site.ts';

/**
 * Starts one server for a test file, and returns `open(pages, browserOptions)`: it serves the pages (a string stands
 * for `/`) and gives a session that shows `/`. Pages call `saw(x)` to record what reached them; `seen()` reads that.
 */
export function usePages(env = {}) {
  let server;
  beforeAll(async () => {
    server = await startTestServer(typeof env === 'function' ? await env() : env);
  });
  afterAll(() => server.close());

  return async function open(pages, browserOptions = {}) {
    const { '/': home = '', ...others } = typeof pages === 'string' ? { '/': pages } : pages;
    const recorder = '<script>var seen = []; function saw(what) { seen.push(what) }</script>';
    const site = await serveSite({ '/': typeof home === 'string' ? recorder + home : home, ...others });
    const client = new BaasClient({ url: server.url, apiKey: server.apiKey });
    const session = await client.createSession(
      typeof browserOptions === 'function' ? browserOptions(site) : browserOptions,
    );
    await session.run(`var url = '${site.url}', otherUrl = '${site.otherUrl}'; navigate(url + '/')`);
    const value = async (program, options = {}) => (await session.run(program, options)).value;
    return {
      site,
      server,
      client,
      /** Gives the whole reply, also of a program that failed. */
      run: (program, options = {}) => session.tryRun(program, options),
      value,
      failure: async (program, options = {}) => (await session.tryRun(program, options)).failure,
      seen: () => value("evaluateJS('seen')"),
      async [Symbol.asyncDispose]() {
        await session.close();
        await site.close();
      },
    };
  };
}
