import { afterAll, beforeAll, expect, test } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { startTestServer } from '../../testing/server.ts';
import { useVisitor } from '../testing/console.ts';

const visit = useVisitor();
let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

test('the page needs no key, and its policy allows nothing from elsewhere or inline', async () => {
  const response = await fetch(`${server.url}/console/`);
  const policy = response.headers.get('content-security-policy');
  expect(policy).toMatch(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  expect(policy).not.toMatch(/unsafe|https?:|\*/);
  expect(await response.text()).not.toContain('{{');
  expect(await (await fetch(`${server.url}/console/licenses.txt`)).text()).toContain('SIL Open Font License');
  for (const path of ['assets/missing.js', 'assets/..%2f..%2fin-page.js', 'assets/%', 'other'])
    expect((await fetch(`${server.url}/console/${path}`)).status, path).toBe(404);
});

test("the server's own address leads a person to the console, and a client of the API to a refusal", async () => {
  expect((await fetch(server.url, { headers: { accept: 'text/html,*/*' } })).url).toBe(`${server.url}/console`);
  expect((await fetch(server.url)).status).toBe(401);
});

test('a wrong key is refused, and the right one leads to the page that was asked for, by keyboard alone', async () => {
  const page = await visit(server, 'sessions', { key: '' });
  await page.assertText('h1', 'Sign in to BaaS');
  await page.sendKeys('wrong\n');
  await page.assertText('role=alert', 'The key is wrong.');
  await page.press('ControlOrMeta+a');
  await page.sendKeys(`${server.apiKey}\n`);
  await page.assertText('main', 'No session is open');

  await page.reload();
  await page.assertText('h1', 'Sessions');
  await page.sendKeys('\t\n\t\n');
  await page.assertText('role=dialog', 'New session');
  await page.press('Escape');
  expect(await page.evaluateJS('document.activeElement.textContent')).toBe('New session');

  await page.button('Sign out');
  expect(JSON.stringify(await page.getStorageState())).not.toContain(server.apiKey);
});

test('signing out in one tab leaves no key and no work in any, even one that was away then', async () => {
  const page = await visit(server, 'documents', { key: '' });
  const address = 'label=Address of a document or page';
  await page.fill('label=API key or token', server.apiKey);
  await page.check('label=Stay signed in on this device');
  await page.button('Sign in');
  await page.fill(address, 'tent-peg-42');
  await page.navigate(`${server.url}/console/licenses.txt`);
  for (const _ of ['stays open', 'signs out']) {
    await page.newTab(`${server.url}/console#/documents`);
    await page.fill(address, 'tent-peg-42');
  }
  await page.button('Sign out');

  await page.switchTab(1);
  await page.assertText('h1', 'Sign in to BaaS');
  await page.switchTab(0);
  await page.goBack();
  for (const tab of [0, 1, 2]) {
    await page.switchTab(tab);
    await page.assertText('h1', 'Sign in to BaaS');
    const stored = await page.evaluateJS('JSON.stringify([{ ...sessionStorage }, { ...localStorage }])');
    expect(stored).not.toMatch(new RegExp(`tent-peg|${server.apiKey}`));
  }
  await page.fill('label=API key or token', server.apiKey);
  await page.button('Sign in');
  await page.assertValue(address, '');
});

test('a wrong key in a link is said at once, and work is kept for its own tenant alone', async () => {
  const page = await visit(server, 'documents');
  const address = 'label=Address of a document or page';
  const follow = (key) => page.evaluateJS(`location.hash = 'key=${key}/documents'`);
  await page.fill(address, 'mine');
  await follow('wrong');
  await page.assertText('role=alert', 'The key is wrong.');
  await page.fill('label=API key or token', server.apiKey);
  await page.button('Sign in');
  await page.assertValue(address, 'mine');

  const body = { tenant: 'other', scopes: ['documents'] };
  await follow((await new BaasClient(server).request('POST', '/api/tokens', { body })).token);
  await page.assertValue(address, '');
  expect(await page.getTexts('role=navigation[name="Main"] >> role=link')).toEqual(['Documents']);
});

test("the key in a link leaves the address, and the theme follows the system's until one is chosen", async () => {
  const page = await visit(server, 'nowhere', { colorScheme: 'dark' });
  const background = () => page.evaluateJS('getComputedStyle(document.body).backgroundColor');
  await page.assertText('main', 'There is no such page');
  expect(await background()).toBe('rgb(14, 15, 19)');
  await page.button('Light theme');
  await page.goBack();
  expect(await page.getURL()).toBe(`${server.url}/console`);
  await page.reload();
  await page.assertText('h1', 'Playground');
  expect(await background()).toBe('rgb(247, 247, 249)');
});

test('a server that has stopped is said to have', async () => {
  await using doomed = await startTestServer();
  const page = await visit(doomed, 'sessions', { width: 390 });
  await page.assertText('main', 'No session is open');
  await page.button('Menu');
  await page.assertVisible('role=link[name="Documents"]');
  await doomed.close();
  await page.assertText('role=alert', 'The server does not answer.');
});
