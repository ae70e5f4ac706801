import { CallError, NotYet } from '../call-error.ts';
import { ignoreFailure } from '../cdp/session.ts';
import type { Frame } from '../frame.ts';
import type { ClickType, MissedClick, Place, Point } from '../in-page/contract.ts';
import type { Locator } from '../locator.ts';
import { unlessGone, withNavigation } from '../navigation.ts';
import type { Progress } from '../progress.ts';
import type { Tab } from '../tab.ts';
import { waitWhileBusy } from '../waiting/settling.ts';
import { type Aimed, aimAt } from './aiming.ts';
import { type Modifier, whileHolding } from './keyboard.ts';
import { judgeMissedClick } from './missed-click.ts';
import { type Button, clickEvents, dispatch, type MouseEvent, moved } from './mouse-events.ts';
import { movePointer, requireFreeMouse } from './raw-mouse.ts';
import { hasTouchScreen, tap } from './touch.ts';

export interface Pointing extends Place {
  /** Checks that the action is possible, and sends no input. */
  trial?: boolean;
  modifiers?: Modifier[];
}

export interface Click extends Pointing {
  button?: Button;
  clickCount?: number;
  /** For how many milliseconds the first press is held. */
  delay?: number;
  /** For how many more it may be held while the page has work under way. */
  holdWhileBusy?: number;
}

interface Manner extends Pick<Click, 'delay' | 'holdWhileBusy'> {
  /** By default on a touch screen, for the left button. */
  byTouch?: boolean;
}

/**
 * A frame's reports and the acknowledgement of input travel by different routes, but the reply to a call comes after
 * any report.
 */
async function awaitReport(frame: Frame, hasCome: () => boolean, { signal }: Progress): Promise<void> {
  if (hasCome()) return;
  const replies = frame.lineage.map((one) => one.call(signal, 'title').catch(unlessGone));
  await Promise.race([Promise.all(replies), frame.tab.when(hasCome, signal)]);
}

async function sendPress(tab: Tab, at: Point, events: MouseEvent[], progress: Progress, manner: Manner): Promise<void> {
  const { delay = 0, holdWhileBusy = 0, byTouch = hasTouchScreen(tab) && events[0]?.button === 'left' } = manner;
  // A finger that lingers makes a long press, and no tap.
  if (byTouch) return tap(tab, events, progress, delay);
  if (delay + holdWhileBusy === 0) return dispatch(tab, [moved(at), ...events], progress);
  await dispatch(tab, [moved(at), ...events.slice(0, 1)], progress);
  try {
    if (delay > 0) await progress.pause(delay);
    if (holdWhileBusy > 0) await waitWhileBusy(tab, holdWhileBusy, progress);
  } finally {
    // Even a command that runs out of time lets go of the button.
    await dispatch(tab, events.slice(1), {});
  }
}

/** Sends a guarded press. Throws `NotYet` only if the page has seen none of it. */
export async function press(
  { frame, tabPoint, embeds }: Aimed,
  events: MouseEvent[],
  progress: Progress,
  manner: Manner = {},
): Promise<void> {
  const { tab } = frame;
  const landed = (): boolean => tab.press?.landed === true;
  tab.press = undefined;
  await sendPress(tab, tabPoint, events, progress, manner);
  await awaitReport(frame, () => tab.press !== undefined, progress);
  // A guard that is left on would swallow later input. After a press that landed, the caller's next call ends it.
  for (const guarded of frame.lineage.slice(landed() ? 1 : 0)) ignoreFailure(guarded.call(undefined, 'afterInput'));
  if (tab.press || embeds || tab.closed) return requireLanded(tab);
  throw new CallError('ACTION_REJECTED', 'the press was sent, but the element never received it');
}

function requireLanded({ press: outcome }: Tab): void {
  if (outcome && !outcome.landed) throw new NotYet('ELEMENT_NOT_READY', outcome.reason, { obstacle: outcome.obstacle });
}

function clickTypeOf({ button = 'left', clickCount }: Click): ClickType {
  if (button === 'left') return clickCount === 2 ? 'dblclick' : 'click';
  return button === 'right' ? 'contextmenu' : 'auxclick';
}

async function clickAimed(aimed: Aimed, progress: Progress, how: Click): Promise<MissedClick | null | undefined> {
  const { frame, tabPoint } = aimed;
  const { tab } = frame;
  const events = clickEvents(tabPoint, how.button, how.clickCount);
  const send = (): Promise<void> =>
    how.force ? sendPress(tab, tabPoint, events, progress, how) : press(aimed, events, progress, how);
  const act = (): Promise<void> => whileHolding(tab, how.modifiers, progress, send);
  if (how.force) return withNavigation(frame, progress, act);
  const missed = await withNavigation(frame, progress, act, () =>
    frame.call(progress.signal, 'afterClick', clickTypeOf(how)).catch(unlessGone),
  );
  // The guard may have found, on release, that the element had slipped away.
  requireLanded(tab);
  return missed;
}

export function click(locator: Locator, how: Click = {}): Promise<void> {
  const { context, progress } = locator.scope;
  requireFreeMouse(context.tab);
  return progress.retry(async (attempt) => {
    const aimed = await aimAt(locator, 'click', attempt, !how.force && !how.trial, how);
    if (how.trial) return;
    const missed = await clickAimed(aimed, progress, how);
    if (missed) await judgeMissedClick(aimed.frame, missed, progress);
  });
}

export async function setChecked(locator: Locator, wanted: boolean, how: Pointing = {}): Promise<void> {
  const { context, progress } = locator.scope;
  requireFreeMouse(context.tab);
  let hasLeftMixed = false;
  const clicked = await progress.retry(async (attempt) => {
    const aim = (): Promise<Aimed> =>
      aimAt(locator, wanted ? 'check' : 'uncheck', attempt, !how.force && !how.trial, how);
    let aimed = await aim();
    if (how.trial) return undefined;
    // A box that is partly ticked may go either way at the first click.
    if (aimed.checked === 'mixed' && !hasLeftMixed) {
      await clickAimed(aimed, progress, how);
      hasLeftMixed = true;
      aimed = await aim();
    }
    if (aimed.checked !== wanted) await clickAimed(aimed, progress, how);
    else await Promise.all(aimed.frame.lineage.map((frame) => frame.call(progress.signal, 'afterInput')));
    return aimed.checked === wanted ? undefined : aimed;
  });
  if (!clicked) return;
  const { frame, element } = clicked;
  const { world } = frame;
  // The box may tick only once a server has agreed. One that the page has removed has done its job.
  await progress.retry(async () => {
    const checked =
      frame.world === world ? await frame.call(progress.signal, 'isChecked', element).catch(unlessGone) : null;
    if (checked === 'mixed') throw new NotYet('ACTION_REJECTED', 'it was clicked but is still partly checked');
    if (checked === !wanted)
      throw new NotYet('ACTION_REJECTED', `it was clicked but is still ${wanted ? 'unchecked' : 'checked'}`);
  });
}

export function hover(locator: Locator, how: Pointing = {}): Promise<void> {
  const { progress } = locator.scope;
  return progress.retry(async (attempt) => {
    const { frame, tabPoint } = await aimAt(locator, 'hover', attempt, false, how);
    if (how.trial) return;
    const move = (): Promise<void> => movePointer(frame.tab, tabPoint, progress);
    await withNavigation(frame, progress, () => whileHolding(frame.tab, how.modifiers, progress, move));
  });
}
