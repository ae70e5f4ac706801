import { expect, test } from 'vitest';
import { usePages } from '../../../../testing/pages.ts';
import { reply } from '../../../../testing/site.ts';

const open = usePages();
const tracked = { trackTimers: true };
// No page here is quiet for an hour, so only one that is shown to be idle settles.
const settle = (limit) => `waitForSettled('1h', 'timeout:${limit}')`;

test('an idle page settles without the quiet time, but only when its timers are tracked', async () => {
  const html = '<p>Still</p><script>setTimeout(saw, 7_200_000); clearInterval(setInterval(saw, 50))</script>';
  await using page = await open(html, tracked);
  await using untracked = await open(html);
  expect([await page.value(settle('9s')), await untracked.value(settle('500ms'))]).toEqual([true, false]);
});

test.each([
  ['a timer', 'setTimeout(done, 400)'],
  ['a chain of timers', 'setTimeout(() => setTimeout(done, 200), 200)'],
  ['an interval', 'let n = 0; const id = setInterval(() => ++n === 4 && (clearInterval(id), done()), 100)'],
  ['a run of frames', 'let n = 0; (function next() { ++n < 25 ? requestAnimationFrame(next) : done() })()'],
  ['an idle callback', 'requestIdleCallback(() => setTimeout(done, 200))'],
  [
    'work in slices',
    `const { port1, port2 } = new MessageChannel(); const end = Date.now() + 400;
     port1.onmessage = () => { for (const t = Date.now() + 5; Date.now() < t; ); Date.now() < end ? port2.postMessage(0) : done() };
     port2.postMessage(0)`,
  ],
  ['a request, then a timer', "fetch('/slow').then((r) => r.text()).then(() => setTimeout(done, 200))"],
  ['an animation', 'out.animate({ opacity: 0.5 }, 400).onfinish = done'],
  ['a signal that times out', 'AbortSignal.timeout(300).onabort = done'],
  [
    'messages to itself',
    `const end = Date.now() + 400; onmessage = () => (Date.now() < end ? postMessage(0) : done()); postMessage(0)`,
  ],
  ['an observer', 'new IntersectionObserver(() => setTimeout(done, 200)).observe(out)'],
])('%s is waited for', async (_name, work) => {
  const script = `const done = () => { out.textContent = 'Done' }; function go() { ${work} }`;
  const html = `<button onclick="go()">Go</button><p id=out>Not yet</p><script>${script}</script>`;
  await using page = await open({ '/': html, '/slow': reply('', { after: 200 }) }, tracked);
  expect(await page.value(`click('button'); [${settle('9s')}, text('#out')]`)).toEqual([true, 'Done']);
});

test.each([
  ['a worker', "new Worker('/worker.js')"],
  ['a WebSocket', "new WebSocket('ws://' + location.host)"],
  ['an event stream', "new EventSource('/events')"],
  ['a database', "indexedDB.open('notes')"],
  ['a service worker', "navigator.serviceWorker.register('/worker.js')"],
  ['a picture to decode', 'createImageBitmap(new ImageData(9, 9))'],
  ['a download', "Object.assign(document.createElement('a'), { href: 'data:,hello', download: 'a.txt' }).click()"],
  ['a frame', "document.body.append(document.createElement('iframe'))"],
  ['a timed refresh', "document.head.innerHTML = '<meta http-equiv=Refresh content=600>'"],
])('a page with %s gets the whole quiet time', async (_name, work) => {
  const events = (_request, response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write(':\n');
  const html = `<button onclick="go()">Go</button><script>function go() { ${work} }</script>`;
  await using page = await open({ '/': html, '/worker.js': '', '/events': events }, tracked);
  expect(await page.value(`[${settle('9s')}, click('button'), ${settle('500ms')}]`)).toEqual([true, null, false]);
});

test.each([
  ['at once', 'done()'],
  ['after a lull', 'new IntersectionObserver(() => setTimeout(done, 200)).observe(out)'],
])('the screenshot of a wait shows what a page drew %s', async (_name, work) => {
  const script = `const done = () => { out.textContent = 'Done' }; function go() { ${work} }`;
  await using page = await open(`<b onclick="go()">Go</b><p id=out>Not yet</p><script>${script}</script>`, tracked);
  const { screenshots } = await page.run(`takeScreenshot('before', 'viewport'); click('b');
    waitForSettled('1h', 'screenshot:settled'); waitForText('Done'); takeScreenshot('after', 'viewport')`);
  expect([screenshots.before, screenshots.after].map((one) => one === screenshots.settled)).toEqual([false, true]);
});

test('a timer whose id is cleared as text is not awaited', async () => {
  await using page = await open('<script>clearTimeout(String(setTimeout(saw, 600_000)))</script>', tracked);
  expect(await page.value(settle('9s'))).toBe(true);
});

test('the page finds its timers and classes working as before', async () => {
  await using page = await open(
    `<script>
      setTimeout(saw, 0, 'argument');
      setTimeout("saw('string')");
      clearTimeout(setTimeout(saw, 0, 'cleared'));
      cancelAnimationFrame(requestAnimationFrame(() => saw('cancelled')));
      class Socket extends WebSocket {}
      saw([new Socket('ws://' + location.host) instanceof Socket, WebSocket.OPEN, setTimeout.name]);
    </script>`,
    tracked,
  );
  await page.value('waitForSettled()');
  expect(await page.seen()).toEqual([[true, 1, 'setTimeout'], 'argument', 'string']);
});
