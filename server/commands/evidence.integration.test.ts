import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { usePages } from '../../testing/pages.ts';
import { reply, serveSite } from '../../testing/site.ts';
import { browsersOf, renderersOf } from '../http/testing/processes.ts';
import { spawnServer } from '../http/testing/server-process.ts';

const open = usePages({ BAAS_WARM_CONTEXTS: '0', BAAS_MEMORY_BUDGET_MB: '16' });
const small = { width: 640, height: 360 };
const secret = 'tent-peg-4242';

/** Plays a video in the browser, and gives the colours that fill more than a speck of each tenth of a second. */
async function watch(base64) {
  await using player = await open({
    '/': `<video src="/v.webm"></video><script>
      async function colours() {
        const video = document.querySelector('video');
        video.src = URL.createObjectURL(await (await fetch('/v.webm')).blob());
        await new Promise((done, fail) => { video.onloadeddata = done; video.onerror = () => fail(video.error.message) });
        const { videoWidth: width, videoHeight: height, duration } = video;
        const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true }), frames = [];
        for (let at = 0; at < duration; at += Math.max(0.1, duration / 40)) {
          await new Promise((done) => { video.onseeked = done; video.currentTime = at });
          pen.drawImage(video, 0, 0);
          const { data } = pen.getImageData(0, 0, width, height), counts = { red: 0, green: 0, blue: 0 };
          for (let i = 0; i < data.length; i += 4)
            Object.keys(counts).forEach((name, c) => counts[name] += data[i + c] - Math.max(data[i + (c + 1) % 3], data[i + (c + 2) % 3]) > 90);
          frames.push(Object.keys(counts).filter((name) => counts[name] > 10).join());
        }
        return { width, height, shown: frames.filter((one, at) => one && one !== frames[at - 1]) };
      }</script>`,
    '/v.webm': reply(Buffer.from(base64, 'base64'), { 'content-type': 'video/webm' }),
  });
  return await player.value("evaluateJS('colours()', { timeout: '2m' })", { timeout: '3m' });
}

describe('the video', () => {
  test('of a run that failed plays, and follows the pages and tabs in order', async () => {
    await using page = await open({
      '/red': '<body bgcolor="red"><a href="{{otherUrl}}/green" target="_blank" style="color:#000">Go</a>',
      '/green': '<body bgcolor="lime" onclick="document.bgColor = \'blue\'"><h1>Next</h1>',
    });
    const { failure, video, warnings } = await page.client.tryRun(
      `navigate('${page.site.url}/red'); sleep('2s'); click('a'); switchTab(1); sleep('2s'); click('h1'); assertText('h1', 'Paid', { timeout: 0 })`,
      { recordVideo: true, timeout: '2m', ...small },
    );
    expect([failure.code, warnings]).toEqual(['ASSERTION_FAILED', undefined]);
    expect(await watch(video)).toEqual({ ...small, shown: ['red', 'green', 'blue'] });
    expect((await page.failure('saveVideo()')).hint).toContain('recordVideo');
  });

  test.runIf(process.platform === 'linux')('of a run or a session outlasts its page and its browser', async () => {
    await using server = await spawnServer({ BAAS_WARM_CONTEXTS: '0' });
    await using site = await serveSite({
      '/': '<body bgcolor="lime">',
      '/crash': () => {
        for (const { pid } of renderersOf(server.pid)) process.kill(pid, 'SIGKILL');
      },
      '/die': () => {
        for (const { pid } of browsersOf(server.pid)) process.kill(-pid, 'SIGKILL');
      },
    });
    const client = new BaasClient(server);
    const options = { recordVideo: true, timeout: '2m', ...small };
    const program = (end) => `navigate('${site.url}'); sleep('2s'); evaluateJS('fetch("${end}")')`;
    const { failure, video } = await client.tryRun(program('/die'), options);
    expect(failure.code).toBe('PAGE_CRASHED');
    expect((await watch(video)).shown).toEqual(['green']);

    const session = await client.createSession(options);
    await expect(session.run(program('/crash'))).rejects.toThrow();
    await expect(session.getURL()).rejects.toMatchObject({ code: 'SESSION_LOST' });
    expect((await watch(Buffer.from(await session.saveVideo()).toString('base64'))).shown).toEqual(['green']);
  });

  test('covers a secret that moves, blinks, is being typed or is in a frame, and leaves the page as it is', async () => {
    // Only secrets are red.
    const style =
      '<style>b, input { color: red; font: bold 24px sans-serif } @keyframes go { to { translate: 120px 20px } }</style>';
    await using page = await open(
      {
        '/': `${style}<div style="background:lime;height:20px;position:fixed;inset:auto 0 0"></div><b id="still">${secret}</b> <input>
          <p style="animation:go 2s infinite alternate"><b>${secret.toUpperCase()}</b></p><p id="blink" style="height:30px"></p>
          <span><template shadowrootmode="closed">${style}<b>${secret}</b></template></span> <canvas id="drawn" width="200" height="30"></canvas>
          <script>Object.assign(drawn.getContext('2d'), { fillStyle: 'red', font: 'bold 24px sans-serif' }).fillText('${secret}', 0, 24)</script>
          <iframe src="{{otherUrl}}/frame" style="margin-left:300px;height:100px"></iframe>
          <script>setInterval(() => blink.innerHTML = blink.innerHTML ? '' : '<b>${encodeURIComponent(`${secret}!`)}</b>', 40)</script>`,
        '/frame': `${style}<div style="background:blue;height:20px"></div><b>${secret}</b>`,
      },
      { recordVideo: true, secrets: { code: secret }, ...small },
    );
    const { value, downloadedFile } = await page.run(
      `sendKeysToElement('input', getSecret('code').slice(0, 8)); sleep('2s'); takeScreenshot('meanwhile');
      var colour = evaluateJS('getComputedStyle(still).color'); saveVideo(); colour`,
      { timeout: '3m' },
    );
    expect(value).toBe('rgb(255, 0, 0)');
    const { shown } = await watch(downloadedFile);
    expect(shown).toContain('green,blue');
    expect(shown.join()).not.toContain('red');
  });
});

