import { expect, onTestFinished, test } from 'vitest';
import { launchOwnBrowser, PageMemory } from '../browser/index.ts';
import { NetworkPolicy } from '../network/index.ts';
import { SpareBrowser } from './spare-browser.ts';

test('each script gets the browser that was started for it, unless that has died, and none outlives the server', async () => {
  const launched = [];
  const spare = new SpareBrowser(() => {
    const launching = launchOwnBrowser({
      executable: process.env.BROWSER_EXECUTABLE,
      headful: false,
      noSandbox: Boolean(process.env.BAAS_NO_SANDBOX),
      policy: new NetworkPolicy({ listensOnLoopback: true, allowHosts: [], denyHosts: [] }),
      pageMemory: new PageMemory(2 ** 31),
    });
    launched.push(launching);
    return launching;
  });
  onTestFinished(() => Promise.all(launched.map(async (one) => (await one).close())));
  expect(launched).toHaveLength(0);

  expect(await spare.take()).toBe(await launched[0]);
  expect(await spare.take()).toBe(await launched[1]);
  (await launched[2]).fail('it was killed');
  expect(await spare.take()).toBe(await launched[3]);

  await spare.close();
  const browsers = await Promise.all(launched);
  expect(browsers.map(({ root }) => root.closed)).toEqual([false, false, true, false, true]);
});
