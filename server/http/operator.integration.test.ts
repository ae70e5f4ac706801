import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import jwt from 'jsonwebtoken';
import { afterAll, expect, test } from 'vitest';
import { startTestServer } from '../../testing/server.ts';
import { deriveKey } from '../keys.ts';
import { apiOf, patiently, serveGate } from './testing/api.ts';

const folder = await mkdtemp(join(tmpdir(), 'baas-state-'));
const env = { BAAS_STATE_DIR: folder, BAAS_WARM_CONTEXTS: '0', BAAS_ALLOW_HOSTS: '127.0.0.1' };
const server = await startTestServer(env, {
  mounts: [
    {
      path: '/qa-key',
      access: 'key',
      load:
        async ({ qaKey }) =>
        (_request, response) =>
          response.json({ qaKey }),
    },
  ],
});
const api = apiOf(server);
afterAll(async () => {
  await server.close();
  await rm(folder, { recursive: true });
});

const listed = async (caller, query = '') =>
  (await caller.call(`/api/async/sessions${query}`)).body.map(({ tenant, ID }) => `${tenant}/${ID}`);

test("the key lists and stops any tenant's sessions, and a token only its own", async () => {
  const [ada, bob] = await Promise.all([api.tokenFor('ada'), api.tokenFor('bob', ['browser', 'admin'])]);
  await ada.start({ sessionID: 'a' });
  await bob.start({ sessionID: 'b' });
  expect([await listed(api), await listed(api, '?tenant=ada'), await listed(api, '?tenant=*')]).toEqual([
    [],
    ['ada/a'],
    ['ada/a', 'bob/b'],
  ]);
  for (const query of ['?tenant=ada', '?tenant=*'])
    expect((await bob.call(`/api/async/sessions${query}`)).status).toBe(403);
  expect((await bob.call('/api/async/stop', { sessionID: 'a', tenant: 'ada' })).status).toBe(403);

  await api.call('/api/async/stop', { sessionID: 'a', tenant: 'ada' });
  await api.call('/api/async/stop?tenant=bob', { sessionID: 'b' });
  expect((await ada.message('a', '1')).body.message).toContain('operator stopped it');
  expect(await listed(api, '?tenant=*')).toEqual([]);
});

test('QA runs have a tenant that only the key can see into', async () => {
  const qa = apiOf({ ...server, apiKey: (await api.call('/qa-key')).body.qaKey });
  await qa.start({ sessionID: 'test' });
  expect([await listed(api), await api.isActive('test')]).toEqual([['(qa)/test'], true]);
  expect((await api.call('/api/tokens', { tenant: '(qa)' })).status).toBe(400);
  expect((await qa.call('/api/tokens', { tenant: 'ada' })).status).toBe(403);
  await api.call('/api/async/stop', { sessionID: 'test' });
  expect(await qa.isActive('test')).toBe(false);

  const claims = { sub: 'default', scopes: ['browser'], aud: 'baas' };
  const apiKey = jwt.sign(claims, deriveKey(server.apiKey, 'tokens'), { expiresIn: 60 });
  expect((await apiOf({ ...server, apiKey }).call('/api/async/sessions')).status).toBe(401);
});

test('a token is revoked alone, by its text or its id, and stays so after a restart', async () => {
  const tokens = await Promise.all([1, 2, 3].map(async () => (await api.call('/api/tokens', { tenant: 'cy' })).body));
  await api.call('/api/tokens/revoke', { token: tokens[0].token });
  await api.call('/api/tokens/revoke', { id: tokens[1].id });
  expect((await api.call('/api/tokens/revoke', { token: 'a.b.c' })).status).toBe(400);
  expect((await api.call('/api/tokens/revoke', {})).status).toBe(400);
  const again = { ...env, API_KEY: server.apiKey };
  await using restarted = await startTestServer(again);
  for (const { url } of [server, restarted]) {
    const replies = await Promise.all(tokens.map(({ token }) => apiOf({ url, apiKey: token }).call('/api/jobs')));
    expect(replies.map(({ status }) => status)).toEqual([401, 401, 200]);
  }

  const [file] = await readdir(folder);
  await writeFile(join(folder, file), '{"version": 1, "revo');
  await expect(startTestServer(again)).rejects.toThrow('damaged');
  expect((await api.call('/api/tokens/revoke', { id: tokens[2].id })).body.warnings).toEqual([
    expect.stringContaining('only until the server stops'),
  ]);
  await rm(join(folder, file));
});

test('revoking a tenant ends all that it has, and a new token works', async () => {
  await using site = await serveGate();
  const dee = await api.tokenFor('dee');
  const held = { program: `navigate('${site.url}/held')`, timeout: '5m', operationTimeout: '5m' };
  await dee.start();
  const running = dee.call('/api/process', held);
  const { id } = (await dee.call('/api/jobs', held)).body;
  await expect.poll(() => site.visits.length, patiently).toBe(2);

  await api.call('/api/tokens/revoke', { tenant: 'dee' });
  expect((await running).body.result.failure.code).toBe('CANCELLED');
  expect((await dee.call('/api/jobs')).body.message).toBe('The token has been revoked.');
  const renewed = await api.tokenFor('dee');
  expect(await listed(renewed)).toEqual([]);
  await expect
    .poll(async () => (await renewed.call(`/api/jobs/${id}`)).body.result?.failure.code, patiently)
    .toBe('CANCELLED');
});

test.each([
  [{ forwarded: 'for=192.0.2.1;proto=https;host="baas.test"' }, 'https://baas.test/api', undefined],
  [{ 'x-forwarded-host': 'baas.test', 'x-forwarded-port': '8443' }, 'http://baas.test:8443/api', undefined],
  [{ 'x-forwarded-proto': 'https', 'baas-base-url': 'https://baas.test/in' }, 'https://baas.test/in/api', undefined],
  [{ 'x-forwarded-proto': 'https' }, 'https://127.0.0.1:', [expect.stringContaining('BAAS_PUBLIC_URL')]],
])('behind a proxy that sends %j, a link starts with %s', async (headers, start, warnings) => {
  const { body } = await api.call('/api/render-markdown', { markdown: 'a', outputFormat: 'html' }, { headers });
  expect([body.outputUrl.slice(0, start.length), body.warnings]).toEqual([start, warnings]);
});
