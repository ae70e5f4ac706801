import { describe, expect, onTestFinished, test } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { startTestServer } from '../../testing/server.ts';
import { hasRedis, startRedis } from '../cluster/testing/redis.ts';
import { apiOf, patiently, serveGate } from '../http/testing/api.ts';
import { jobLimits } from './jobs.ts';

describe.each(hasRedis || process.env.CI ? ['memory', 'Redis'] : ['memory'])('jobs in %s', (store) => {
  /** With limits that a test can reach. */
  async function start(limits = {}, env = {}) {
    const usual = { ...jobLimits };
    Object.assign(jobLimits, limits);
    const redis = store === 'Redis' ? await startRedis() : undefined;
    const settings = {
      REDIS_URL: redis?.url,
      BAAS_WARM_CONTEXTS: '0',
      BAAS_ALLOW_HOSTS: '127.0.0.1',
      BAAS_DRAIN_TIMEOUT: '0s',
    };
    const server = await startTestServer({ ...settings, ...env });
    onTestFinished(async () => {
      await server.close();
      await redis?.stop();
      Object.assign(jobLimits, usual);
    });
    const api = apiOf(server);
    const clientOf = async (tenant: string) =>
      new BaasClient({ url: server.url, apiKey: (await api.call('/api/tokens', { tenant })).body.token, retries: 0 });
    return { api, key: new BaasClient(server), ada: await clientOf('ada'), bob: await clientOf('bob') };
  }
  const ended = async (client: BaasClient, id: string) => {
    await expect.poll(async () => (await client.job(id)).state, patiently).not.toMatch(/queued|running/);
    return client.job(id);
  };

  test('one Idempotency-Key is one job, for each tenant, even after its result is gone', async () => {
    await using site = await serveGate();
    const { ada, bob } = await start({ kept: 2 });
    const buy = (client: BaasClient) => client.queue(`navigate('${site.url}/buy')`, { idempotencyKey: 'order-7' });
    const [first, second] = await Promise.all([buy(ada), buy(ada)]);
    expect(second).toBe(first);
    await ended(ada, first);
    await expect(ada.queue('1', { idempotencyKey: 'order-7' })).rejects.toMatchObject({ code: 'CONFLICT' });

    for (const program of ['1', '2']) await ended(ada, await ada.queue(program));
    await expect(ada.job(first)).rejects.toMatchObject({ status: 404 });
    expect(await buy(ada)).toBe(first);
    await ended(bob, await buy(bob));
    expect(site.visits).toEqual(['/buy', '/buy']);
  });

  test("one tenant's results do not push out another's", async () => {
    const { ada, bob } = await start({ bytes: 5e6 });
    const early = await bob.queue('"mine"');
    await ended(bob, early);
    const large = [];
    for (let n = 0; n < 4; n++) {
      large.push(await ada.queue("'x'.repeat(1e6)"));
      await ended(ada, large[n]);
    }
    expect(await bob.job(early)).toMatchObject({ result: { value: 'mine' } });
    const kept = await Promise.allSettled(large.map((id) => ada.job(id)));
    expect(kept.map(({ status }) => status)).toEqual(['rejected', 'rejected', 'fulfilled', 'fulfilled']);
    expect(await ended(ada, await ada.queue("'x'.repeat(3e6)"))).toMatchObject({
      state: 'completed',
      result: { failure: { code: 'LIMIT_EXCEEDED' } },
    });
  });

  test('a tenant fills only its share of the queue and the workers, and the key can cancel its jobs', async () => {
    await using site = await serveGate();
    const { api, key, ada, bob } = await start({ waiting: 4, bytes: 1e6 }, { BAAS_MAX_RUNS: '6' });
    const hold = (values = {}) => ada.queue(`navigate('${site.url}/held')`, { operationTimeout: '5m', values });
    const running = await hold();
    await expect.poll(() => site.visits, patiently).toEqual(['/held']);
    const big = { text: 'x'.repeat(2e5) };
    const waiting = [await hold(big)];
    await expect(hold(big)).rejects.toMatchObject({ code: 'BUSY' });
    waiting.push(await hold());
    await expect(hold()).rejects.toMatchObject({ code: 'BUSY' });
    expect(await ended(bob, await bob.queue('6 * 7'))).toMatchObject({ result: { value: 42 } });

    await expect(bob.cancelJob(running)).rejects.toMatchObject({ status: 404 });
    const { jobs } = (await api.call('/api/jobs?tenant=ada')).body;
    expect(Object.fromEntries(jobs.map(({ id, state }) => [id, state]))).toEqual({
      [running]: 'running',
      [waiting[0]]: 'queued',
      [waiting[1]]: 'queued',
    });
    for (const id of waiting) expect(await key.cancelJob(id)).toEqual({ id, state: 'cancelled' });
    await key.cancelJob(running);
    expect(await ended(ada, running)).toMatchObject({ state: 'cancelled', result: { failure: { code: 'CANCELLED' } } });
    expect([site.visits.length, await api.metric('baas_jobs_queued')]).toEqual([1, 0]);
    expect((await api.call('/api/jobs?tenant=*')).body.jobs).toEqual([]);
  });
});
