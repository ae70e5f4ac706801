import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { reply, serveSite } from '../../testing/site.ts';

const deniedHits = [];
const denied = await serveSite({ '/': (request, response) => response.end(String(deniedHits.push(request.url))) });
afterAll(() => denied.close());
const open = usePages({ BAAS_DENY_HOSTS: new URL(denied.url).host });

const json = (value, more = {}) => reply(JSON.stringify(value), { 'content-type': 'application/json', ...more });
const echo = async (request, response) =>
  json({ method: request.method, sent: await text(request), ...request.headers })(request, response);
const redirect = (request, response) => {
  const { searchParams } = new URL(request.url, 'http://site');
  response.writeHead(Number(searchParams.get('status') ?? 302), { location: searchParams.get('to') }).end();
};
const loader = `<button onclick="load('/api/price')">Load</button><script>
  const load = (...args) => fetch(...args).then(async (r) => r.status + ' ' + await r.text(), () => 'failed')</script>`;
const load = (address, init = {}) => `evaluateJS('load("' + ${address} + '", ${JSON.stringify(init)})')`;

describe('request', () => {
  test("shares the page's cookies both ways, also across a redirect", async () => {
    await using page = await open({
      '/': '<script>document.cookie = "theme=dark"; document.cookie = "old=1"; document.cookie = "far=1; path=/admin"</script>',
      '/login': reply('', {
        status: 303,
        location: '/echo',
        'set-cookie': ['sid=a%20b==; HttpOnly; SameSite=lax', 'old=; Max-Age=0', 'stolen=1; Domain=localhost'],
      }),
      '/echo': echo,
    });
    const response = await page.value("request('/login', { form: { user: 'zoë' } })");
    expect(response).toMatchObject({ status: 200, url: `${page.site.url}/echo` });
    expect(JSON.parse(response.body)).toMatchObject({
      method: 'GET',
      sent: '',
      'user-agent': expect.stringContaining('Chrome'),
    });
    const cookiesAt = async (origin) =>
      (await page.value(`navigate(${origin} + '/echo'); JSON.parse(text('body')).cookie ?? ''`)).split('; ').sort();
    expect(JSON.parse(response.body).cookie.split('; ').sort()).toEqual(['sid=a%20b==', 'theme=dark']);
    expect(await cookiesAt('url')).toEqual(['sid=a%20b==', 'theme=dark']);
    expect(await cookiesAt('otherUrl')).toEqual(['']);
  });

  test('sends each kind of body, and reads each kind of response', async () => {
    const picture = Buffer.from([0x89, 0x50, 0, 0, 0xff]);
    await using page = await open({
      '/echo': echo,
      '/to': redirect,
      '/latin': reply(gzipSync(Buffer.from([0x80, 0xe9])), {
        'content-type': 'text/csv; charset=windows-1252',
        'content-encoding': 'gzip',
      }),
      '/picture': reply(picture, { 'content-type': 'image/png' }),
      '/huge': reply('x'.repeat(9 * 2 ** 20)),
    });
    const sent =
      await page.value(`[{ json: { name: 'Zoë' } }, { method: 'put', body: 'a b' }, { form: { q: 'a&b', n: 1 } }, { json: null, body: null }]
      .map((options) => JSON.parse(request('/to?status=307&to=/echo', options).body))
      .map((got) => [got.method, got['content-type'], got.sent])`);
    expect(sent).toEqual([
      ['POST', 'application/json', '{"name":"Zoë"}'],
      ['PUT', 'text/plain; charset=utf-8', 'a b'],
      ['POST', 'application/x-www-form-urlencoded', 'q=a%26b&n=1'],
      ['POST', 'application/json', 'null'],
    ]);
    expect(
      await page.value(
        "['/latin', '/picture', '/missing', '/to?to=/echo'].map((to) => request(to, { maxRedirects: 0 }))",
      ),
    ).toMatchObject([
      { body: '€é' },
      { body: picture.toString('base64'), encoding: 'base64' },
      { status: 404 },
      { status: 302, headers: { location: '/echo' } },
    ]);
    expect((await page.failure("request('/huge')")).code).toBe('LIMIT_EXCEEDED');
  });

  test('keeps credentials to their site', async () => {
    const guarded = (request, response) =>
      request.headers.authorization
        ? echo(request, response)
        : reply('', { status: 401, 'www-authenticate': 'Basic' })(request, response);
    await using page = await open(
      { '/echo': echo, '/to': redirect, '/private': guarded },
      { headers: { 'x-run': '7' }, httpCredentials: { username: 'ann', password: 'pw' } },
    );
    const [near, far] = await page.value(`[url, otherUrl].map((origin) =>
      JSON.parse(request('/to?to=' + origin + '/echo', { headers: { 'X-Key': 'k' } }).body))`);
    expect([near['x-run'], near['x-key'], far['x-run'], far['x-key']]).toEqual(['7', 'k', undefined, undefined]);
    expect(await page.value("[url, otherUrl].map((origin) => request(origin + '/private').status)")).toEqual([
      200, 401,
    ]);
  });

  test('is held to the policy, and says why it failed', async () => {
    const gone = await serveSite({});
    await gone.close();
    await using page = await open({
      '/to': redirect,
      '/never': () => {},
      '/loop': reply('', { status: 302, location: '/loop' }),
    });
    for (const [program, failure] of [
      [`request('${denied.url}')`, { code: 'URL_BLOCKED' }],
      [`request('/to?to=${denied.url}')`, { code: 'URL_BLOCKED' }],
      [`request('${gone.url}')`, { code: 'FETCH_FAILED', netError: 'net::ERR_CONNECTION_REFUSED' }],
      ["request('/loop')", { code: 'FETCH_FAILED', message: expect.stringContaining('20 times') }],
      ["request('/never', { timeout: 200 })", { code: 'STEP_TIMEOUT' }],
      ["request('shop.test/api')", { code: 'INVALID_ARGUMENT' }],
      ["request('/', { method: 'GET', json: {} })", { code: 'INVALID_ARGUMENT' }],
      ["request('/', { body: 'a', json: {} })", { code: 'INVALID_ARGUMENT' }],
      ["request('/', { headers: { a: 'b\\nc: d' } })", { code: 'INVALID_ARGUMENT' }],
    ])
      expect(await page.failure(program), program).toMatchObject(failure);
    expect(deniedHits).toEqual([]);
  });
});

