import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { startTestServer } from '../../testing/server.ts';

/** Text that would render, fetch and run a script if the console ever treated it as HTML. */
export const hostile = `<img src=/pwned onerror=document.title='pwned'><b id=pwned>bold</b>`;

/** A second server, whose browser plays the person. A server's own browser may not visit it. */
export function useVisitor() {
  let driver;
  beforeAll(async () => {
    driver = await startTestServer();
  });
  afterAll(() => driver?.close());

  /** Opens a place in the console of `server`. Each visit also checks for foreign requests and console errors. */
  return async function visit(server, place, { key = server.apiKey, ...browser } = {}) {
    const client = new BaasClient(driver);
    const page = await client.createSession({ width: 1280, height: 800, operationTimeout: '30s', ...browser });
    onTestFinished(async () => {
      await using _ = page;
      const urls = (await page.getNetworkRequests()).map(({ url }) => url.replace(/^blob:/, ''));
      expect(
        urls.filter((url) => url.includes('pwned') || !(url.startsWith(server.url) || /^data:/.test(url))),
      ).toEqual([]);
      const errors = (await page.getConsoleMessages()).filter(({ level }) => level === 'error');
      expect(errors.filter(({ text }) => !/^Failed to load resource/.test(text))).toEqual([]);
      expect(await page.countElements('#pwned')).toBe(0);
    });
    await page.navigate(`${server.url}/console${key ? `#key=${key}` : ''}`);
    await page.waitVisible('h1');
    await page.evaluateJS(`location.hash = ${JSON.stringify(`/${place}`)}`);
    return Object.assign(page, {
      button: (name) => page.click(`role=button[name=${JSON.stringify(name)}]`),
      tab: (name) => page.click(`role=tab:has-text(${JSON.stringify(name)})`),
      goTo: (name) => page.click(`role=navigation[name="Main"] >> role=link[name=${JSON.stringify(name)}]`),
      /** Raw input, for points that no selector names and for pasting. */
      input: (...events) => client.request('POST', '/api/async/input', { body: { sessionID: page.id, events } }),
    });
  };
}
