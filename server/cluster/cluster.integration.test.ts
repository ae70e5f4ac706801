import { Redis } from 'ioredis';
import puppeteer from 'puppeteer-core';
import { describe, expect, test } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { startTestServer } from '../../testing/server.ts';
import { apiOf, patiently, serveGate } from '../http/testing/api.ts';
import { cdpUrl } from '../http/testing/cdp.ts';
import { spawnServer } from '../http/testing/server-process.ts';
import { hasRedis, startRedis } from './testing/redis.ts';

const skipped = !hasRedis && !process.env.CI;
if (skipped) console.warn('The cluster tests are skipped: redis-server is not installed.');

const nodeEnv = (redis, more = {}) => ({
  REDIS_URL: redis.url,
  API_KEY: 'one-for-all',
  BAAS_WARM_CONTEXTS: '0',
  ...more,
});
const queue = async (api, body) => `/api/jobs/${(await api.call('/api/jobs', body)).body.id}`;
const jobOf = (api, job) => expect.poll(async () => (await api.call(job)).body, patiently);

describe.skipIf(skipped)('a cluster', () => {
  test('any node serves any session and file, and a full one passes new sessions on', async () => {
    await using redis = await startRedis();
    await using first = await startTestServer(nodeEnv(redis, { BAAS_MAX_SESSIONS: '1' }));
    await using second = await startTestServer(nodeEnv(redis));
    const [a, b] = [apiOf(first), apiOf(second)];

    await a.start({ sessionID: 'one' });
    await b.message('one', 'function twice(n) { return 2 * n }');
    expect(await b.start({ sessionID: 'one' })).toBe('one');
    expect((await a.message('one', 'twice(4)')).body.value).toBe(8);
    expect((await b.call('/api/check', { sessionID: 'one', program: 'twice(1)' })).body.diagnostics).toEqual([]);
    expect((await (await b.tokenFor('ada')).message('one', '1')).status).toBe(404);
    const events = [{ type: 'navigate', url: 'data:text/html,Steered' }];
    await b.call('/api/async/input', { sessionID: 'one', events });
    const view = (await b.send('/api/async/live?id=one')).body.pipeThrough(new TextDecoderStream());
    let shown = '';
    for await (const text of view) {
      shown += text;
      if (shown.includes('"type":"frame"') && shown.includes('"type":"state"')) break;
    }
    expect(shown).toContain('Steered');

    const script = await puppeteer.connect({
      browserWSEndpoint: cdpUrl(first, { token: first.apiKey, sessionID: 'cdp' }),
    });
    expect(await (await script.newPage()).evaluate('6 * 7')).toBe(42);
    expect([await b.metric('baas_sessions'), await a.isActive('cdp')]).toEqual([1, true]);
    await script.disconnect();
    await expect.poll(() => b.metric('baas_sessions'), patiently).toBe(0);

    const hangUp = new AbortController();
    const held = await a.send('/api/async/start', { sessionID: 'two' }, { signal: hangUp.signal });
    expect([held.status, await a.metric('baas_sessions'), await b.metric('baas_sessions')]).toEqual([200, 1, 1]);
    expect((await a.call('/api/async/sessions')).body.map(({ ID }) => ID)).toEqual(['one', 'two']);
    expect(await a.isActive('two')).toBe(true);
    hangUp.abort();
    await expect.poll(() => a.isActive('two'), patiently).toBe(false);

    await b.call('/api/async/stop', { sessionID: 'one' });
    expect((await b.message('one', '1')).body.message).toContain('it was stopped');
    await a.start({ sessionID: 'fills-a' });
    expect(await b.start({ sessionID: 'one' })).toBe('one');
    expect((await a.message('one', 'typeof twice')).body.value).toBe('undefined');

    const { outputUrl } = (await a.call('/api/render-markdown', { markdown: 'Made on A', outputFormat: 'html' })).body;
    const link = outputUrl.replace(first.url, second.url);
    expect(await (await fetch(link)).text()).toContain('Made on A');
    expect((await fetch(`${link}x`)).status).toBe(403);
    expect((await b.call('/api/convert', { url: link })).body.markdown).toContain('Made on A');
    expect((await b.call('/api/convert', { url: `${link}x` })).body.code).toBe('FORBIDDEN');
    await first.close();
    expect((await fetch(link)).status).toBe(404);
  });

  test('sessions that ask to be spread go to the nodes in turn', async () => {
    await using redis = await startRedis();
    await using first = await startTestServer(nodeEnv(redis));
    await using second = await startTestServer(nodeEnv(redis));
    const client = new BaasClient(first);
    await Promise.all([1, 2, 3, 4].map(() => client.createSession({ spread: true })));
    expect(await Promise.all([first, second].map((node) => apiOf(node).metric('baas_sessions')))).toEqual([2, 2]);
  });

  test('killing one of three nodes loses its sessions and no job', async () => {
    await using redis = await startRedis();
    await using site = await serveGate();
    await using doomed = await spawnServer(nodeEnv(redis, { BAAS_MAX_RUNS: '6' }));
    const dying = apiOf(doomed);
    const visit = (path: string) => ({ program: `navigate('${site.url}${path}'); text('h1')` });
    const session = await dying.start();
    const once = await queue(dying, visit('/held-once'));
    const again = await queue(dying, { ...visit('/held-again'), retryIfInterrupted: true });
    await expect.poll(() => site.visits.length, patiently).toBe(2);
    const waiting = await Promise.all([1, 2, 3, 4].map((n) => queue(dying, visit(`/waiting-${n}`))));
    expect([(await dying.call(once)).body.state, (await dying.call(waiting[0])).body.state]).toEqual([
      'running',
      'queued',
    ]);

    await using second = await startTestServer(nodeEnv(redis));
    await using third = await startTestServer(nodeEnv(redis));
    const [b, c] = [apiOf(second), apiOf(third)];
    expect((await b.message(session, '1')).status).toBe(200);
    await doomed.kill('SIGKILL');
    site.open();

    expect(await b.message(session, '1')).toMatchObject({ status: 410, body: { code: 'SESSION_LOST' } });
    for (const [index, job] of waiting.entries()) {
      await jobOf(c, job).toMatchObject({ state: 'completed', result: { value: `/waiting-${index + 1}` } });
    }
    await jobOf(b, once).toMatchObject({
      state: 'interrupted',
      error: { code: 'INTERRUPTED', help: 'docs/troubleshooting.md#interrupted' },
    });
    await jobOf(b, again).toMatchObject({ state: 'completed', result: { value: '/held-again' } });
    expect(site.visits.sort()).toEqual([
      '/held-again',
      '/held-again',
      '/held-once',
      '/waiting-1',
      '/waiting-2',
      '/waiting-3',
      '/waiting-4',
    ]);
    await expect.poll(async () => await c.start({ sessionID: session }).catch(() => ''), patiently).toBe(session);
  });

  test('a node that stops hands back the job that it had taken but not started', async () => {
    await using redis = await startRedis();
    await using site = await serveGate();
    await using leaving = await spawnServer(nodeEnv(redis, { BAAS_MAX_RUNS: '1' }));
    const a = apiOf(leaving);
    const running = a.call('/api/process', {
      program: `navigate('${site.url}/held')`,
      operationTimeout: '5m',
      timeout: '5m',
    });
    await expect.poll(() => site.visits, patiently).toEqual(['/held']);
    const job = await queue(a, { program: '"elsewhere"' });
    await expect.poll(() => a.metric('baas_runs_queued'), patiently).toBe(1);

    await using staying = await startTestServer(nodeEnv(redis));
    const exited = leaving.kill('SIGTERM');
    await jobOf(apiOf(staying), job).toMatchObject({ state: 'completed', result: { value: 'elsewhere' } });
    site.open();
    expect([(await running).body.result.error, await exited]).toEqual([null, 0]);
  });

  test('sessions survive a restart of Redis, which never holds a secret in the clear', async () => {
    await using redis = await startRedis();
    await using first = await startTestServer(nodeEnv(redis));
    await using second = await spawnServer(nodeEnv(redis));
    const [a, b] = [apiOf(first), apiOf(second)];
    const id = await a.start();
    await b.message(id, 'var kept = "still here"');

    await redis.stop();
    expect((await a.message(id, 'kept')).body.value).toBe('still here');
    expect((await b.message(id, 'kept')).status).toBe(503);
    await redis.start();
    const statuses = new Set();
    const ask = async () => statuses.add((await b.message(id, 'kept')).status).has(200);
    await expect.poll(ask, patiently).toBe(true);
    expect([...statuses].filter((status) => status !== 503)).toEqual([200]);

    const job = await queue(b, { program: 'getSecret("pin")', secrets: { pin: 'quince-4410' } });
    await jobOf(a, job).toMatchObject({ result: { value: 'quince-4410' } });
    expect((await (await a.tokenFor('ada')).call(job)).status).toBe(404);
    const client = new Redis(redis.url);
    const stored = await client.hgetall(`baas:v1:job:${job.split('/').at(-1)}`);
    client.disconnect();
    expect(stored).toHaveProperty('sealed');
    expect(JSON.stringify(stored)).not.toContain('quince');

    await redis.stop();
    expect(await second.kill('SIGTERM')).toBe(0);
  });

  test('a command that Redis refuses is logged without its arguments', async () => {
    await using redis = await startRedis();
    await using node = await spawnServer(nodeEnv(redis));
    const client = new Redis(redis.url);
    await client.config('SET', 'maxmemory', '1');
    client.disconnect();
    expect((await apiOf(node).call('/api/async/start', { sessionID: 'quince' })).status).toBe(503);
    await expect.poll(node.log, patiently).toContain('OOM command not allowed');
    expect(node.log()).not.toContain('quince');
  });

  test('a node whose browser does not start leaves jobs and sessions to the others', async () => {
    await using redis = await startRedis();
    await using broken = await startTestServer(
      nodeEnv(redis, { BROWSER_EXECUTABLE: process.execPath, LOG_LEVEL: 'silent' }),
    );
    const jobs = await Promise.all([1, 2, 3].map(() => queue(apiOf(broken), { program: 'getURL()' })));
    await using full = await startTestServer(nodeEnv(redis, { BAAS_MAX_SESSIONS: '1', BAAS_MAX_QUEUE: '0' }));
    const api = apiOf(full);
    for (const job of jobs) await jobOf(api, job).toMatchObject({ state: 'completed', result: { error: null } });

    await api.start();
    await expect.poll(async () => (await api.call('/api/async/start', { hold: false })).status, patiently).toBe(429);
  });

  test('a result is not served past its hour, even if no other job has ended since', async () => {
    await using redis = await startRedis();
    await using node = await startTestServer(nodeEnv(redis));
    const api = apiOf(node);
    const job = await queue(api, { program: '1' });
    await jobOf(api, job).toMatchObject({ state: 'completed' });
    const client = new Redis(redis.url);
    const record = `baas:v1:job:${job.split('/').at(-1)}`;
    expect(await client.ttl(record)).toBeGreaterThan(3_000);
    await client.expire(record, 0);
    client.disconnect();
    expect((await api.call(job)).status).toBe(404);
  });

  test('a node ends on SIGTERM although Redis has gone silent', async () => {
    await using redis = await startRedis();
    await using node = await spawnServer(nodeEnv(redis, { BAAS_DRAIN_TIMEOUT: '1s' }));
    await apiOf(node).start();
    redis.freeze();
    expect((await apiOf(node).call('/api/async/sessions')).status).toBe(503);
    expect(await node.kill('SIGTERM')).toBe(0);
  });

  test('a Redis that is not there stops the start, by name', async () => {
    await using redis = await startRedis();
    await redis.stop();
    await expect(startTestServer(nodeEnv(redis))).rejects.toThrow(/REDIS_URL.*ECONNREFUSED/);
  });
});
