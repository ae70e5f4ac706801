import type { Registry, Services } from '../commands/index.ts';
import type { ServerConfig } from '../config.ts';
import type { Log } from '../log.ts';
import type { MemoryBudget } from '../memory-budget.ts';
import type { DocumentPool } from '../workers/index.ts';
import type { BrowserRequest, Browsers } from './browsers.ts';

/** What runs and sessions need to run programs. */
export interface Engine {
  config: ServerConfig;
  registry: Registry;
  services: Omit<Services, 'documents'>;
  documents: DocumentPool;
  browsers: Browsers;
  budget: MemoryBudget;
  log: Log;
}

/** The services as one caller may use them. */
export function servicesFor({ services, documents }: Engine, { tenant, isLocal }: BrowserRequest): Services {
  return { ...services, policy: services.policy.forCaller(isLocal), documents: documents.forTenant(tenant) };
}
