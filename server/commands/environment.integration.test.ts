import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { reply } from '../../testing/site.ts';

const open = usePages();
const script = (source) => reply(source, { 'content-type': 'text/javascript' });
const inPage = (source, options = {}) => `evaluateJS(${JSON.stringify(source)}, ${JSON.stringify(options)})`;

test("an init script runs once before the page's own, in frames and popups too", async () => {
  const show = '<script>document.write(`<h1>${window.runs} ${typeof helper}</h1>`)</script>';
  await using page = await open({
    '/': `${show}<iframe src="{{otherUrl}}/inner"></iframe><a onclick="window.open('/inner')">Go</a>`,
    '/inner': show,
  });
  expect(
    await page.value(`addInitScript('() => { window.runs = [document.scripts.length] }'); addInitScript('runs.push("b") // end');
      addInitScript('function helper() { runs = "called" }');
      var all = [text('h1')]; reload(); all.push(text('h1'), text('iframe >> h1')); click('a'); switchTab(1); [...all, text('h1')]`),
  ).toEqual(['undefined undefined', ...Array(3).fill('0,b function')]);
  expect(await page.failure("addInitScript('window.a = ')")).toMatchObject({
    code: 'PAGE_EXCEPTION',
    message: expect.stringContaining('SyntaxError'),
  });
});

test('the clock is set at once and for later pages, frames and workers, and runs unless it is frozen', async () => {
  await using page = await open(
    {
      '/': '<iframe src="{{otherUrl}}/inner"></iframe><script>saw(new Date().getFullYear()); const Kept = Date</script>',
      '/inner': '',
      '/worker.js': script('postMessage(new Date().getFullYear())'),
    },
    { timezone: 'America/New_York', clock: '2040-06-01' },
  );
  expect(await page.seen()).toEqual([2040]);
  const probe = inPage(`[new Kept().getDate(), Date().slice(4, 15), new Intl.DateTimeFormat('en').format(),
    String(Temporal.Now.plainDateISO()), new Date(0).getTime(), new (class extends Date {})() instanceof Date]`);
  expect(await page.value(`setClock('2031-03-09'); ${probe}`)).toEqual([
    9,
    'Mar 09 2031',
    '3/9/2031',
    '2031-03-09',
    0,
    true,
  ]);
  const year = 'new Date().getFullYear()';
  const inWorker = "new Promise((done) => new Worker('/worker.js').onmessage = ({ data }) => done(data))";
  expect(
    await page.value(`reload(); [${inPage('seen[0]')}, ${inPage(year, { iframe: 'iframe' })}, ${inPage(inWorker)}]`),
  ).toEqual([2031, 2031, 2031]);
  const later = inPage('new Promise((done) => setTimeout(() => done(Date.now()), 30))');
  const [running, frozen] = await page.value(
    `setClock(1000); var a = ${later}; setClock(1000, { frozen: true }); [a, ${later}]`,
  );
  expect([running > 1000 && running < 600_000, frozen]).toEqual([true, 1000]);
  for (const time of ['tomorrow', '03/09/2031', '2031-02-30'])
    expect((await page.failure(`setClock('${time}')`)).code).toBe('INVALID_ARGUMENT');
});

test('the window is resized for the page, for later tabs and for copies', async () => {
  await using page = await open(
    '<style>@media (width > 500px) { nav { display: none } }</style><nav>Menu</nav><script>onresize = () => saw(innerWidth)</script>',
  );
  expect(
    await page.value(`copyPage('a'); openCopy('a'); closeCopy(); setViewportSize({ width: 400, height: 700 });
      var all = [${inPage('seen.at(-1)')}]; copyPage('a'); openCopy('a'); assertVisible('nav', { timeout: 0 }); closeCopy();
      newTab(url); [...all, ${inPage('[innerWidth, innerHeight]')}]`),
  ).toEqual([400, [400, 700]]);
});

test('offline holds for the page, its service worker and an open socket, until it is lifted', async () => {
  const socket = ({ headers, socket: raw }) => {
    const accept = createHash('sha1').update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`);
    raw.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept.digest('base64')}\r\n\r\n`,
    );
  };
  await using page = await open({
    '/': `<script>navigator.serviceWorker.register('/sw.js'); const socket = new WebSocket('/socket');
      onoffline = ononline = ({ type }) => saw(type)</script>`,
    '/sw.js': script(`onactivate = () => clients.claim();
      onfetch = (event) => event.respondWith(fetch(event.request).catch(() => new Response('from the cache')))`),
    '/news': reply('fresh'),
    '/socket': socket,
  });
  const news = inPage("fetch('/news').then((reply) => reply.text())");
  expect(
    await page.value(`waitForFunction('navigator.serviceWorker.controller && socket.readyState === 1');
      setOffline(true); waitForFunction('socket.readyState === 3 && !navigator.onLine'); var all = [${news}, request('/news').body];
      setOffline(false); [...all, ${news}, ${inPage('seen')}]`),
  ).toEqual(['from the cache', 'fresh', 'fresh', ['offline', 'online']]);
  const { failure } = await page.client.tryRun(`navigate('${page.site.url}')`, { offline: true });
  expect(failure.netError).toBe('net::ERR_INTERNET_DISCONNECTED');
});

