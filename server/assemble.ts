import type { AddressInfo } from 'node:net';
import type { Registry, Services } from './commands/index.ts';
import type { ServerConfig } from './config.ts';
import { ApiError, shuttingDown } from './errors.ts';
import { LocalFiles } from './files/index.ts';
import { Authenticator } from './http/auth.ts';
import type { Dependencies } from './http/dependencies.ts';
import type { OpenRequests } from './http/open-requests.ts';
import { Revocations } from './http/revocations.ts';
import { JobFiles } from './jobs/job-files.ts';
import { JobRunner, type Jobs } from './jobs/jobs.ts';
import { LocalJobs } from './jobs/local-jobs.ts';
import { createLog } from './log.ts';
import { MemoryBudget } from './memory-budget.ts';
import { Metrics } from './metrics.ts';
import type { NetworkPolicy } from './network/index.ts';
import { Browsers } from './sessions/browsers.ts';
import { Runs } from './sessions/runs.ts';
import { Sessions } from './sessions/sessions.ts';
import { DocumentPool } from './workers/index.ts';

interface Setup {
  config: ServerConfig;
  apiKey: string;
  executable?: string;
  listening: AddressInfo;
  policy: NetworkPolicy;
  registry: Registry;
  openRequests: OpenRequests;
}

export interface Assembly {
  dependencies: Dependencies;
  /** Refuses new work, lets running programs finish, and then closes every part. */
  shutDown(): Promise<void>;
}

/** Makes the parts that the routes use. */
export async function assemble({
  config,
  apiKey,
  executable,
  listening,
  policy,
  registry,
  openRequests,
}: Setup): Promise<Assembly> {
  const { redisUrl, nodeUrl } = config;
  const revocations = await Revocations.load(config.stateDir, apiKey);
  const log = createLog(config.logLevel);
  const metrics = new Metrics();
  const documents = new DocumentPool({ ocrModels: config.ocrModels }, config.tenantShare);
  const localFiles = new LocalFiles();
  const budget = new MemoryBudget({ capacity: config.memoryBudgetBytes, share: config.tenantShare });
  const browsers = new Browsers({ config, executable, policy, budget, log, metrics });
  const onTokens: Services['onTokens'] = (usage) => {
    metrics.promptTokens.inc(usage.promptTokens);
    metrics.completionTokens.inc(usage.completionTokens);
  };
  const engine = {
    config,
    registry,
    browsers,
    budget,
    log,
    documents,
    services: { policy, env: config.env, onTokens },
  };
  const runs = new Runs(engine);
  const sessions = new Sessions(engine);
  const runner = new JobRunner(runs, log, config);
  revocations.onTenantRevoked = (tenant) => {
    for (const session of sessions.list(tenant)) session.stop("its tenant's tokens were revoked");
    runs.cancelAll(new ApiError('UNAUTHORIZED', 'The token has been revoked.'), tenant);
  };
  const closeParts = (): Promise<unknown> => Promise.all([browsers.close(), documents.close(), localFiles.close()]);

  const membership = redisUrl
    ? await import('./cluster/index.ts')
        .then(({ joinCluster }) =>
          joinCluster({ redisUrl, nodeUrl, apiKey, listening, sessions, browsers, runner, budget, revocations, log }),
        )
        .catch(async (error) => {
          await closeParts();
          throw error;
        })
    : undefined;
  // A server on a port of the system's choice has no successor that its callers could find.
  const jobFiles = config.port === 0 ? undefined : new JobFiles(config.stateDir, apiKey, listening, log);
  const jobs: Jobs = membership?.jobs ?? (await LocalJobs.open(runner, budget, jobFiles));
  const auth = new Authenticator(apiKey, revocations);

  return {
    dependencies: {
      ...engine,
      auth,
      revocations,
      policy,
      localFiles,
      runs,
      sessions,
      jobs,
      metrics,
      cluster: membership?.cluster,
    },
    async shutDown() {
      const deadline = AbortSignal.timeout(config.drainTimeoutMs);
      sessions.admission.close(shuttingDown());
      runs.admission.close(shuttingDown());
      await Promise.all([jobs.close(deadline), openRequests.settled(deadline)]);
      runs.cancelAll(shuttingDown());
      await sessions.close();
      await closeParts();
      // Requests whose programs were cancelled still get their replies.
      await openRequests.settled(AbortSignal.timeout(1_000));
      await jobs.release?.();
      await membership?.leave();
    },
  };
}
