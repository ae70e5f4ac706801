import express, { type Express, type NextFunction, type Request, type Response } from 'express';
import { idempotencyHeader } from '../../sdk/transport.ts';
import { ApiError } from '../errors.ts';
import { requireAccess } from './auth.ts';
import { consolePage } from './console-page.ts';
import type { Dependencies } from './dependencies.ts';
import { Exchange } from './exchange.ts';
import { describeMount, handlerOf, type Mount } from './mount.ts';
import { openApiRoute } from './openapi.ts';
import { refuse } from './refusal.ts';
import type { Route } from './route.ts';
import { routers } from './routers.ts';

/** `ownUrl` is where this process reaches the server. */
export function createApp(dependencies: Dependencies, mounts: Mount[], ownUrl: string): Express {
  const { auth, log } = dependencies;
  const routes = routers.flatMap((router) => router(dependencies));
  routes.push(openApiRoute([...routes, ...mounts.flatMap(describeMount)]));
  const app = express().disable('x-powered-by').disable('etag');

  app.use((request, response, next) => {
    const exchange = new Exchange(request, response, dependencies.budget);
    response.locals.exchange = exchange;
    response.on('close', () => record(exchange, dependencies));
    next();
  });
  for (const route of routes) {
    app[route.method](route.path, async (request, response) => {
      const exchange = exchangeOf(response);
      if (route.access !== 'open') {
        exchange.caller = await auth.identify(request.headers.authorization);
        requireAccess(exchange.caller, route.access);
      }
      if (request.get(idempotencyHeader) && route.path !== '/api/jobs')
        exchange.warn('Idempotency-Key has no effect here. Only POST /api/jobs reads it.');
      const reply = await route.serve(exchange);
      if (route.reply.kind === 'json' && reply !== undefined) exchange.reply(route.reply.status, reply);
    });
  }
  app.get('/favicon.ico', (_request, response) => response.status(204).end());
  app.use(consolePage());
  for (const mount of mounts) app.use(mount.path, handlerOf(mount, dependencies, ownUrl));
  app.use(async (request, response) => {
    exchangeOf(response).caller = await auth.identify(request.headers.authorization);
    throw noSuchRoute(request, routes);
  });
  app.use((error: unknown, _request: Request, response: Response, _next: NextFunction) =>
    refuse(exchangeOf(response), error, log),
  );
  return app;
}

function exchangeOf(response: Response): Exchange {
  return response.locals.exchange;
}

function record({ id, request, response, caller, elapsedMs }: Exchange, { log, metrics }: Dependencies): void {
  // The route's pattern stands in for the path, which may hold a signed link.
  const route = `${response.locals.mountPath ?? ''}${request.route?.path ?? ''}` || 'other';
  const status = response.headersSent || response.statusCode === 101 ? response.statusCode : 499;
  const entry = {
    requestUID: id,
    method: request.method,
    route,
    status,
    ms: Math.round(elapsedMs),
    tenant: caller.tenant || undefined,
  };
  metrics.requestSeconds.observe({ route, status }, elapsedMs / 1000);
  log[route === '/api/status' ? 'debug' : 'info'](entry, 'request');
}

function noSuchRoute({ method, path }: Request, routes: Route[]): ApiError {
  const sibling = routes.find((route) => route.path === path);
  return new ApiError('NOT_FOUND', `There is no route ${method} ${path.slice(0, 200)}.`, {
    hint: sibling ? `Use ${sibling.method.toUpperCase()}.` : 'GET /api/openapi.json lists the routes.',
  });
}
