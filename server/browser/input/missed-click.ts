import { CallError } from '../call-error.ts';
import type { Frame } from '../frame.ts';
import type { MissedClick } from '../in-page/contract.ts';
import { unlessGone } from '../navigation.ts';
import type { Progress } from '../progress.ts';

/** Fails unless the press did the work of the click. An element's own listeners show which of the two it waits for. */
export async function judgeMissedClick(frame: Frame, missed: MissedClick, { signal }: Progress): Promise<void> {
  const heard = await Promise.all(missed.path.map((element) => frame.eventsHeardBy(signal, element))).catch(unlessGone);
  if (!heard) return;
  const types = new Set(heard.flat());
  if (missed.isTouchCancelled && (types.has('touchstart') || types.has('touchend'))) return;
  const hearsPress = types.has('mousedown') || types.has('pointerdown');
  const { isActivated, unexplained } = missed;
  // A link or a submit button may hear the press only to draw a ripple.
  const needsClick = types.has(missed.type) || (hearsPress ? isActivated && unexplained : isActivated || unexplained);
  if (!needsClick && !missed.onlyRedrawn) return;
  throw new CallError('ACTION_REJECTED', missed.reason, {
    hint: "A person's click would be lost too. If only the first press changes the page, catch this and click again.",
  });
}
