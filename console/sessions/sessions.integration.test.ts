import { afterAll, beforeAll, expect, test } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { patiently, serveGate } from '../../server/http/testing/api.ts';
import { startTestServer } from '../../testing/server.ts';
import { serveSite } from '../../testing/site.ts';
import { hostile, useVisitor } from '../testing/console.ts';

const visit = useVisitor();
const screen = '.screen img';
let server, site;
beforeAll(async () => {
  server = await startTestServer();
  site = await serveSite({
    '/': `<title>${hostile}</title><style>body > * { position: absolute; height: 24px; width: 90px }</style>
      <input id="user" style="left: 1150px; top: 740px"><input id="word" style="left: 20px; top: 20px">
      <select style="left: 600px; top: 388px"><option>Small<option>${hostile.replaceAll('<', '&lt;')}</select>
      <button style="left: 20px; top: 740px" onclick="window.open('/popup')">Sign in</button>`,
    '/login': '<input autofocus autocomplete="off">',
    '/popup': `<title>Provider</title><button style="position: fixed; inset: 0; width: 100%"
      onclick="opener.word.value = 'approved'; window.close()">Approve</button>`,
  });
});
afterAll(() => Promise.all([server.close(), site.close()]));

/** Clicks the place in the picture that shows this point of the session's window. */
async function clickAt(page, x, y) {
  const box = await page.evaluateJS(`document.querySelector('${screen}').getBoundingClientRect()`);
  const point = { x: box.x + (x / 1280) * box.width, y: box.y + (y / 800) * box.height };
  await page.input({ type: 'down', ...point }, { type: 'up', ...point });
}

test('a person opens a session, takes it over, gets through a popup and ends it', async () => {
  const page = await visit(server, 'sessions');
  await page.button('New session');
  await page.fill('label=Address', site.url);
  await page.fill('label=Name', 'a/b c');
  await page.button('Open');
  await page.assertText('role=navigation[name="Tabs of the session"]', hostile);
  await page.assertVisible(screen);
  const session = new BaasClient(server).session('a/b c');

  // Watching sends nothing.
  await clickAt(page, 60, 752);
  await page.button('Take over');
  await clickAt(page, 1190, 752);
  await page.sendKeys('Ann+x\b\t');
  await page.input({ type: 'text', text: 'pasted é' });
  await session.assertValue('#user', 'Ann+');
  await session.assertValue('#word', 'pasted é');
  expect(await session.listTabs()).toHaveLength(1);

  await clickAt(page, 640, 400);
  await page.click(`role=dialog >> role=button:has-text("onerror")`);
  await session.assertValue('select', hostile);

  await clickAt(page, 60, 752);
  await page.assertText('.tab-strip [aria-current=true]', 'Provider');
  await page.click(screen);
  await session.assertValue('#word', 'approved');
  await page.assertCount('.tab-strip button', 1);

  await page.press('Shift+Escape');
  expect(await page.evaluateJS('document.activeElement.textContent')).toBe('Take over');
  await page.button('End');
  await page.button('End session');
  await page.assertText('main', 'No session is open');
});

test('a page that hangs can be stopped or left, and the keyboard then goes to the next', async () => {
  await using gate = await serveGate();
  await using session = await new BaasClient(server).createSession();
  const page = await visit(server, `sessions/${session.id}`);
  const go = async (url) => {
    await page.fill('label=Address', url);
    await page.press('Enter');
  };
  await page.assertVisible(screen);
  await page.button('Take over');
  await go(`${gate.url}/held`);
  await page.button('Stop loading');
  await page.assertVisible('role=button[name="Reload"]', 'timeout:10s');
  await go(`${gate.url}/held-too`);
  await go(`${site.url}/login`);
  await page.sendKeys('secret');
  await session.assertValue('input', 'secret', 'timeout:10s');

  await page.button('Reload');
  await page.sendKeys('again');
  await session.assertValue('input', 'again');
  await page.click('label=Address');
  await page.assertText('role=region[name="Browser"]', 'Click the page to type in it');
  await page.press('Shift+Escape');
  await page.assertVisible('role=button[name="Take over"]');
});

test('Cancel takes back a session that is being opened', async () => {
  await using gate = await serveGate();
  const page = await visit(server, 'sessions');
  await page.button('New session');
  await page.fill('label=Address', `${gate.url}/held`);
  await page.button('Open');
  await expect.poll(() => gate.visits, patiently).toEqual(['/held']);
  await page.button('Cancel');
  gate.open();
  await expect.poll(() => new BaasClient(server).sessions(), patiently).toEqual([]);
  await page.assertText('main', 'No session is open');
});

test('an address that is refused says why, and leaves no session behind', async () => {
  const page = await visit(server, 'sessions');
  await page.button('New session');
  await page.fill('label=Address', server.url);
  await page.button('Open');
  await page.assertText('role=alert', 'own port');
  expect(await new BaasClient(server).sessions()).toEqual([]);
});

test("a session that code opened is listed, and its end is told; another tenant's is not there", async () => {
  const client = new BaasClient(server);
  const session = await client.createSession({ sessionID: 'from-code' });
  const { token } = await client.request('POST', '/api/tokens', { body: { tenant: 'other' } });
  const stranger = await visit(server, 'sessions/from-code', { key: token });
  await stranger.assertText('main', 'There is no session "from-code".');

  const page = await visit(server, 'sessions');
  await page.click('role=link[name="from-code"]');
  await page.assertVisible(screen);
  await session.close();
  await page.assertText('main', 'it was stopped');
});
