import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer as createTlsServer } from 'node:tls';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startTestServer } from '../../testing/server.ts';
import { apiOf, patiently, serveGate } from '../http/testing/api.ts';
import { spawnServer } from '../http/testing/server-process.ts';
import { openRedis, openWorkerRedis } from './redis.ts';
import { hasRedis, startRedis } from './testing/redis.ts';

const nodeEnv = ({ url }) => ({ REDIS_URL: url, API_KEY: 'one-for-all', BAAS_WARM_CONTEXTS: '0', LOG_LEVEL: 'silent' });
const jobOf = (api, id) => expect.poll(async () => (await api.call(`/api/jobs/${id}`)).body, patiently);

/** Passes traffic on to Redis. After `cutAt(text)`, the next command with that text takes effect, and gets no answer. */
async function unreliable(redis) {
  let trigger: string | undefined;
  let isCutOff = false;
  const relay = createServer((client) => {
    const upstream = connect(Number(new URL(redis.url).port), '127.0.0.1');
    let cuts = false;
    client.on('data', (chunk) => {
      if (isCutOff) return void client.destroy();
      if (trigger && chunk.includes(trigger)) [cuts, trigger] = [true, undefined];
      upstream.write(chunk);
    });
    upstream.on('data', (chunk) => (cuts ? client.destroy() : client.write(chunk)));
    client.on('error', () => {}).on('close', () => upstream.end());
    upstream.on('error', () => {}).on('close', () => client.end());
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => void relay.close());
  const cutOff = (now: boolean) => {
    isCutOff = now;
  };
  const cutAt = (text: string) => {
    trigger = text;
  };
  return { url: `redis://127.0.0.1:${(relay.address() as AddressInfo).port}`, cutAt, cutOff };
}

describe.skipIf(!hasRedis && !process.env.CI)('a cluster with faults', () => {
  test('a job whose write gets no answer runs if it got 202, and never if it got 503', async () => {
    await using redis = await startRedis();
    await using site = await serveGate();
    const link = await unreliable(redis);
    await using node = await startTestServer(nodeEnv(link));
    const api = apiOf(node);
    const post = async (path: string, cutAt?: string, headers = {}) => {
      await expect.poll(async () => (await api.call('/api/jobs')).status, patiently).toBe(200);
      link.cutAt(cutAt);
      return api.call('/api/jobs', { program: `navigate('${site.url}${path}')` }, { headers });
    };
    const key = { 'idempotency-key': 'a' };
    expect((await post('/refused', 'ticketPrefix')).status).toBe(503);
    expect((await post('/repeated', 'ticketPrefix', key)).status).toBe(503);
    const unconfirmed = await post('/unconfirmed', 'tickets:pc');
    expect(unconfirmed).toMatchObject({
      status: 202,
      body: { warnings: [expect.stringContaining('do not send it again')] },
    });
    for (const { body } of [unconfirmed, await post('/repeated', undefined, key)])
      await jobOf(api, body.id).toMatchObject({ state: 'completed' });
    expect(site.visits.sort()).toEqual(['/repeated', '/unconfirmed']);
  });

  test('a pause of Redis, longer than any lock or lease, loses no result or session and repeats no job', async () => {
    await using redis = await startRedis();
    await using site = await serveGate();
    await using slow = await serveGate();
    await using first = await startTestServer(nodeEnv(redis));
    const a = apiOf(first);
    const session = await a.start();
    const ids = [];
    for (const [url, retryIfInterrupted] of [
      [site.url, false],
      [site.url, true],
      [slow.url, true],
    ]) {
      const program = `navigate('${url}/held'); text('h1')`;
      ids.push(
        (await a.call('/api/jobs', { program, retryIfInterrupted, timeout: '5m', operationTimeout: '5m' })).body.id,
      );
    }
    await expect.poll(() => site.visits.length + slow.visits.length, patiently).toBe(3);
    await using second = await startTestServer(nodeEnv(redis));
    const b = apiOf(second);

    redis.freeze();
    site.open();
    await sleep(12_000);
    const asked = b.message(session, '"alive"');
    redis.thaw();
    expect((await asked).body.value).toBe('alive');
    // Long enough for the ticket of the job that still runs to be handed out again.
    await sleep(7_000);
    slow.open();
    for (const id of ids) await jobOf(b, id).toMatchObject({ state: 'completed', result: { value: 'opened' } });
    expect([site.visits.length, slow.visits.length]).toEqual([2, 1]);
  });

  test('a session that was declared lost stays lost when its node wakes up', async () => {
    await using redis = await startRedis();
    await using frozen = await spawnServer(nodeEnv(redis));
    await using other = await startTestServer(nodeEnv(redis));
    const [a, b] = [apiOf(frozen), apiOf(other)];
    const [asked, spared] = [await a.start(), await a.start()];
    process.kill(frozen.pid, 'SIGSTOP');
    const refused = await b.message(asked, 'var x = 1').finally(() => process.kill(frozen.pid, 'SIGCONT'));
    const later = [await a.message(asked, 'x'), await b.message(asked, 'x')];
    expect([refused, ...later].map(({ status }) => status)).toEqual([410, 410, 410]);
    await expect.poll(async () => (await b.message(spared, '1')).status, patiently).toBe(200);
  });

  test('a session that was declared lost is not served by its node while that is cut off from Redis', async () => {
    await using redis = await startRedis();
    const link = await unreliable(redis);
    await using reached = await startTestServer(nodeEnv(redis));
    // The other node cannot reach this one either: nothing answers at its address.
    const nowhere = await serveGate();
    await nowhere[Symbol.asyncDispose]();
    await using alone = await startTestServer({ ...nodeEnv(link), BAAS_NODE_URL: nowhere.url });
    const [a, b] = [apiOf(alone), apiOf(reached)];
    const [asked, spared] = [await a.start(), await a.start()];
    const statusOf = async (api, session) => (await api.message(session, '1')).status;
    link.cutOff(true);
    expect([await statusOf(a, asked), await statusOf(b, asked), await statusOf(a, asked)]).toEqual([200, 410, 503]);
    link.cutOff(false);
    await expect.poll(() => statusOf(a, spared), patiently).toBe(200);
    expect(await statusOf(a, asked)).toBe(410);
  });

  test("the key reaches a tenant's sessions on any node, and a revocation reaches every node", async () => {
    const folder = await mkdtemp(`${tmpdir()}/baas-state-`);
    onTestFinished(() => rm(folder, { recursive: true }));
    await using redis = await startRedis();
    await using first = await startTestServer({ ...nodeEnv(redis), BAAS_STATE_DIR: `${folder}/a` });
    await using second = await startTestServer({ ...nodeEnv(redis), BAAS_STATE_DIR: `${folder}/b` });
    const [a, b] = [apiOf(first), apiOf(second)];
    const ada = await a.tokenFor('ada');
    for (const sessionID of ['one', 'two']) await ada.start({ sessionID });
    await b.call('/api/async/stop', { sessionID: 'one', tenant: 'ada' });
    const open = async () => (await b.call('/api/async/sessions?tenant=*')).body.map(({ ID }) => ID);
    expect(await open()).toEqual(['two']);
    await b.call('/api/tokens/revoke', { tenant: 'ada' });
    await expect.poll(open, patiently).toEqual([]);
    expect((await ada.call('/api/jobs')).status).toBe(401);
  });
});

test.each([
  ['requests', (url: string) => openRedis(url, {})],
  ['the worker', (url: string) => openWorkerRedis(url, new AbortController().signal)],
])('the connection for %s names its host in the TLS handshake', async (_name, open) => {
  const names: string[] = [];
  const server = createTlsServer({
    SNICallback(name, done) {
      names.push(name);
      done(new Error('No certificate.'));
    },
  }).listen(0, 'localhost');
  await once(server, 'listening');
  const client = open(`rediss://localhost:${(server.address() as AddressInfo).port}`).on('error', () => {});
  onTestFinished(() => {
    client.disconnect();
    server.close();
  });
  await expect.poll(() => names[0], patiently).toBe('localhost');
});
