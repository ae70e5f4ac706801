import { Agent, createServer, request } from 'node:http';
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { authorityOf, type Destination } from './destination.ts';
import type { Upstream } from './upstream.ts';

/** Chrome takes up to 256 KiB of headers, and Node only 16 KiB unless told. */
const maxHeaderSize = 256 * 1024;

/** Whether a connection's first bytes are an ordinary HTTP request, and not TLS or a WebSocket, which need a tunnel. */
export function isPlainRequest(firstBytes: Buffer): boolean {
  const [head = ''] = firstBytes.toString('latin1').split('\r\n\r\n', 1);
  return /^[A-Z-]+ \//.test(head) && !/\r\nupgrade: *websocket/i.test(head);
}

interface Forwarding {
  destination: Destination;
  upstream: Upstream;
  signal: AbortSignal;
  onFailure(error: unknown): void;
}

/** Passes each request of a browser's connection to an HTTP proxy, with the whole URL and the proxy's credentials. */
export function forwardPlainHttp(client: Socket, { destination, upstream, signal, onFailure }: Forwarding): void {
  const origin = `http://${authorityOf(destination).replace(/:80$/, '')}`;
  const agent = new Agent({ keepAlive: true });
  Object.assign(agent, {
    createConnection(_options: unknown, done: (error: unknown, socket?: Socket) => void): void {
      upstream.connect(signal).then((socket) => done(null, socket), done);
    },
  });
  client.once('close', () => agent.destroy());

  const fail = (error: unknown): void => {
    if (!client.destroyed) onFailure(error);
    client.destroy();
  };

  const server = createServer({ maxHeaderSize, requestTimeout: 0, keepAliveTimeout: 0 }, (incoming, outgoing) => {
    const headers = [...incoming.rawHeaders, ...Object.entries(upstream.authorization).flat()];
    const forwarded = request({ agent, maxHeaderSize, method: incoming.method, path: origin + incoming.url, headers });
    forwarded.on('error', fail).on('response', (response) => {
      if (response.statusCode === 407) return fail(upstream.credentialsError());
      try {
        outgoing.sendDate = false;
        outgoing.writeHead(response.statusCode ?? 502, response.statusMessage, response.rawHeaders).flushHeaders();
      } catch (error) {
        // Node reads some status lines that it refuses to write.
        return fail(error);
      }
      pipeline(response, outgoing, (error) => error && client.destroy());
    });
    incoming.pipe(forwarded);
  });
  server.emit('connection', client);
  client.resume();
}
