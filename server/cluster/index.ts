import { randomUUID } from 'node:crypto';
import { type AddressInfo, isIPv6 } from 'node:net';
import type { Redis } from 'ioredis';
import { messageOf } from '../../util/errors.ts';
import { ConfigError } from '../config.ts';
import { ApiError } from '../errors.ts';
import type { Revocations } from '../http/revocations.ts';
import type { JobRunner, Jobs } from '../jobs/jobs.ts';
import { deriveKey } from '../keys.ts';
import type { Log } from '../log.ts';
import type { MemoryBudget } from '../memory-budget.ts';
import type { Browsers } from '../sessions/browsers.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { Cluster } from './cluster.ts';
import { Directory, type Node } from './directory.ts';
import { failFast, openRedis } from './redis.ts';
import { RedisJobs } from './redis-jobs.ts';
import { shareRevocations } from './shared-revocations.ts';

interface Setup {
  redisUrl: string;
  nodeUrl?: string;
  apiKey: string;
  listening: AddressInfo;
  sessions: Sessions;
  browsers: Browsers;
  runner: JobRunner;
  budget: MemoryBudget;
  revocations: Revocations;
  log: Log;
}

export interface Membership {
  cluster: Cluster;
  jobs: Jobs;
  leave(): Promise<void>;
}

export async function joinCluster({
  redisUrl,
  nodeUrl,
  apiKey,
  listening,
  sessions,
  browsers,
  runner,
  budget,
  revocations,
  log,
}: Setup): Promise<Membership> {
  const redis = await connect(redisUrl, log);
  const id = randomUUID();
  const url = nodeUrl ?? reachableUrl(listening, redis);
  const describe = (): Node => ({ id, url, room: browsers.status === 'unavailable' ? 0 : sessions.admission.room });
  const share = (): Promise<void> => shareRevocations(redis, revocations);
  const directory = new Directory(
    redis,
    {
      describe,
      sessionKeys: () => sessions.keys(),
      lose: (key) => sessions.findByKey(key)?.lose('its server did not answer for too long'),
      onHeartbeat: share,
    },
    log,
  );
  const cluster = new Cluster(id, directory, sessions, share, log);
  const leave = async (): Promise<void> => {
    await cluster.close();
    redis.disconnect();
  };
  await Promise.all([directory.register(), share()]).catch(async (error) => {
    await leave();
    throw unusable(error instanceof ApiError ? error.cause : error);
  });
  // The next heartbeat makes up for an update that fails.
  sessions.admission.onRoomChange = () => void directory.renewLease().catch(() => {});
  // An id that is not released only keeps coming back to this node.
  sessions.onEnded = (key) => void directory.release(key).catch(() => {});
  log.info({ node: id, url }, 'Joined the cluster');
  const hasBrowser = (): boolean => browsers.status === 'ready';
  const isAlive = async (nodeId: string): Promise<boolean> => (await directory.node(nodeId)) !== undefined;
  const key = deriveKey(apiKey, 'jobs');
  const jobs = new RedisJobs(redis, { url: redisUrl, key, nodeId: id, runner, budget, hasBrowser, isAlive, log });
  return { cluster, leave, jobs };
}

async function connect(url: string, log: Log): Promise<Redis> {
  const redis = openRedis(url, { ...failFast, lazyConnect: true });
  let firstError: unknown;
  redis.on('error', (error) => {
    firstError ??= error;
  });
  try {
    await redis.connect();
  } catch (error) {
    redis.disconnect();
    throw unusable(firstError ?? error);
  }
  const warnOnLoss = (): void => void redis.once('reconnecting', () => log.warn('Lost Redis. Sessions go on.'));
  warnOnLoss();
  return redis.on('ready', () => {
    log.info('Redis is back');
    warnOnLoss();
  });
}

function unusable(error: unknown): ConfigError {
  return new ConfigError(`The Redis at REDIS_URL cannot be used: ${messageOf(error) || 'no connection'}`);
}

/** A node that listens on every address goes by the one from which it reaches Redis. */
function reachableUrl({ address, port }: AddressInfo, redis: Redis): string {
  const host = /^[0.:]+$/.test(address) ? (redis.stream.localAddress ?? address) : address;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
