import type { Protocol } from 'devtools-protocol';
import { type Aimed, aimAt } from './aiming.ts';
import { ignoreFailure } from './cdp.ts';
import type { Frame } from './frame.ts';
import type { MissedClick, Point } from './in-page/contract.ts';
import type { Locator } from './locator.ts';
import { judgeMissedClick } from './missed-click.ts';
import { unlessGone, withNavigation } from './navigation.ts';
import type { Progress } from './progress.ts';
import { NotYet, StepError } from './step-error.ts';
import type { Tab } from './tab.ts';

type MouseEvent = Protocol.Input.DispatchMouseEventRequest;

export interface Click {
  button?: 'left' | 'right';
  count?: 1 | 2;
  /** How long the first press is held. */
  delayMs?: number;
}

const BUTTON_BITS = { left: 1, right: 2 };

const moved = (point: Point): MouseEvent => ({ type: 'mouseMoved', ...point });

export function pressAndRelease(point: Point, button: 'left' | 'right', clickCount: number): [MouseEvent, MouseEvent] {
  return [
    { type: 'mousePressed', ...point, button, buttons: BUTTON_BITS[button], clickCount },
    { type: 'mouseReleased', ...point, button, buttons: 0, clickCount },
  ];
}

/** Sends the events together: awaiting each would cost a frame apiece. */
export async function dispatch(
  { session }: Tab,
  events: MouseEvent[],
  { signal }: { signal?: AbortSignal },
): Promise<void> {
  await Promise.all(events.map((event) => session.send('Input.dispatchMouseEvent', event, signal))).catch(unlessGone);
}

/** A frame's reports and the acknowledgement of input travel by different routes, but a reply never overtakes a report. */
async function awaitReport(frame: Frame, hasCome: () => boolean, { signal }: Progress): Promise<void> {
  if (hasCome()) return;
  const replies = frame.lineage.map((one) => one.call(signal, 'title').catch(unlessGone));
  await Promise.race([Promise.all(replies), frame.tab.when(hasCome, signal)]);
}

/** Sends a guarded press. Throws `NotYet` only if the page has seen none of it. */
export async function press(
  { frame, tabPoint, embeds }: Aimed,
  events: MouseEvent[],
  progress: Progress,
  delayMs = 0,
): Promise<void> {
  const { tab } = frame;
  const landed = (): boolean => tab.press?.landed === true;
  tab.press = undefined;
  const first = delayMs > 0 ? 1 : events.length;
  await dispatch(tab, [moved(tabPoint), ...events.slice(0, first)], progress);
  // Even a command that runs out of time lets go of the button.
  if (delayMs > 0) await progress.pause(delayMs).finally(() => dispatch(tab, events.slice(first), {}));
  await awaitReport(frame, () => tab.press !== undefined, progress);
  // A guard left on would swallow what comes next. That of a press that landed ends with the caller's next call.
  for (const guarded of frame.lineage.slice(landed() ? 1 : 0)) ignoreFailure(guarded.call(undefined, 'afterInput'));
  if (tab.press || embeds || tab.closed) return requireLanded(tab);
  throw new StepError('ACTION_REJECTED', 'the press was sent, but the element never received it');
}

function requireLanded({ press: outcome }: Tab): void {
  if (outcome && !outcome.landed) throw new NotYet('ELEMENT_NOT_READY', outcome.reason, { obstacle: outcome.obstacle });
}

export function clickEvents(point: Point, { button = 'left', count = 1 }: Click = {}): MouseEvent[] {
  return [...pressAndRelease(point, button, 1), ...(count === 2 ? pressAndRelease(point, button, 2) : [])];
}

async function clickAimed(aimed: Aimed, progress: Progress, how?: Click): Promise<MissedClick | null | undefined> {
  const { frame, tabPoint } = aimed;
  const missed = await withNavigation(
    frame,
    progress,
    () => press(aimed, clickEvents(tabPoint, how), progress, how?.delayMs),
    () => frame.call(progress.signal, 'afterClick').catch(unlessGone),
  );
  // The guard may have found, on release, that the element had slipped away.
  requireLanded(frame.tab);
  return missed;
}

export function click(locator: Locator, how?: Click): Promise<void> {
  const { progress } = locator.scope;
  return progress.retry(async (attempt) => {
    const aimed = await aimAt(locator, 'click', attempt, true);
    const missed = await clickAimed(aimed, progress, how);
    if (missed) await judgeMissedClick(aimed.frame, missed, progress);
  });
}

export async function setChecked(locator: Locator, wanted: boolean): Promise<void> {
  const { progress } = locator.scope;
  let hasLeftMixed = false;
  const clicked = await progress.retry(async (attempt) => {
    const aim = (): Promise<Aimed> => aimAt(locator, wanted ? 'check' : 'uncheck', attempt, true);
    let aimed = await aim();
    // A box that is partly ticked may go either way at the first click.
    if (aimed.checked === 'mixed' && !hasLeftMixed) {
      await clickAimed(aimed, progress);
      hasLeftMixed = true;
      aimed = await aim();
    }
    if (aimed.checked !== wanted) await clickAimed(aimed, progress);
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

export function hover(locator: Locator): Promise<void> {
  const { progress } = locator.scope;
  return progress.retry(async (attempt) => {
    const { frame, tabPoint } = await aimAt(locator, 'hover', attempt, false);
    await withNavigation(frame, progress, () => dispatch(frame.tab, [moved(tabPoint)], progress));
  });
}
