// The routes below `/api/qa`. They act with the server's secrets on its files, so whoever mounts them decides who may call which.
import express, { Router } from 'express';
import { auditRoutes } from './audits.ts';
import { knowledgeRoutes } from './knowledge.ts';
import { LiveRuns } from './live-runs.ts';
import { loginRoutes } from './logins.ts';
import { memoryRoutes } from './memory.ts';
import { projectRoutes } from './project.ts';
import { promptRoutes } from './prompts.ts';
import { refusalOf } from './refusal.ts';
import type { Method, QaSetup, RouteRequest } from './route.ts';
import { runRoutes } from './runs.ts';
import { studioRoutes } from './studio.ts';
import { testRoutes } from './tests.ts';
import { watchRoutes } from './watch.ts';

export type QaApi = ReturnType<typeof createQaApi>;

export function createQaApi(setup: QaSetup) {
  const live = new LiveRuns(setup);
  const router: Router = Router().use(express.json({ type: () => true, limit: '16mb' }));
  const groups = [
    runRoutes,
    projectRoutes,
    testRoutes,
    memoryRoutes,
    knowledgeRoutes,
    promptRoutes,
    loginRoutes,
    auditRoutes,
    watchRoutes,
    studioRoutes,
  ];
  for (const [route, handle] of groups.flatMap((routesOf) => Object.entries(routesOf(setup, live)))) {
    const [method, path] = route.split(' ') as [Method, string];
    router[method](path, async (request: RouteRequest, response) => {
      response.set({ 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' });
      const reply = await handle(request, response);
      if (reply !== response) response.json(reply ?? {});
    });
  }
  return { router, refusalOf, close: () => live.close() };
}
