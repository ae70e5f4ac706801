import jwt from 'jsonwebtoken';
import { afterAll, expect, test } from 'vitest';
import { startTestServer } from '../../testing/server.ts';
import { deriveKey } from '../keys.ts';
import { apiOf, patiently } from './testing/api.ts';

const server = await startTestServer({ BAAS_WARM_CONTEXTS: '0' });
const api = apiOf(server);
afterAll(() => server.close());

test('only the routes that describe the server, and signed links, are open', async () => {
  const { paths } = (await api.call('/api/openapi.json')).body;
  const open = [];
  for (const [path, operations] of Object.entries(paths)) {
    for (const method of Object.keys(operations)) {
      const { status } = await fetch(server.url + path, { method });
      if (status !== 401 && !path.startsWith('/api/files/')) open.push(path);
    }
  }
  expect(open.sort()).toEqual(['/api/docs', '/api/openapi.json', '/api/status']);
});

const claims = { sub: 'ada', scopes: ['browser'], aud: 'baas' };
const tokenKey = deriveKey(server.apiKey, 'tokens');

test.each([
  ['a longer key', `${server.apiKey}x`, 'wrong'],
  ['an expired token', jwt.sign(claims, tokenKey, { expiresIn: -1 }), 'expired'],
  ['a token that never expires', jwt.sign(claims, tokenKey), 'not made by'],
  ['an unsigned token', jwt.sign(claims, '', { algorithm: 'none', expiresIn: 60 }), 'not made by'],
  ['another algorithm', jwt.sign(claims, tokenKey, { algorithm: 'HS512', expiresIn: 60 }), 'not made by'],
  ["another server's token", jwt.sign(claims, deriveKey('other', 'tokens'), { expiresIn: 60 }), 'not made by'],
])('%s is refused', async (_name, apiKey, words) => {
  expect(await apiOf({ ...server, apiKey }).call('/api/commands')).toMatchObject({
    status: 401,
    body: { code: 'UNAUTHORIZED', message: expect.stringContaining(words), meta: { isAuthorized: false } },
  });
});

test.each([
  [undefined, 3_600],
  [90, 90],
  ['15m', 900],
  ['30d', 2_592_000],
])('expiresIn %s is %d seconds', async (expiresIn, seconds) => {
  const { token } = (await api.call('/api/tokens', { tenant: 'ada', expiresIn })).body;
  const { iat, exp } = jwt.decode(token);
  expect(Math.abs(exp - iat - seconds)).toBeLessThanOrEqual(1);
});

test('a token reaches only its scopes, and makes no tokens', async () => {
  const admin = await api.tokenFor('ops', ['admin']);
  const user = await api.tokenFor('ada');
  expect((await admin.call('/metrics')).status).toBe(200);
  expect((await admin.call('/api/process', { program: '1' })).status).toBe(403);
  expect((await admin.call('/api/tokens', { tenant: 'ada' })).status).toBe(403);
  expect((await user.call('/metrics')).body).toMatchObject({
    code: 'FORBIDDEN',
    message: expect.stringContaining('admin'),
  });
});

test("tenants have browsers of their own, and cannot reach each other's sessions or jobs", async () => {
  const [ada, bob] = await Promise.all([api.tokenFor('ada'), api.tokenFor('bob')]);
  await ada.start({ sessionID: 'shared' });
  await ada.message('shared', 'var owner = "ada"');

  expect((await bob.message('shared', 'owner')).status).toBe(404);
  expect((await bob.call('/api/async/stop', { sessionID: 'shared' })).status).toBe(404);
  expect((await bob.call('/api/check', { sessionID: 'shared', program: '' })).status).toBe(404);
  expect(await bob.isActive('shared')).toBe(false);
  expect((await bob.call('/api/async/sessions')).body).toEqual([]);

  await bob.start({ sessionID: 'shared' });
  expect((await bob.message('shared', 'typeof owner')).body.value).toBe('undefined');
  expect((await ada.message('shared', 'owner')).body.value).toBe('ada');
  expect(await api.metric('baas_browsers')).toBe(3);

  const queued = await ada.call('/api/jobs', { program: '6 * 7' });
  const job = `/api/jobs/${queued.body.id}`;
  expect(queued.status).toBe(202);
  await expect
    .poll(async () => (await ada.call(job)).body, patiently)
    .toMatchObject({ state: 'completed', result: { value: 42 } });
  expect((await bob.call(job)).status).toBe(404);
});

test("a page cannot reach the server's own port", async () => {
  const { body } = await api.call('/api/process', { program: `navigate('${server.url}/api/status')` });
  expect(body.result.failure.code).toBe('URL_BLOCKED');
});
