// The mouse by coordinates. Nothing is aimed or guarded: whatever is under the pointer gets the input.

import { CallError } from '../call-error.ts';
import type { Point } from '../in-page/contract.ts';
import { findFrame, type Scope } from '../locator.ts';
import { unlessGone, withNavigation } from '../navigation.ts';
import type { Progress } from '../progress.ts';
import type { Tab } from '../tab.ts';
import { waitForSettled } from '../waiting/settling.ts';
import { afterFrames } from './aiming.ts';
import { HeldPointer, pointsAlong } from './held-pointer.ts';
import { inputOf } from './input-state.ts';
import { type Button, dispatch, moved, pressAndRelease } from './mouse-events.ts';

/** The wheel scrolls off the page's own thread, and smoothly on some pages. */
const wheelQuietMs = 80;
const maxWheelWaitMs = 1000;

export function requireFreeMouse(tab: Tab): void {
  const { pointer } = inputOf(tab);
  if (!pointer) return;
  throw new CallError('COMMAND_FAILED', `the ${pointer.button} mouse button is still held down`, {
    hint: 'Call mouseUp() first.',
  });
}

/** With a button held, this drags. */
export async function movePointer(tab: Tab, to: Point, progress: Progress, steps = 1): Promise<void> {
  const { at, pointer } = inputOf(tab);
  for (const point of pointsAlong(at, to, steps)) {
    await (pointer ? pointer.moveTo(point, progress) : dispatch(tab, [moved(point)], progress));
  }
  if (!pointer) return;
  // The browser tells of a drag of its own some time after the move that began it.
  await afterFrames(tab.mainFrame, 1, progress).catch(unlessGone);
  if (pointer.isBrowsersDrag) await pointer.linger(progress);
}

async function onTab(scope: Scope, act: (tab: Tab) => Promise<void>): Promise<void> {
  const frame = await scope.progress.retry(() => findFrame({ ...scope, framePath: [] }));
  await withNavigation(frame, scope.progress, () => act(frame.tab));
}

export function mouseMove(scope: Scope, to: Point, steps?: number): Promise<void> {
  return onTab(scope, (tab) => movePointer(tab, to, scope.progress, steps));
}

export function mouseDown(scope: Scope, button: Button, clickCount: number): Promise<void> {
  return onTab(scope, (tab) => {
    requireFreeMouse(tab);
    const input = inputOf(tab);
    input.pointer = new HeldPointer(tab, { button, clickCount });
    return dispatch(tab, [pressAndRelease(input.at, button, clickCount)[0]], scope.progress);
  });
}

export function mouseUp(scope: Scope, button?: Button): Promise<void> {
  return onTab(scope, async (tab) => {
    const input = inputOf(tab);
    if (!input.pointer || (button && button !== input.pointer.button)) {
      throw new CallError('COMMAND_FAILED', `no ${button ?? 'mouse'} button is held down`, {
        hint: 'Call mouseDown() first.',
      });
    }
    using pointer = input.pointer;
    input.pointer = undefined;
    if (pointer.isBrowsersDrag) await pointer.linger(scope.progress);
    await pointer.release(scope.progress);
  });
}

export async function mouseWheel(scope: Scope, deltaX: number, deltaY: number): Promise<void> {
  await onTab(scope, async (tab) => {
    // The wheel goes to what was last painted there.
    await afterFrames(tab.mainFrame, 2, scope.progress).catch(unlessGone);
    await dispatch(tab, [{ type: 'mouseWheel', ...inputOf(tab).at, deltaX, deltaY }], scope.progress);
    await afterFrames(tab.mainFrame, 2, scope.progress).catch(unlessGone);
  });
  await waitForSettled({ ...scope, framePath: [] }, wheelQuietMs, maxWheelWaitMs);
}
