// The page can change between aiming and pressing. The guard sees each press first and swallows one that would miss.
import type { ElementObstacle } from '../../../../sdk/protocol.ts';
import type { ClickType, MissedClick } from '../contract.ts';
import { forgetAll } from '../dom/memo.ts';
import { describe } from '../dom/text.ts';
import { closest, elementAt, focusedElement, isWithin, labelsOf, parentOf, tagOf } from '../dom/tree.ts';
import { report } from '../report.ts';
import { BlurWatch } from './blur-watch.ts';
import { ClickWatch } from './click-watch.ts';
import { listenForTaps } from './tap-watch.ts';

const pressEvents =
  'pointerdown touchstart mousedown pointerup touchend mouseup click auxclick dblclick contextmenu'.split(' ');
/** Ends a guard whose command was cancelled before it could press. */
const guardLifetimeMs = 10_000;

interface Guard {
  surface: Element | null;
  state: 'waiting' | 'landed' | 'released' | 'swallowing';
  /** Where the surface was, if the press takes the focus from a field. */
  boxBeforeBlur?: DOMRect;
  blur?: BlurWatch;
  /** The last event before the click. A finger moves the focus only after it has been lifted. */
  release?: 'pointerup' | 'mouseup';
  /** The page's handlers of the press have run, and left the surface in the document. */
  outlivedPress?: boolean;
  expires: number;
}

let guard: Guard | undefined;
/** Of the latest press. It is asked once the guard has ended. */
let clickWatch: ClickWatch | undefined;

/** Whether a press on `hit` counts as a press on `surface`. */
export function reaches(hit: Element | null, surface: Element): boolean {
  if (!hit) return false;
  if (isWithin(hit, surface) || labelsOf(surface).some((label) => isWithin(hit, label) && !closest(hit, 'a[href]')))
    return true;
  // Slotted text is hit as its host, although it is drawn inside the shadow tree.
  if (hit.shadowRoot?.contains(surface) && surface.querySelector('slot')) return true;
  // The words and icons of a button often let the pointer through to the button.
  const control = closest(
    parentOf(surface),
    'button, a[href], [role=button], [role=link], [role=tab], [role=option], label',
  );
  return control !== undefined && isWithin(hit, control);
}

function swallow(current: Guard, obstacle: ElementObstacle, reason: string): void {
  current.state = 'swallowing';
  report({ press: { landed: false, reason, obstacle } });
}

function takesClick(hit: Element | null, surface: Element): boolean {
  return surface.isConnected && reaches(hit, surface) && !closest(surface, ':disabled:not(fieldset)');
}

function judgePress(current: Guard, hit: Element | null, event: MouseEvent): void {
  const { clientX, clientY } = event;
  const { surface } = current;
  if (!surface || !reaches(hit, surface)) {
    swallow(current, 'covered', `${hit ? describe(hit) : 'something else'} came under the pointer`);
  } else if (
    closest(hit, ':disabled:not(fieldset)') &&
    !surface.contains(hit?.closest(':disabled')?.parentNode ?? null)
  ) {
    swallow(current, 'disabled', `${describe(surface)} is disabled`);
  } else {
    current.state = 'landed';
    current.release = event instanceof PointerEvent && event.pointerType === 'touch' ? 'mouseup' : 'pointerup';
    clickWatch = new ClickWatch(surface, hit ?? surface, event);
    const focused = focusedElement();
    if (focused?.matches(':read-write, select') && !isWithin(focused, surface)) {
      current.boxBeforeBlur = surface.getBoundingClientRect();
      current.blur = new BlurWatch(focused, surface, () => takesClick(elementAt(clientX, clientY), surface));
    }
    report({ press: { landed: true } });
  }
}

/** Leaving a field often moves, redraws or disables the button between press and release: no click happens. */
function judgeRelease(current: Guard, hit: Element | null): void {
  const { surface, blur, boxBeforeBlur: before } = current;
  current.state = 'released';
  blur?.stop();
  if (surface && current.outlivedPress && !surface.isConnected && closest(hit, tagOf(surface))?.isEqualNode(surface)) {
    swallow(current, 'removed', `the page redrew ${describe(surface)} during the click`);
    return;
  }
  if (!surface || !before || takesClick(hit, surface)) return;
  const now = surface.getBoundingClientRect();
  if (now.width > 0 && !reaches(hit, surface) && (now.x !== before.x || now.y !== before.y)) {
    swallow(current, 'moving', `${describe(surface)} moved away during the click`);
  } else if (blur?.cameFirst) {
    swallow(current, 'moving', `${describe(surface)} got no click: the page changed it when a field lost the focus`);
  }
}

function inspect(event: Event): void {
  if (event.type === 'click' && !event.isTrusted) clickWatch?.noteOwnClick(event);
  if (!guard || !event.isTrusted || performance.now() > guard.expires) return;
  forgetAll();
  const hit = event.composedPath().find((node) => node instanceof Element) ?? null;
  const { surface } = guard;
  if (surface) clickWatch?.note(event, hit, (element) => reaches(element, surface));
  if (guard.state === 'waiting' && event instanceof MouseEvent && event.type.endsWith('down'))
    judgePress(guard, hit, event);
  else if (guard.state === 'landed' && event.type === guard.release) judgeRelease(guard, hit);
  if (guard.state !== 'swallowing') return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function afterPress({ isTrusted }: Event): void {
  if (isTrusted && guard) guard.outlivedPress = guard.surface?.isConnected;
}

function noteDrop(event: Event): void {
  if (event.isTrusted) report({ dropped: true });
}

/** Called before the page's own scripts run, so that no listener of theirs comes first. */
export function listenForPresses(): void {
  listenForTaps();
  for (const type of pressEvents) addEventListener(type, inspect, { capture: true, passive: false });
  addEventListener('mousedown', afterPress);
  addEventListener('drop', noteDrop, { capture: true });
}

export function guardPress(surface: Element | null): void {
  // `document.open()` removes every listener. Adding one that is still there does nothing.
  listenForPresses();
  stopGuarding();
  clickWatch = undefined;
  guard = { surface, state: 'waiting', expires: performance.now() + guardLifetimeMs };
}

export function stopGuarding(): void {
  guard?.blur?.stop();
  clickWatch?.stop();
  guard = undefined;
}

export function missedClick(type: ClickType): MissedClick | null {
  return clickWatch?.missed(type) ?? null;
}
