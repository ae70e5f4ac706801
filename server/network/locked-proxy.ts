// The listener of a context that has an upstream proxy, which costs money or leads into another network. Any process
// of the machine can connect to a loopback port, and Chrome has no password for SOCKS, so this one is an HTTP proxy.
import { timingSafeEqual } from 'node:crypto';
import { Agent, createServer, type IncomingMessage, request, type Server, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { type Destination, destinationOf } from './destination.ts';
import type { FailureLog } from './failure-log.ts';
import { hangUpOf, join } from './sockets.ts';
import type { Upstream } from './upstream.ts';

export interface ProxyLogin {
  username: string;
  password: string;
  /** The listener answers this itself, with 204, so that a browser can log in before its first page. */
  url: string;
}

/** Chrome takes up to 256 KiB of headers, and Node only 16 KiB unless told. */
const maxHeaderSize = 256 * 1024;
const challenge = 'Basic realm="baas"';

function destinationIn(url: string): Destination | undefined {
  return URL.canParse(url) ? destinationOf(new URL(url)) : undefined;
}

/** Alternating names and values, without the headers that were meant for this listener. */
function passedHeaders({ rawHeaders }: IncomingMessage): string[] {
  return rawHeaders.filter((_, index) => !/^proxy-(authorization|connection)$/i.test(rawHeaders[index & ~1] ?? ''));
}

export function createLockedProxy(upstream: Upstream, login: ProxyLogin, failures: FailureLog): Server {
  const expected = Buffer.from(`Basic ${btoa(`${login.username}:${login.password}`)}`);
  const admits = ({ headers }: IncomingMessage): boolean => {
    const given = Buffer.from(headers['proxy-authorization'] ?? '');
    return given.length === expected.length && timingSafeEqual(given, expected);
  };
  const open = (destination: Destination, isPlainHttp: boolean, signal: AbortSignal): Promise<Socket> =>
    failures.watch(destination, signal, upstream.open(destination, isPlainHttp, signal));

  /** Each of the browser's connections has connections of its own, which end with it. */
  const agents = new WeakMap<Socket, Agent>();
  function agentOf(client: Socket): Agent {
    const known = agents.get(client);
    if (known) return known;
    const signal = hangUpOf(client);
    const agent = Object.assign(new Agent({ keepAlive: true }), {
      createConnection({ host, port }: Destination, done: (error: unknown, socket?: Socket) => void): undefined {
        open({ host, port }, true, signal).then((socket) => done(null, socket), done);
      },
    });
    client.once('close', () => agent.destroy());
    agents.set(client, agent);
    return agent;
  }

  function forward(incoming: IncomingMessage, outgoing: ServerResponse, destination: Destination): void {
    const { socket: client, method, url = '' } = incoming;
    const fail = (error: unknown): void => {
      if (!client.destroyed) failures.note(destination, error);
      client.destroy();
    };
    const { forwardsPlainHttp: toProxy, authorization } = upstream;
    const headers = [...passedHeaders(incoming), ...(toProxy ? Object.entries(authorization).flat() : [])];
    const path = toProxy ? url : url.replace(/^http:\/\/[^/]*/, '');
    const forwarded = request({ ...destination, agent: agentOf(client), maxHeaderSize, method, path, headers });
    forwarded.on('error', fail).on('response', (response) => {
      // Chrome would take it for this listener's, and forget its login.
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
  }

  async function tunnel(incoming: IncomingMessage, head: Buffer): Promise<void> {
    const { socket: client } = incoming;
    const refuse = (status: string): void => {
      client.write(`HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
      client.destroySoon();
    };
    client.allowHalfOpen = false;
    if (!admits(incoming)) return refuse(`407 Proxy Authentication Required\r\nProxy-Authenticate: ${challenge}`);
    const destination = destinationIn(`http://${incoming.url}`);
    const remote = destination && (await open(destination, false, hangUpOf(client)).catch(() => undefined));
    if (!remote) return refuse('502 Bad Gateway');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    if (head.length > 0) client.unshift(head);
    join(client, remote);
  }

  return createServer({ maxHeaderSize, requestTimeout: 0, keepAliveTimeout: 0 }, (incoming, outgoing) => {
    const { url = '' } = incoming;
    const destination = url.startsWith('http://') ? destinationIn(url) : undefined;
    if (!admits(incoming)) outgoing.writeHead(407, { 'Proxy-Authenticate': challenge, 'Content-Length': 0 }).end();
    else if (url === login.url) outgoing.writeHead(204).end();
    else if (!destination) outgoing.writeHead(400).end();
    else {
      try {
        forward(incoming, outgoing, destination);
      } catch (error) {
        // Node also reads some requests that it refuses to write.
        failures.note(destination, error);
        incoming.socket.destroy();
      }
    }
  }).on('connect', (incoming, client, head) => tunnel(incoming, head).catch(() => client.destroy()));
}
