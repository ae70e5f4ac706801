import type { Point } from '../contract.ts';
import { notReady } from '../obstacle.ts';
import { describe } from './text.ts';
import { descendantsOf, lineageOf, type Root } from './tree.ts';
import { isRendered, isVisible, styleOf } from './visibility.ts';

export type Axis = 'x' | 'y';
type Destination = Point | 'start' | 'end';

export const areaOf = ({ clientWidth, clientHeight }: Element): number => clientWidth * clientHeight;
export const pageScroller = (): Element => document.scrollingElement ?? document.documentElement;

export function overflowOf(element: Element, axis: Axis = 'y'): number {
  const hidden = axis === 'y' ? element.scrollHeight - element.clientHeight : element.scrollWidth - element.clientWidth;
  return hidden > 1 ? hidden : 0;
}

/** It has a scroll bar whenever it needs one. */
export function isPanel(element: Element, axis: Axis = 'y'): boolean {
  if (!/auto|scroll/.test(styleOf(element)[axis === 'y' ? 'overflowY' : 'overflowX'])) return false;
  // The overflow of these two belongs to the window, unless both have some.
  const root = document.documentElement;
  return element !== root && (element !== document.body || styleOf(root).overflow !== 'visible');
}

export const scrolls = (element: Element, axis: Axis = 'y'): boolean =>
  isPanel(element, axis) && overflowOf(element, axis) > 0;

export function largestPanelIn(root: Root, axis: Axis = 'y'): Element | undefined {
  const panels = descendantsOf(root).filter((element) => scrolls(element, axis) && isVisible(element));
  return panels.sort((a, b) => areaOf(b) - areaOf(a))[0];
}

/** Many apps keep the document still and scroll a panel in it. */
function mainScroller(axis: Axis): Element {
  const page = pageScroller();
  return overflowOf(page, axis) > 0 ? page : (largestPanelIn(document, axis) ?? page);
}

/** Gives how far it went. Each axis may have its own scroller, as in many data grids. */
function scroll(scrollerOf: (axis: Axis) => Element, to: Destination): Point {
  const along = (axis: Axis, distance: number): number => {
    if (distance === 0) return 0;
    const scroller = scrollerOf(axis);
    const [side, position] = axis === 'y' ? (['top', 'scrollTop'] as const) : (['left', 'scrollLeft'] as const);
    const before = scroller[position];
    scroller.scrollBy({ [side]: distance, behavior: 'instant' });
    return Math.round(scroller[position] - before);
  };
  if (typeof to === 'object') return { x: along('x', to.x), y: along('y', to.y) };
  return { x: 0, y: along('y', scrollerOf('y').scrollHeight * (to === 'end' ? 1 : -1)) };
}

export const scrollPage = (to: Destination): Point => scroll(mainScroller, to);

/** For a list, the panel to scroll is the one inside it, or else the one around it. */
export function scrollPanel(element: Element, to: Destination): Point {
  if (element === document.body || element === document.documentElement) return scrollPage(to);
  if (!isRendered(element)) throw notReady('hidden', `${describe(element)} is not visible`);
  const own = (axis: Axis): Element | undefined =>
    scrolls(element, axis)
      ? element
      : (largestPanelIn(element, axis) ?? (isPanel(element, axis) ? element : undefined));
  const around = (axis: Axis): Element => [...lineageOf(element)].find((one) => scrolls(one, axis)) ?? pageScroller();
  if (typeof to === 'object' || own('y')) return scroll((axis) => own(axis) ?? around(axis), to);
  const before = element.getBoundingClientRect().y;
  element.scrollIntoView({ block: to, behavior: 'instant' });
  return { x: 0, y: Math.round(before - element.getBoundingClientRect().y) };
}

/** For a point of an element that is larger than the window, or than the panel around it. */
export function scrollToPoint(element: Element, pointNow: () => Point): void {
  const panels = [...lineageOf(element)].slice(1).filter((one) => scrolls(one, 'x') || scrolls(one, 'y'));
  for (const panel of [...panels, undefined]) {
    const { x, y, width, height } = panel?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
    const point = pointNow();
    (panel ?? window).scrollBy({ left: point.x - x - width / 2, top: point.y - y - height / 2, behavior: 'instant' });
  }
}