describe('the HAR', () => {
  const require = createRequire(import.meta.url);
  const ajv = new Ajv({ strict: false, validateSchema: false, validateFormats: false });
  const isHar = ajv.addSchema(Object.values(require('har-schema'))).getSchema('har.json#');
  const json = (value, more) => reply(JSON.stringify(value), { 'content-type': 'application/json', ...more });
  const read = (base64) => JSON.parse(Buffer.from(base64, 'base64').toString());

  test('has each hop with its headers and bodies, and no secret or credential', async () => {
    const [token, sid] = ['issued-by-the-app-1', 'a-long-session-identifier'];
    await using page = await open({
      '/app': `<button onclick="go()">Go</button><input><script>async function go() {
        const pin = document.querySelector('input').value;
        const { jwt } = await (await fetch('/login?pin=' + encodeURIComponent(pin), { method: 'POST', body: JSON.stringify({ pin, password: 'hunter' + 2 }) })).json();
        await fetch('/orders', { headers: { authorization: 'Bearer ' + jwt } });
        await fetch('/blocked').catch(() => document.title = 'done') }</script>`,
      '/login': reply('', { status: 303, location: '/me', 'set-cookie': [`sid=${sid}; HttpOnly`, 'pin=77'] }),
      '/me': json({ name: 'Zoë', jwt: token, session: sid }),
      '/orders': json({ error: 'Out of stock' }, { status: 500, 'cache-control': 'no-store' }),
    });
    const { har, error } = await page.client.tryRun(
      `route('/blocked', { abort: true }); navigate('${page.site.url}/app'); fill('input', getSecret('pin')); click('button');
      assertTitle('done'); request('/me', { method: 'PUT', json: { pin: getSecret('pin') } })`,
      { recordHar: true, secrets: { pin: 'p&n "é" 1' }, headers: { 'X-Stage': 'let-me-in' }, timeout: '2m' },
    );
    expect(error).toBeNull();
    const file = read(har);
    expect(isHar(file), ajv.errorsText(isHar.errors)).toBe(true);
    const entries = file.log.entries.filter(({ request }) => !request.url.endsWith('favicon.ico'));
    const me = '{"name":"Zoë","jwt":"<secret>","session":"<secret>"}';
    expect(
      entries
        .slice(1)
        .map(({ request, response }) => [
          `${request.method} ${request.url.slice(page.site.url.length)} ${response.status}`,
          request.postData?.text,
          response.content.text ?? response._error,
        ]),
    ).toEqual([
      ['POST /login?pin=%3Csecret%3E 303', '{"pin":"<secret>","password":"<secret>"}', undefined],
      ['GET /me 200', undefined, me],
      ['GET /orders 500', undefined, '{"error":"Out of stock"}'],
      ['GET /blocked 0', undefined, expect.stringContaining('net::ERR_FAILED')],
      ['PUT /me 200', '{"pin":"<secret>"}', me],
    ]);
    const lines = ({ headers }) => headers.map(({ name, value }) => `${name.toLowerCase()}: ${value}`);
    expect(lines(entries[1].response)).toContain('set-cookie: sid=<secret>; HttpOnly');
    expect(lines(entries[3].request)).toEqual(
      expect.arrayContaining([
        'cookie: sid=<secret>; pin=<secret>',
        'authorization: Bearer <secret>',
        'x-stage: <secret>',
      ]),
    );
    for (const hidden of [token, sid, 'hunter2', 'let-me-in', 'p%26n'])
      expect(JSON.stringify(file)).not.toContain(hidden);
  });

  test('masks the credentials of a multipart form and an API key that no one named, as the trace does a header', async () => {
    await using page = await open(
      '<form method="post" enctype="multipart/form-data"><input name="user" value="ada"><input name="password"></form>',
      { recordHar: true },
    );
    const { downloadedFile, trace } = await page.run(`fill('[name=password]', 'plum-4471'); submit('form');
      request('/?api_key=pear-5582', { json: { apiKey: 'fig-6693' }, headers: { Authorization: 'Bearer lime-7704' } }); saveHar()`);
    expect(atob(downloadedFile)).toContain('ada');
    expect(atob(downloadedFile)).not.toMatch(/plum|pear|fig-|lime/);
    expect(trace[2].args[1].headers).toEqual({ Authorization: '<secret>' });
  });

  test('gives up its oldest requests when the memory budget is full, and the session goes on', async () => {
    await using page = await open({ '/big': reply('x'.repeat(900_000)), '/last': 'Last' }, { recordHar: true });
    const { warnings } = await page.run(
      "for (var i = 0; i < 12; i++) evaluateJS('fetch(\"/big\").then((r) => r.text()).then(() => 1)'); sleep('1500ms'); navigate(url + '/last')",
      { timeout: '2m' },
    );
    expect(warnings).toContainEqual(expect.stringContaining('no more memory'));
    expect(await page.value("text('body')")).toBe('Last');
  });
});

test('the requests that a route holds back count in the memory budget', async () => {
  await using page = await open('');
  const post = "for (let n = 0; n < 30; n++) fetch('/slow', { method: 'POST', body: 'x'.repeat(5e5) })";
  const failure = await page.failure(`route('/slow', { delay: '1h' }); evaluateJS("${post}; 1"); waitForText('never')`);
  expect(failure.code).toBe('LIMIT_EXCEEDED');
});
