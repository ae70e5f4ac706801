import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Plain HTTP calls, as a client without the SDK makes them. */
export function apiOf({ url, apiKey }: { url: string; apiKey: string }) {
  const send = (path: string, body?: unknown, init: RequestInit = {}) =>
    fetch(url + path, {
      method: body === undefined ? 'GET' : 'POST',
      body: body === undefined || typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
      ...init,
      headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json', ...init.headers },
    });
  const call = async (path: string, body?: unknown, init?: RequestInit) => {
    const response = await send(path, body, init);
    const text = await response.text();
    return {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      text,
      body: /^[[{]/.test(text) ? JSON.parse(text) : undefined,
    };
  };
  return {
    send,
    call,
    start: async (fields = {}): Promise<string> => {
      const { body, text } = await call('/api/async/start', { hold: false, ...fields });
      if (!body.result) throw new Error(text);
      return body.result.sessionID;
    },
    message: (sessionID: string, program: string, fields = {}, init?: RequestInit) =>
      call('/api/async/message', { sessionID, program, ...fields }, init),
    isActive: async (id: string) => (await call(`/api/async/sessions/active?id=${encodeURIComponent(id)}`)).body.active,
    metric: async (name: string) => Number(new RegExp(`^${name} (.*)`, 'm').exec((await call('/metrics')).text)?.[1]),
    tokenFor: async (tenant: string, scopes = ['browser']) =>
      apiOf({ url, apiKey: (await call('/api/tokens', { tenant, scopes })).body.token }),
  };
}

/** A site that records its visits, and keeps those of `/held...` waiting until `open()`: a program caught mid-run. */
export async function serveGate() {
  const visits: string[] = [];
  const held: ServerResponse[] = [];
  let isOpen = false;
  const server = createServer(({ url = '', headers }, response) => {
    if (url !== '/favicon.ico') visits.push(url);
    response.setHeader('content-type', 'text/html');
    if (url.startsWith('/held') && !isOpen) held.push(response);
    else response.end(`<h1>${url}</h1><pre>${JSON.stringify(headers)}</pre>`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    visits,
    open() {
      isOpen = true;
      for (const response of held.splice(0)) response.end('<h1>opened</h1>');
    },
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
    },
  };
}

/** For `expect.poll`: no test here is about speed. */
export const patiently = { timeout: 60_000, interval: 50 };
