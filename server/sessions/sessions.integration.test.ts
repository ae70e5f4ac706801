import { afterAll, expect, test } from 'vitest';
import { startTestServer } from '../../testing/server.ts';
import { apiOf, patiently, serveGate } from '../http/testing/api.ts';

const server = await startTestServer();
const api = apiOf(server);
afterAll(() => server.close());

async function hold(fields = {}, signal?: AbortSignal) {
  const response = await api.send('/api/async/start', fields, { signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const { sessionID } = JSON.parse((await reader.read()).value.split('\n')[0]);
  const lastObject = async () => {
    let text = '';
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) text += chunk.value;
    return JSON.parse(text);
  };
  return { sessionID, lastObject };
}

test('messages run one at a time, and those that wait see what came before', async () => {
  await using site = await serveGate();
  const id = await api.start();
  const first = api.message(id, `var steps = ['begun']; navigate('${site.url}/held'); steps.push('done')`);
  await expect.poll(() => site.visits, patiently).toEqual(['/held']);
  const second = api.message(id, `[...steps, text('h1')]`, { requestID: 'second' });
  await api.isActive(id);
  site.open();
  expect((await first).body.error).toBeUndefined();
  expect((await second).body).toMatchObject({ value: ['begun', 'done', 'opened'], requestID: 'second', sessionID: id });
});

test('starting an id that is open leaves its session alone', async () => {
  await api.start({ sessionID: 'mine' });
  await api.message('mine', 'var kept = 1');
  expect(await api.start({ sessionID: 'mine', hold: true })).toBe('mine');
  expect((await api.message('mine', 'kept')).body.value).toBe(1);
});

test('a session outlives a program that runs out of time, and one whose client hangs up', async () => {
  await using site = await serveGate();
  const id = await api.start();
  expect((await api.message(id, "sleep('10m')", { timeout: '100ms' })).body.failure.code).toBe('PROGRAM_TIMEOUT');

  const hangUp = new AbortController();
  const program = `var stage = 1; navigate('${site.url}/a'); sleep('10m'); stage = 2`;
  const abandoned = api.message(id, program, { timeout: '1h' }, { signal: hangUp.signal }).catch(() => {});
  await expect.poll(() => site.visits, patiently).toEqual(['/a']);
  hangUp.abort();
  await abandoned;
  expect((await api.message(id, 'stage')).body.value).toBe(1);
});

test('stopping cancels the running program, and later messages are told why there is no session', async () => {
  await using site = await serveGate();
  const id = await api.start();
  const running = api.message(id, `navigate('${site.url}/held')`);
  await expect.poll(() => site.visits, patiently).toEqual(['/held']);
  const stopped = await api.message(id, `navigate('${site.url}/never')`, { stopSession: true });
  expect([stopped.status, stopped.body.error]).toEqual([200, undefined]);
  expect((await running).body.failure.code).toBe('CANCELLED');
  expect(await api.message(id, '1')).toMatchObject({
    status: 404,
    body: { code: 'SESSION_NOT_FOUND', message: expect.stringContaining('it was stopped') },
  });
  expect(site.visits).toEqual(['/held']);
});

test('a session ends when it idles, but not while it works', async () => {
  const id = await api.start({ browser: { idleTimeout: '2s' } });
  expect((await api.message(id, "sleep('2500ms'); 'awake'")).body.value).toBe('awake');
  await expect.poll(() => api.isActive(id), patiently).toBe(false);
  expect((await api.message(id, '1')).body.message).toContain('idleTimeout of 2s');
});

test('work does not extend the lifetime', async () => {
  const { sessionID, lastObject } = await hold({ browser: { timeout: '1s' } });
  expect((await api.message(sessionID, "sleep('10m')", { timeout: '1h' })).text).toContain('browser.timeout of 1s');
  expect(await lastObject()).toMatchObject({ result: { error: null } });
});

test('a held stream ends with what the browser held', async () => {
  await using site = await serveGate();
  const { sessionID, lastObject } = await hold({ browser: { returnScreenshot: true } });
  await api.message(sessionID, `navigate('${site.url}/a'); evaluateJS('document.cookie = "a=1"'); innerHtml('h1')`);
  await api.call('/api/async/stop', { sessionID });
  expect((await lastObject()).result).toMatchObject({
    url: `${site.url}/a`,
    outHtml: '/a',
    cookies: [{ name: 'a' }],
    screenshot: expect.stringMatching(/^\/9j\//),
  });
});

test('a held session ends with its connection', async () => {
  const hangUp = new AbortController();
  const { sessionID } = await hold({}, hangUp.signal);
  expect(await api.isActive(sessionID)).toBe(true);
  hangUp.abort();
  await expect.poll(() => api.isActive(sessionID), patiently).toBe(false);
});

test('the list of sessions shows no credential', async () => {
  const secret = 'quince-4410';
  const browser = {
    timeout: '1000000h',
    width: 800,
    secrets: { secret },
    openaiToken: secret,
    headers: { 'x-key': secret },
    cookies: [{ name: 'login', value: secret, domain: 'shop.test' }],
    httpCredentials: { username: 'ada', password: secret },
  };
  const id = await api.start({ browser });
  const { body, text } = await api.call('/api/async/sessions');
  expect(body.find(({ ID }) => ID === id)).toMatchObject({ browserOpts: { width: 800 } });
  expect(text).not.toContain(secret);
  expect((await api.message(id, `log('${secret}')`)).text).not.toContain(secret);
});
