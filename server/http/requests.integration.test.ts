import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { startTestServer } from '../../testing/server.ts';
import { apiOf, serveGate } from './testing/api.ts';
import { requestBodies } from './testing/arbitraries.ts';

const server = await startTestServer();
const api = apiOf(server);
afterAll(() => server.close());

const asType = (type: string) => ({ headers: { 'content-type': type } });

test('a run returns its value, page, cookies and final screenshot', async () => {
  await using site = await serveGate();
  const { body } = await api.call('/api/process', {
    browser: {
      program: `navigate('${site.url}/a'); JSON.parse(text('pre'))`,
      returnScreenshot: true,
      locale: 'de_CH',
      headers: { 'x-team': 'blue' },
      cookies: [{ Name: 'seat', Value: '12', Domain: '127.0.0.1', path: null }],
    },
  });
  expect(body.result).toMatchObject({
    error: null,
    url: `${site.url}/a`,
    value: { cookie: 'seat=12', 'x-team': 'blue', 'accept-language': expect.stringMatching(/^de-CH/) },
    cookies: [{ name: 'seat', value: '12' }],
    screenshot: expect.stringMatching(/^\/9j\//),
  });
  expect(body.meta).toMatchObject({ isAuthorized: true, requestUID: expect.stringMatching(/^[\da-f-]{36}$/) });
});

test.each([
  ['flat', { program: 'getValue("a")', values: { a: 'é' } }, {}],
  ['keys in any case', { BROWSER: { Program: 'getValue("a")', VALUES: { a: 'é' } } }, {}],
  [
    'zero values',
    { maxAttempts: 0, browser: { program: '"é"', timeout: '', width: 0, llmClient: '', cookies: null } },
    {},
  ],
  ['browser before flat', { program: '1', browser: { program: '"é"' } }, {}],
  ['a form type', '{"program": "\'é\'"}', asType('application/x-www-form-urlencoded')],
  ['a byte order mark', '\ufeff{"program": "\'é\'"}', {}],
  ['UTF-16', Buffer.from('\ufeff{"program": "\'é\'"}', 'utf16le'), {}],
  ['gzip', gzipSync('{"program": "\'é\'"}'), { headers: { 'content-encoding': 'gzip' } }],
  ['a bare program', "const a = 'é'\na", asType('text/plain')],
  ['a bare program that is also JSON', '"é"', asType('text/plain')],
  ['a named charset', Buffer.from("'é'", 'latin1'), asType('text/plain; charset=iso-8859-1')],
])('a body is understood: %s', async (_name, body, init) => {
  expect((await api.call('/api/process', body, init)).body.result).toMatchObject({ value: 'é', error: null });
});

test('a body in Windows-1252 keeps its euro sign and its quotes', async () => {
  const body = Buffer.from("'\x80 \x93a\x94'", 'latin1');
  const reply = await api.call('/api/process', body, asType('text/plain; charset=windows-1252'));
  expect(reply.body.result.value).toBe('€ “a”');
});

test.each([
  [{ program: undefined }, 'browser.program is required.'],
  [{ program: ' ' }, 'browser.program must not be blank.'],
  [{ program: 5 }, 'browser.program must be a string.'],
  [{ browser: [] }, 'browser must be an object.'],
  [{ timeout: 'soon' }, 'browser.timeout must be a duration'],
  [{ timeout: '30' }, 'browser.timeout must be a duration'],
  [{ timeout: -1 }, 'browser.timeout must be a duration'],
  [{ timeout: true }, 'browser.timeout must be a duration'],
  [{ timeout: '0s' }, 'browser.timeout must be longer than 0.'],
  [{ width: 1.5 }, 'browser.width must be a whole number.'],
  [{ height: 1e6 }, 'browser.height must be at most 10000.'],
  [{ timezone: 'Mars/Olympus' }, 'browser.timezone must be a time zone'],
  [{ locale: 'not a locale' }, 'browser.locale must be a language tag'],
  [{ device: 'toaster' }, 'browser.device must be one of'],
  [{ headers: { 'a b': 'c' } }, 'browser.headers.a b is not a valid header name.'],
  [{ headers: { a: 'b\r\nc: d' } }, 'browser.headers.a must not hold line breaks.'],
  [{ cookies: [{ name: 'a', value: 'b' }] }, 'browser.cookies[0].domain is required.'],
  [{ allowedOrigins: ['shop.test'] }, 'browser.allowedOrigins[0] must be an origin'],
  [{ onError: 'ignore' }, 'browser.onError must be one of stop, continue.'],
  [{ useProxy: 'ftp://x' }, 'A proxy must be'],
])('%j is refused: %s', async (fields, message) => {
  expect(await api.call('/api/process', { program: '1', ...fields })).toMatchObject({
    status: 400,
    body: { code: 'INVALID_REQUEST', message: expect.stringContaining(message) },
  });
});

test.each([
  ['/api/process', '{"secrets": {"pin": hunter2}}', 400, 'INVALID_JSON'],
  ['/api/process', '[]', 400, 'INVALID_REQUEST'],
  ['/api/process', Buffer.from('{"program": "\'é\'"}', 'latin1'), 400, 'INVALID_REQUEST'],
  ['/api/process', Buffer.alloc(33 * 2 ** 20, ' '), 413, 'TOO_LARGE'],
  ['/api/process', undefined, 404, 'NOT_FOUND'],
  ['/api/async/stop', {}, 400, 'INVALID_REQUEST'],
  ['/api/jobs/%zz', undefined, 400, 'INVALID_REQUEST'],
])('refusal %#, of %s, has a status and a code', async (path, body, status, code) => {
  const reply = await api.call(path, body);
  expect(reply).toMatchObject({ status, body: { code, meta: { requestUID: reply.headers['x-request-id'] } } });
  expect(reply.text).not.toContain('hunter2');
});

test('no body makes the server fail', async () => {
  await fc.assert(
    fc.asyncProperty(requestBodies, async ({ path, body }) => {
      const reply = await api.call(path, body);
      expect(reply.status, reply.text).toBeLessThan(500);
      if (reply.body.result?.sessionID) await api.call('/api/async/stop', reply.body.result);
    }),
    { seed: 7, numRuns: 200 },
  );
});

test('a program is checked without running, knowing the variables of its session', async () => {
  const sessionID = await api.start();
  await api.message(sessionID, 'function mine() {}');
  expect((await api.call('/api/check', { program: '\nmine()' })).body.diagnostics).toMatchObject([
    { code: 'UNKNOWN_FUNCTION', line: 2 },
  ]);
  expect((await api.call('/api/check', { program: 'mine()', sessionID })).body.diagnostics).toEqual([]);
});

test('the three lists of commands agree', async () => {
  const names = (await api.call('/api/commands')).body.commands.map(({ name }) => name);
  const { commands, commandsJSON } = (await api.call('/api/docs')).body;
  expect(names).toContain('navigate');
  expect(Object.keys(commands)).toEqual(names);
  expect(JSON.parse(commandsJSON)).toEqual((await api.call('/api/async/actions')).body);
});

test('the API description has the fields and limits that requests are checked by', async () => {
  const { paths } = (await api.call('/api/openapi.json')).body;
  const bodyOf = (path: string) => paths[path].post.requestBody.content['application/json'].schema;
  expect(bodyOf('/api/process').properties.browser).toMatchObject({
    required: ['program'],
    properties: { width: { maximum: 10_000 }, timeout: { description: expect.stringContaining('30s') } },
  });
  expect(paths['/api/eke-extract'].post.requestBody.content['multipart/form-data'].schema.allOf).toMatchObject([
    { properties: { mimeType: {} } },
    { required: ['file'] },
  ]);
  expect(bodyOf('/api/async/message').required).toEqual(['sessionID']);
  expect(paths['/api/jobs/{id}'].get.parameters).toMatchObject([{ name: 'id', in: 'path' }]);
});
