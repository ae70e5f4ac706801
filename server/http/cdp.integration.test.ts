import { once } from 'node:events';
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startTestServer } from '../../testing/server.ts';
import { serveSite } from '../../testing/site.ts';
import { apiOf, patiently, serveGate } from './testing/api.ts';
import { cdpUrl, connectRaw } from './testing/cdp.ts';

let server, api, site, closed, folder, secretFile, token;

beforeAll(async () => {
  site = await serveSite({
    '/': `<title>Shop</title><h1>Shop</h1><a href="/help" target="_blank">Help</a><input type="file"><input id="name">
      <button onclick="fetch('/price').then((r) => r.text()).then((text) => { this.textContent = text })">Price</button>
      <a href="data:text/plain,a" download="report.txt">Report</a>`,
    '/help': '<title>Help</title><h1>How to pay</h1>',
  });
  closed = await serveGate();
  folder = await mkdtemp(join(tmpdir(), 'cdp-test-'));
  secretFile = join(folder, 'secret.txt');
  await writeFile(secretFile, 'only for the server');
  const { port } = new URL(site.url);
  server = await startTestServer({
    BAAS_ALLOW_HOSTS: `127.0.0.1:${port},localhost:${port}`,
    BAAS_MAX_SESSIONS: '2',
    BAAS_MAX_QUEUE: '0',
    BAAS_TENANT_SHARE: '50',
    BAAS_STATE_DIR: join(folder, 'state'),
    BAAS_WARM_CONTEXTS: '0',
  });
  api = apiOf(server);
  token = (await api.call('/api/tokens', { tenant: 'ada', scopes: ['cdp'] })).body.token;
});

afterAll(async () => {
  await server.close();
  await Promise.all([site[Symbol.asyncDispose](), closed[Symbol.asyncDispose](), rm(folder, { recursive: true })]);
});

const allEnded = () => expect.poll(() => api.metric('baas_sessions'), patiently).toBe(0);
const pngSize = (png) => [Buffer.from(png).readUInt32BE(16), Buffer.from(png).readUInt32BE(20)];

test('a Playwright script runs unchanged', async () => {
  const browser = await chromium.connectOverCDP(cdpUrl(server), { headers: { authorization: `Bearer ${token}` } });
  const context = await browser.newContext({ viewport: { width: 600, height: 400 }, locale: 'de-DE' });
  await context.route('**/price', (route) => route.fulfill({ body: '12 €' }));
  const page = await context.newPage();
  await page.goto(site.url);
  await page.getByRole('button', { name: 'Price' }).click();
  await page.getByRole('button', { name: '12 €' }).waitFor();
  const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Help').click()]);
  expect(await popup.locator('h1').textContent()).toBe('How to pay');
  await popup.close();
  expect(pngSize(await page.screenshot())).toEqual([600, 400]);
  expect((await page.pdf()).toString('latin1', 0, 5)).toBe('%PDF-');

  await page.locator('[type=file]').setInputFiles(secretFile);
  expect(await page.locator('[type=file]').evaluate(({ files }) => files[0].text())).toBe('only for the server');
  page.once('dialog', (dialog) => dialog.dismiss());
  expect(await page.evaluate(() => [confirm('Sure?'), navigator.language])).toEqual([false, 'de-DE']);
  const [worker] = await Promise.all([page.waitForEvent('worker'), page.evaluate(() => void new Worker('data:,'))]);
  expect(await worker.evaluate(() => 6 * 7)).toBe(42);
  await page.setContent(`<iframe src="${site.url.replace('127.0.0.1', 'localhost')}/help"></iframe>`);
  expect(await page.frameLocator('iframe').locator('h1').textContent()).toBe('How to pay');
  await page.exposeFunction('lengthOf', (text) => text.length);
  expect(await page.evaluate('lengthOf("a".repeat(9e6))')).toBe(9e6);

  const [first] = browser.contexts();
  await first.addCookies([{ name: 'cart', value: '3', url: site.url }]);
  await first.pages()[0].goto(site.url);
  expect(await first.pages()[0].evaluate(() => document.cookie)).toBe('cart=3');
  expect(await context.cookies()).toEqual([]);
  await context.close();
  await browser.close();
  await allEnded();
});

