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

  const haveStarted = (count) => expect.poll(() => launched.length, { timeout: 20_000 }).toBe(count);
  expect(await spare.take()).toBe(await launched[0]);
  await haveStarted(2);
  expect(await spare.take()).toBe(await launched[1]);
  await (await launched[1]).close();
  await haveStarted(3);
  (await launched[2]).fail('it was killed');
  expect(await spare.take()).toBe(await launched[3]);
  await haveStarted(5);

  await spare.close();
  const browsers = await Promise.all(launched);
  expect(browsers.map(({ root }) => root.closed)).toEqual([false, true, true, false, true]);
});
