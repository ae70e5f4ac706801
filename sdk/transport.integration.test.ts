import { inspect } from 'node:util';
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BaasClient, ConnectionError, HttpError } from './index.ts';
import { answer, scriptedServer } from './testing/scripted-server.ts';

const done = answer(200, { result: { value: 'ran', error: null } });
const busy = (headers) => answer(429, { code: 'BUSY', message: 'Too many runs.', hint: 'Wait.' }, headers);
const unavailable = answer(503, { code: 'UNAVAILABLE', message: 'The browser is restarting.' });

test('a program is sent again after 429 and 503, no sooner than the server asks', async () => {
  await using server = await scriptedServer(busy({ 'retry-after': '1' }), unavailable, done);
  const result = await new BaasClient({ url: server.url }).run('1');

  expect(result.value).toBe('ran');
  const [first, second, third] = server.requests;
  expect(second.at - first.at).toBeGreaterThanOrEqual(1000);
  expect([second.body, third.body]).toEqual([first.body, first.body]);
});

test.each([
  ['the retries are used up', {}, 2],
  ['it asks for a wait of an hour', { 'retry-after': '3600' }, 1],
])("the server's refusal is thrown when %s", async (_, headers, requests) => {
  await using server = await scriptedServer(busy(headers));
  const error = await new BaasClient({ url: server.url, retries: 1 }).run('1').catch((error) => error);

  expect(error).toBeInstanceOf(HttpError);
  expect(error).toMatchObject({ status: 429, code: 'BUSY', message: 'Too many runs.', hint: 'Wait.' });
  expect(server.requests).toHaveLength(requests);
});

test.each([
  ["a gateway's bare 503", answer(503, '<h1>Upstream reset</h1>'), { code: 'UNEXPECTED_REPLY', status: 503 }],
  ["a gateway's JSON 503", answer(503, { code: 'ServiceUnavailable', message: 'Reset' }), { status: 503 }],
  ['a 500', answer(500, { code: 'INTERNAL', message: 'Oops' }), { code: 'INTERNAL' }],
  ['a page instead of JSON', answer(200, '<h1>Welcome</h1>'), { code: 'UNEXPECTED_REPLY' }],
  ["another service's JSON", answer(200, { hello: 1 }), { code: 'UNEXPECTED_REPLY' }],
  ['a redirect', answer(307, '', { location: '/elsewhere' }), { hint: expect.stringContaining('/elsewhere') }],
  ['a dropped connection', (response) => response.destroy(), { code: 'CONNECTION_LOST', mayHaveRun: true }],
  [
    'half a reply',
    (response) => response.writeHead(200, { 'content-length': 99 }).write('{"res', () => response.destroy()),
    { code: 'CONNECTION_LOST', mayHaveRun: true },
  ],
])('after %s the program is not sent again', async (_, handler, expected) => {
  await using server = await scriptedServer(handler, done);
  await expect(new BaasClient({ url: server.url }).run('1')).rejects.toMatchObject(expected);
  expect(server.requests).toHaveLength(1);
});

test("a read is repeated even after a gateway's 503, under the URL's path", async () => {
  await using server = await scriptedServer(answer(503, ''), answer(200, { commands: [] }));
  expect(await new BaasClient({ url: `${server.url}/baas/`, apiKey: 'key\n' }).commands()).toEqual([]);
  expect(server.requests[1]).toMatchObject({ url: '/baas/api/commands', headers: { authorization: 'Bearer key' } });
});

test('a server that is not there is known not to have run anything', async () => {
  const server = await scriptedServer(done);
  await server.close();
  const error = await new BaasClient({ url: server.url }).run('1').catch((error) => error);

  expect(error).toBeInstanceOf(ConnectionError);
  expect(error).toMatchObject({ code: 'UNREACHABLE', mayHaveRun: false, message: expect.stringContaining(server.url) });
});

test.each([
  ['an answer', () => {}],
  ['a retry', busy({ 'retry-after': '50' })],
])('a signal ends the wait for %s with its own reason', async (_, handler) => {
  await using server = await scriptedServer(handler);
  const controller = new AbortController();
  const run = new BaasClient({ url: server.url }).run('1', { signal: controller.signal });
  await vi.waitUntil(() => server.requests.length > 0, { timeout: 30_000, interval: 200 });
  controller.abort(new Error('Enough'));

  await expect(run).rejects.toBe(controller.signal.reason);
  expect(server.requests).toHaveLength(1);
});

test("a long run outlasts fetch's own wait for headers", async () => {
  const original = getGlobalDispatcher();
  onTestFinished(() => setGlobalDispatcher(original));
  setGlobalDispatcher(new Agent({ headersTimeout: 1 }));
  await using server = await scriptedServer((response) => setTimeout(done, 3000, response));
  const client = new BaasClient({ url: server.url });
  const [short, long] = await Promise.allSettled([client.run('1'), client.run('1', { timeout: '10m' })]);

  expect(short.reason.code).toBe('CONNECTION_LOST');
  expect(long.value.value).toBe('ran');
});

test("a message's limit is longer than that of its command", async () => {
  await using server = await scriptedServer(answer(200, { sessionID: 'id' }));
  const session = new BaasClient({ url: server.url }).session('id');
  await session.click('#go', { timeout: '10m' });
  await session.sleep('9m60s');
  await session.waitVisible('#go', { timeout: 600_000 });
  await session.waitVisible('#go', { withoutTimeout: true });
  await session.run("click('#go')", { operationTimeout: '10m' });

  expect(server.requests).toHaveLength(5);
  for (const { body } of server.requests)
    expect(Number.parseInt(JSON.parse(body).timeout, 10)).toBeGreaterThan(600_000);
});

test('bad options are refused without showing the key', () => {
  expect(() => new BaasClient({ url: 'localhost:8090' })).toThrow('must start with http://');
  expect(() => new BaasClient({ url: 'http://me:hunter2@localhost' })).toThrow(/^Give the key as apiKey/);
  expect(() => new BaasClient({ apiKey: 'hunter2\nx' })).toThrow(/^The API key may hold only printable ASCII/);
  expect(() => new BaasClient({ retries: -1 })).toThrow('whole number');
  expect(inspect(new BaasClient({ apiKey: 'hunter2' }), { depth: null, showHidden: true })).not.toContain('hunter2');
});
