import type { Dependencies } from './dependencies.ts';
import { documentRoutes } from './documents/index.ts';
import type { Route } from './route.ts';
import { cdpRoutes } from './routes/cdp.ts';
import { commandRoutes } from './routes/commands.ts';
import { jobRoutes } from './routes/jobs.ts';
import { liveRoutes } from './routes/live.ts';
import { metricsRoutes } from './routes/metrics.ts';
import { processRoutes } from './routes/process.ts';
import { sessionRoutes } from './routes/sessions.ts';
import { statusRoutes } from './routes/status.ts';
import { tokenRoutes } from './routes/tokens.ts';

/** Routes are matched in this order, so the busiest come first. */
export const routers: ((dependencies: Dependencies) => Route[])[] = [
  sessionRoutes,
  processRoutes,
  commandRoutes,
  liveRoutes,
  cdpRoutes,
  statusRoutes,
  jobRoutes,
  tokenRoutes,
  metricsRoutes,
  documentRoutes,
];