test('a Puppeteer script runs unchanged', async () => {
  const browser = await puppeteer.connect({ browserWSEndpoint: cdpUrl(server, { token }) });
  expect(await browser.pages()).toHaveLength(1);
  const page = await browser.newPage();
  await page.setRequestInterception(true);
  page.on('request', (sent) => (sent.url().endsWith('/price') ? sent.respond({ body: '12 €' }) : sent.continue()));
  await page.goto(site.url);
  await page.click('button');
  await page.waitForSelector('::-p-text(12 €)');
  await page.type('#name', 'Zoë');
  expect(await page.$eval('#name', ({ value }) => value)).toBe('Zoë');
  expect(pngSize(await page.screenshot())).toEqual([800, 600]);
  const [popup] = await Promise.all([new Promise((resolve) => page.once('popup', resolve)), page.click('a')]);
  expect(await (await popup.waitForSelector('h1')).evaluate(({ textContent }) => textContent)).toBe('How to pay');

  await browser.setCookie({ name: 'cart', value: '3', domain: '127.0.0.1' });
  expect(await page.evaluate(() => document.cookie)).toBe('cart=3');
  const other = await browser.createBrowserContext();
  await (await other.newPage()).goto(site.url);
  expect(await other.cookies()).toEqual([]);
  await other.close();
  await expect((await page.$('[type=file]')).uploadFile(secretFile)).rejects.toThrow("a file of the server's");
  await browser.close();
  await allEnded();
});

describe('a connected script', () => {
  let browser, page, session, root;

  beforeAll(async () => {
    browser = await chromium.connectOverCDP(cdpUrl(server, { token, sessionID: 'mine' }));
    [page] = browser.contexts()[0].pages();
    [session, root] = [await page.context().newCDPSession(page), await browser.newBrowserCDPSession()];
    await page.goto(site.url);
  });

  test('is listed and can be watched and steered, but runs no programs', async () => {
    expect((await api.call('/api/async/sessions?tenant=ada')).body).toMatchObject([{ ID: 'mine', cdp: true }]);
    let shown = '';
    for await (const text of (await api.send('/api/async/live?id=mine&tenant=ada')).body.pipeThrough(
      new TextDecoderStream(),
    )) {
      shown += text;
      if (shown.includes('"type":"frame"') && shown.includes('"title":"Shop"')) break;
    }
    expect(shown).toMatch(/"jpeg":"\/9j/);
    await page.focus('#name');
    await api.call('/api/async/input?tenant=ada', { sessionID: 'mine', events: [{ type: 'text', text: 'by hand' }] });
    expect(await page.inputValue('#name')).toBe('by hand');
    expect((await api.call('/api/async/message?tenant=ada', { sessionID: 'mine', program: '1' })).status).toBe(409);
  });

  test("takes a session's place, and its tenant's share", async () => {
    await expect(connectRaw(cdpUrl(server, { token }))).rejects.toMatchObject({ status: 429, code: 'BUSY' });
    await expect(connectRaw(cdpUrl(server, { token, sessionID: 'mine' }))).rejects.toMatchObject({ status: 409 });
    const sessionID = await api.start();
    await expect(connectRaw(cdpUrl(server, { token: server.apiKey }))).rejects.toMatchObject({ status: 429 });
    await api.call('/api/async/stop', { sessionID });
  });

  test('saves no download on the server', async () => {
    await expect(session.send('Page.setDownloadBehavior', { behavior: 'allow', downloadPath: folder })).rejects.toThrow(
      'allows',
    );
    await expect(root.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder })).rejects.toThrow(
      'not saved',
    );
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Report').click()]);
    expect([download.suggestedFilename(), await download.failure()]).toEqual(['report.txt', 'canceled']);
    expect(await readdir(folder)).toEqual(['secret.txt']);
  });

  test('cannot read a local file', async () => {
    const { href } = pathToFileURL(secretFile);
    for (const url of [href, `view-source:${href}`, ` FILE:${secretFile}`, 'chrome://version']) {
      await expect(session.send('Page.navigate', { url })).rejects.toThrow('URLs are blocked');
      await expect(root.send('Target.createTarget', { url })).rejects.toThrow('URLs are blocked');
    }
    const data = { items: [], files: [secretFile], dragOperationsMask: 1 };
    await expect(session.send('Input.dispatchDragEvent', { type: 'drop', x: 5, y: 5, data })).rejects.toThrow(
      "server's",
    );
    await expect(session.send('Network.loadNetworkResource', { url: href })).rejects.toThrow('allows');
    await expect(root.send('Target.sendMessageToTarget', { message: '{}' })).rejects.toThrow('allows');

    const link = { items: [{ mimeType: 'text/uri-list', data: href }], dragOperationsMask: 1 };
    await expect(session.send('Input.dispatchDragEvent', { type: 'drop', x: 5, y: 5, data: link })).rejects.toThrow(
      'cannot be dropped',
    );
    const { frameTree } = await session.send('Page.getFrameTree');
    const world = await session.send('Page.createIsolatedWorld', {
      frameId: frameTree.frame.id,
      grantUniveralAccess: true,
    });
    const expression = `open('${href}'); fetch('${href}').then((reply) => reply.text(), () => 'refused')`;
    const read = await session.send('Runtime.evaluate', {
      expression,
      contextId: world.executionContextId,
      awaitPromise: true,
    });
    expect(read.result.value).toBe('refused');

    await page.route('**/moved', (route) => route.fulfill({ status: 302, headers: { location: href } }));
    await expect(page.goto(`${site.url}/moved`)).rejects.toThrow('ERR_UNSAFE_REDIRECT');
    const { targetInfos } = await root.send('Target.getTargets');
    expect(targetInfos.filter(({ url }) => /^(file|chrome)/.test(url))).toEqual([]);
  });

  test('reaches no denied server from any context, and brings no proxy', async () => {
    await expect(browser.newContext({ proxy: { server: closed.url } })).rejects.toThrow('a proxy of its own');
    await expect(root.send('Target.createBrowserContext', { proxyBypassList: '*' })).rejects.toThrow(
      'a proxy of its own',
    );
    for (const context of [browser.contexts()[0], await browser.newContext()]) {
      const tab = await context.newPage();
      await tab.goto(site.url);
      const tryToFetch = (url) =>
        fetch(url, { mode: 'no-cors' }).then(
          () => 'reached',
          () => 'refused',
        );
      expect(await tab.evaluate(tryToFetch, `${site.url}/help`)).toBe('reached');
      expect(await tab.evaluate(tryToFetch, closed.url)).toBe('refused');
      await expect(tab.goto(closed.url)).rejects.toThrow('BAAS_ALLOW_HOSTS');
    }
    expect(closed.visits).toEqual([]);
  });

  test('ends when its token is revoked', async () => {
    await api.call('/api/tokens/revoke', { token });
    await expect.poll(() => browser.isConnected(), patiently).toBe(false);
    await allEnded();
  });
});

