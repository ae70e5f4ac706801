import type { RequestHandler } from 'express';
import { type Access, type Authenticator, requireAccess } from './auth.ts';
import type { Description } from './route.ts';

/** Routes that are served beside the server's own, behind its key. */
export interface Mount {
  /** It gets this path and all below it, with the path itself taken off `request.url`. */
  path: string;
  /** The scope that a token needs. The key has them all. */
  access: Exclude<Access, 'open'>;
  /** For `/api/openapi.json`, which must not load the handler. Paths are below the mount's own. */
  routes?: Omit<Description, 'access'>[];
  /**
   * Called for the first request that is let in, so a server that gets none loads none of its code. The handler finds
   * the body unread, and `{tenant, scopes}` in `response.locals.caller`. An `ApiError` that it throws is the reply.
   */
  load(server: { url: string }): Promise<RequestHandler>;
}

export function describeMount({ path, access, routes = [] }: Mount): Description[] {
  return routes.map((route) => ({ ...route, path: path + route.path, access }));
}

export function handlerOf({ path, access, load }: Mount, auth: Authenticator, url: string): RequestHandler {
  let loading: Promise<RequestHandler> | undefined;
  return async (request, response, next) => {
    response.locals.mountPath = path;
    const caller = await auth.identify(request.headers.authorization);
    response.locals.exchange.caller = caller;
    response.locals.caller = caller;
    requireAccess(caller, access);
    loading ??= load({ url });
    const handle = await loading.catch((error) => {
      loading = undefined;
      throw error;
    });
    await handle(request, response, next);
  };
}
