// Brings an element to where it can be pressed, through any frames around it.

import { NotYet } from '../call-error.ts';
import type { Frame } from '../frame.ts';
import type { Aim, Box, Place, Point, Purpose } from '../in-page/contract.ts';
import type { Locator } from '../locator.ts';
import { type Progress, within } from '../progress.ts';

export interface Aimed extends Aim {
  frame: Frame;
  /** `point`, in the coordinates of the tab. */
  tabPoint: Point;
}

/** Chrome stops painting a cross-site frame that is out of sight, so a wait for its frames needs a limit. */
const maxFrameWaitMs = 250;

export async function afterFrames(frame: Frame, count: number, { signal }: Progress): Promise<void> {
  await within(maxFrameWaitMs, frame.call(signal, 'afterFrames', count));
}

export async function toTabPoint(frame: Frame, point: Point, { signal }: Progress, reachable: boolean): Promise<Point> {
  let outer = point;
  for (let child = frame; child.parent; child = child.parent) {
    outer = await child.parent.call(
      signal,
      'throughFrame',
      await child.parent.ownerOf(signal, child),
      outer,
      reachable,
    );
  }
  return outer;
}

function isSameBox(a: Box, b: Box): boolean {
  return a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;
}

/**
 * One attempt. An element of the top frame that nothing is moving costs a single call; any other is watched for a
 * few frames. With `guard`, the page is left ready to swallow a press that misses.
 */
export async function aimAt(
  locator: Locator,
  purpose: Purpose,
  attempt: number,
  guard: boolean,
  { position, force }: Place = {},
): Promise<Aimed> {
  const { progress } = locator.scope;
  const { signal } = progress;
  const { frame, query } = await locator.locate();
  const careful = attempt > 0 || frame.parent !== undefined;
  let aim = await frame.call(signal, 'aim', query, { purpose, attempt, guard: guard && !careful, position, force });
  if (force || (!careful && !aim.mayMove)) {
    if (frame.parent) await Promise.all(frame.lineage.map((one) => afterFrames(one, 2, progress)));
    await locator.noteTarget(frame, aim);
    return { ...aim, frame, tabPoint: await toTabPoint(frame, aim.point, progress, false) };
  }

  const first = { ...aim, tabPoint: await toTabPoint(frame, aim.point, progress, false) };
  // Input reaches a cross-site frame by what was last painted, so the frames around it must have painted too.
  await Promise.all(frame.lineage.map((one) => afterFrames(one, attempt > 0 ? 4 : 2, progress)));
  aim = await frame.call(signal, 'aim', query, { purpose, attempt: 0, guard: false, position });
  const tabPoint = await toTabPoint(frame, aim.point, progress, true);
  // A page that redraws itself on a timer has a new element in the same place.
  const isSame = (aim.surface === first.surface || aim.target === first.target) && isSameBox(aim.box, first.box);
  if (!isSame || tabPoint.x !== first.tabPoint.x || tabPoint.y !== first.tabPoint.y) {
    throw new NotYet('ELEMENT_NOT_READY', 'the element is still moving', { obstacle: 'moving' });
  }
  await locator.noteTarget(frame, aim);
  if (guard)
    await Promise.all(frame.lineage.map((one) => one.call(signal, 'guardPress', one === frame ? aim.surface : null)));
  return { ...aim, frame, tabPoint };
}
