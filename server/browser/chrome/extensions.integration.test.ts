import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BaasClient } from '../../../sdk/index.ts';
import { scratchFolder } from '../../../testing/scratch-folder.ts';
import { startTestServer } from '../../../testing/server.ts';
import { reply, serveSite } from '../../../testing/site.ts';
import { readConfig } from '../../index.ts';
import { findBrowser } from '../install/executable.ts';

const fullChrome = await findBrowser({ headful: true });
const manifest = (more = {}) => JSON.stringify({ manifest_version: 3, name: 'Helper', version: '1', ...more });
const content = { content_scripts: [{ matches: ['<all_urls>'], js: ['page.js'] }] };
const read = (files) => readConfig({ CHROME_EXTENSIONS_DIR: scratchFolder(files) }).extensions;

test.skipIf(!fullChrome && !process.env.CI)(
  'an extension changes pages and blocks requests in every run, and its background script is held to the policy',
  async () => {
    const hits = [];
    const note = (request, response) => reply(String(hits.push(request.url)))(request, response);
    await using site = await serveSite({ '/': '<h1>Plain</h1>', '/ad': note, '/allowed': reply('reached') });
    await using denied = await serveSite({ '/': note });
    const folder = scratchFolder({
      'helper/manifest.json': manifest({
        ...content,
        incognito: 'split',
        background: { service_worker: 'background.js' },
        permissions: ['declarativeNetRequest'],
        host_permissions: ['<all_urls>'],
        declarative_net_request: { rule_resources: [{ id: 'ads', enabled: true, path: 'rules.json' }] },
      }),
      'helper/rules.json': JSON.stringify([{ id: 1, action: { type: 'block' }, condition: { urlFilter: '/ad' } }]),
      'helper/page.js':
        "chrome.runtime.sendMessage('', (all) => document.querySelector('h1').textContent = all.join())",
      'helper/background.js': `chrome.runtime.onMessage.addListener((_, __, answer) => {
        const tries = ['${site.url}/allowed', '${denied.url}'].map((url) => fetch(url).then((r) => r.text(), () => 'refused'));
        Promise.all(tries).then(answer);
        return true })`,
      'reader/manifest.json': manifest({ ...content, baas_enable_on: ['readability'] }),
      'reader/page.js': "document.title = 'Reader'",
    });
    await using server = await startTestServer({
      CHROME_EXTENSIONS_DIR: folder,
      BROWSER_EXECUTABLE: undefined,
      BAAS_WARM_CONTEXTS: '0',
      BAAS_ALLOW_HOSTS: new URL(site.url).host,
      BAAS_DENY_HOSTS: new URL(denied.url).host,
    });
    const program = `navigate('${site.url}'); assertText('h1', 'reached,refused');
      [getTitle(), evaluateJS('fetch("/ad").then(() => "loaded", () => "blocked")')]`;
    for (const _ of ['first', 'second'])
      expect((await new BaasClient(server).run(program, { timeout: '2m' })).value).toEqual(['', 'blocked']);
    expect(hits).toEqual([]);
    expect(readdirSync(join(folder, 'helper'))).toHaveLength(4);
  },
);

test('a folder is read as people leave it', () => {
  const commented = `\ufeff{ // Ours\r\n "manifest_version": 3, /* soon 4 */ "homepage_url": "https://a.test/*" }`;
  expect(
    read({ 'a/manifest.json': commented, 'README.md': '', '.git/HEAD': '', '__MACOSX/a': '' }).map(
      (one) => one.manifest,
    ),
  ).toMatchObject([{ homepage_url: 'https://a.test/*' }]);
  expect(read({ 'manifest.json': manifest(), 'icons/a.png': '' })).toHaveLength(1);
});

test.each([
  [{ 'a.crx': '' }, /a\.crx is no unpacked extension/],
  [{ 'a/src/manifest.json': manifest() }, /it has no manifest\.json/],
  [{ 'a/manifest.json': '{' }, /In .*manifest\.json/],
  [{ 'a/manifest.json': manifest({ manifest_version: 2 }) }, /manifest_version must be 3/],
  [{ 'a/manifest.json': manifest({ baas_enable_on: ['bass'] }) }, /baas_enable_on/],
])('%j stops the server at start', (files, words) => {
  expect(() => read(files)).toThrow(words);
});

test('the headless shell is refused at start', async () => {
  const folder = scratchFolder({ 'manifest.json': manifest() });
  const shell = join(scratchFolder({}), 'headless_shell');
  writeFileSync(shell, '', { mode: 0o755 });
  await expect(startTestServer({ CHROME_EXTENSIONS_DIR: folder, BROWSER_EXECUTABLE: shell })).rejects.toThrow(
    'full Chrome',
  );
});
