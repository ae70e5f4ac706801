import type { LocalFiles } from '../files/index.ts';
import type { Jobs } from '../jobs/jobs.ts';
import type { Metrics } from '../metrics.ts';
import type { NetworkPolicy } from '../network/index.ts';
import type { Engine } from '../sessions/engine.ts';
import type { Runs } from '../sessions/runs.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { Authenticator } from './auth.ts';
import type { Peers } from './peers.ts';
import type { Revocations } from './revocations.ts';

/** What every router is given. */
export interface Dependencies extends Engine {
  auth: Authenticator;
  revocations: Revocations;
  policy: NetworkPolicy;
  localFiles: LocalFiles;
  runs: Runs;
  jobs: Jobs;
  metrics: Metrics;
  /** Unset on a server that runs alone. */
  cluster?: Peers;
  sessions: Sessions;
}
