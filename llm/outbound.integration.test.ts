import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { createModel, outboundFetch, readModelSettings } from './index.ts';

/** It answers plain requests itself, and refuses tunnels. */
async function startProxy(variablesFor) {
  const seen = [];
  const proxy = createServer(async (request, response) => {
    seen.push({ url: request.url, login: request.headers['proxy-authorization'], body: await text(request) });
    response.end(JSON.stringify({ choices: [{ message: { content: '{"ready":true}' } }] }));
  }).on('connect', (request, socket) => {
    seen.push({ url: request.url });
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${proxy.address().port}`;
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy', 'HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'])
    vi.stubEnv(name, variablesFor(host)[name]);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    proxy.close().closeAllConnections();
  });
  return { seen, host };
}

const ask = (env) =>
  createModel(readModelSettings(env)).ask({
    name: 'a',
    system: '',
    prompt: '',
    schema: z.object({ ready: z.boolean() }),
  });

test('a model is reached through the proxy, with its password, and a refusal names the setting', async () => {
  const { seen } = await startProxy((host) => ({ http_proxy: `http://me:p%40ss@${host}`, HTTPS_PROXY: host }));
  expect((await ask({ OPENAI_BASE_URL: 'http://model.test/v1' })).value).toEqual({ ready: true });
  expect(seen.at(-1)).toMatchObject({
    url: 'http://model.test/v1/chat/completions',
    login: `Basic ${btoa('me:p@ss')}`,
  });

  await expect(ask({ OPENAI_BASE_URL: 'https://model.test/v1' })).rejects.toMatchObject({
    message: expect.stringContaining('403'),
    hint: expect.stringContaining('HTTPS_PROXY'),
  });
  expect(seen.at(-1).url).toBe('model.test:443');
});

test('this machine and the hosts of NO_PROXY are reached directly', async () => {
  const { seen, host } = await startProxy((host) => ({ HTTP_PROXY: host, NO_PROXY: '[::ffff:7f00:1]' }));
  await outboundFetch(`http://${host}/own`);
  // The same machine, by an address that does not look like it. Where there is no IPv6, it fails without the proxy.
  await outboundFetch(`http://${host.replace('127.0.0.1', '[::ffff:7f00:1]')}/own`).catch(() => {});
  expect(new Set(seen.map(({ url }) => url))).toEqual(new Set(['/own']));
});

test('a form is sent as a form, and a proxy that is no address is named', async () => {
  const { seen } = await startProxy((host) => ({ HTTP_PROXY: host }));
  const body = new FormData();
  body.set('file', new File(['All passed.'], 'report.html'));
  await outboundFetch('http://tracker.test/', { method: 'POST', body });
  expect(seen[0].body).toMatch(/filename="report.html".*All passed\./s);

  vi.stubEnv('HTTP_PROXY', 'ftp://me:secret@proxy.test');
  await expect(outboundFetch('http://tracker.test/')).rejects.toThrow(/^HTTP_PROXY is not the address of a proxy$/);
});