test('a connection that is quiet for its idleTimeout is closed, and says why', async () => {
  const socket = await connectRaw(cdpUrl(server, { token: server.apiKey, idleTimeout: '1s' }));
  const [code, reason] = await once(socket, 'close');
  expect([code, `${reason}`]).toEqual([1000, 'The session has ended: it sent nothing for its idleTimeout of 1s.']);
  await allEnded();
});

test('a handshake is refused like any request', async () => {
  const forPrograms = (await api.call('/api/tokens', { tenant: 'bea' })).body.token;
  const refusalOf = (query) => connectRaw(cdpUrl(server, query)).catch(({ code }) => code);
  expect(await refusalOf({})).toBe('UNAUTHORIZED');
  expect(await refusalOf({ token: forPrograms })).toBe('FORBIDDEN');
  expect(await refusalOf({ token: server.apiKey, '--proxy-server': closed.url })).toBe('INVALID_REQUEST');
  expect(await refusalOf({ token: server.apiKey, timeout: 'soon' })).toBe('INVALID_REQUEST');
  expect((await api.call('/api/cdp')).body.message).toBe('This route is a WebSocket.');
});

test('a request that offers HTTP/2, as those of Java do, still has its body read', async () => {
  const headers = { authorization: `Bearer ${server.apiKey}`, connection: 'Upgrade', upgrade: 'h2c' };
  const sent = request(`${server.url}/api/process`, { method: 'POST', headers }).end('{"program": "6 * 7"}');
  expect((await json((await once(sent, 'response'))[0])).result.value).toBe(42);
});
