// Requests to the operator's own services: models, trackers and the browser's download.
import type { Dispatcher } from 'undici';

export const proxySettings = [
  {
    name: 'HTTPS_PROXY',
    description: "The proxy for https requests to models, to Jira and for the browser's download.",
  },
  { name: 'HTTP_PROXY', description: 'The same for http, and for https when HTTPS_PROXY is unset.' },
  {
    name: 'NO_PROXY',
    description: 'Hosts and domains to reach directly, separated by commas. This machine always is.',
  },
];

/** No reply came. It has a hint where the address is not the likely fault. */
export class ConnectionError extends Error {
  override readonly name = 'ConnectionError';

  constructor(
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

const loopback = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const dispatchers = new Map<string, Dispatcher>();

/** `fetch` through the proxy that the environment names. It waits for as long as `signal` allows. */
export async function outboundFetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const undici = await import('undici');
  const proxies = loopback.test(new URL(String(url)).hostname) ? {} : proxiesOf(process.env);
  const key = JSON.stringify(proxies);
  const dispatcher =
    dispatchers.get(key) ??
    // Proxies often allow tunnels to port 443 only. Fetch gives up after 300 s, and a local model can take longer.
    new undici.EnvHttpProxyAgent({ httpProxy: '', httpsProxy: '', ...proxies, proxyTunnel: false }).compose(
      (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
    );
  dispatchers.set(key, dispatcher);

  // The package does not know Node's own FormData and Headers, so it is given plain data.
  const request = new Request(url, init);
  const body = request.body && (await request.arrayBuffer());
  const { method, redirect } = request;
  const options = { method, redirect, body, headers: [...request.headers], signal: init.signal, dispatcher };
  try {
    return (await undici.fetch(request.url, options)) as Response;
  } catch (error) {
    throw init.signal?.aborted ? error : explain(error, Boolean(proxies.httpProxy || proxies.httpsProxy));
  }
}

function proxiesOf(env: NodeJS.ProcessEnv): { httpProxy?: string; httpsProxy?: string } {
  function read(name: string): string {
    const given = (env[name.toLowerCase()] || env[name])?.trim() ?? '';
    const address = given === '' || given.includes('://') ? given : `http://${given}`;
    if (given === '' || ['http:', 'https:', 'socks5:'].includes(URL.parse(address)?.protocol ?? '')) return address;
    throw new ConnectionError(`${name} is not the address of a proxy`, 'Give one such as http://proxy.example:3128.');
  }
  return { httpProxy: read('HTTP_PROXY'), httpsProxy: read('HTTPS_PROXY') };
}

/** Fetch says only "fetch failed", and keeps the reason in its causes. */
function explain(error: unknown, hasProxy: boolean): ConnectionError {
  let reason = Object(error);
  while (reason.cause instanceof Error) reason = reason.cause;
  const message = String(reason.message || reason.code || reason);
  if (/CERT|SIGNATURE/.test(reason.code))
    return new ConnectionError(message, "Name your organisation's certificate in NODE_EXTRA_CA_CERTS, not in .env.");
  return new ConnectionError(message, hasProxy ? 'Check the address, HTTPS_PROXY and NO_PROXY.' : undefined);
}
