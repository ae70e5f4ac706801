import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Rule } from './fault.ts';

export interface FaultProxy extends AsyncDisposable {
  url: string;
  /** Whether a rule has changed anything yet. A fault that never does proves nothing about a test. */
  hasStruck(): boolean;
}

/** Stands between the browser and an app. The Host header passes through, so the app's own links lead back here. */
export async function startProxy(appUrl: string, rules: Rule[]): Promise<FaultProxy> {
  const { hostname, port } = new URL(appUrl);
  const matches = new Map<Rule, number>();
  let hasStruck = false;

  /** Latin-1 keeps every byte, also those of an upload. */
  function rewritten(bytes: Buffer, active: Rule[], part: 'path' | 'request' | 'response'): Buffer {
    const rewrites = active.flatMap((rule) => rule[part] ?? []);
    if (rewrites.length === 0) return bytes;
    const text = rewrites.reduce((changed, rewrite) => rewrite(changed), bytes.toString('latin1'));
    const changed = Buffer.from(text, 'latin1');
    hasStruck ||= !changed.equals(bytes);
    return changed;
  }

  async function forward(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const { method, url = '/' } = incoming;
    const active = rules.filter(({ on }) => on.test(`${method} ${url}`));
    const sent = rewritten(await buffer(incoming), active, 'request');
    for (const rule of active) {
      const earlier = matches.get(rule) ?? 0;
      matches.set(rule, earlier + 1);
      await rule.before?.(appUrl, earlier);
    }
    const status = active.find((rule) => rule.status)?.status;
    if (status) {
      hasStruck = true;
      outgoing.writeHead(status).end();
      return;
    }
    const path = rewritten(Buffer.from(url), active, 'path').toString();
    const { 'accept-encoding': _compression, 'transfer-encoding': _chunks, ...headers } = incoming.headers;
    headers['content-length'] = String(sent.length);
    async function ask(): Promise<IncomingMessage> {
      const asked = request({ hostname, port, method, path, headers, agent: false }).end(sent);
      return (await once(asked, 'response'))[0];
    }
    if (active.some(({ twice }) => twice)) {
      hasStruck = true;
      await buffer(await ask());
    }
    const answer = await ask();
    const body = rewritten(await buffer(answer), active, 'response');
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
