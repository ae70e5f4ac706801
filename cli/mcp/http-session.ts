import { randomUUID } from 'node:crypto';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import type { McpServer } from '@modelcontextprotocol/server';
import type { Request, Response } from 'express';
import { BaasClient } from '../../sdk/index.ts';
import type { Caller } from '../../server/http/auth.ts';
import { LazySession } from './lazy-session.ts';
import { createMcpServer, maxMessageBytes } from './server.ts';
import type { Project } from './tool.ts';

export interface SessionSetting {
  /** Where this process reaches the server. */
  url: string;
  /** What tests run with. */
  apiKey: string;
  project: Omit<Project, 'client'>;
  /** How long a client that has dropped its event stream keeps its browser. */
  reconnectMs: number;
}

/** What the server must be told of a request, when a tool calls it for that request. */
interface Asker {
  apiKey: string;
  headers?: Record<string, string>;
}

export function askerOf({ headers }: Request, { locals }: Response): Asker {
  return { apiKey: headers.authorization?.replace(/^\S+ +/, '') ?? '', headers: locals.onwardHeaders };
}

/** Tests run with the QA key, but may reach only the addresses that the caller's own programs could. */
export function clientsFor(
  { url, apiKey, project }: SessionSetting,
  asker: () => Asker,
): { client(): Promise<BaasClient>; project: Project } {
  return {
    client: async () => new BaasClient({ url, ...asker() }),
    project: { ...project, client: async () => new BaasClient({ url, ...asker(), apiKey }) },
  };
}

/** One client of `/mcp`, from its `initialize` to its `DELETE`. */
export class HttpSession {
  readonly id = randomUUID();
  readonly #caller: Caller;
  readonly #reconnectMs: number;
  readonly #browser: LazySession;
  readonly #server: McpServer;
  readonly #transport: NodeStreamableHTTPServerTransport;
  readonly #connected: Promise<void>;
  /** Taken from the latest request, since a client may renew its token. */
  #asker: Asker = { apiKey: '' };
  #openRequests = 0;
  #hasListened = false;
  #absence?: NodeJS.Timeout;

  constructor(caller: Caller, setting: SessionSetting, onOpen: (session: HttpSession) => void) {
    const { client, project } = clientsFor(setting, () => this.#asker);
    this.#caller = caller;
    this.#reconnectMs = setting.reconnectMs;
    this.#browser = new LazySession(client);
    this.#server = createMcpServer({ scopes: caller.scopes, client, browser: this.#browser, project, folders: [] });
    this.#transport = new NodeStreamableHTTPServerTransport({
      maxRequestBodySize: maxMessageBytes,
      sessionIdGenerator: () => this.id,
      onsessioninitialized: () => onOpen(this),
      onsessionclosed: () => this.close(),
    });
    this.#connected = this.#server.connect(this.#transport);
  }

  /**
   * A session's tools depend on the scopes that opened it, so a token with fewer is refused, even of the same tenant.
   */
  admits({ tenant, scopes }: Caller): boolean {
    return tenant === this.#caller.tenant && this.#caller.scopes.every((scope) => scopes.includes(scope));
  }

  async serve(request: Request, response: Response): Promise<void> {
    this.#asker = askerOf(request, response);
    this.#hasListened ||= request.method === 'GET';
    this.#openRequests++;
    clearTimeout(this.#absence);
    const hangUp = new AbortController();
    response.once('close', () => {
      hangUp.abort();
      // Most clients leave without a DELETE. The end of their event stream is the only sign.
      if (--this.#openRequests > 0 || !this.#hasListened) return;
      this.#absence = setTimeout(() => this.#browser.close(), this.#reconnectMs).unref();
    });
    const { tenant: clientId, scopes } = this.#caller;
    const auth = { token: this.#asker.apiKey, clientId, scopes: [...scopes], extra: { hungUp: hangUp.signal } };
    await this.#connected;
    await this.#transport.handleRequest(Object.assign(request, { auth }), response, request.body);
  }

  /** Cancels its calls and closes its browser. */
  async close(): Promise<void> {
    await this.#server.close();
    await this.#browser.close();
  }
}
