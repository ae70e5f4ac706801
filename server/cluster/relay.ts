import { once } from 'node:events';
import { Agent, request as httpRequest, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Exchange } from '../http/exchange.ts';
import { onwardHeaders } from '../http/locality.ts';
import type { Log } from '../log.ts';
import { type Directory, heartbeatMs, type Node } from './directory.ts';
import { nodeHeader } from './probe.ts';

const passedHeaders = ['authorization', 'content-type', 'range', 'if-range'];
const connectionHeaders = ['connection', 'keep-alive', 'transfer-encoding'];
const maxAnswerBytes = 16 * 2 ** 20;

/** Repeats a caller's request, with the caller's own credentials, to another node. */
export class Relay {
  // Idle connections are dropped well before the other end would, so that none is reused as it closes.
  readonly #agent = new Agent({ keepAlive: true, timeout: 30_000 });

  constructor(
    private readonly directory: Directory,
    private readonly log: Log,
  ) {}

  /** Answers the caller with the node's reply. Rejects, having written nothing, if none comes. */
  pass(exchange: Exchange, node: Node): Promise<void> {
    return this.#send(exchange, node, async (reply) => {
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
    const headers = Object.fromEntries(
      Object.entries(request.headers).filter(([name]) => passedHeaders.includes(name)),
    );
    const outgoing = httpRequest(node.url, {
      method: request.method,
      path: request.originalUrl,
      headers: { ...headers, ...onwardHeaders(exchange), [nodeHeader]: node.id },
      agent: this.#agent,
      signal,
    });
    outgoing.on('error', (err) => {
      if (!signal.aborted) this.log.warn({ err, node: node.id, url: node.url }, 'Another node did not answer');
    });
    // A machine that loses power closes no connection. Only its lease tells.
    const watch = setInterval(async () => {
      const isAlive = await this.directory.node(node.id).catch(() => true);
      if (!isAlive) outgoing.destroy(new Error('Its lease ran out.'));
    }, heartbeatMs);
    try {
      const [reply] = await once(outgoing.end(bodyBytes), 'response');
      return await read(reply);
    } finally {
      clearInterval(watch);
    }
  }
}
