// Finds the point at which an element can be pressed, or says what is in the way.
import type { Aim, AimOptions, Handle, Point, Purpose, Query } from '../contract.ts';
import { pointThroughFrame, toBox } from '../dom/geometry.ts';
import { held, hold, refOf } from '../dom/handles.ts';
import { motionOf } from '../dom/motion.ts';
import { scrollToPoint } from '../dom/scrolling.ts';
import { describe } from '../dom/text.ts';
import { closest, elementAt, isWithin, lineageOf, selectAll } from '../dom/tree.ts';
import { boxOfText, isPresented, isRendered, styleOf } from '../dom/visibility.ts';
import { notReady, type Obstacle, refusal } from '../obstacle.ts';
import { choose, findAll } from '../selectors/selectors.ts';
import { stableSelectorOf } from '../selectors/stable-selector.ts';
import { rememberAs } from '../selectors/successor.ts';
import { fieldOf, requireEditable } from '../semantics/fields.ts';
import { checkedStateOf, controlRoles, isDisabled, roleOf, tickOf } from '../semantics/roles.ts';
import { guardPress, reaches } from './press-guard.ts';
import { isTakenByInner, surfacesOf } from './surfaces.ts';

/** A sticky header or footer covers some places in the window and leaves others free. */
const scrollAlignments: ScrollLogicalPosition[] = ['center', 'end', 'start'];
/** Where in a box to try, as fractions of its size: the middle first, then around it. */
const spots = [0.5, 0.2, 0.8].flatMap((y) => [0.5, 0.2, 0.8].map((x) => ({ x, y })));
const valueFields = ':read-write, select, textarea, input[readonly], input:disabled, [type=range], [type=color]';

function checkableOf(element: Element): Element {
  if (checkedStateOf(element) !== undefined) return element;
  const control = element.closest('label')?.control;
  const inside = selectAll(element, 'input[type=checkbox], input[type=radio], [aria-checked]');
  const checkable = control ?? closest(element, '[aria-checked]') ?? (inside.length === 1 ? inside[0] : undefined);
  if (checkable && checkedStateOf(checkable) !== undefined) return checkable;
  const item = closest(element, '[role=option], [role=treeitem]');
  if (item) return item;
  throw refusal('WRONG_ELEMENT', `${describe(element)} is not a checkbox, radio button or switch`);
}

function subjectOf(element: Element, purpose: Purpose): Element {
  if (purpose === 'check' || purpose === 'uncheck') return checkableOf(element);
  return purpose === 'type' || purpose === 'select' ? fieldOf(element) : element;
}

