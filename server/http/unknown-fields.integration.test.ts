import { afterAll, expect, test } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { startTestServer } from '../../testing/server.ts';
import { apiOf, serveGate } from './testing/api.ts';

const server = await startTestServer({ BAAS_WARM_CONTEXTS: '0' });
const api = apiOf(server);
afterAll(() => server.close());

const origins = ['https://shop.test'];
const run = (fields: object) => ['/api/process', { program: '1', ...fields }] as const;

test.each([
  [...run({ allowedOrigin: origins }), 'allowedOrigin is not a field. Use allowedOrigins.'],
  [...run({ browser: { allowed_origins: origins } }), 'browser.allowed_origins is not a field. Use allowedOrigins.'],
  [...run({ allowedOrigins: [] }), 'browser.allowedOrigins must name an origin. Leave it out to allow all.'],
  [...run({ browser: { useRandomProxy: true } }), 'Put useRandomProxy at the top level.'],
  [...run({ proxy: 'proxy.test:3128' }), 'proxy is not a field. Use useProxy.'],
  [...run({ browser: { bypassCSP: true } }), 'browser.bypassCSP is not supported.'],
  [
    ...run({ httpCredentials: { username: 'a', password: 'b', orign: 'c' } }),
    'httpCredentials.orign is not a field. Use origin.',
  ],
  [
    ...run({ cookies: [{ name: 'a', value: 'b', domain: 'c', http_only: true }] }),
    'cookies[].http_only is not a field. Use httpOnly.',
  ],
  ['/api/async/message', { sessionID: 'a', allowedOrigins: origins }, 'Send it with POST /api/async/start.'],
  [
    '/api/async/start',
    { browser: { strict: true } },
    'browser.strict has no effect in a start. Send it with each message.',
  ],
  ['/api/tokens', { tenant: 'ada', scope: ['documents'] }, 'scope is not a field. Use scopes.'],
  ['/api/tokens', { tenant: 'ada', expires_in: '1m' }, 'expires_in is not a field. Use expiresIn.'],
  ['/api/tokens', { tenant: 'default' }, 'tenant must not be "default"'],
  ['/api/render-markdown', { markdown: 'a', outputFormat: 'html', footerText: 'b' }, 'Use template.footerText.'],
  ['/api/async/sessions?tenat=ada', undefined, 'tenat is not a field. Use tenant.'],
])('%s refuses %j', async (path, body, message) => {
  expect(await api.call(path, body)).toMatchObject({
    status: 400,
    body: { message: expect.stringContaining(message) },
  });
});

test.each([
  [{ traceId: 'a' }, ['traceId is not a field of this request, and was ignored.']],
  [{ useRandomProxy: true }, [expect.stringContaining('no PROXY_HOST')]],
  [{ browser: { headful: true } }, [expect.stringContaining('browser.headful has no effect')]],
  [
    { strict: true, browser: { strict: true, width: 800 }, width: 640 },
    ['width was ignored, since browser.width is given too.'],
  ],
  [{ Width: 640, width: 800 }, ['width is given twice, and the last one counts.']],
  [
    { cookies: ['a', 'b'].map((name) => ({ name, value: '', domain: 'shop.test', size: 1 })) },
    ['cookies[].size is not a field of this request, and was ignored.'],
  ],
  [
    { sessionID: null, hold: false, browser: { headful: false, waitForFileDownload: false }, values: { proxy: 'a' } },
    undefined,
  ],
])('%j runs, with its warnings', async (fields, warnings) => {
  const { body } = await api.call(...run(fields));
  expect([body.result.value, body.warnings]).toEqual([1, warnings]);
});

test('warnings reach the reply of every kind of route', async () => {
  await using site = await serveGate();
  const told = [expect.stringContaining('traceId')];
  const start = await api.call('/api/async/start', {
    hold: false,
    browser: { program: '' },
    maxAttempts: 0,
    traceId: 1,
  });
  expect(start.body.warnings).toEqual(told);
  const again = async (fields) =>
    (await api.call('/api/async/start', { sessionID: start.body.result.sessionID, ...fields })).body.warnings;
  expect([await again({}), await again({ allowedOrigins: origins })]).toEqual([
    undefined,
    [expect.stringContaining('open already')],
  ]);
  expect((await api.message(start.body.result.sessionID, '1', { traceId: 1 })).body.warnings).toEqual(told);
  expect((await api.call('/api/jobs', { program: '1', traceId: 1 })).body.warnings).toEqual(told);
  expect((await api.call('/api/convert', { url: site.url, useRandomProxy: true, traceId: 1 })).body.warnings).toEqual([
    ...told,
    expect.stringContaining('PROXY_HOST'),
  ]);
  const keyed = await api.call(...run({}), { headers: { 'idempotency-key': 'a' } });
  expect(keyed.body.warnings).toEqual([expect.stringContaining('Only POST /api/jobs')]);
});

test('the SDK puts warnings in a result, or else reports them', async () => {
  const reported = [];
  const client = new BaasClient({ ...server, onWarning: (warning) => reported.push(warning) });
  const told = [expect.stringContaining('PROXY_HOST')];
  expect([(await client.run('1', { useRandomProxy: true })).warnings, reported]).toEqual([told, []]);
  await using session = await client.createSession({ useRandomProxy: true, strict: true });
  await session.getURL();
  expect(reported).toEqual(told);
});
