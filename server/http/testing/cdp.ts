import { json } from 'node:stream/consumers';
import { WebSocket } from 'ws';

export function cdpUrl(server: { url: string }, query: Record<string, string> = {}): string {
  return `${server.url.replace('http', 'ws')}/api/cdp?${new URLSearchParams(query)}`;
}

/** Rejects with the status and the body of a refusal. */
export function connectRaw(url: string): Promise<WebSocket> {
  const socket = new WebSocket(url);
  return new Promise((resolve, reject) => {
    socket.on('open', () => resolve(socket)).on('error', reject);
    socket.on('unexpected-response', async (_, reply) =>
      reject({ status: reply.statusCode, ...Object(await json(reply)) }),
    );
  });
}
