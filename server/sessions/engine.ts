import type { Registry, Services } from '../commands/index.ts';
import type { ServerConfig } from '../config.ts';
import type { Log } from '../log.ts';
import type { MemoryBudget } from '../memory-budget.ts';
import type { Browsers } from './browsers.ts';

/** What runs and sessions need to run programs. */
export interface Engine {
  config: ServerConfig;
  registry: Registry;
  services: Services;
  browsers: Browsers;
  budget: MemoryBudget;
  log: Log;
}
