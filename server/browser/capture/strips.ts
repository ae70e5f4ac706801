// Takes the pictures for `in-page/capture/strips.ts`.
import type { Frame } from '../frame.ts';
import type { Box, Handle } from '../in-page/contract.ts';
import { toTabPoint } from '../input/aiming.ts';
import type { Progress } from '../progress.ts';
import { whileConcealed } from './hide-secrets.ts';

async function pictureOf(frame: Frame, box: Box, progress: Progress): Promise<string> {
  const { tab } = frame;
  const { signal } = progress;
  const { x, y } = await toTabPoint(frame, box, progress, false);
  const { cssLayoutViewport: view } = await tab.session.send('Page.getLayoutMetrics', undefined, signal);
  const clip = { ...box, x: x + view.pageX, y: y + view.pageY, scale: 1 };
  const isInView = Math.min(x, y, view.clientWidth - x - box.width, view.clientHeight - y - box.height) > -1;
  const params = { format: 'png', optimizeForSpeed: true, clip, captureBeyondViewport: !isInView } as const;
  const capture = (): Promise<{ data: string }> => tab.session.send('Page.captureScreenshot', params, signal);
  return (await whileConcealed(tab, tab.context.secrets, signal, capture)).data;
}

/** `untilShown` waits for what each stop has set loading. False if the element was too high, or time ran out. */
export async function takeStrips(
  frame: Frame,
  element: Handle,
  progress: Progress,
  { deadline, untilShown }: { deadline: number; untilShown(since: number): Promise<unknown> },
): Promise<boolean> {
  const { signal } = progress;
  if (performance.now() > deadline) return false;
  await frame.call(signal, 'beginStrips', element);
  do {
    const since = performance.now();
    const box = await frame.call(signal, 'nextStrip');
    if (!box) break;
    await untilShown(since);
    await frame.call(signal, 'addStrip', await pictureOf(frame, box, progress));
  } while (performance.now() < deadline);
  return frame.call(signal, 'endStrips');
}