describe('waitForResponse', () => {
  test('gives each response since the last action once, and none from before it', async () => {
    let count = 0;
    await using page = await open({
      '/': `${loader}<p onclick="load('/api/price').then(() => load('/api/price', { method: 'POST' }))">Twice</p><h1>Idle</h1>`,
      '/api/price': (request, response) => json({ price: ++count })(request, response),
    });
    await page.value("click('button'); waitForNetworkIdle(50)");
    expect(await page.value("waitForResponse('/api/price')")).toMatchObject({
      status: 200,
      method: 'GET',
      headers: { 'content-type': 'application/json' },
      body: '{"price":1}',
    });
    expect(await page.value("click('p'); [1, 2].map(() => waitForResponse('**/api/*').body)")).toEqual([
      '{"price":2}',
      '{"price":3}',
    ]);
    expect(await page.value("click('p'); waitForResponse('price', { method: 'post' }).body")).toBe('{"price":5}');
    const { code, message } = await page.failure("click('h1'); waitForResponse('/api/price', { timeout: 200 })");
    expect([code, message]).toEqual(['STEP_TIMEOUT', expect.stringContaining('was answered earlier')]);
  });

  test('has the whole body though it comes slowly, the page ignores it, or the page has left', async () => {
    await using page = await open({
      '/': `${loader}<a onclick="fetch('/unread')">A</a><b onclick="load('/login').then(() => location = '{{otherUrl}}/home')">B</b>
        <i onclick="new EventSource('/events')">I</i><u onclick="load('/cut')">U</u>`,
      '/api/price': (_, response) => response.write('x'.repeat(2000), () => setTimeout(() => response.end('end'), 800)),
      '/unread': json({ id: 7 }, { 'cache-control': 'no-store' }),
      '/login': json({ name: 'Zoë' }),
      '/events': (_, response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 1\n\n'),
      '/cut': (_, response) => response.write('x'.repeat(2000), () => setTimeout(() => response.destroy(), 100)),
      '/home': 'Home',
    });
    expect(await page.value("click('button'); waitForResponse('/api/price').body.slice(1998)")).toBe('xxend');
    expect(await page.value("click('a'); waitForResponse('/unread').body")).toBe('{"id":7}');
    const { value, warnings } = await page.run(
      "[['i', '/events'], ['u', '/cut']].map(([tag, path]) => { click(tag); return waitForResponse(path).body })",
    );
    expect([value, warnings.length]).toEqual([[null, null], 2]);
    expect(await page.value("click('b'); waitForURL('/home'); waitForResponse('/login').body")).toBe('{"name":"Zoë"}');
  });
});

describe('route', () => {
  test('answers, blocks and holds back, the latest first, until it is removed', async () => {
    let hits = 0;
    await using page = await open({ '/': loader, '/api/price': (_, response) => response.end(`real ${++hits}`) });
    const price = load("'/api/price'");
    expect(
      await page.value(`route('/api/', { json: [1] }); var all = [${price}];
        route('price', { status: 599, body: 'é', times: 1 }); all.push(${price}, ${price});
        route('price', { abort: true, method: 'POST' }); all.push(${load("'/api/price'", { method: 'POST' })}, ${price});
        [...all, unroute('/api/'), unroute(), ${price}]`),
    ).toEqual(['200 [1]', '599 é', '200 [1]', 'failed', '200 [1]', 3, 2, '200 real 1']);
    // A click does not wait for its request, so a later one is awaited before the route goes.
    await page.value(`route('price', { delay: '1h' }); click('button'); ${load("'/'")}`);
    expect(await page.value('var matched = unroute(); sleep(200); matched')).toBe(1);
    expect(hits).toBe(1);
    expect(await page.value(`route('price', { json: 'é' }); ${price}; waitForResponse('price').body`)).toBe('"é"');
    expect(await page.value(`route('price', { delay: 50 }); ${price}`)).toBe('200 real 2');
    for (const options of ['{}', '{ abort: true, status: 500 }', '{ status: 99 }', '{ handler: 1 }'])
      expect((await page.failure(`route('a', ${options})`)).code).toBe('INVALID_ARGUMENT');
    expect((await page.failure("unroute('never')")).code).toBe('INVALID_ARGUMENT');
  });

  test('reaches other origins, frames, workers, popups, documents, and what a cache or a service worker has', async () => {
    const script = (source) => reply(source, { 'content-type': 'text/javascript', 'cache-control': 'max-age=999' });
    await using page = await open({
      '/': `${loader}<script src="/app.js"></script><iframe src="{{otherUrl}}/frame"></iframe><a href="/mocked" target="_blank">Go</a>
        <script>navigator.serviceWorker.register('/sw.js'); const worker = new Worker('/worker.js')</script>`,
      '/frame': loader,
      '/app.js': script("saw('real')"),
      '/worker.js': script(
        "onmessage = () => fetch('/api/s').then((r) => r.text(), String).then((text) => postMessage(text))",
      ),
      '/sw.js': script(`onactivate = () => clients.claim();
        onfetch = (event) => event.request.url.includes('/api/s') && event.respondWith(new Response('worker'))`),
    });
    await page.value(`while (${load("'/api/s'")} !== '200 worker') sleep(20)`);
    expect(await page.value("waitForResponse('/api/s').body")).toBe('worker');
    expect(
      await page.value(`route('/api/', { body: 'mock' }); route('/mocked', { body: '<h1>Mocked</h1>' });
        route('**/app.js', { body: "saw('mock')", headers: { 'content-type': 'text/javascript' } });
        var all = [${load("'/api/s'")}, ${load("otherUrl + '/api/x'", { method: 'PUT', headers: { 'x-a': '1' } })},
          evaluateJS('load("/api/f")', { iframe: 'iframe' }),
          evaluateJS('new Promise((done) => { worker.onmessage = (e) => done(e.data); worker.postMessage(1) })')];
        reload(); all.push(evaluateJS('seen[0]')); click('a'); switchTab(1); [...all, text('h1')]`),
    ).toEqual(['200 mock', '200 mock', '200 mock', 'mock', 'mock', 'Mocked']);
    const { warnings } = await page.client.run(`route('/typo', { abort: true }); navigate('${page.site.url}/frame')`);
    expect(warnings).toEqual(['No request matched route("/typo").']);
  });
});

test('inspectWrites tells of an error in a small reply, and reads no large one', async () => {
  await using page = await open(
    {
      '/': loader,
      '/fine': json({ ok: true }),
      '/bad': json({ error: 'Nö' }),
      '/large': json({ error: 'x'.repeat(70_000) }),
    },
    { inspectWrites: true },
  );
  const writes = ['large', 'fine', 'bad'].map((path) => load(`'/${path}'`, { method: 'POST', body: '1' })).join(';');
  const marks = 'getNetworkRequests().filter((r) => r.fingerprint).map((r) => r.hasErrorReply ?? false)';
  await page.value(writes);
  await expect.poll(() => page.value(marks), { timeout: 30_000 }).toEqual([false, false, true]);
});
