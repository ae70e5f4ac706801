import type { Protocol } from 'devtools-protocol';
import { abortable } from '../../../util/abortable.ts';
import { DocumentGone } from '../call-error.ts';
import type { BrowserContext } from '../context.ts';
import { viewportOf } from '../emulation.ts';
import { rethrowAsGone } from '../frame.ts';
import type { Box } from '../in-page/contract.ts';
import { toTabPoint } from '../input/aiming.ts';
import type { Locator } from '../locator.ts';
import { awaitDocument } from '../navigation.ts';
import type { Progress } from '../progress.ts';
import { whileConcealed } from './hide-secrets.ts';
import { whileUnfolded } from './whole-page.ts';

export interface ScreenshotOptions {
  format: 'jpeg' | 'png';
  area: 'page' | 'viewport' | Locator;
}

/** Chrome paints no more than this along one side; beyond it a picture repeats itself or stays blank. */
const maxSidePixels = 16_384;
const maxPixels = 40_000_000;

async function boxInTab(locator: Locator): Promise<Box> {
  const { progress } = locator.scope;
  const { frame, query } = await locator.locate();
  const { value: box } = await frame.call(progress.signal, 'box', query, true);
  const corners = [box, { x: box.x + box.width, y: box.y + box.height }];
  const points = await Promise.all(corners.map(({ x, y }) => toTabPoint(frame, { x, y }, progress, false)));
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(1, Math.max(...xs) - x), height: Math.max(1, Math.max(...ys) - y) };
}

async function framing(
  context: BrowserContext,
  area: ScreenshotOptions['area'],
  { signal }: Progress,
): Promise<Protocol.Page.CaptureScreenshotRequest> {
  if (area === 'viewport') return {};
  const element = area === 'page' ? undefined : await boxInTab(area);
  const { cssContentSize: page, cssLayoutViewport: view } = await context.tab.session.send(
    'Page.getLayoutMetrics',
    undefined,
    signal,
  );
  const box = element ? { ...element, x: element.x + view.pageX, y: element.y + view.pageY } : page;
  const fits = box.width <= view.clientWidth && box.height <= view.clientHeight;
  // Capturing beyond the window resizes the page, which is slow and which the page notices.
  if (fits && !element) return {};
  const { deviceScaleFactor } = viewportOf(context.options);
  const [width, height] = [box.width * deviceScaleFactor, box.height * deviceScaleFactor];
  const scale = Math.min(1, maxSidePixels / Math.max(width, height), Math.sqrt(maxPixels / (width * height)));
  if (scale < 1)
    context.journal.notices.add(
      `The screenshot was scaled to ${Math.round(scale * 100)}% to show all of a very large page.`,
    );
  return { clip: { ...box, scale }, captureBeyondViewport: !fits };
}

/** Returns base64. What shows one of the context's secrets is covered. */
export function takeScreenshot(
  context: BrowserContext,
  progress: Progress,
  options: ScreenshotOptions,
): Promise<string> {
  const { format, area } = options;
  const { signal } = progress;
  return progress.retry(async () => {
    const { tab } = context;
    await awaitDocument(tab.mainFrame, progress);
    const { loaderId } = tab.mainFrame;
    const done = new AbortController();
    const capture = async (): Promise<string> => {
      const params = {
        format,
        quality: format === 'jpeg' ? 90 : undefined,
        optimizeForSpeed: true,
        ...(await framing(context, area, progress)),
      };
      // A capture that a navigation overtakes is never answered.
      tab
        .when(() => tab.mainFrame.loaderId !== loaderId, done.signal)
        .then(
          () => done.abort(new DocumentGone()),
          () => {},
        );
      return (await abortable(tab.session.send('Page.captureScreenshot', params, signal), done.signal)).data;
    };
    try {
      const concealed = (): Promise<string> => whileConcealed(tab, context.secrets, signal, capture);
      if (area === 'viewport' || !tab.mainFrame.world) return await tab.exclusively(concealed);
      const { frame = tab.mainFrame, query } = area === 'page' ? {} : await area.locate();
      return await tab.exclusively(() => whileUnfolded(frame, { medium: 'screen', query }, progress, concealed));
    } catch (error) {
      if (error instanceof Error && error.message.includes('Unable to capture'))
        throw new DocumentGone('the page has not been painted');
      return rethrowAsGone(error);
    } finally {
      done.abort(null);
    }
  });
}
