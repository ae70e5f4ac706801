import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../testing/scratch-folder.ts';
import { NetworkPolicy } from '../../network/index.ts';
import { launchOwnBrowser, PageMemory } from '../index.ts';

test('a file is not read even by a command that passes no rule, and the browser is then given up', async () => {
  const browser = await launchOwnBrowser({
    executable: process.env.BROWSER_EXECUTABLE,
    headful: false,
    noSandbox: process.env.BAAS_NO_SANDBOX === 'true',
    policy: new NetworkPolicy({ listensOnLoopback: false, allowHosts: [], denyHosts: [] }),
    pageMemory: new PageMemory(2 ** 31),
  });
  onTestFinished(() => browser.close());
  const { root } = browser;
  const { href: url } = pathToFileURL(join(scratchFolder({ 'secret.txt': 'only for the server' }), 'secret.txt'));
  const { sessionId } = await root.send('Target.attachToTarget', { targetId: browser.activeTab, flatten: true });
  expect((await root.child(sessionId).send('Page.navigate', { url })).errorText).toBe('net::ERR_ACCESS_DENIED');
  expect(await browser.failed).toBe('a tab opened a file: address');
});
