import type { Protocol } from 'devtools-protocol';
import { afterFrames, aimAt, toTabPoint } from './aiming.ts';
import { ignoreFailure } from './cdp.ts';
import type { Point } from './in-page/contract.ts';
import type { Locator } from './locator.ts';
import { dispatch, press, pressAndRelease, REPORT_WAIT_MS } from './mouse.ts';
import { withNavigation } from './navigation.ts';
import { within } from './progress.ts';
import { NotYet, StepError } from './step-error.ts';

const DRAG_STEPS = 6;

async function centreOf(locator: Locator): Promise<Point> {
  const { progress } = locator.scope;
  const { frame, query } = await locator.locate();
  const { value: box } = await frame.call(progress.signal, 'box', query, true);
  return toTabPoint(frame, { x: box.x + box.width / 2, y: box.y + box.height / 2 }, progress, false);
}

/** Serves both kinds of drag: the browser's own, which CDP hands over to us, and those built from pointer events. */
export async function drag(source: Locator, destination: Locator): Promise<void> {
  const { progress } = source.scope;
  const { signal } = progress;
  const start = await progress.retry(async (attempt) => {
    // Some drop zones appear only once a drag is under way, so this one need only exist.
    await destination.readOnce((frame, query) => frame.call(signal, 'require', query, 'attached'));
    const aimed = await aimAt(source, 'click', attempt, true);
    const [down, up] = pressAndRelease(aimed.tabPoint, 'left', 1);
    await press(aimed, [down], progress).catch(async (error: unknown) => {
      await dispatch(aimed.frame.tab, [up], progress);
      throw error;
    });
    return aimed;
  });

  const { frame } = start;
  const { tab } = frame;
  const { session } = tab;
  let data: Protocol.Input.DragData | undefined;
  let at = start.tabPoint;
  let released = false;
  const stopListening = session.on('Input.dragIntercepted', (event) => {
    data = event.data;
  });
  let entered = false;
  const moveTo = async (point: Point): Promise<void> => {
    at = point;
    if (data && !entered) await session.send('Input.dispatchDragEvent', { type: 'dragEnter', ...at, data }, signal);
    entered = data !== undefined;
    if (data) await session.send('Input.dispatchDragEvent', { type: 'dragOver', ...at, data }, signal);
    else await dispatch(tab, [{ type: 'mouseMoved', ...at, button: 'left', buttons: 1 }], progress);
  };
  try {
    await Promise.all([
      session.send('Input.setInterceptDrags', { enabled: true }, signal),
      frame.call(signal, 'afterInput'),
    ]);
    // Where the zone is has to be known before the drag makes a list shuffle its items.
    let end = await centreOf(destination).catch((error: unknown) =>
      error instanceof NotYet ? undefined : Promise.reject(error),
    );
    // A drag starts only after the pointer has gone a few pixels.
    for (const offset of [3, 8, 12]) await moveTo({ x: start.tabPoint.x + offset, y: start.tabPoint.y + offset / 2 });
    await afterFrames(frame, 1, progress);
    end ??= await progress.retry(() => centreOf(destination));
    const from = at;
    for (let step = 1; step <= DRAG_STEPS; step++) {
      await moveTo({
        x: from.x + ((end.x - from.x) * step) / DRAG_STEPS,
        y: from.y + ((end.y - from.y) * step) / DRAG_STEPS,
      });
    }
    // A zone accepts a drop only after a `dragover`, and entering it fires none.
    await moveTo(end);
    await afterFrames(frame, 1, progress);
    tab.dropped = false;
    await withNavigation(frame, progress, async () => {
      if (data) await session.send('Input.dispatchDragEvent', { type: 'drop', ...at, data }, signal);
      else await dispatch(tab, [pressAndRelease(at, 'left', 1)[1]], progress);
      released = true;
      if (data)
        await within(
          REPORT_WAIT_MS,
          tab.when(() => tab.dropped, signal),
        );
    });
    if (data && !tab.dropped) throw new StepError('ACTION_REJECTED', `${destination.selector} did not accept the drop`);
  } finally {
    stopListening();
    if (!released) {
      ignoreFailure(session.send('Input.cancelDragging'));
      ignoreFailure(session.send('Input.dispatchMouseEvent', pressAndRelease(at, 'left', 1)[1]));
    }
    ignoreFailure(session.send('Input.setInterceptDrags', { enabled: false }));
  }
}
