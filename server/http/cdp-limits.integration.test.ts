import { once } from 'node:events';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestServer } from '../../testing/server.ts';
import { apiOf, patiently } from './testing/api.ts';
import { cdpUrl, connectRaw } from './testing/cdp.ts';

const megabyte = 2 ** 20;
let server;
beforeAll(async () => {
  server = await startTestServer({ BAAS_MEMORY_BUDGET_MB: '128', BAAS_TENANT_SHARE: '10', BAAS_WARM_CONTEXTS: '0' });
});
afterAll(() => server.close());

async function connect(tenant = undefined) {
  const token = tenant
    ? (await apiOf(server).call('/api/tokens', { tenant, scopes: ['cdp'] })).body.token
    : server.apiKey;
  const socket = await connectRaw(cdpUrl(server, { token }));
  const waiting = new Map();
  socket.on('message', (data) => {
    const { id, result, error } = JSON.parse(data);
    waiting.get(id)?.(result ?? error);
  });
  const send = (method, params = {}, sessionId = undefined) =>
    new Promise((resolve) =>
      socket.send(JSON.stringify({ id: waiting.set(waiting.size + 1, resolve).size, method, params, sessionId })),
    );
  const tabs = async () => (await send('Target.getTargets')).targetInfos.filter(({ type }) => type === 'page');
  const [{ targetId }] = await tabs();
  const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
  return {
    socket,
    send,
    tabs,
    evaluate: (expression) =>
      send('Runtime.evaluate', { expression, awaitPromise: true, userGesture: true }, sessionId),
    closed: once(socket, 'close').then(([code, reason]) => `${code} ${reason}`),
    [Symbol.dispose]: () => socket.terminate(),
  };
}

const isAllGivenBack = () =>
  expect.poll(() => apiOf(server).metric('baas_memory_reserved_bytes'), patiently).toBeLessThan(megabyte);

test('a connection has 30 contexts and 30 tabs, however it asks for more', async () => {
  using script = await connect();
  const contexts = await Promise.all(Array.from({ length: 32 }, () => script.send('Target.createBrowserContext')));
  expect(contexts.filter(({ browserContextId }) => browserContextId)).toHaveLength(29);
  expect(contexts.at(-1).message).toContain('30 browser contexts at most');

  await script.evaluate('for (let n = 0; n < 32; n++) open()');
  await expect.poll(script.tabs, patiently).toHaveLength(30);
  expect((await script.send('Target.createTarget', { url: 'about:blank' })).message).toContain('30 tabs at most');
});

test('too large an answer fails its call, and too large a message ends the connection', async () => {
  using script = await connect();
  expect((await script.evaluate('"é".repeat(12e6)')).message).toContain('larger than the limit of 64 MB');
  expect((await script.evaluate('6 * 7')).result.value).toBe(42);
  script.socket.send(Buffer.alloc(65 * megabyte));
  expect(await script.closed).toMatch(/^1009/);
});

test.each([
  ['calls that are never answered', ({ evaluate }) => evaluate(`new Promise(() => {}) // ${'x'.repeat(megabyte)}`)],
  ['a message that never ends', ({ socket }) => socket.send(Buffer.alloc(megabyte), { fin: false })],
])("%s count in their tenant's share of memory", async (_, sendOne) => {
  using script = await connect('ada');
  for (let count = 0; count < 20; count++) sendOne(script);
  expect(await script.closed).toMatch(/^1011 .*more memory than it may have/);
  await isAllGivenBack();
});

test('so do answers that the script does not read', async () => {
  using script = await connect('ada');
  script.socket.pause();
  for (let count = 0; count < 40; count++) script.evaluate('"x".repeat(1e6)');
  await expect.poll(() => apiOf(server).metric('baas_sessions'), patiently).toBe(0);
  await isAllGivenBack();
});
