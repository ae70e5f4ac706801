import { Redis, type RedisOptions } from 'ioredis';
import { ApiError } from '../errors.ts';

/** Holds the version of everything that is stored under it. */
export const keyPrefix = 'baas:v1';

/** Reconnects for ever, and quickly: nodes must be back before the others stop waiting for them. */
export function openRedis(url: string, options: RedisOptions): Redis {
  return new Redis(url, { retryStrategy: (attempt) => Math.min(attempt * 100, 1_000), ...options });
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
