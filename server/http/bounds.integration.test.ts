import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { startTestServer } from '../../testing/server.ts';
import { countValues } from './json-shape.ts';
import { apiOf, patiently } from './testing/api.ts';
import { spawnServer } from './testing/server-process.ts';

const server = await startTestServer({ BAAS_MEMORY_BUDGET_MB: '128', BAAS_WARM_CONTEXTS: '0' });
const api = apiOf(server);
afterAll(() => server.close());

const reserved = () => expect.poll(() => api.metric('baas_memory_reserved_bytes'), patiently);

/** Posts each body on one connection, and reads nothing. */
async function postWithoutReading({ url, apiKey }, ...bodies: object[]) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  await once(socket.pause(), 'connect');
  for (const text of bodies.map((body) => JSON.stringify(body))) {
    const headers = `Host: baas.test\r\nAuthorization: Bearer ${apiKey}\r\nContent-Length: ${text.length}`;
    socket.write(`POST /api/process HTTP/1.1\r\n${headers}\r\n\r\n${text}`);
  }
  return { [Symbol.dispose]: () => socket.destroy() };
}

test('long lists and deep nests are refused by a server with a small heap', async () => {
  await using small = await spawnServer({ BAAS_WARM_CONTEXTS: '0' }, ['--max-old-space-size=128']);
  const post = async (field: string) =>
    (await apiOf(small).call('/api/process', `{"program":"1",${field}}`)).body.message;
  expect(await post(`"cookies":[${'{},'.repeat(3e6)}{}]`)).toBe('The body has more than 100000 values.');
  expect(await post(`"cookies":[${'{},'.repeat(49_000)}{}]`)).toBe('browser.cookies[0].name is required.');
  expect(await post(`"other":${'['.repeat(1e6)}`)).toBe('The body is nested more than 64 deep.');
  expect(await post(Array.from({ length: 90_000 }, (_, n) => `"field${n}":1`).join())).toContain(
    'more than 100 fields',
  );
});

test('what stands inside a string is not counted', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'"\\,[]{}a') }), { minLength: 1 });
  fc.assert(
    fc.property(texts, (list) => countValues(JSON.stringify(list)) === list.length + 1),
    { seed: 3 },
  );
});

test('a body counts as what it unpacks to', async () => {
  const zipped = (megabytes: number) => gzipSync(`{"program":"1"${' '.repeat(megabytes * 2 ** 20)}}`);
  const init = { headers: { 'content-encoding': 'gzip' } };
  await using tight = await startTestServer({ BAAS_MEMORY_BUDGET_MB: '8', BAAS_WARM_CONTEXTS: '0' });
  expect((await api.call('/api/process', zipped(33), init)).body.message).toContain('limit of 32 MB');
  expect((await api.call('/api/process', 'not gzip', init)).status).toBe(400);
  expect((await apiOf(tight).call('/api/process', zipped(9), init)).body.message).toContain('more memory');
  await reserved().toBe(0);
});

test('a file counts, uploaded or fetched', async () => {
  await using tight = await startTestServer({ BAAS_MEMORY_BUDGET_MB: '1', BAAS_WARM_CONTEXTS: '0' });
  const body = new FormData();
  body.set('file', new Blob(['a'.repeat(2e6)]), 'a.txt');
  const headers = { authorization: `Bearer ${tight.apiKey}` };
  const reply = await fetch(`${tight.url}/api/convert`, { method: 'POST', headers, body });
  expect(await reply.json()).toMatchObject({ code: 'TOO_LARGE', message: expect.stringContaining('more memory') });

  const site = createServer((_request, response) => response.end('a'.repeat(2e6))).listen(0, '127.0.0.1');
  await once(site, 'listening');
  const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}/a.txt`;
  const fetched = await apiOf(tight)
    .call('/api/convert', { url })
    .finally(() => site.close().closeAllConnections());
  expect(fetched.body.message).toBe('The file needs more memory than the server allows you.');
});

test("replies that nobody reads count against their own tenant's share", async () => {
  const { token } = (await api.call('/api/tokens', { tenant: 'ada' })).body;
  const [ada, bob] = [apiOf({ ...server, apiKey: token }), await api.tokenFor('bob')];
  const large = { program: "'x'.repeat(12e6)" };
  {
    using _unread = await postWithoutReading({ ...server, apiKey: token }, large);
    const isOnlyUnsent = async () =>
      (await api.metric('baas_memory_reserved_bytes')) > 12e6 && (await api.metric('baas_runs')) === 0;
    await expect.poll(isOnlyUnsent, patiently).toBe(true);
    // Six characters of JSON for each of these.
    const { result } = (await ada.call('/api/process', { program: "log('ran'); '\\0'.repeat(1e7)" })).body;
    expect(result).toMatchObject({
      log: ['ran'],
      failure: { code: 'LIMIT_EXCEEDED', message: expect.stringContaining('dropped: value') },
    });
    expect((await bob.call('/api/process', large)).body.result.value).toHaveLength(12e6);
  }
  await reserved().toBe(0);
  expect((await ada.call('/api/process', { program: "'\\0'.repeat(1e7)" })).body.result.value).toHaveLength(1e7);
});

test('pipelined replies give their memory back when the connection ends', async () => {
  {
    const large = { program: "'x'.repeat(1e7)" };
    using _unread = await postWithoutReading(server, large, large);
    const areOnlyUnsent = async () =>
      (await api.metric('baas_memory_reserved_bytes')) > 2e7 && (await api.metric('baas_runs')) === 0;
    await expect.poll(areOnlyUnsent, patiently).toBe(true);
  }
  await reserved().toBe(0);
});

test('a server that stops does not wait for a reply that nobody reads', async () => {
  const stopping = await startTestServer({ BAAS_DRAIN_TIMEOUT: '1h', BAAS_WARM_CONTEXTS: '0' });
  using _unread = await postWithoutReading(stopping, { program: "'x'.repeat(2e7)" });
  await expect.poll(() => apiOf(stopping).metric('baas_memory_reserved_bytes'), patiently).toBeGreaterThan(2e7);
  await stopping.close();
  await expect(fetch(stopping.url)).rejects.toThrow();
});
