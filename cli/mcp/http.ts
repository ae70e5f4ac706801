import type { RequestHandler, Response } from 'express';
import { LRUCache } from 'lru-cache';
import type { Caller } from '../../server/http/auth.ts';
import { HttpSession } from './http-session.ts';
import { isSessionless, serveSessionless } from './sessionless.ts';

export interface McpHttpOptions {
  /** Where this process reaches the server. */
  url: string;
  /** Tests run with this, as the tenant of QA runs, for the callers that may run them at all. */
  apiKey: string;
  projectDir: string;
  env: NodeJS.ProcessEnv;
  /** Aborts when the server stops. */
  closing: AbortSignal;
  reconnectMs?: number;
}

/** For each tenant, so that none can push out another's sessions. */
const limits = { max: 100, ttl: 24 * 60 * 60 * 1000, ttlAutopurge: true, updateAgeOnGet: true };

/** MCP over streamable HTTP, for requests whose caller is known already. */
export function mcpHandler({
  url,
  apiKey,
  projectDir,
  env,
  closing,
  reconnectMs = 60_000,
}: McpHttpOptions): RequestHandler {
  const project = { dir: projectDir, env, closing };
  const byTenant = new Map<string, LRUCache<string, HttpSession>>();

  function keep(tenant: string, session: HttpSession): void {
    const sessions =
      byTenant.get(tenant) ??
      new LRUCache<string, HttpSession>({
        ...limits,
        disposeAfter(ended) {
          void ended.close();
          if (byTenant.get(tenant)?.size === 0) byTenant.delete(tenant);
        },
      });
    byTenant.set(tenant, sessions.set(session.id, session));
  }

  return async (request, response, next) => {
    if (request.path !== '/') return next();
    const { origin, host } = request.headers;
    if (origin !== undefined && URL.parse(origin)?.host !== host)
      return refuse(response, 403, 'Pages of other origins may not call /mcp.');

    const caller: Caller = response.locals.caller;
    const id = request.get('mcp-session-id');
    if (id === undefined) {
      const setting = { url, apiKey, project, reconnectMs };
      if (await isSessionless(request)) return serveSessionless(caller, setting, request, response);
      return new HttpSession(caller, setting, (opened) => keep(caller.tenant, opened)).serve(request, response);
    }
    const sessions = byTenant.get(caller.tenant);
    const session = sessions?.get(id);
    if (!session?.admits(caller)) return refuse(response, 404, 'There is no such session. Initialize a new one.');
    await session.serve(request, response);
    if (request.method === 'DELETE' && response.statusCode === 200) sessions?.delete(id);
  };
}

function refuse(response: Response, status: number, message: string): void {
  response.status(status).json({ jsonrpc: '2.0', id: null, error: { code: -32000, message } });
}