test('pages get a position and permissions from options and from commands', async () => {
  await using page = await open('', { geolocation: { latitude: 1.5, longitude: 2 }, permissions: ['notifications'] });
  const where = inPage(
    'new Promise((done) => navigator.geolocation.getCurrentPosition(({ coords }) => done(coords.latitude), ({ code }) => done(`error ${code}`)))',
  );
  const granted = inPage(`Promise.all(['notifications', 'camera', 'clipboard-write'].map((name) =>
    navigator.permissions.query({ name }).then(({ state }) => state === 'granted')))`);
  expect(
    await page.value(`var all = [${where}, ${granted}]; clearPermissions(); grantPermissions('camera', { origin: otherUrl });
      all.push(${granted}); setGeolocation({ latitude: -3, longitude: 4 }); newTab(otherUrl); [...all, ${where}, ${granted}]`),
  ).toEqual([1.5, [true, false, true], [false, false, true], -3, [false, true, true]]);
  const { parameters } = (await page.client.commands()).find(({ name }) => name === 'grantPermissions');
  await page.value(`grantPermissions(${JSON.stringify(parameters[0].schema.anyOf[1].enum)})`);
  expect((await page.failure('setGeolocation({ latitude: 91, longitude: 0 })')).code).toBe('INVALID_ARGUMENT');
});

describe('the clipboard', () => {
  const html = `<button id="link" onclick="navigator.clipboard.writeText('link of ' + location.port)">Copy</button>
    <button id="old" onclick="field.value = 'the old way'; field.select(); document.execCommand('copy')">Copy</button>
    <button id="rich" onclick="navigator.clipboard.write([new ClipboardItem({ 'text/html': new Blob(['<b>B</b>'], { type: 'text/html' }) })])">Copy</button>
    <button id="broken">Copy</button> <button id="read" onclick="navigator.clipboard.readText().then(saw, ({ name }) => saw(name))">Paste</button>
    <input id="field"><input id="own" value="x" oncopy="event.clipboardData.setData('text/plain', 'own'); event.preventDefault(); event.stopPropagation()">`;

  test('has what a page copies in any way, and gives it to a paste', async () => {
    await using page = await open(html);
    expect(
      await page.value(`setClipboard(''); click('#old'); var all = [getClipboard()]; reload();
        click('#own'); press('Control+A'); press('Control+C'); all.push(getClipboard());
        click('#rich'); all.push(getClipboard({ type: 'text/html' }));
        setClipboard('Zoë'); click('#field'); press('Control+V'); assertValue('#field', 'Zoë');
        click('#read'); waitForFunction('seen.length === 1'); clearPermissions(); click('#read');
        [...all, waitForFunction('seen.length === 2 && seen')]`),
    ).toEqual(['the old way', 'own', '<b>B</b>', ['Zoë', 'NotAllowedError']]);
  });

  test('pastes only what its own session copied, with no setting, also into a frame that a script has written', async () => {
    const editor = `<iframe></iframe><script>const { document: inner } = frames[0];
      inner.open(); inner.write('<input>'); inner.close()</script>`;
    await using page = await open(html + editor);
    await using other = await open(html);
    const paste = (field) => `fill('${field}', ''); press('Control+V'); getElementValueN('${field}', 0)`;
    await other.value("click('#old')");
    expect([await page.value(paste('#field')), await page.value(paste('iframe >> input'))]).toEqual(['', '']);
    await page.value("click('#link')");
    await other.value("click('#old')");
    expect(await page.value(paste('iframe >> input'))).toBe(`link of ${new URL(page.site.url).port}`);
    expect(await other.value(paste('#field'))).toBe('the old way');
  });

  test('holds a picture', async () => {
    await using page =
      await open(`<canvas id="dot" width="3" height="2"></canvas><input onpaste="createImageBitmap(event.clipboardData.files[0]).then(({ width }) => saw(width))">
      <button onclick="navigator.clipboard.write([new ClipboardItem({ 'image/png': new Promise((done) => dot.toBlob(done)) })])">Copy</button>`);
    const program =
      "click('button'); getClipboard({ type: 'image/png' }); press('Control+V', { selector: 'input' }); waitForFunction('seen[0]')";
    expect(await page.value(program)).toBe(3);
  });

  test('never has what another session copied', async () => {
    await using page = await open(html);
    await using other = await open(html);
    await page.value("setClipboard(''); click('#link')");
    await other.value("click('#link'); click('#old')");
    expect(await page.value('getClipboard()')).toBe(`link of ${new URL(page.site.url).port}`);
    expect(await other.value("setClipboard(''); click('#broken'); getClipboard({ timeout: 100 })")).toBe('');
  });
});
