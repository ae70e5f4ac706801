import { once } from 'node:events';
import { Agent, request as httpRequest, type IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Exchange } from '../http/exchange.ts';
import { onwardHeaders } from '../http/locality.ts';
import { asksForWebSocket } from '../http/upgrade.ts';
import type { Log } from '../log.ts';
import { type Directory, heartbeatMs, type Node } from './directory.ts';
import { nodeHeader } from './probe.ts';

const passedHeaders = ['authorization', 'content-type', 'range', 'if-range'];
const handshakeHeaders = ['connection', 'upgrade', 'sec-websocket-key', 'sec-websocket-version'];
const connectionHeaders = ['connection', 'keep-alive', 'transfer-encoding'];
const maxAnswerBytes = 16 * 2 ** 20;

/** Repeats a caller's request, with the caller's own credentials, to another node. */
export class Relay {
  // Idle connections are dropped well before the other end would, so that none is reused as it closes.
  readonly #agent = new Agent({ keepAlive: true, timeout: 30_000 });
  readonly #directory: Directory;
  readonly #log: Log;

  constructor(directory: Directory, log: Log) {
    this.#directory = directory;
    this.#log = log;
  }

  /** Answers the caller with the node's reply. Rejects, having written nothing, if none comes. */
  pass(exchange: Exchange, node: Node): Promise<void> {
    return this.#send(exchange, node, async (reply) => {
      if (reply.statusCode === 101) return tunnel(exchange, reply);
      const headers = Object.entries(reply.headers).filter(([name]) => !connectionHeaders.includes(name));
      exchange.response.writeHead(reply.statusCode ?? 502, Object.fromEntries(headers));
      // A reply that breaks off breaks off for the caller too.
      await pipeline(reply, exchange.response).catch(() => {});
    });
  }

  /** The node's JSON reply to the same request. */
  ask(exchange: Exchange, node: Node): Promise<unknown> {
    return this.#send(exchange, node, async (reply) => {
      if (Number(reply.headers['content-length']) <= maxAnswerBytes) return json(reply);
      reply.destroy();
      throw new Error('Its reply is too long.');
    });
  }

  close(): void {
    this.#agent.destroy();
  }

  async #send<T>(exchange: Exchange, node: Node, read: (reply: IncomingMessage) => Promise<T>): Promise<T> {
    const { request, bodyBytes, signal } = exchange;
    const passed = asksForWebSocket(request) ? [...passedHeaders, ...handshakeHeaders] : passedHeaders;
    const headers = Object.fromEntries(Object.entries(request.headers).filter(([name]) => passed.includes(name)));
    const outgoing = httpRequest(node.url, {
      method: request.method,
      path: request.originalUrl,
      headers: { ...headers, ...onwardHeaders(exchange), [nodeHeader]: node.id },
      agent: this.#agent,
      signal,
    });
    outgoing.on('error', (err) => {
      if (!signal.aborted) this.#log.warn({ err, node: node.id, url: node.url }, 'Another node did not answer');
    });
    let upgraded: Socket | undefined;
    outgoing.on('upgrade', (_reply, socket, head) => {
      upgraded = socket.on('error', () => socket.destroy());
      if (head.length > 0) socket.unshift(head);
    });
    // A machine that loses power closes no connection. Only its lease tells.
    const watch = setInterval(async () => {
      const isAlive = await this.#directory.node(node.id).catch(() => true);
      if (isAlive) return;
      outgoing.destroy(new Error('Its lease ran out.'));
      upgraded?.destroy();
    }, heartbeatMs);
    try {
      outgoing.end(bodyBytes);
      const [reply] = await Promise.race([once(outgoing, 'response'), once(outgoing, 'upgrade')]);
      return await read(reply);
    } finally {
      clearInterval(watch);
    }
  }
}

/** Passes on a node's answer to a WebSocket's handshake, and then all that either side sends. */
async function tunnel({ request, response }: Exchange, { headers, socket }: IncomingMessage): Promise<void> {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  response.statusCode = 101;
  request.socket.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`);
  socket.setTimeout(0).setNoDelay();
  await pipeline(request.socket, socket, request.socket).catch(() => {});
}