/** "Search" often names a form and its button as well as its field. */
function matchesFor({ selector, strict, index }: Query, purpose: Purpose): Element[] {
  const matches = findAll(selector);
  if (matches.length < 2 || strict || index !== undefined || (purpose !== 'type' && purpose !== 'select'))
    return matches;
  const fields = matches.filter((match) => fieldOf(match).matches(valueFields) && isPresented(match));
  return fields.length > 0 ? fields : matches;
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

function* pointsOf(surface: Element): Generator<Point> {
  for (const part of visiblePartsOf(surface)) {
    for (const spot of spots) {
      yield { x: Math.floor(part.x + part.width * spot.x), y: Math.floor(part.y + part.height * spot.y) };
    }
  }
  // A line or a slice of a ring fills little of its box.
  if (!(surface instanceof SVGGeometryElement)) return;
  for (const along of [0.5, 0.2, 0.8]) {
    const { x, y } = DOMPoint.fromPoint(surface.getPointAtLength(surface.getTotalLength() * along)).matrixTransform(
      surface.getScreenCTM() ?? undefined,
    );
    yield { x: Math.floor(x), y: Math.floor(y) };
  }
}

function freePointOf(surface: Element): Point | undefined {
  let lastResort: Point | undefined;
  for (const point of pointsOf(surface)) {
    const hit = elementAt(point.x, point.y);
    if (!reaches(hit, surface)) continue;
    if (!isTakenByInner(hit, surface)) return point;
    // "I accept the <a>terms</a>": a press on the link would not tick the box.
    if (!(surface instanceof HTMLLabelElement)) lastResort ??= point;
  }
  return lastResort;
}

function pointAt(surface: Element, { x, y }: Point): Point {
  const box = surface.getBoundingClientRect();
  if (x < 0 || y < 0 || x > box.width || y > box.height) {
    const size = `${Math.round(box.width)} by ${Math.round(box.height)} pixels`;
    throw refusal('INVALID_ARGUMENT', `the position lies outside ${describe(surface)}, which is ${size}`);
  }
  return { x: box.x + surface.clientLeft + x, y: box.y + surface.clientTop + y };
}

function middleOf(surface: Element): Point {
  const { x, y, width, height } = visiblePartsOf(surface)[0] ?? surface.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function coverAt({ x, y }: Point, covered: Element): Obstacle {
  const hit = elementAt(x, y);
  if (!hit) return notReady('offscreen', `${describe(covered)} is outside the window`);
  const modal = document.querySelector('dialog:modal');
  if (modal && !isWithin(covered, modal)) {
    return notReady('covered', `${describe(covered)} is covered by the modal ${describe(modal)}`);
  }
  if (isWithin(covered, hit)) {
    const isDeaf = styleOf(covered).pointerEvents === 'none';
    const isInert = closest(covered, '[inert]') !== undefined;
    // A modal dialog switches off the whole page, whereas a control that is switched off alone is disabled.
    const isAlone = isDeaf && !isInert && styleOf(document.body ?? covered).pointerEvents !== 'none';
    const why = isDeaf || isInert ? 'ignores the pointer' : `is cut off or covered by ${describe(hit)}`;
    return notReady(isAlone ? 'disabled' : 'covered', `${describe(covered)} ${why}`);
  }
  // Naming the banner helps more than naming the paragraph in it.
  const layer = [...lineageOf(hit)].findLast((one) => !isWithin(covered, one) && styleOf(one).position !== 'static');
  const cover = layer && layer !== hit ? `${describe(hit)} in ${describe(layer)}` : describe(hit);
  return notReady('covered', `${describe(covered)} is covered by ${cover}`);
}

function scrollTo(element: Element, block: ScrollLogicalPosition): void {
  const boxed =
    styleOf(element).display === 'contents' ? (element.firstElementChild ?? element.parentElement) : element;
  boxed?.scrollIntoView({ block, inline: block, behavior: 'instant' });
}

interface Reached {
  surface: Element;
  point: Point;
  scrolled: boolean;
}

/** For a caller who names the point, or does not mind what lies over it. */
function reachExactly(surface: Element, { position, force, attempt }: AimOptions): Reached {
  const pointNow = (): Point => (position ? pointAt(surface, position) : middleOf(surface));
  const isFree = ({ x, y }: Point): boolean => reaches(elementAt(x, y), surface);
  const scrolled = !isFree(pointNow()) || (window !== top && (attempt > 0 || force === true));
  if (scrolled) scrollTo(surface, 'center');
  if (position && !isFree(pointNow())) scrollToPoint(surface, pointNow);
  const point = pointNow();
  if (force ? elementAt(point.x, point.y) : isFree(point)) return { surface, point, scrolled };
  throw coverAt(point, surface);
}

function reach(surfaces: Element[], attempt: number): Reached | undefined {
  // A frame cannot see how far the pages around it are scrolled, so once they object it scrolls regardless.
  const mustScroll = attempt > 0 && window !== top;
  const alignments = scrollAlignments.map(
    (_, index) => scrollAlignments[(index + Math.max(0, attempt - 1)) % scrollAlignments.length],
  );
  for (const block of mustScroll ? alignments : [undefined, ...alignments]) {
    for (const surface of surfaces) {
      if (block) scrollTo(surface, block);
      const point = freePointOf(surface);
      if (point) return { surface, point, scrolled: block !== undefined };
    }
  }
  return undefined;
}

export function aim(query: Query, options: AimOptions): Aim {
  const { purpose, attempt, guard, position, force } = options;
  const subject = subjectOf(choose({ ...query, frontFirst: true }, matchesFor(query, purpose)), purpose);
  if (subject instanceof HTMLOptionElement && subject.getClientRects().length === 0) {
    throw refusal('WRONG_ELEMENT', `${describe(subject)} is in a closed list; choose it with selectOption`);
  }
  const surfaces = surfacesOf(subject, purpose);
  const [first] = surfaces;
  if (!first) throw notReady('hidden', `${describe(subject)} is not visible`);
  const control = subject instanceof HTMLLabelElement ? (subject.control ?? subject) : subject;
  const checked = tickOf(subject);
  const needsPress =
    purpose === 'check' || purpose === 'uncheck' ? checked !== (purpose === 'check') : purpose !== 'hover';
  if (needsPress && !force && isDisabled(control)) throw notReady('disabled', `${describe(subject)} is disabled`);
  // A list that takes no text still takes keys, and jumps to what is typed.
  if (purpose === 'type' && roleOf(subject) !== 'combobox') requireEditable(subject);
  const motion = motionOf(first);
  if (motion === 'moving' && !force) throw notReady('moving', `${describe(subject)} is still moving`);

  const reached = position || force ? reachExactly(first, options) : reach(surfaces, attempt);
  if (!reached) {
    scrollTo(first, 'center');
    throw coverAt(middleOf(first), first);
  }
  const { surface, point, scrolled } = reached;
  const mayMove = scrolled || motion === 'unsure';
  const target = stableSelectorOf(subject, true);
  rememberAs(subject, target);
  if (guard && !mayMove) guardPress(surface);
  return {
    element: hold(subject),
    surface: hold(surface),
    point,
    box: toBox(surface.getBoundingClientRect()),
    mayMove,
    embeds: elementAt(point.x, point.y)?.matches('iframe, frame, embed, object') ?? false,
    checked,
    target,
    // The words and icon of a button have no line of their own in a snapshot.
    ref: refOf(subject) ?? refOf([...lineageOf(control)].find((one) => controlRoles.has(roleOf(one)))),
  };
}

export function throughFrame(handle: Handle, inner: Point, reachable: boolean): Point {
  const frame = held(handle);
  if (!(frame instanceof HTMLElement)) throw refusal('WRONG_ELEMENT', `${describe(frame)} is not a frame`);
  const point = pointThroughFrame(frame, inner);
  if (!reachable) return point;
  if (!isRendered(frame)) throw notReady('hidden', `its frame ${describe(frame)} is not visible`);
  if (motionOf(frame) === 'moving') throw notReady('moving', `its frame ${describe(frame)} is still moving`);
  if (elementAt(point.x, point.y) !== frame) throw coverAt(point, frame);
  return point;
}
