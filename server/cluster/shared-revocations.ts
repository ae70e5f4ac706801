import type { Redis } from 'ioredis';
import { longestTokenDays, maxRevocations, type Revocations } from '../http/revocations.ts';
import { keyPrefix, orUnavailable } from './redis.ts';

const key = `${keyPrefix}:revoked`;

/** Exchanges revocations between Redis and this node, so that one survives the loss of either. */
export async function shareRevocations(redis: Redis, revocations: Revocations): Promise<void> {
  const oldest = Date.now() - longestTokenDays * 86_400_000;
  // Nodes may pass the limit together, by a few.
  const flat = await orUnavailable(
    redis.zrangebyscore(key, oldest, '+inf', 'WITHSCORES', 'LIMIT', 0, 2 * maxRevocations),
  );
  const shared = new Map(flat.flatMap((what, index) => (index % 2 === 0 ? [[what, Number(flat[index + 1])]] : [])));
  // A node that cannot write its file learns them from Redis again.
  if (revocations.merge(shared)) await revocations.save().catch(() => {});
  const missing = revocations.entries().filter(([what, at]) => at > (shared.get(what) ?? 0));
  if (missing.length === 0) return;
  await orUnavailable(redis.zadd(key, 'GT', ...missing.flatMap(([what, at]) => [at, what])));
  await orUnavailable(redis.zremrangebyscore(key, 0, oldest));
}
