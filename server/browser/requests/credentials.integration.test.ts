import { describe, expect, test } from 'vitest';
import { usePages } from '../../../testing/pages.ts';
import { reply } from '../../../testing/site.ts';
import { isSameSite } from '../../network/index.ts';

const open = usePages();
const headers = { Authorization: 'Bearer app-token', 'X-Staging': '1', 'Accept-Language': 'de' };

/** `/seen?NAME` records who was sent what, and `/hop?URL` redirects. */
function recorder() {
  const seen = {};
  const pages = {
    '/seen': ({ url, headers }, response) => {
      seen[url.split('?')[1]] = [headers.authorization, headers['x-staging'], headers['accept-language']].join('|');
      response.writeHead(200, { 'content-type': 'text/html', 'access-control-allow-origin': '*' }).end('fine');
    },
    '/hop': ({ url }, response) => response.writeHead(302, { location: url.slice('/hop?'.length) }).end(),
  };
  return { seen, pages };
}
const [all, none] = ['Bearer app-token|1|de', '||de'];

describe('headers', () => {
  test("reach the first site in every way, and no other site's picture, frame, call or redirect", async () => {
    const { seen, pages } = recorder();
    await using page = await open(
      {
        ...pages,
        '/': `<img src="/seen?own"><img src="{{otherUrl}}/seen?picture"><iframe src="{{otherUrl}}/frame"></iframe>
          <img src="/hop?{{otherUrl}}/seen?redirected"><img src="/hop?/seen?ownRedirect">`,
        '/frame': '<img src="/seen?inFrame">',
        '/worker.js': reply("fetch('/seen?worker').then(() => postMessage(1))", { 'content-type': 'text/javascript' }),
      },
      { headers },
    );
    expect(await page.value(`evaluateJS('fetch("' + otherUrl + '/seen?call").then((r) => r.text())')`)).toBe('fine');
    await page.value(`evaluateJS('new Promise((done) => { new Worker("/worker.js").onmessage = () => done() })')`);
    const { warnings } = await page.run("navigate(url + '/hop?' + otherUrl + '/seen?page')");
    expect(seen).toEqual({
      ...{ own: all, ownRedirect: all, worker: expect.stringMatching(/^Bearer app-token\|1/) },
      ...{ picture: none, inFrame: none, redirected: none, call: none, page: none },
    });
    expect(warnings).toEqual([expect.stringMatching(`not sent to ${page.site.otherUrl}.*credentialOrigins`)]);
  });

  test('go to the origins that are given, and to no other', async () => {
    const { seen, pages } = recorder();
    await using page = await open(pages, (site) => ({ headers, credentialOrigins: [site.otherUrl] }));
    const { warnings } = await page.run("navigate(url + '/seen?first'); navigate(otherUrl + '/seen?given')");
    expect(seen).toEqual({ first: none, given: all });
    expect(warnings).toBeUndefined();
  });

  test('still reach the site once its service worker makes the requests', async () => {
    const { seen, pages } = recorder();
    const worker = 'onactivate = () => clients.claim(); onfetch = (event) => event.respondWith(fetch(event.request))';
    await using page = await open(
      { ...pages, '/sw.js': reply(worker, { 'content-type': 'text/javascript' }) },
      { headers },
    );
    await page.value(`evaluateJS('new Promise((done) => { navigator.serviceWorker.oncontrollerchange = () => done(); navigator.serviceWorker.register("/sw.js") })');
      evaluateJS('Promise.all([fetch("/seen?call"), fetch("' + otherUrl + '/seen?other")]).then(() => 1)'); navigate(url + '/seen?page')`);
    expect(seen.call).toMatch(/^Bearer app-token\|1/);
    expect(seen.page).toMatch(/^Bearer app-token\|1/);
    expect(seen.other).toMatch(/^\|\|/);
  });

  test('are masked where a page shows a token of theirs', async () => {
    await using page = await open(
      { '/': (request, response) => response.end(request.headers.authorization) },
      { headers },
    );
    expect((await page.run("log(text('body'))")).log).toEqual(['Bearer <secret>']);
  });

  test('of a document fetch follow a redirect within the site only', async () => {
    const { seen, pages } = recorder();
    await using page = await open(pages);
    const { url, otherUrl } = page.site;
    await page.client.convert({ url: `${url}/hop?/seen?own` }, { headers });
    await page.client.convert({ url: `${url}/hop?${otherUrl}/seen?other` }, { headers });
    expect(seen).toEqual({ own: all, other: none });
  });
});

