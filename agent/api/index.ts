// The routes below `/api/qa`. They act with the server's secrets on its files, so whoever mounts them admits admins only.
import express, { Router } from 'express';
import { knowledgeRoutes } from './knowledge.ts';
import { LiveRuns } from './live-runs.ts';
import { loginRoutes } from './logins.ts';
import { memoryRoutes } from './memory.ts';
import { projectRoutes } from './project.ts';
import { promptRoutes } from './prompts.ts';
import { refusalOf } from './refusal.ts';
import { runRoutes } from './runs.ts';
import type { QaSetup } from './setup.ts';
import { testRoutes } from './tests.ts';

export interface QaApi {
  router: Router;
  /** What an error of the router means for the caller. */
  refusalOf: typeof refusalOf;
  /** Cancels the runs that are under way, and resolves when their reports are written. */
  close(): Promise<void>;
}

export function createQaApi(setup: QaSetup): QaApi {
  const live = new LiveRuns(setup);
  const router = Router()
    .use(express.json({ type: () => true, limit: '16mb' }), (_request, response, next) => {
      response.set({ 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' });
      next();
    })
    .use(runRoutes(setup, live))
    .use([projectRoutes, testRoutes, memoryRoutes, knowledgeRoutes, promptRoutes, loginRoutes].map((of) => of(setup)));
  return { router, refusalOf, close: () => live.close() };
}
