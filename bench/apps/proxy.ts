import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Fault, Rewrite } from './fault.ts';

export interface FaultProxy extends AsyncDisposable {
  url: string;
  /** Whether the fault has changed anything yet. One that never does proves nothing about a test. */
  hasStruck(): boolean;
}

/** Stands between the browser and an app. The Host header passes through, so the app's own links lead back here. */
export async function startProxy(appUrl: string, fault?: Fault): Promise<FaultProxy> {
  const { hostname, port } = new URL(appUrl);
  let hasStruck = false;

  /** Latin-1 keeps every byte, also those of an upload. */
  function rewritten(bytes: Buffer, rewrite: Rewrite | undefined): Buffer {
    if (!rewrite) return bytes;
    const changed = Buffer.from(rewrite(bytes.toString('latin1')), 'latin1');
    hasStruck ||= !changed.equals(bytes);
    return changed;
  }

  async function forward(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const { method, url = '/' } = incoming;
    const active = fault?.on.test(`${method} ${url}`) ? fault : undefined;
    const sent = rewritten(await buffer(incoming), active?.request);
    if (active?.status) {
      hasStruck = true;
      outgoing.writeHead(active.status).end();
      return;
    }
    const path = rewritten(Buffer.from(url), active?.path).toString();
    const { 'accept-encoding': _compression, 'transfer-encoding': _chunks, ...headers } = incoming.headers;
    headers['content-length'] = String(sent.length);
    const asked = request({ hostname, port, method, path, headers, agent: false }).end(sent);
    const [answer] = (await once(asked, 'response')) as [IncomingMessage];
    const body = rewritten(await buffer(answer), active?.response);
    const { 'transfer-encoding': _answerChunks, ...answerHeaders } = answer.headers;
    outgoing.writeHead(answer.statusCode ?? 502, { ...answerHeaders, 'content-length': body.length }).end(body);
  }

  const server = createServer((incoming, outgoing) =>
    forward(incoming, outgoing).catch((error: Error) => outgoing.writeHead(502).end(error.message)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    hasStruck: () => hasStruck,
    async [Symbol.asyncDispose]() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
