// The floor: our flags and pipe, and no HTTP, language, proxy, pool or check of any kind.
import { CdpSession } from '../../server/browser/cdp/session.ts';
import { launchChrome } from '../../server/browser/chrome/process.ts';
import { applyViewport, viewportOf } from '../../server/browser/emulation.ts';
import { strokeOf } from '../../server/browser/input/keys.ts';
import { clickEvents } from '../../server/browser/input/mouse-events.ts';
import type { Contender, OpenPage } from './contender.ts';
import { viewport } from './site.ts';

export async function startRawCdp(path: string): Promise<Contender> {
  const chrome = await launchChrome({ path, kind: 'shell', headful: false, noSandbox: false });
  const root = new CdpSession(chrome.client, { count() {}, fail() {} });

  async function open(url: string): Promise<OpenPage & { session: CdpSession }> {
    const { browserContextId } = await root.send('Target.createBrowserContext', {});
    const { targetId } = await root.send('Target.createTarget', { url: 'about:blank', browserContextId });
    const session = root.child((await root.send('Target.attachToTarget', { targetId, flatten: true })).sessionId);
    await Promise.all([session.send('Page.enable'), applyViewport(session, viewportOf(viewport))]);
    const loaded = new Promise((resolve) => session.on('Page.loadEventFired', resolve));
    await Promise.all([session.send('Page.navigate', { url }), loaded]);
    const evaluate = async (expression: string): Promise<unknown> =>
      (await session.send('Runtime.evaluate', { expression })).result.value;
    return {
      session,
      async act(actions) {
        for (const action of actions) {
          const element = `document.querySelector(${JSON.stringify('click' in action ? action.click : action.into)})`;
          if ('click' in action) {
            const box: { x: number; y: number } = JSON.parse(
              String(await evaluate(`JSON.stringify(${element}.getBoundingClientRect())`)),
            );
            await Promise.all(
              clickEvents({ x: box.x + 5, y: box.y + 5 }).map((event) =>
                session.send('Input.dispatchMouseEvent', event),
              ),
            );
          } else {
            await evaluate(`${element}.focus()`);
            await Promise.all(
              [...action.type]
                .flatMap((key) => strokeOf(key))
                .map((event) => session.send('Input.dispatchKeyEvent', event)),
            );
          }
        }
      },
      evaluate,
      title: async () => String(await evaluate('document.title')),
      close: () => root.send('Target.disposeBrowserContext', { browserContextId }),
    };
  }

  return {
    name: 'Raw CDP',
    open,
    async job(url) {
      const page = await open(url);
      const heading = String(await page.evaluate("document.querySelector('h1').innerText"));
      const { data } = await page.session.send('Page.captureScreenshot', { optimizeForSpeed: true });
      return { heading, png: Buffer.from(data, 'base64'), disposed: page.close() };
    },
    close: () => chrome.kill(),
  };
}
