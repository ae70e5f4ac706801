import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { inField, replacing } from './fault.ts';
import { startProxy } from './proxy.ts';

/** A proxy in front of an app that answers with what it was sent. */
async function proxyWith(...rules) {
  const asked = [];
  const app = createServer(async (request, response) => {
    asked.push(request.url);
    const { host, 'content-type': type = 'text/plain' } = request.headers;
    response.writeHead(200, { 'x-asked': `${host}${request.url}`, 'content-type': type, 'set-cookie': ['a=1', 'b=2'] });
    response.end(await buffer(request));
  });
  await once(app.listen(0, '127.0.0.1'), 'listening');
  const proxy = await startProxy(`http://127.0.0.1:${app.address().port}`, rules);
  onTestFinished(async () => {
    await proxy[Symbol.asyncDispose]();
    app.close();
  });
  return { ...proxy, asked, post: (path, body) => fetch(proxy.url + path, { method: 'POST', body }) };
}

test('what a fault does not apply to passes as it is, with its host and cookies', async () => {
  const proxy = await proxyWith({ on: /^POST \/other/, status: 500 });
  const bytes = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  const answer = await proxy.post('/save?a=1', bytes);
  expect(new Uint8Array(await answer.arrayBuffer())).toEqual(bytes);
  expect(`http://${answer.headers.get('x-asked')}`).toBe(`${proxy.url}/save?a=1`);
  expect(answer.headers.getSetCookie()).toEqual(['a=1', 'b=2']);
  expect(proxy.hasStruck()).toBe(false);
  expect((await proxy.post('/other')).status).toBe(500);
  expect(proxy.hasStruck()).toBe(true);
});

test.each([URLSearchParams, FormData])('one field of %o is changed, and no other', async (Form) => {
  const proxy = await proxyWith({ on: /^POST/, request: inField('issue[notes]', (notes) => notes.slice(0, 3)) });
  const form = new Form();
  form.set('issue[notes]', 'one\r\ntwo');
  form.set('title', 'Café');
  const received = await (await proxy.post('/', form)).formData();
  expect(Object.fromEntries(received)).toEqual({ 'issue[notes]': 'one', title: 'Café' });
});

test('a fault has struck only once it has changed something', async () => {
  const proxy = await proxyWith({ on: /^POST/, path: replacing('asc', 'desc'), response: replacing('35', '3500') });
  await proxy.post('/', '40 €');
  expect(proxy.hasStruck()).toBe(false);
  const answer = await proxy.post('/?sort=asc', '35 €');
  expect(await answer.text()).toBe('3500 €');
  expect(answer.headers.get('x-asked')).toMatch(/sort=desc$/);
  expect(proxy.hasStruck()).toBe(true);
});

test('several rules apply in turn, and can hold a request back or double it', async () => {
  const proxy = await proxyWith(
    { on: /^POST/, response: replacing('a', 'b'), before: (url, earlier) => fetch(`${url}/other-${earlier}`) },
    { on: /^POST \/save/, response: replacing('b', 'c'), twice: true },
  );
  expect(await (await proxy.post('/find', 'a')).text()).toBe('b');
  expect(await (await proxy.post('/save', 'a')).text()).toBe('c');
  expect(proxy.asked).toEqual(['/other-0', '/find', '/other-1', '/save', '/save']);
});
