import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { reply, serveSite } from '../../testing/site.ts';

const open = usePages();
const echo = (request, response) => response.end(JSON.stringify(request.headers));

describe('navigate', () => {
  test('gives the final status, also of an error without a body', async () => {
    await using page = await open({
      '/moved': reply('', { status: 302, location: '/missing' }),
      '/bare': reply('', { status: 500 }),
      '/file': reply('x', { 'content-type': 'application/zip' }),
      '/notes': reply('x', { 'content-type': 'text/plain' }),
    });
    expect(
      await page.value("['/', '/#part', '/moved', '/bare', '/file'].map((path) => navigateStatus(url + path))"),
    ).toEqual([200, 200, 404, 500, 0]);
    expect(await page.value("navigateResponse(url + '/notes')")).toEqual({
      Status: 200,
      MimeType: 'text/plain',
      MimeTypeReadability: true,
    });
  });

  test('names a refused connection, and the session carries on', async () => {
    await using page = await open('<h1>Home</h1>');
    const gone = await serveSite({});
    await gone.close();
    expect(await page.failure(`navigate('${gone.url}')`)).toMatchObject({
      code: 'NAVIGATION_FAILED',
      message: expect.stringContaining('ERR_CONNECTION_REFUSED'),
    });
    expect(await page.value("navigate(url); text('h1')")).toBe('Home');
  });

  test('refuses what is not a web address, also when a page asks', async () => {
    await using page = await open('');
    const file = pathToFileURL(import.meta.filename).href;
    for (const address of [file, 'chrome://version', `view-source:${page.site.url}`, 'javascript:1']) {
      expect((await page.failure(`navigate('${address}')`)).code).toBe('URL_BLOCKED');
    }
    expect((await page.failure("navigate('example.test/path')")).hint).toContain('https://');
    expect(await page.value(`navigate('about:blank'); evaluateJS('location = "${file}"'); getURL()`)).not.toContain(
      'file:',
    );
  });

  test('a site that never answers times out, and leaves the page usable', async () => {
    await using page = await open({
      '/': '<h1>Home</h1>',
      '/never': () => {},
      '/stuck': '<h1>Stuck</h1><img src="/never">',
    });
    expect((await page.failure("navigate(url + '/never', 'timeout:300ms')")).message).toContain(
      'context deadline exceeded',
    );
    expect(await page.value("text('h1')")).toBe('Home');
    expect((await page.failure("navigate(url + '/stuck', 'timeout:2s')")).callLog.join()).toContain('/never');
  });

  test('follows a redirect by script, and reads wait for a later one', async () => {
    await using page = await open({
      '/now': '<script>location.replace("{{otherUrl}}/end")</script>',
      '/soon': '<script>setTimeout(() => location = "/end", 100)</script>',
      '/end': '<h1>End</h1>',
    });
    expect(
      await page.value(
        "navigate(url + '/now'); var first = isElementPresent('h1'); navigate(url + '/soon'); [first, text('h1')]",
      ),
    ).toEqual([true, 'End']);
  });

  test('leaves a page that asks to stay, and one that is frozen', async () => {
    await using page = await open({
      '/': '<input><script>onbeforeunload = (e) => e.preventDefault()</script>',
      '/next': '<h1>Next</h1>',
    });
    expect((await page.run("sendKeysToElement('input', 'x'); navigate(url + '/next')")).log.join()).toContain(
      'beforeunload',
    );
    await page.run("evaluateJS('setTimeout(() => { while (true); }, 100)'); sleep(300)");
    expect((await page.failure("getTitle('timeout:100ms')")).message).toContain('did not answer');
    expect(await page.value("navigate(url + '/next'); text('h1')")).toBe('Next');
  });

  test('history goes back and forth, across documents and within one', async () => {
    await using page = await open({ '/': '<title>A</title>', '/b': '<title>B</title>' });
    expect((await page.failure('goBack()')).message).toContain('no earlier page');
    const program = `navigate(url + '/b'); evaluateJS('history.pushState(0, "", "/c")');
      [goBack, goBack, goForward, reload].map((go) => { go(); return getTitle() + getURL().slice(url.length) })`;
    expect(await page.value(program)).toEqual(['B/b', 'A/', 'B/b', 'B/b']);
  });
});

