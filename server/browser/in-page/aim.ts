// Finds the point at which an element can be pressed, or says what is in the way.
import type { Aim, AimOptions, Handle, Point, Purpose, Query } from './contract.ts';
import { fieldOf, requireEditable } from './fields.ts';
import { pointThroughFrame, toBox } from './geometry.ts';
import { held, hold } from './handles.ts';
import { lastingSelectorOf } from './lasting-selector.ts';
import { motionOf } from './motion.ts';
import { notYet, type Obstacle, refusal } from './obstacle.ts';
import { guardPress, reaches } from './press-guard.ts';
import { checkedStateOf, isDisabled } from './roles.ts';
import { choose } from './selectors.ts';
import { describe } from './text.ts';
import { closest, elementAt, isWithin, labelsOf, lineageOf, selectAll } from './tree.ts';
import { boxOfText, isRendered, isStowed, isVisible, styleOf } from './visibility.ts';

/** A sticky header or footer covers some places in the window and leaves others free. */
const ALIGNMENTS: ScrollLogicalPosition[] = ['center', 'end', 'start'];
/** Where in a box to try, as fractions of its size: the middle first, then around it. */
const SPOTS = [0.5, 0.2, 0.8].flatMap((y) => [0.5, 0.2, 0.8].map((x) => ({ x, y })));
/** What would take a press for itself if the press were meant for its container. */
const OWN_PURPOSE = 'a[href], button, input, select, textarea';

function checkableOf(element: Element): Element {
  if (checkedStateOf(element) !== undefined) return element;
  const control = element.closest('label')?.control;
  const inside = selectAll(element, 'input[type=checkbox], input[type=radio], [aria-checked]');
  const checkable = control ?? closest(element, '[aria-checked]') ?? (inside.length === 1 ? inside[0] : undefined);
  if (checkable && checkedStateOf(checkable) !== undefined) return checkable;
  throw refusal('WRONG_ELEMENT', `${describe(element)} is not a checkbox, radio button or switch`);
}

function subjectOf(element: Element, purpose: Purpose): Element {
  if (purpose === 'check') return checkableOf(element);
  return purpose === 'type' || purpose === 'select' ? fieldOf(element) : element;
}

function visiblePartsOf(element: Element): DOMRect[] {
  const own = [...element.getClientRects()].filter(({ width, height }) => width > 0 && height > 0);
  return (own.length > 0 ? own : [boxOfText(element)]).flatMap((part) => {
    const left = Math.max(part.left, 0);
    const top = Math.max(part.top, 0);
    const width = Math.min(part.right, innerWidth) - left;
    const height = Math.min(part.bottom, innerHeight) - top;
    return width >= 1 && height >= 1 ? new DOMRect(left, top, width, height) : [];
  });
}

function freePointOf(surface: Element): Point | undefined {
  for (const part of visiblePartsOf(surface)) {
    for (const spot of SPOTS) {
      const point = { x: Math.floor(part.x + part.width * spot.x), y: Math.floor(part.y + part.height * spot.y) };
      const hit = elementAt(point.x, point.y);
      if (!reaches(hit, surface)) continue;
      // "I accept the <a>terms</a>": a press on the link would not tick the box.
      const inner = surface instanceof HTMLLabelElement ? closest(hit, OWN_PURPOSE) : undefined;
      if (!inner || inner === (surface instanceof HTMLLabelElement && surface.control) || !isWithin(inner, surface))
        return point;
    }
  }
  return undefined;
}

function coverAt({ x, y }: Point, covered: Element): Obstacle {
  const hit = elementAt(x, y);
  if (!hit) return notYet('ELEMENT_NOT_READY', `${describe(covered)} is outside the window`);
  const modal = document.querySelector('dialog:modal');
  if (modal && !isWithin(covered, modal)) {
    return notYet('ELEMENT_NOT_READY', `${describe(covered)} is covered by the modal ${describe(modal)}`);
  }
  if (isWithin(covered, hit)) {
    const inert = styleOf(covered).pointerEvents === 'none' || closest(covered, '[inert]');
    const why = inert ? 'ignores the pointer' : `is cut off or covered by ${describe(hit)}`;
    return notYet('ELEMENT_NOT_READY', `${describe(covered)} ${why}`);
  }
  // The banner says more than the paragraph in it.
  const layer = [...lineageOf(hit)].findLast((one) => !isWithin(covered, one) && styleOf(one).position !== 'static');
  const cover = layer && layer !== hit ? `${describe(hit)} in ${describe(layer)}` : describe(hit);
  return notYet('ELEMENT_NOT_READY', `${describe(covered)} is covered by ${cover}`);
}

