import { isIP } from 'node:net';
import { Redis, type RedisOptions } from 'ioredis';
import { ApiError } from '../errors.ts';

/** Holds the version of everything that is stored under it. */
export const keyPrefix = 'baas:v1';

/** Reconnects without limit and quickly, since a node must be back before the others give it up. */
const reconnecting = { retryStrategy: (attempt: number) => Math.min(attempt * 100, 1_000) };

/** Hosts that serve many databases at one address tell them apart by SNI, which Node sends only when told to. */
function tlsOf(url: string): Pick<RedisOptions, 'tls'> {
  const { protocol, hostname } = new URL(url);
  const isName = !isIP(hostname.replace(/^\[|\]$/g, ''));
  return protocol === 'rediss:' && isName ? { tls: { servername: hostname } } : {};
}

export function openRedis(url: string, options: RedisOptions): Redis {
  return new Redis(url, { ...reconnecting, ...tlsOf(url), ...options });
}

/**
 * For a BullMQ worker. One that is closed while Redis is silent dials again with its copy of the connection, which
 * would keep the process from ending. So neither this nor its copies connect once `stopped` has fired.
 */
export function openWorkerRedis(url: string, stopped: AbortSignal): Redis {
  class WorkerRedis extends Redis {
    constructor(connectionName?: string) {
      super(url, { ...reconnecting, ...tlsOf(url), maxRetriesPerRequest: null, connectionName });
    }

    override connect(): Promise<void> {
      return stopped.aborted ? Promise.reject(new Error('Connection is closed.')) : super.connect();
    }

    override duplicate(override?: RedisOptions): Redis {
      return new WorkerRedis(override?.connectionName);
    }
  }
  return new WorkerRedis();
}

/** For a request's own calls, which must fail at once while Redis is away, not pile up. */
export const failFast: RedisOptions = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: 5_000 };

export function redisUnavailable(cause?: unknown): ApiError {
  return new ApiError('UNAVAILABLE', "The cluster's Redis is not available.", {
    hint: 'Try again shortly. Open sessions are not harmed.',
    retryAfterSeconds: 1,
    cause,
  });
}

export async function orUnavailable<T>(call: Promise<T>): Promise<T> {
  try {
    return await call;
  } catch (error) {
    throw redisUnavailable(error);
  }
}