describe('browser options', () => {
  test('device, locale, time zone and colour scheme reach the page and the site', async () => {
    await using page = await open(
      { '/': '<meta name="viewport" content="width=device-width"><button onclick="saw(1)">Go</button>', '/echo': echo },
      { device: 'iPhone 15', locale: 'de-DE', timezone: 'Asia/Tokyo', colorScheme: 'dark' },
    );
    const probe =
      '[innerWidth, devicePixelRatio, navigator.language, (1.5).toLocaleString(), new Date(0).getHours(), matchMedia("(prefers-color-scheme: dark)").matches, navigator.maxTouchPoints > 0, seen]';
    expect(await page.value(`click('button'); evaluateJS('${probe}')`)).toEqual([
      393,
      3,
      'de-DE',
      '1,5',
      9,
      true,
      true,
      [1],
    ]);
    expect(await page.value("navigate(url + '/echo'); JSON.parse(text('body'))")).toMatchObject({
      'accept-language': expect.stringMatching(/^de-DE/),
      'user-agent': expect.stringContaining('iPhone'),
    });
  });

  test('allowedOrigins stops navigation by command, link and redirect, but not frames', async () => {
    await using page = await open(
      {
        '/': '<h1>Home</h1><a href="{{otherUrl}}/away">Go</a><iframe src="{{otherUrl}}/away"></iframe>',
        '/away': '<h1>Away</h1>',
        '/out': (request, response) =>
          response.writeHead(302, { location: `http://localhost:${request.socket.localPort}/away` }).end(),
      },
      (site) => ({ allowedOrigins: [site.url] }),
    );
    for (const program of ['navigate(otherUrl)', "click('a')", "navigate(url + '/out')"]) {
      expect(await page.failure(program)).toMatchObject({
        code: 'URL_BLOCKED',
        message: expect.stringContaining('allowedOrigins'),
      });
    }
    expect(await page.value("[text('h1'), text('iframe >> h1')]")).toEqual(['Home', 'Away']);
  });

  test('httpCredentials answer a challenge from their origin only', async () => {
    const guarded = (request, response) =>
      reply(
        'ok',
        request.headers.authorization === `Basic ${btoa('ann:pw')}`
          ? {}
          : { status: 401, 'www-authenticate': 'Basic realm="x"' },
      )(request, response);
    await using page = await open({ '/private': guarded }, (site) => ({
      httpCredentials: { username: 'ann', password: 'pw', origin: site.url },
    }));
    expect(await page.value("[url, otherUrl].map((origin) => navigateStatus(origin + '/private'))")).toEqual([
      200, 401,
    ]);
  });

  test('a storage state carries cookies and storage of every origin into another session, once', async () => {
    await using page = await open({ '/': reply('', { 'set-cookie': 'sid=1; HttpOnly' }), '/echo': echo });
    const storageState = await page.value(`navigate(otherUrl); evaluateJS('localStorage.far = 2'); navigate(url);
      evaluateJS('localStorage.near = 1; sessionStorage.tab = 3'); getStorageState()`);
    expect(await page.value('listTabs().length')).toBe(1);
    const { value } = await page.client.run(
      `navigate('${page.site.url}/echo');
      var found = [JSON.parse(text('body')).cookie, evaluateJS('localStorage.near + sessionStorage.tab')];
      evaluateJS('localStorage.clear()'); reload(); found.push(evaluateJS('localStorage.length'));
      navigate('${page.site.otherUrl}/echo'); [...found, evaluateJS('localStorage.far')]`,
      { storageState },
    );
    expect(value).toEqual(['sid=1', '13', 0, '2']);
  });
});

test('navigate fails when a late redirect of the page before takes its place, or no content comes', async () => {
  let redirect = () => {};
  let isAsked = false;
  await using page = await open({
    '/': `<button onclick="fetch('/asked').then(() => location = '/home')">Sign in</button>`,
    '/asked': (_, response) => {
      redirect = () => response.end();
      if (isAsked) redirect();
    },
    '/invoices': () => {
      isAsked = true;
      redirect();
    },
    '/home': 'Home',
    '/empty': (_, response) => response.writeHead(204).end(),
  });
  const aborted = { code: 'NAVIGATION_FAILED', netError: 'net::ERR_ABORTED' };
  expect(await page.failure(`click('button'); navigate('${page.site.url}/invoices')`)).toMatchObject(aborted);
  await page.value("waitForURL('/home')");
  expect(await page.failure(`navigate('${page.site.url}/empty')`)).toMatchObject(aborted);
  expect(await page.value(`navigate('${page.site.url}/empty', 'ignoreNavigationErrors'); text('body')`)).toBe('Home');
});

