import type { Request, RequestHandler } from 'express';
import { type Access, type Authenticator, requireAccess } from './auth.ts';
import { readJson } from './body.ts';
import { onwardHeaders } from './locality.ts';
import type { Description } from './route.ts';

/** Routes that are served beside the server's own, behind its key. */
export interface Mount {
  /** It gets this path and all below it, with the path itself taken off `request.url`. */
  path: string;
  /** The scope that a token needs. The key has them all. */
  access: Exclude<Access, 'open'>;
  /**
   * For `/api/openapi.json`, which must not load the handler. Paths are below the mount's own. A route's own `access`
   * counts in place of the mount's.
   */
  routes?: (Omit<Description, 'access'> & { access?: Mount['access'] })[];
  /** With this, the handler finds a JSON body in `request.body`, read within the server's limits. Without, unread. */
  maxBodyBytes?: number;
  /**
   * Called for the first request that is let in, so a server that gets none loads none of its code. `qaKey` calls the
   * server as the tenant of QA runs. The handler finds `{tenant, scopes}` in `response.locals.caller`. An `ApiError`
   * that it throws is the reply. Its calls to the server must carry `response.locals.onwardHeaders`.
   */
  load(server: { url: string; qaKey: string }): Promise<RequestHandler>;
}

export function describeMount({ path, access, routes = [] }: Mount): Description[] {
  return routes.map((route) => ({ access, ...route, path: path + route.path }));
}

export function handlerOf(mount: Mount, auth: Authenticator, url: string): RequestHandler {
  const { path, maxBodyBytes, load } = mount;
  let loading: Promise<RequestHandler> | undefined;
  return async (request, response, next) => {
    response.locals.mountPath = path;
    const caller = await auth.identify(request.headers.authorization);
    response.locals.exchange.caller = caller;
    response.locals.caller = caller;
    response.locals.onwardHeaders = onwardHeaders(response.locals.exchange);
    requireAccess(caller, accessTo(mount, request));
    if (maxBodyBytes && ['POST', 'PUT'].includes(request.method))
      request.body = await readJson(response.locals.exchange, { maxBytes: maxBodyBytes });
    loading ??= load({ url, qaKey: auth.qaKey });
    const handle = await loading.catch((error) => {
      loading = undefined;
      throw error;
    });
    await handle(request, response, next);
  };
}

function accessTo({ access, routes = [] }: Mount, { method, path }: Request): Mount['access'] {
  const asked = path.split('/');
  const fits = (steps: string[]): boolean =>
    steps.length === asked.length && steps.every((step, index) => step.startsWith(':') || step === asked[index]);
  return routes.find((route) => route.method === method.toLowerCase() && fits(route.path.split('/')))?.access ?? access;
}