function scrollTo(element: Element, block: ScrollLogicalPosition): void {
  const boxed =
    styleOf(element).display === 'contents' ? (element.firstElementChild ?? element.parentElement) : element;
  boxed?.scrollIntoView({ block, inline: block, behavior: 'instant' });
}

/** The elements that a person would press: a styled checkbox is pressed through its label. */
function surfacesOf(subject: Element, purpose: Purpose): Element[] {
  const labels = subject.matches('input[type=checkbox], input[type=radio]') ? labelsOf(subject).filter(isVisible) : [];
  const isDrawn = purpose === 'select' || labels.length === 0 || !isStowed(subject);
  return isRendered(subject) && isDrawn ? [subject, ...labels] : labels;
}

function reach(
  surfaces: Element[],
  attempt: number,
): { surface: Element; point: Point; scrolled: boolean } | undefined {
  // A frame cannot see how far the pages around it are scrolled, so once they object it scrolls regardless.
  const mustScroll = attempt > 0 && window !== top;
  const alignments = ALIGNMENTS.map((_, index) => ALIGNMENTS[(index + Math.max(0, attempt - 1)) % ALIGNMENTS.length]);
  for (const block of mustScroll ? alignments : [undefined, ...alignments]) {
    for (const surface of surfaces) {
      if (block) scrollTo(surface, block);
      const point = freePointOf(surface);
      if (point) return { surface, point, scrolled: block !== undefined };
    }
  }
  return undefined;
}

export function aim(query: Query, { purpose, attempt, guard }: AimOptions): Aim {
  const subject = subjectOf(choose(query), purpose);
  if (subject instanceof HTMLOptionElement && subject.getClientRects().length === 0) {
    throw refusal('WRONG_ELEMENT', `${describe(subject)} is in a closed list; choose it with selectOption`);
  }
  const surfaces = surfacesOf(subject, purpose);
  const [first] = surfaces;
  if (!first) throw notYet('ELEMENT_NOT_READY', `${describe(subject)} is not visible`);
  const control = subject instanceof HTMLLabelElement ? (subject.control ?? subject) : subject;
  if (purpose !== 'hover' && isDisabled(control)) throw notYet('ELEMENT_NOT_READY', `${describe(subject)} is disabled`);
  if (purpose === 'type') requireEditable(subject);
  const motion = motionOf(first);
  if (motion === 'moving') throw notYet('ELEMENT_NOT_READY', `${describe(subject)} is still moving`);

  const reached = reach(surfaces, attempt);
  if (!reached) {
    scrollTo(first, 'center');
    const { x, y, width, height } = visiblePartsOf(first)[0] ?? first.getBoundingClientRect();
    throw coverAt({ x: x + width / 2, y: y + height / 2 }, first);
  }
  const { surface, point, scrolled } = reached;
  const mayMove = scrolled || motion === 'unsure';
  const target = lastingSelectorOf(subject, true);
  if (guard && !mayMove) guardPress(surface);
  return {
    element: hold(subject),
    surface: hold(surface),
    point,
    box: toBox(surface.getBoundingClientRect()),
    mayMove,
    embeds: elementAt(point.x, point.y)?.matches('iframe, frame, embed, object') ?? false,
    checked: checkedStateOf(subject) === true,
    target,
  };
}

export function throughFrame(handle: Handle, inner: Point, reachable: boolean): Point {
  const frame = held(handle);
  if (!(frame instanceof HTMLElement)) throw refusal('WRONG_ELEMENT', `${describe(frame)} is not a frame`);
  const point = pointThroughFrame(frame, inner);
  if (!reachable) return point;
  if (!isRendered(frame)) throw notYet('ELEMENT_NOT_READY', `its frame ${describe(frame)} is not visible`);
  if (motionOf(frame) === 'moving') throw notYet('ELEMENT_NOT_READY', `its frame ${describe(frame)} is still moving`);
  if (elementAt(point.x, point.y) !== frame) throw coverAt(point, frame);
  return point;
}
