import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { DelayedError, Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { describeError, SetupError } from '../base/errors.ts';
import type { Look, WatchStore } from './types.ts';

const prefix = 'baas:v1:watch';
const twoDays = 2 * 86_400;

/** For watchers on any number of machines. They test one ticket at a time between them, since they share the app. */
export async function openRedisStore(url: string, name: string): Promise<WatchStore> {
  const { protocol, hostname } = new URL(url);
  const tls = protocol === 'rediss:' && !isIP(hostname) ? { tls: { servername: hostname } } : {};
  // An outage shows as the failure of the next call.
  const ignore = (): void => {};
  const redis = new Redis(url, { ...tls, lazyConnect: true, maxRetriesPerRequest: 1, commandTimeout: 10_000 }).on(
    'error',
    ignore,
  );
  await redis.connect().catch((error) => {
    redis.disconnect();
    throw new SetupError(`The Redis at ${hostname} does not answer: ${describeError(error)}`, 'Check REDIS_URL.');
  });
  const queue = new Queue<Look>(name, { prefix, connection: redis }).on('error', ignore);
  await queue.setGlobalConcurrency(1);
  const patient = redis.duplicate({ maxRetriesPerRequest: null, commandTimeout: undefined }).on('error', ignore);
  const at = (part: string): string => `${prefix}:${name}:${part}`;
  let worker: Worker<Look> | undefined;

  return {
    kind: 'redis',
    tickets: async () => (await redis.hvals(at('tickets'))).map((text) => JSON.parse(text)),
    keep: async (ticket) => void (await redis.hset(at('tickets'), ticket.key, JSON.stringify(ticket))),
    callsOn: async (day) => Number(await redis.get(at(day))),
    spend: async (day, calls) => void (await redis.multi().incrby(at(day), calls).expire(at(day), twoDays).exec()),
    async add(look) {
      const deduplication = { id: look.key, keepLastIfActive: true };
      await queue.add('look', look, { deduplication, removeOnComplete: true, removeOnFail: true });
    },
    work(handle) {
      worker = new Worker<Look>(
        name,
        (job, token) =>
          handle(job.data).catch(async () => {
            await job.moveToDelayed(Date.now() + 1_000, token);
            throw new DelayedError();
          }),
        { prefix, connection: patient },
      ).on('error', ignore);
    },
    async drained() {
      while ((await queue.getJobCountByTypes('waiting', 'active', 'delayed')) > 0) await sleep(200);
    },
    async close() {
      await worker?.close(redis.status !== 'ready');
      await queue.close();
      for (const connection of [redis, patient]) connection.disconnect();
    },
  };
}
