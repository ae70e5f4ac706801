// Drags an element onto another, or by an offset, and sees that it did something.

import { CallError, NotYet } from '../call-error.ts';
import type { Point } from '../in-page/contract.ts';
import { Locator } from '../locator.ts';
import { withNavigation } from '../navigation.ts';
import { type Aimed, afterFrames, aimAt, toTabPoint } from './aiming.ts';
import { DragCheck } from './drag-check.ts';
import { HeldPointer, pointsAlong } from './held-pointer.ts';
import { type Modifier, whileHolding } from './keyboard.ts';
import { press } from './mouse.ts';
import { dispatch, pressAndRelease } from './mouse-events.ts';
import { requireFreeMouse } from './raw-mouse.ts';
import { hasTouchScreen, touch } from './touch.ts';

export interface Drag {
  /** How long the pointer rests between the press and the first move. */
  hold?: number;
  steps?: number;
  sourcePosition?: Point;
  targetPosition?: Point;
  modifiers?: Modifier[];
}

/** A drag starts only after the pointer has gone a few pixels. */
const startingDistances = [3, 8, 12];
const steps = 6;

async function pointInBox(locator: Locator, position?: Point): Promise<Point> {
  const { progress } = locator.scope;
  const { frame, query } = await locator.locate();
  const { value: box } = await frame.call(progress.signal, 'box', query, true);
  const { x, y } = position ?? { x: box.width / 2, y: box.height / 2 };
  return toTabPoint(frame, { x: box.x + x, y: box.y + y }, progress, false);
}

/** A point of the element that nothing covers, or why there is none. */
async function freePointOf(locator: Locator, position?: Point): Promise<Point | NotYet> {
  const { progress } = locator.scope;
  try {
    const { frame, query } = await locator.locate();
    const options = { purpose: 'hover', attempt: 0, guard: false, position } as const;
    const { point } = await frame.call(progress.signal, 'aim', query, options);
    return await toTabPoint(frame, point, progress, false);
  } catch (error) {
    if (error instanceof NotYet) return error;
    throw error;
  }
}

/** Some drop zones show only once a drag is under way, so for now this one need only exist and be uncovered. */
async function requireZone(zone: Locator, position?: Point): Promise<void> {
  await zone.readOnce((frame, query) => frame.call(zone.scope.progress.signal, 'require', query, 'attached'));
  const free = await freePointOf(zone, position);
  if (free instanceof NotYet && free.details.obstacle === 'covered') throw free;
}

function grab(
  source: Locator,
  zone: Locator | undefined,
  how: Drag,
  check: DragCheck,
): Promise<Aimed & { byTouch: boolean }> {
  const { progress } = source.scope;
  return progress.retry(async (attempt) => {
    if (zone) await requireZone(zone, how.targetPosition);
    const aimed = await aimAt(source, 'click', attempt, true, { position: how.sourcePosition });
    const { isDraggable } = await check.begin(aimed, zone && (await zone.locate()).frame);
    // A phone begins HTML's own drag at a long press, which Chrome does not emulate.
    const byTouch = hasTouchScreen(aimed.frame.tab) && !isDraggable;
    const [down, up] = pressAndRelease(aimed.tabPoint, 'left', 1);
    await press(aimed, [down], progress, { byTouch }).catch(async (error: unknown) => {
      await (byTouch ? touch : dispatch)(aimed.frame.tab, [up], progress);
      throw error;
    });
    return { ...aimed, byTouch };
  });
}

/** The first small moves. Those of a drag by an offset keep to its line, since they may be drawing it. */
function startingPoints({ x, y }: Point, offset: Point = { x: 100, y: 50 }): Point[] {
  const length = Math.hypot(offset.x, offset.y);
  return startingDistances
    .filter((distance) => distance < length)
    .map((distance) => ({
      x: x + (offset.x * distance) / length,
      y: y + (offset.y * distance) / length,
    }));
}

async function dropPointOf(zone: Locator, position?: Point): Promise<Point> {
  // What covers it only now is part of the drag, such as a "Drop here" sheet.
  const free = await freePointOf(zone, position);
  return free instanceof NotYet ? zone.scope.progress.retry(() => pointInBox(zone, position)) : free;
}

async function carry(source: Locator, to: Locator | Point, how: Drag): Promise<void> {
  const { progress } = source.scope;
  const zone = to instanceof Locator ? to : undefined;
  using check = new DragCheck(source.scope);
  const { frame, tabPoint: start, byTouch } = await grab(source, zone, how, check);
  using pointer = new HeldPointer(frame.tab, { byTouch });
  await frame.call(progress.signal, 'afterInput');
  if (how.hold) await progress.pause(how.hold).then(() => afterFrames(frame, 2, progress));
  for (const point of startingPoints(start, to instanceof Locator ? undefined : to))
    await pointer.moveTo(point, progress);
  await afterFrames(frame, 1, progress);

  const end =
    to instanceof Locator ? await dropPointOf(to, how.targetPosition) : { x: start.x + to.x, y: start.y + to.y };
  // The page hears of our own scrolling with its next frame, and that is no effect of the drag.
  await afterFrames(frame, 2, progress);
  await check.enter('carried');
  for (const point of pointsAlong(pointer.at, end, how.steps ?? steps)) await pointer.moveTo(point, progress);
  await pointer.linger(progress);
  await afterFrames(frame, 1, progress);
  await check.enter('released');
  let isAccepted = false;
  await withNavigation(frame, progress, async () => {
    isAccepted = await pointer.release(progress);
  });
  if (pointer.isBrowsersDrag) {
    // A page may do the move itself, on `dragenter` or `dragend`, and take no drop. A mere message may be its refusal.
    if (isAccepted || (await check.hadEffect('moved'))) return;
    throw new CallError('ACTION_REJECTED', `${zone?.selector ?? 'the page'} did not accept the drop`);
  }
  if (await check.hadEffect('changed')) return;
  throw new CallError('ACTION_REJECTED', `${source.selector} was dragged, but nothing on the page moved or changed`, {
    hint: "It may lift only after a pause, as with the option { hold: '500ms' }, or only by a handle, or the page may have put it back.",
  });
}

/** `to` is an element, or an offset from where the drag begins. */
export function drag(source: Locator, to: Locator | Point, how: Drag = {}): Promise<void> {
  const { context, progress } = source.scope;
  requireFreeMouse(context.tab);
  return whileHolding(context.tab, how.modifiers, progress, () => carry(source, to, how));
}
