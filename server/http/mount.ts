import { type RequestHandler, Router } from 'express';
import { type Replies, raw } from '../../util/reply.ts';
import { fractionFor } from '../shares.ts';
import { type Access, requireAccess } from './auth.ts';
import { readJson } from './body.ts';
import type { Dependencies } from './dependencies.ts';
import type { Exchange } from './exchange.ts';
import { onwardHeaders } from './locality.ts';
import type { Description } from './route.ts';
import { validate } from './validate.ts';

type MountedRoute = Omit<Description, 'access' | 'reply'> & Partial<Replies> & { access?: Mount['access'] };

/** The routes of a program that embeds the server need not say what they answer. */
const undescribed = raw('Not described.', ['*/*']);

/** Routes that are served beside the server's own, behind its key. */
export interface Mount {
  /** It gets this path and all below it, with the path itself taken off `request.url`. */
  path: string;
  /** The scope that a token needs. The key has them all. */
  access: Exclude<Access, 'open'>;
  /**
   * Paths are below the mount's own, and a route's `access` counts in place of the mount's. The handler finds a
   * route's `body` checked, in `request.body`. Any other body is left unread.
   */
  routes?: MountedRoute[];
  maxBodyBytes?: number;
  /**
   * Called for the first request that is let in, so a server that gets none loads none of its code. `qaKey` calls the
   * server as the tenant of QA runs. The handler finds `{tenant, scopes, share}` in `response.locals.caller`. An
   * `ApiError` that it throws is the reply. Its calls to the server must carry `response.locals.onwardHeaders`.
   */
  load(server: { url: string; qaKey: string }): Promise<RequestHandler>;
}

export function describeMount({ path, access, routes = [] }: Mount): Description[] {
  return routes.map((route) => ({ access, reply: undescribed, ...route, path: path + route.path }));
}

export function handlerOf(mount: Mount, { auth, config }: Dependencies, url: string): RequestHandler {
  let loading: Promise<RequestHandler> | undefined;
  const serve =
    ({ access = mount.access, body }: Partial<MountedRoute>): RequestHandler =>
    async (request, response, next) => {
      const exchange: Exchange = response.locals.exchange;
      response.locals.mountPath = mount.path;
      exchange.caller = await auth.identify(request.headers.authorization);
      requireAccess(exchange.caller, access);
      const caller = { ...exchange.caller, share: fractionFor(exchange.caller.tenant, config.tenantShare) };
      Object.assign(response.locals, { caller, onwardHeaders: onwardHeaders(exchange) });
      if (body) request.body = validate(body, await readJson(exchange, { maxBytes: mount.maxBodyBytes }));
      loading ??= mount.load({ url, qaKey: auth.qaKey });
      const handle = await loading.catch((error) => {
        loading = undefined;
        throw error;
      });
      await handle(request, response, next);
    };
  const router = Router();
  for (const route of mount.routes ?? []) router[route.method](route.path, serve(route));
  return router.use(serve({}));
}
