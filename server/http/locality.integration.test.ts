import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestServer } from '../../testing/server.ts';
import { apiOf, patiently, serveGate } from './testing/api.ts';

let server;
let api;
let internal;
let listed;
beforeAll(async () => {
  [internal, listed] = await Promise.all([serveGate(), serveGate()]);
  server = await startTestServer({ BAAS_ALLOW_HOSTS: new URL(listed.url).host, BAAS_WARM_CONTEXTS: '1' });
  api = apiOf(server);
});
afterAll(() => Promise.all([server, internal, listed].map((part) => part[Symbol.asyncDispose]())));

test('a token reaches a loopback service only if it is listed, whichever way it asks', async () => {
  const tenant = await api.tokenFor('team-a', ['browser', 'documents']);
  const url = `${internal.url}/token`;
  const codeOf = async (path, body) => {
    const { body: reply } = await tenant.call(path, body);
    return (reply.result ?? reply).failure?.code ?? reply.code;
  };
  const program = `navigate('${url}')`;
  const sessionID = await tenant.start();
  const inSession = (source) => tenant.message(sessionID, source);

  expect((await inSession(`navigate('${listed.url}/app'); text('h1')`)).body.value).toBe('/app');
  await inSession(`evaluateJS('fetch("${url}", { mode: "no-cors" }).catch(() => 0)')`);
  expect((await inSession(`uploadFileFromUrl('${url}', 'input')`)).body.error).toContain('BAAS_ALLOW_HOSTS');
  expect([
    await codeOf('/api/async/message', { sessionID, program }),
    await codeOf('/api/process', { program }),
    await codeOf('/api/process', { program: 'getURL()', useProxy: internal.url }),
    await codeOf('/api/convert', { url }),
    await codeOf('/api/readability', { url, forceUseBrowser: true }),
    await codeOf('/api/pdf-to-images', { pdfUrl: url }),
  ]).toEqual(Array(6).fill('URL_BLOCKED'));
  await tenant.call('/api/render-markdown', { markdown: `![a](${url})`, outputFormat: 'docx' });
  const { id } = (await tenant.call('/api/jobs', { program })).body;
  const jobFailure = async () => (await tenant.call(`/api/jobs/${id}`)).body.result?.failure;
  await expect.poll(jobFailure, patiently).toMatchObject({ code: 'URL_BLOCKED' });
  expect(internal.visits).not.toContain('/token');
});

test('the key reaches it, but not through a proxy', async () => {
  const body = JSON.stringify({ program: `navigate('${internal.url}/key'); text('h1')` });
  const authorization = `Bearer ${server.apiKey}`;
  const send = async (headers) => {
    const sent = request(`${server.url}/api/process`, { method: 'POST', headers: { authorization, ...headers } });
    const { result } = JSON.parse(await text((await once(sent.end(body), 'response'))[0]));
    return result.failure?.code ?? result.value;
  };
  expect(await send({ host: 'localhost:8090' })).toBe('/key');
  for (const sign of [{ 'x-forwarded-for': '203.0.113.9' }, { forwarded: 'for=a' }, { host: 'baas.example.com' }])
    expect(await send(sign)).toBe('URL_BLOCKED');

  const { port, host } = new URL(server.url);
  const asNginx = connect(Number(port), '127.0.0.1');
  asNginx.write(
    `POST /api/process HTTP/1.0\r\nHost: ${host}\r\nAuthorization: ${authorization}\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
  );
  expect(await text(asNginx)).toContain('Only the key itself, sent through no proxy');
});
