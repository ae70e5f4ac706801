import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { makeProject } from '../../agent/testing/project.ts';
import { BaasClient } from '../../sdk/index.ts';
import { serveGate } from '../../server/http/testing/api.ts';
import { readConfig, startServer } from '../../server/index.ts';
import { mcpHandler } from './http.ts';
import { mcpMount } from './mount.ts';
import { overHttp } from './testing/clients.ts';

const apiKey = 'k'.repeat(32);
let server;
let project;
beforeAll(async () => {
  const { BROWSER_EXECUTABLE, BAAS_NO_SANDBOX } = process.env;
  const config = readConfig({ BROWSER_EXECUTABLE, BAAS_NO_SANDBOX, API_KEY: apiKey, PORT: '0', LOG_LEVEL: 'error' });
  project = await makeProject({ 'qa/knowledge/app.md': 'Sign in with {{secret:PIN}}.' });
  const options = {
    apiKey,
    projectDir: project.dir,
    env: { PIN: 'four-digits' },
    closing: new AbortController().signal,
    reconnectMs: 100,
  };
  server = await startServer(config, {
    mounts: [
      {
        path: '/mcp',
        access: 'any',
        routes: mcpMount({}, options.closing).routes,
        load: async ({ url }) => mcpHandler({ url, ...options }),
      },
    ],
  });
});
afterAll(() => Promise.all([server.close(), project[Symbol.asyncDispose]()]));

const as = (key) => new BaasClient({ url: server.url, apiKey: key });
const tokenFor = async (tenant, ...scopes) =>
  (await as(apiKey).request('POST', '/api/tokens', { body: { tenant, scopes } })).token;

async function ping(key, headers) {
  const response = await fetch(`${server.url}/mcp`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${key}`,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 'ping', method: 'ping' }),
  });
  await response.text();
  return response.status;
}

test('a token is offered only the tools of its scopes, and no file of the server', async () => {
  const reader = await overHttp(server.url, await tokenFor('ada', 'documents'));
  expect(await reader.toolNames()).toEqual(['convert_document']);
  for (const tool of ['run_test', 'read_digest', 'snapshot'])
    await expect(reader.call(tool)).rejects.toThrow('not found');
  expect((await reader.call('convert_document', { path: 'http.ts' })).text).toContain('does not read its own files');
  const admin = await overHttp(server.url, await tokenFor('ada', 'admin'));
  expect(await admin.toolNames()).toEqual(['run_test', 'read_digest']);
  await expect(overHttp(server.url, 'wrong')).rejects.toMatchObject({ code: 401 });
});

test('the scope qa has no secret used on an address of its own choice', async () => {
  await using site = await serveGate();
  const tester = await overHttp(server.url, await tokenFor('ada', 'qa'));
  const { text } = await tester.call('run_test', { url: site.url, steps: ['Type "{{secret:PIN}}" into "PIN"'] });
  expect([text, site.visits]).toEqual([expect.stringContaining('no secret is used on'), []]);
});

test('a session belongs to its caller, and DELETE ends it with its browser', async () => {
  const ada = await tokenFor('ada', 'browser', 'admin');
  const [first, second] = [
    await overHttp(server.url, ada),
    await overHttp(server.url, await tokenFor('bo', 'browser')),
  ];
  await first.run('var mine = 1');
  expect((await second.run('typeof mine')).text).toMatch(/^undefined/);
  expect([(await as(ada).sessions()).length, (await as(apiKey).sessions()).length]).toEqual([1, 0]);

  const session = { 'mcp-session-id': first.transport.sessionId };
  expect(await ping(await tokenFor('ada', 'admin', 'browser'), session)).toBe(200);
  expect(await ping(await tokenFor('ada', 'browser'), session)).toBe(404);
  expect(await ping(await tokenFor('bo', 'browser', 'admin'), session)).toBe(404);
  expect(await ping(ada, { ...session, origin: 'http://elsewhere.test' })).toBe(403);
  expect(await ping(ada, {})).toBe(400);

  await first.transport.terminateSession();
  expect(await as(ada).sessions()).toEqual([]);
  expect(await ping(ada, session)).toBe(404);
});

test('a client that just goes away, in the middle of a call too, leaves no browser', async () => {
  const token = await tokenFor('cy', 'browser');
  const { run, client } = await overHttp(server.url, token);
  await run('1');
  const sleeping = run("sleep('1h')", { timeout: '2h' }).catch(() => 'gone');
  await client.ping();
  await client.close();
  expect(await sleeping).toBe('gone');
  await vi.waitUntil(async () => (await as(token).sessions()).length === 0, { timeout: 60_000 });
});

test('a client of the revision without sessions names its browser, which no other tenant can use', async () => {
  const revision = '2026-07-28';
  const cy = await overHttp(server.url, await tokenFor('cy', 'browser'), { revision });
  const [, browser] = /browser: "(.*)"/.exec(
    (await cy.run("navigate('data:text/html,<h1>Mine</h1>'); var n = 1")).text,
  );
  expect((await cy.run('n + 1', { browser })).text).toMatch(/^2\n/);
  expect((await cy.call('snapshot', { browser })).text).toContain('heading "Mine"');
  expect((await cy.run('typeof n')).text).toMatch(/^undefined\n/);
  expect(await cy.toolNames()).toEqual(['run_program', 'snapshot', 'screenshot', 'list_commands']);

  const other = await overHttp(server.url, await tokenFor('di', 'browser'), { revision });
  expect((await other.call('snapshot', { browser })).isError).toBe(true);
});

test.each([undefined, '2026-07-28'])(
  "the key's tools reach loopback, but not through a proxy (%s)",
  async (revision) => {
    await using site = await serveGate();
    expect(
      (await (await overHttp(server.url, apiKey, { revision })).run(`navigate('${site.url}/a'); text('h1')`)).text,
    ).toMatch(/^"?\/a/);
    const headers = { authorization: `Bearer ${apiKey}`, 'x-forwarded-for': '203.0.113.9' };
    const proxied = await overHttp(server.url, apiKey, { revision, requestInit: { headers } });
    expect((await proxied.run(`navigate('${site.url}/b')`)).text).toContain('BAAS_ALLOW_HOSTS');
    expect(site.visits).toEqual(['/a']);
  },
);
