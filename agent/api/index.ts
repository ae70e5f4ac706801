// The handlers act with the server's secrets on its files. Whoever mounts them enforces the scopes and schemas of routes.ts.
import { type Response, Router } from 'express';
import { auditHandlers } from './audits.ts';
import type { Handlers, QaSetup, RouteRequest } from './handler.ts';
import { knowledgeHandlers } from './knowledge.ts';
import { LiveRuns } from './live-runs.ts';
import { loginHandlers } from './logins.ts';
import { memoryHandlers } from './memory.ts';
import { projectHandlers } from './project.ts';
import { promptHandlers } from './prompts.ts';
import { refusalOf } from './refusal.ts';
import { routeList } from './routes.ts';
import { runHandlers } from './runs.ts';
import { studioHandlers } from './studio.ts';
import { testHandlers } from './tests.ts';
import { watchHandlers } from './watch.ts';

export type QaApi = ReturnType<typeof createQaApi>;

export function createQaApi(setup: QaSetup) {
  const live = new LiveRuns(setup);
  const handlers: Handlers = {
    ...runHandlers(setup, live),
    ...projectHandlers(setup),
    ...testHandlers(setup),
    ...memoryHandlers(setup),
    ...knowledgeHandlers(setup),
    ...promptHandlers(setup),
    ...loginHandlers(setup),
    ...auditHandlers(setup, live),
    ...watchHandlers(setup, live),
    ...studioHandlers(setup, live),
  };
  const router: Router = Router();
  for (const { name, method, path, reply } of routeList) {
    const handle = handlers[name] as (request: RouteRequest, response: Response) => unknown;
    router[method](path, async (request: RouteRequest, response) => {
      response.set({ 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' });
      const body = await handle(request, response);
      if (reply.kind === 'json') response.status(reply.status).json(body ?? {});
    });
  }
  return { router, refusalOf, close: () => live.close() };
}
