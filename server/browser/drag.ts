// Serves both kinds of drag: the browser's own, which CDP hands over to us, and those built from pointer events.
import type { Protocol } from 'devtools-protocol';
import { type Aimed, afterFrames, aimAt, toTabPoint } from './aiming.ts';
import { ignoreFailure } from './cdp.ts';
import { DragCheck } from './drag-check.ts';
import type { Point } from './in-page/contract.ts';
import type { Locator } from './locator.ts';
import { dispatch, press, pressAndRelease } from './mouse.ts';
import { withNavigation } from './navigation.ts';
import { type Progress, within } from './progress.ts';
import { NotYet, StepError } from './step-error.ts';
import type { Tab } from './tab.ts';

/** A drag starts only after the pointer has gone a few pixels. */
const STARTING_OFFSETS = [3, 8, 12];
const STEPS = 6;
/** Nothing acknowledges a drop, so a zone has this long to report one. */
const REPORT_WAIT_MS = 1500;

/** The pointer from the moment it is pressed. Disposing of it lets go, so that a failed drag leaves no button held. */
class HeldPointer implements Disposable {
  /** Set once the browser has turned the gesture into a drag of its own. */
  private data?: Protocol.Input.DragData;
  private entered = false;
  private released = false;
  private readonly stopListening: () => void;

  constructor(
    private readonly tab: Tab,
    public at: Point,
    private readonly progress: Progress,
  ) {
    this.stopListening = tab.session.on('Input.dragIntercepted', ({ data }) => {
      this.data = data;
    });
    ignoreFailure(tab.session.send('Input.setInterceptDrags', { enabled: true }));
  }

  get isBrowsersDrag(): boolean {
    return this.data !== undefined;
  }

  async moveTo(point: Point): Promise<void> {
    this.at = point;
    if (!this.data)
      return dispatch(this.tab, [{ type: 'mouseMoved', ...point, button: 'left', buttons: 1 }], this.progress);
    if (!this.entered) await this.sendDrag('dragEnter', this.data);
    this.entered = true;
    await this.sendDrag('dragOver', this.data);
  }

  /** False if the page refused the drop. */
  async release(): Promise<boolean> {
    const { tab, data, progress } = this;
    this.released = true;
    if (!data) {
      await dispatch(tab, [pressAndRelease(this.at, 'left', 1)[1]], progress);
      return true;
    }
    tab.dropped = false;
    await this.sendDrag('drop', data);
    await within(
      REPORT_WAIT_MS,
      tab.when(() => tab.dropped, progress.signal),
    );
    return tab.dropped;
  }

  private sendDrag(type: 'dragEnter' | 'dragOver' | 'drop', data: Protocol.Input.DragData): Promise<void> {
    return this.tab.session.send('Input.dispatchDragEvent', { type, ...this.at, data }, this.progress.signal);
  }

  [Symbol.dispose](): void {
    const { session } = this.tab;
    this.stopListening();
    if (!this.released) {
      ignoreFailure(session.send('Input.cancelDragging'));
      ignoreFailure(session.send('Input.dispatchMouseEvent', pressAndRelease(this.at, 'left', 1)[1]));
    }
    ignoreFailure(session.send('Input.setInterceptDrags', { enabled: false }));
  }
}

async function centreOf(locator: Locator): Promise<Point> {
  const { progress } = locator.scope;
  const { frame, query } = await locator.locate();
  const { value: box } = await frame.call(progress.signal, 'box', query, true);
  return toTabPoint(frame, { x: box.x + box.width / 2, y: box.y + box.height / 2 }, progress, false);
}

/** A point of the element that nothing covers, or why there is none. */
async function freePointOf(locator: Locator): Promise<Point | NotYet> {
  const { progress } = locator.scope;
  try {
    const { frame, query } = await locator.locate();
    const { point } = await frame.call(progress.signal, 'aim', query, { purpose: 'hover', attempt: 0, guard: false });
    return await toTabPoint(frame, point, progress, false);
  } catch (error) {
    if (error instanceof NotYet) return error;
    throw error;
  }
}

function grab(source: Locator, destination: Locator, check: DragCheck): Promise<Aimed> {
  const { progress } = source.scope;
  return progress.retry(async (attempt) => {
    // Some drop zones show only once a drag is under way, so for now this one need only exist and be uncovered.
    await destination.readOnce((frame, query) => frame.call(progress.signal, 'require', query, 'attached'));
    const free = await freePointOf(destination);
    if (free instanceof NotYet && free.message.includes(' is covered by ')) throw free;
    const aimed = await aimAt(source, 'click', attempt, true);
    await check.begin(aimed, (await destination.locate()).frame);
    const [down, up] = pressAndRelease(aimed.tabPoint, 'left', 1);
    await press(aimed, [down], progress).catch(async (error: unknown) => {
      await dispatch(aimed.frame.tab, [up], progress);
      throw error;
    });
    return aimed;
  });
}

export async function drag(source: Locator, destination: Locator): Promise<void> {
  const { progress } = source.scope;
  using check = new DragCheck(source.scope);
  const { frame, tabPoint: start } = await grab(source, destination, check);
  using pointer = new HeldPointer(frame.tab, start, progress);
  await frame.call(progress.signal, 'afterInput');
  for (const offset of STARTING_OFFSETS) await pointer.moveTo({ x: start.x + offset, y: start.y + offset / 2 });
  await afterFrames(frame, 1, progress);

  // What covers it only now is part of the drag, such as a "Drop here" sheet.
  const free = await freePointOf(destination);
  const end = free instanceof NotYet ? await progress.retry(() => centreOf(destination)) : free;
  // The page hears of our own scrolling with its next frame, and that is no effect of the drag.
  await afterFrames(frame, 2, progress);
  await check.enter('carried');
  const from = pointer.at;
  for (let step = 1; step <= STEPS; step++) {
    await pointer.moveTo({
      x: from.x + ((end.x - from.x) * step) / STEPS,
      y: from.y + ((end.y - from.y) * step) / STEPS,
    });
  }
  // A zone accepts a drop only after a `dragover`, and entering it fires none.
  await pointer.moveTo(end);
  await afterFrames(frame, 1, progress);
  await check.enter('released');
  await withNavigation(frame, progress, async () => {
    if (!(await pointer.release()))
      throw new StepError('ACTION_REJECTED', `${destination.selector} did not accept the drop`);
  });
  if (pointer.isBrowsersDrag || (await check.hadEffect())) return;
  throw new StepError('ACTION_REJECTED', `${source.selector} was dragged, but nothing on the page moved or changed`, {
    hint: 'It may not be draggable, or only by a handle, or the page may have put it back.',
  });
}
