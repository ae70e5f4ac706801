// On a phone or a tablet, a finger does what the left button would. Chrome derives the click from it, as a phone does.
import { viewportOf } from '../emulation.ts';
import { unlessGone } from '../navigation.ts';
import { type Progress, within } from '../progress.ts';
import type { Tab } from '../tab.ts';
import { inputOf } from './input-state.ts';
import type { MouseEvent } from './mouse-events.ts';

/** For a tap whose end the page cannot see, as when its element has been disabled. */
const maxTapMs = 2000;

export const hasTouchScreen = ({ context }: Tab): boolean => viewportOf(context.options).mobile;

/** Sends the touches that stand for these presses, moves and releases. */
export async function touch(tab: Tab, events: MouseEvent[], { signal }: { signal?: AbortSignal }): Promise<void> {
  const input = inputOf(tab);
  const sent = events.map(({ type: mouseType, x, y }) => {
    input.at = { x, y };
    const type = mouseType === 'mousePressed' ? 'touchStart' : mouseType === 'mouseMoved' ? 'touchMove' : 'touchEnd';
    const touchPoints = type === 'touchEnd' ? [] : [{ x, y }];
    return tab.session.send('Input.dispatchTouchEvent', { type, touchPoints, modifiers: input.modifiers }, signal);
  });
  await Promise.all(sent).catch(unlessGone);
}

/** Resolves once the page has had all the events of each tap. */
export async function tap(tab: Tab, events: MouseEvent[], progress: Progress, delayMs: number): Promise<void> {
  for (const [at, event] of events.entries()) {
    if (event.type !== 'mousePressed') continue;
    const [before, release] = [tab.tapCount, events[at + 1]];
    await touch(tab, [event], progress);
    if (!release) return;
    // Even a command that runs out of time lifts the finger.
    if (at === 0 && delayMs > 0) await progress.pause(delayMs).finally(() => touch(tab, [release], {}));
    else await touch(tab, [release], progress);
    await within(
      maxTapMs,
      tab.when(() => tab.tapCount > before, progress.signal),
    );
  }
}