test('navigate to a download succeeds', async () => {
  await using page = await open({
    '/': 'Home',
    '/file': (_, response) => response.writeHead(200, { 'content-disposition': 'attachment; filename=a.csv' }).end('a'),
  });
  const { error, downloadedFileName } = await page.run("navigate(url + '/file'); waitFileDownload('30s')");
  expect([error || '', downloadedFileName]).toEqual(['', 'a.csv']);
});

test('waitUntil says how far a page must get, for every way of opening one', async () => {
  await using page = await open({
    '/stuck': '<h1>Ready</h1><img src="/never">',
    '/half': (_, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).write('<h1>Half</h1>'.padEnd(2000)),
    '/late': `<h1>Waiting</h1><script>onload = () => fetch('/slow').then((r) => r.text()).then((text) => document.querySelector('h1').textContent = text)</script>`,
    '/slow': reply('Filled', { after: 300 }),
    '/echo': echo,
    '/never': () => {},
  });
  const early = "{ waitUntil: 'domcontentloaded' }";
  expect(
    await page.value(`navigate(url + '/stuck', ${early}); reload(${early}); navigate(url + '/late', { waitUntil: 'networkidle' });
      var all = [text('h1')]; goBack(${early}); waitForLoadState('domcontentloaded'); [...all, text('h1')]`),
  ).toEqual(['Filled', 'Ready']);
  expect((await page.failure("waitForLoadState('load', { timeout: 200 })")).code).toBe('STEP_TIMEOUT');
  expect(await page.value("[navigateStatus(url + '/half', { waitUntil: 'commit' }), text('h1')]")).toEqual([
    200,
    'Half',
  ]);
  expect(
    await page.value(
      "navigate(url + '/echo', { referer: 'https://mail.test/inbox' }); JSON.parse(text('body')).referer",
    ),
  ).toBe('https://mail.test/inbox');
});

test('no way of opening a page succeeds when the page stays, or another takes its place', async () => {
  let redirect;
  await using page = await open({
    '/draft': '<input><script>onbeforeunload = (event) => event.preventDefault()</script>',
    '/empty': (_, response) => response.writeHead(204).end(),
    '/race': (request, response) =>
      redirect
        ? redirect()
        : reply(`<button onclick="fetch('/asked').then(() => location = '/')">Go</button>`)(request, response),
    '/asked': (_, response) => {
      redirect = () => response.end();
    },
  });
  const aborted = { code: 'NAVIGATION_FAILED', netError: 'net::ERR_ABORTED' };
  expect(await page.value("navigateStatus(url + '/empty')")).toBe(204);
  await page.value("navigate(url + '/draft'); sendKeysToElement('input', 'x')");
  for (const leave of ['navigate(url)', 'navigateStatus(url)', 'navigateResponse(url)', 'reload()', 'goBack()'])
    expect(await page.failure(`onDialog('dismiss'); ${leave}`), leave).toMatchObject(aborted);
  await page.value("assertValue('input', 'x'); reload(); navigate(url + '/race'); click('button')");
  await expect.poll(() => redirect, { timeout: 30_000 }).toBeDefined();
  expect(await page.failure('reload()')).toMatchObject(aborted);
});

test('a click fails when the page that it opens does not load, but not for an error status', async () => {
  const links = '<a id="drop" href="/drop">Next</a> <a id="bare" href="/bare">Next</a>';
  await using page = await open({
    '/': `${links}<iframe src="/inner"></iframe>`,
    '/inner': links,
    '/drop': (request) => request.socket.destroy(),
    '/bare': reply('', { status: 500 }),
  });
  for (const selector of ['iframe >> #drop', '#drop'])
    expect(await page.failure(`click('${selector}')`)).toMatchObject({
      code: 'NAVIGATION_FAILED',
      netError: expect.any(String),
    });
  expect(await page.failure("navigate(url); click('#bare')")).toBeUndefined();
});