test('httpCredentials without an origin answer the first site, and no other, in a frame or a tab', async () => {
  const logins = [];
  const guarded = (body) => (request, response) => {
    const { authorization, host } = request.headers;
    if (authorization) logins.push(host);
    reply(body(host), authorization ? {} : { status: 401, 'www-authenticate': 'Basic realm="x"' })(request, response);
  };
  await using page = await open(
    {
      '/app': guarded((host) => `<h1>In</h1><iframe src="//${host.replace('127.0.0.1', 'localhost')}/ad"></iframe>`),
      '/ad': guarded(() => 'ad'),
    },
    { httpCredentials: { username: 'ann', password: 'a-password' } },
  );
  const { value, warnings } = await page.run("[navigateStatus(url + '/app'), navigateStatus(otherUrl + '/ad')]");
  expect([value, logins]).toEqual([[200, 401], [new URL(page.site.url).host]]);
  expect(warnings).toEqual([expect.stringContaining(`httpCredentials were not sent to ${page.site.otherUrl}`)]);
});

test.each([
  ['http://shop.test', 'https://www.shop.test/cart', true],
  ['https://www.shop.test', 'https://shop.test', true],
  ['https://shop.test', 'http://shop.test', false],
  ['https://shop.test', 'https://shop.test:8443', false],
  ['https://shop.test', 'https://help.shop.test', false],
  ['https://www.test', 'https://test', false],
])('credentials for %s may go to %s: %s', (site, other, expected) => {
  expect(isSameSite(new URL(site), new URL(other))).toBe(expected);
});

describe('cookies', () => {
  const echo = { '/': (request, response) => response.end(request.headers.cookie ?? 'none') };
  const cookie = (name, more = {}) => ({ name, value: 'v', domain: '127.0.0.1', ...more });

  test('each that is not set as it was given is named in the warnings', async () => {
    await using page = await open(echo);
    const cookies = [
      cookie('lax', { sameSite: 'lax' }),
      cookie('none', { sameSite: 'None' }),
      cookie('old', { expires: 1000 }),
      cookie('twice', { value: 'first' }),
      cookie('twice', { sameSite: 'unspecified' }),
    ];
    const { value, warnings } = await page.client.run(`navigate('${page.site.url}'); text('body')`, { cookies });
    expect(value.split('; ').sort()).toEqual(['lax=v', 'none=v', 'twice=v']);
    expect(warnings).toEqual([
      expect.stringMatching(/"none".*without sameSite/),
      expect.stringMatching(/"old".*has expired/),
    ]);
  });

  test('those that Chrome has no room for are counted, and one that it refuses is named', async () => {
    await using page = await open(echo);
    const cookies = Array.from({ length: 200 }, (_, n) => cookie(`c${n}`));
    const { value, warnings } = await page.client.run(`navigate('${page.site.url}'); text('body')`, { cookies });
    expect(warnings.at(-1)).toBe(`${200 - value.split('; ').length - 20} more cookies are not set as they were given.`);
    await expect(
      page.client.run('getURL()', { cookies: cookies.with(77, cookie('bad', { value: 'a;b' })) }),
    ).rejects.toThrow(/refused the cookie "bad"/);
  });
});

test('options and keys that would cost too much to mask or to restore are refused', async () => {
  await using page = await open('');
  const stored = (origin, value = '') => ({ origin, localStorage: [{ name: 'a', value }] });
  for (const [options, named] of [
    [{ httpCredentials: { username: 'a', password: '€'.repeat(9000) } }, 'password'],
    [{ headers: { authorization: 'a'.repeat(70_000) } }, '64 KB'],
    [{ storageState: { cookies: [], origins: Array(201).fill(stored(page.site.url)) } }, '200'],
    [{ storageState: { cookies: [], origins: [stored(page.site.url, 'a'.repeat(6e6))] } }, 'than Chrome stores'],
  ]) {
    const refusal = { status: 400, message: expect.stringContaining(named) };
    await expect(page.client.run('getURL()', options)).rejects.toMatchObject(refusal);
  }
  expect((await page.run("totp('A'.repeat(1e6))")).error).toContain('256 KB');
});
