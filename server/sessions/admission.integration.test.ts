import { expect, test } from 'vitest';
import { startTestServer } from '../../testing/server.ts';
import { apiOf, patiently, serveGate } from '../http/testing/api.ts';

test('runs queue up to a limit, then get 429; hanging up frees a place', async () => {
  await using server = await startTestServer({ BAAS_MAX_RUNS: '1', BAAS_MAX_QUEUE: '1', BAAS_QUEUE_TIMEOUT: '5m' });
  await using site = await serveGate();
  const api = apiOf(server);
  const run = (path: string, signal?: AbortSignal) =>
    api.call(
      '/api/process',
      { program: `navigate('${site.url}${path}'); text('h1')`, timeout: '5m', operationTimeout: '5m' },
      { signal },
    );
  const queued = () => expect.poll(() => api.metric('baas_runs_queued'), patiently);
  const [running, waiting] = [new AbortController(), new AbortController()];

  run('/held', running.signal).catch(() => {});
  await expect.poll(() => site.visits, patiently).toEqual(['/held']);
  run('/abandoned', waiting.signal).catch(() => {});
  await queued().toBe(1);
  const refused = await run('/refused');
  expect([refused.status, refused.body.code, refused.headers['retry-after']]).toEqual([429, 'BUSY', '2']);

  waiting.abort();
  await queued().toBe(0);
  const next = run('/next');
  await queued().toBe(1);
  const job = `/api/jobs/${(await api.call('/api/jobs', { program: '"ran"' })).body.id}`;
  expect((await api.call(job)).body.state).toBe('queued');
  running.abort();
  expect((await next).body.result.value).toBe('/next');
  expect(site.visits).toEqual(['/held', '/next']);
  await expect.poll(async () => (await api.call(job)).body.result?.value, patiently).toBe('ran');
});

test('a session waits for room, and messages sent meanwhile wait with it', async () => {
  await using server = await startTestServer({ BAAS_MAX_SESSIONS: '1' });
  const api = apiOf(server);
  const first = await api.start();
  const second = api.start({ sessionID: 'second' });
  await expect.poll(() => api.metric('baas_sessions_queued'), patiently).toBe(1);
  const early = api.message('second', 'getURL()');
  await api.call('/api/async/stop', { sessionID: first });
  expect([await second, (await early).body.value]).toEqual(['second', 'about:blank']);
});

test('waiting for room has a limit', async () => {
  await using server = await startTestServer({ BAAS_MAX_SESSIONS: '1', BAAS_QUEUE_TIMEOUT: '50ms' });
  const api = apiOf(server);
  await api.start();
  expect(await api.call('/api/async/start', { sessionID: 'late' })).toMatchObject({
    status: 429,
    body: { hint: expect.stringContaining('BAAS_MAX_SESSIONS') },
  });
  expect(await api.isActive('late')).toBe(false);
});

test('a second start of a session that still waits for room is refused with it', async () => {
  await using server = await startTestServer({ BAAS_MAX_SESSIONS: '1', BAAS_QUEUE_TIMEOUT: '1s' });
  const api = apiOf(server);
  await api.start();
  const start = () => api.call('/api/async/start', { sessionID: 'twice', hold: false });
  expect((await Promise.all([start(), start()])).map(({ status }) => status)).toEqual([429, 429]);
});

test('a run that runs out of time while its browser starts leaves its place free', async () => {
  await using server = await startTestServer({ BAAS_MAX_RUNS: '1' });
  // A new tenant has no browser yet.
  const api = await apiOf(server).tokenFor('late');
  const hurried = await api.call('/api/process', { program: "sleep('1m')", timeout: '5ms' });
  expect(hurried.body.result.failure.code).toBe('PROGRAM_TIMEOUT');
  const next = await api.call('/api/process', { program: 'listTabs().length', timeout: '5m' });
  expect(next.body.result.value).toBe(1);
});

test('each tenant may take half of the sessions that the others leave, and the key the rest', async () => {
  await using server = await startTestServer({ BAAS_MAX_SESSIONS: '4', BAAS_MAX_QUEUE: '0', BAAS_WARM_CONTEXTS: '0' });
  const api = apiOf(server);
  const [ada, bob] = await Promise.all([api.tokenFor('ada'), api.tokenFor('bob')]);
  const answers = [];
  for (const caller of [ada, ada, ada, bob, bob, api, api]) {
    const { body } = await caller.call('/api/async/start', { hold: false });
    answers.push(body.message ?? 'open');
  }
  expect(answers).toEqual([
    'open',
    'open',
    "Your tenant has its share of the server's sessions: 2.",
    'open',
    "Your tenant has its share of the server's sessions: 1.",
    'open',
    'The server has its limit of 4 sessions open.',
  ]);
});

test("one tenant's runs fill neither the places nor the queue", async () => {
  await using server = await startTestServer({
    BAAS_ALLOW_HOSTS: '127.0.0.1',
    BAAS_MAX_RUNS: '2',
    BAAS_MAX_QUEUE: '2',
    BAAS_QUEUE_TIMEOUT: '5m',
  });
  await using site = await serveGate();
  const api = apiOf(server);
  const [ada, bob] = await Promise.all([api.tokenFor('ada'), api.tokenFor('bob')]);
  const hold = () =>
    ada.call('/api/process', { program: `navigate('${site.url}/held')`, timeout: '5m', operationTimeout: '5m' });
  const held = [hold(), hold()];
  await expect.poll(() => api.metric('baas_runs_queued'), patiently).toBe(1);
  expect((await hold()).status).toBe(429);
  expect((await bob.call('/api/process', { program: '6 * 7' })).body.result.value).toBe(42);
  site.open();
  expect((await Promise.all(held)).map(({ body }) => body.result.error)).toEqual([null, null]);
});
