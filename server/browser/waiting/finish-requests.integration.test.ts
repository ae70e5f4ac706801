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
    '/idle': `<input id=cleared oninput="this.dataset.timer = setTimeout(alert, 30000); clearTimeout(this.dataset.timer)">
      <input id=plain><script>
        // Each tick puts off a timer that would be named, if it were taken for the edit's.
        let idle;
        const putOff = () => { clearTimeout(idle); idle = setTimeout(alert, 30000) };
        const start = {
          chain: function tick() { putOff(); if (!plain.value) setTimeout(tick, 10) },
          async loop() { while (!plain.value) { await new Promise((go) => setTimeout(go, 10)); putOff() } },
        };
      </script>`,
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

test.each([
  "fill('#cleared', 'a')",
  "evaluateJS('start.chain()'); fill('#plain', 'a')",
  "evaluateJS('void start.loop()'); fill('#plain', 'a')",
])('a cleared timer, or one that a clock sets, is not awaited after %s', async (program) => {
  await using shop = await serveShop();
  const { error, warnings } = await shop.run(`navigate('${shop.url}/idle'); ${program}`);
  expect([error, warnings]).toEqual([null, undefined]);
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
