import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestServer } from '../../../testing/server.ts';
import { reply, serveSite } from '../../../testing/site.ts';
import { apiOf, patiently } from '../../http/testing/api.ts';

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

async function serveShop() {
  const posts = [];
  const site = await serveSite({
    '/': `<script>fetch('/never')</script>
      <a onclick="fetch('/token').then((r) => r.text()).then(() => fetch('/token')).then(() => fetch('/buy', { method: 'POST' }))">Buy</a>
      <b onclick="fetch('/never', { method: 'POST' })">Hang</b> <i onclick="for (;;);">Freeze</i>
      <input id=plain oninput="clearTimeout(this.timer); this.timer = setTimeout(save, 1500)">
      <input id=renewed oninput="setTimeout(() => setTimeout(save, 400), 400)">
      <input id=interval onkeyup="this.timer = setInterval(() => save(clearInterval(this.timer)), 600)">
      <input id=late oninput="setTimeout(save, 30000)"> <u onclick="setTimeout(save, 600); setTimeout(save, 20000)">More</u>
      <script>function save() { fetch('/buy', { method: 'POST' }) }</script>`,
    '/token': reply('t', { after: 400 }),
    '/buy': (request, response) => response.end(String(posts.push(request.method))),
    '/never': () => {},
  });
  const run = async (program, fields = {}) =>
    (await apiOf(server).call('/api/process', { program: `navigate('${site.url}'); ${program}`, ...fields })).body
      .result;
  return { ...site, posts, run };
}

test.each(["click('a')", "click('a'); evaluateJS('1'); throw 'stop'"])(
  'a run of %s lets its requests finish',
  async (program) => {
    await using shop = await serveShop();
    const { warnings } = await shop.run(program);
    expect([shop.posts, warnings]).toEqual([['POST'], undefined]);
  },
);

test.each([
  "sendKeysToElement('#plain', 'abc')",
  "fill('#renewed', 'a')",
  "sendKeysToElement('#interval', 'a')",
  "click('u')",
])('a run that ends with %s waits for the debounced save', async (program) => {
  await using shop = await serveShop();
  const { warnings } = await shop.run(program);
  expect([shop.posts, warnings]).toEqual([['POST'], undefined]);
});

test('a timer of an edit that is too long to wait for is named', async () => {
  await using shop = await serveShop();
  expect((await shop.run("fill('#late', 'a')")).warnings).toEqual([expect.stringContaining('before a timer')]);
});

test('a session that is stopped right after a click lets its requests finish', async () => {
  await using shop = await serveShop();
  const api = apiOf(server);
  const sessionID = await api.start();
  await api.message(sessionID, `navigate('${shop.url}'); click('a')`);
  await api.call('/api/async/stop', { sessionID });
  await expect.poll(() => shop.posts, patiently).toEqual(['POST']);
});

test('a write that does not finish is named, and a read that the page began by itself is not', async () => {
  await using shop = await serveShop();
  expect(await shop.run("click('b')")).toMatchObject({
    error: null,
    warnings: [`POST ${shop.url}/never was cut off: it had not finished when the run ended.`],
  });
});

test('the final screenshot of a frozen page is given up', async () => {
  await using shop = await serveShop();
  const { failure, log } = await shop.run("click('i')", { timeout: '4s', returnScreenshot: true });
  expect(failure.code).toBe('PROGRAM_TIMEOUT');
  expect(log).toEqual(['The final screenshot could not be taken: the page did not answer in time']);
});
