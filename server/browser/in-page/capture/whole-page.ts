// Makes all of a page show for a capture: panels that scroll are opened to their full height, and what loads only when
// it comes into view is scrolled past. Then the page is put back as it was.
import type { Box, Handle, Query, Unfolded, UnfoldRequest, VirtualList } from '../contract.ts';
import { held, hold } from '../dom/handles.ts';
import { nextFrame, remainingMs } from '../dom/motion.ts';
import { areaOf, isPanel, largestPanelIn, overflowOf, pageScroller, scrolls } from '../dom/scrolling.ts';
import { descendantsOf, isFrame, isWithin, lineageOf, renderedParentOf, selectAll } from '../dom/tree.ts';
import { Undoable } from '../dom/undoable.ts';
import { isVisible, styleOf } from '../dom/visibility.ts';
import { choose } from '../selectors/selectors.ts';
import { Strips } from './strips.ts';
import { findVirtualLists, isInUse } from './virtual-lists.ts';

/** A panel that takes less of what is captured is a part of its layout, and is shown as a person sees it. */
const mainPanelShare = 0.25;
/** Of A4, within its margins. */
const paperWidthPx = 700;
/** A longer animation is decoration, and no part of something's arrival. */
const maxArrivalMs = 1500;
/** Restores the page if the capture's command was cancelled. */
const lifetimeMs = 120_000;

const changes = new Undoable();
let isScrollMuted = false;
/** Distinguishes the work of an abandoned call from that of the next. */
let turn = 0;
/** The virtual lists, which would only show blank room if they were opened. */
let unopened: Element[] = [];
/** Until they are shown. */
const pictured: Strips[] = [];

/** Menus close when the page scrolls. Observers of visibility, by which pages load lazily, need no event. */
export function listenForScrolling(): void {
  const mute = (event: Event): void => {
    if (isScrollMuted) event.stopImmediatePropagation();
  };
  for (const type of ['scroll', 'scrollend']) addEventListener(type, mute, { capture: true });
}

/** Older loaders do listen for scrolling, and keep a picture's address in an attribute until then. */
function awaitsScrollEvent(image: Element): boolean {
  if (!(image instanceof HTMLImageElement) || !image.checkVisibility()) return false;
  const isPlaceholder =
    image.currentSrc === ''
      ? image.loading !== 'lazy'
      : image.naturalWidth <= 1 || image.currentSrc.startsWith('data:');
  const { src = image.getAttribute('src') } = image.dataset;
  return (isPlaceholder && Object.keys(image.dataset).length > 0) || src !== image.getAttribute('src');
}

/** The panel and all around it grow by what it hides, as they would in a taller window. */
function openOnScreen(panel: Element, extra: number): void {
  const grown = [...lineageOf(panel)].map((element) => {
    const { height, position } = styleOf(element);
    const isPage = element === document.body || element === document.documentElement;
    const own = Number.parseFloat(height);
    return {
      element,
      height: element === document.documentElement ? Math.max(own, innerHeight) : own,
      position,
      isPage,
    };
  });
  // What lies around a fixed layer, such as a dialog, need only let it show.
  const layer = grown.findIndex(({ position }) => position === 'fixed');
  for (const [depth, { element, height, position, isPage }] of grown.entries()) {
    const grows = layer < 0 || depth <= layer;
    changes.style(element, {
      transition: 'none',
      ...(grows && height > 0 && { 'min-height': `${height + extra}px` }),
      ...((isPage || !grows) && { 'overflow-y': 'visible', 'overflow-x': 'clip' }),
      ...(position === 'fixed' && { position: 'absolute' }),
    });
  }
}

/** Paper has another width, so no height that was measured on the screen would fit. */
function openOnPaper(panels: Element[]): void {
  const around = new Set(panels.flatMap((panel) => [...lineageOf(panel)]));
  const styles = [...around].map((element) => {
    const { position, overflowX } = styleOf(element);
    const parent = element.parentElement && styleOf(element.parentElement);
    return {
      element,
      style: {
        transition: 'none',
        height: 'auto',
        'max-height': 'none',
        'overflow-y': 'visible',
        'overflow-x': overflowX === 'hidden' ? 'clip' : 'visible',
        contain: 'none',
        ...(parent?.flexDirection.startsWith('column')
          ? { 'flex-basis': 'auto' }
          : overflowX !== 'visible' && { 'min-width': '0' }),
        ...(/fixed|absolute/.test(position) && { position: 'absolute', bottom: 'auto' }),
      },
    };
  });
  for (const { element, style } of styles) changes.style(element, style);
}

/** A frame has no height of its own, so it takes the paper's width before its content is measured. */
export async function narrowForPaper(handle: Handle): Promise<void> {
  const frame = held(handle);
  const width = `${Math.min(frame.getBoundingClientRect().width, paperWidthPx)}px`;
  changes.style(frame, { transition: 'none', width, 'min-width': width, 'max-width': width });
  await nextFrame();
  await nextFrame();
}

function openFrame(frame: Element, hiddenPx: number, medium: UnfoldRequest['medium']): void {
  const height = `${frame.getBoundingClientRect().height + hiddenPx}px`;
  if (medium === 'screen') openOnScreen(frame, hiddenPx);
  else openOnPaper([frame]);
  changes.style(frame, { 'min-height': height });
}

function takesMuchOf(subject: Element | undefined, part: Element): boolean {
  return areaOf(part) >= mainPanelShare * (subject ? areaOf(subject) : innerWidth * innerHeight);
}

export function mainFrameIn(query: Query | null): Handle | null {
  const subject = query ? choose(query) : undefined;
  const frames = subject && isFrame(subject) ? [subject] : selectAll(subject ?? document, 'iframe');
  const [largest] = frames.filter(isVisible).sort((a, b) => areaOf(b) - areaOf(a));
  return largest && takesMuchOf(subject, largest) ? hold(largest) : null;
}

/** Those that a capture would open, if they were ordinary panels. */
export async function virtualLists(medium: UnfoldRequest['medium'], query: Query | null): Promise<VirtualList[]> {
  const subject = query ? choose(query) : undefined;
  const matters = (list: Element): boolean => {
    if (!subject || isWithin(list, subject)) return medium === 'paper' || takesMuchOf(subject, list);
    return isWithin(subject, list) && subject.clientHeight > Math.min(list.clientHeight, innerHeight);
  };
  unopened = await findVirtualLists(matters);
  return unopened.map((list) => ({ element: hold(list), isInUse: isInUse(list) }));
}

/** Whether a frame of another site needs strips: it is painted only near the window, and printed not at all. */
export function isBeyondPainting(handle: Handle, isPrinted: boolean): boolean {
  const frame = held(handle);
  const box = frame.getBoundingClientRect();
  if (!isVisible(frame) || areaOf(frame) <= 1 || box.right <= 0 || box.bottom + scrollY <= 0) return false;
  const around = [...lineageOf(frame)].filter((one) => one !== document.body && one !== document.documentElement);
  const isInWindow = box.top >= 0 && box.bottom <= innerHeight;
  if (isInWindow) return isPrinted;
  const cutsOff = (outer: Element): boolean => {
    const { top, right, bottom, left } = outer.getBoundingClientRect();
    const overhang = Math.max(top - box.top, box.right - right, box.bottom - bottom, left - box.left);
    return overhang > 2 && styleOf(outer).overflow !== 'visible';
  };
  return !around.some((one) => styleOf(one).position === 'fixed' || (!isPrinted && cutsOff(one)));
}

export function beginStrips(handle: Handle): void {
  pictured.push(new Strips(held(handle)));
}

export const nextStrip = async (): Promise<Box | null> => (await pictured.at(-1)?.next()) ?? null;
export const addStrip = async (base64: string): Promise<void> => pictured.at(-1)?.add(base64);

export async function endStrips(): Promise<boolean> {
  const strips = pictured.at(-1);
  await strips?.scrollBack();
  return strips?.isWhole ?? false;
}

export function showStrips(medium: UnfoldRequest['medium']): void {
  const all = pictured.splice(0).filter(({ height }) => height > 0);
  if (medium === 'screen') for (const strips of all) strips.layOver(changes);
  else {
    const holders = all.map((strips) => strips.standIn(changes));
    openOnPaper(holders.filter((_, at) => all[at]?.isPanel));
  }
}

/** The panel keeps its size, or it would draw other rows, and the page makes room below it. */
function makeRoomFor({ subject, height }: Strips): void {
  const extra = height - subject.clientHeight;
  if (extra <= 0) return;
  const { height: own, marginBottom, position } = styleOf(subject);
  const parent = renderedParentOf(subject);
  const margin = `${Number.parseFloat(marginBottom) + extra}px`;
  if (parent) openOnScreen(parent, extra);
  changes.style(subject, {
    'min-height': own,
    'max-height': own,
    'margin-bottom': margin,
    ...(position === 'fixed' && { position: 'absolute' }),
  });
  subject.scrollTo({ top: 0, behavior: 'instant' });
}

/** From the inside out. */
function panelsOnScreen(subject: Element | undefined): Element[] {
  const inner = subject && scrolls(subject) ? subject : largestPanelIn(subject ?? document);
  const isMain = inner && takesMuchOf(subject, inner);
  const height = (subject?.getBoundingClientRect().height ?? 0) + (isMain ? overflowOf(inner) : 0);
  const outer = [...lineageOf(subject ?? null)].slice(1).filter((one) => scrolls(one) && one.clientHeight < height);
  return [...(isMain ? [inner] : []), ...outer];
}

/** False if time ran out. */
async function scrollPast(subject: Element | undefined, deadline: number): Promise<boolean> {
  const mine = turn;
  const page = pageScroller();
  const box = subject?.getBoundingClientRect();
  const [top, bottom] = box ? [box.top + scrollY, box.bottom + scrollY] : [0, page.scrollHeight];
  const start = scrollY;
  let isComplete = true;
  for (let at = top; at < bottom && mine === turn; at += 0.9 * innerHeight) {
    isComplete = performance.now() < deadline;
    if (!isComplete) break;
    page.scrollTo({ top: at, behavior: 'instant' });
    await nextFrame();
    await nextFrame();
  }
  if (mine === turn) page.scrollTo({ top: start, behavior: 'instant' });
  return isComplete;
}

export async function unfold({ medium, frame, budgetMs }: UnfoldRequest, query: Query | null): Promise<Unfolded> {
  const deadline = performance.now() + budgetMs;
  const subject = query ? choose(query) : undefined;
  const all =
    medium === 'paper'
      ? descendantsOf(document).filter((one) => isPanel(one) && isVisible(one))
      : panelsOnScreen(subject);
  const panels = all.filter((one) => !one.matches('textarea, select') && !unopened.some((list) => isWithin(one, list)));
  const lists = pictured.filter(({ isPanel }) => isPanel);
  const isTall = subject ? subject.getBoundingClientRect().height > innerHeight : overflowOf(pageScroller()) > 0;
  if (panels.length + lists.length === 0 && !isTall && !frame) return { isChanged: false, isComplete: true };

  turn++;
  const expiry = setTimeout(fold, lifetimeMs);
  changes.onUndo(() => clearTimeout(expiry));
  isScrollMuted = !selectAll(document, 'img').some(awaitsScrollEvent);
  const around = [...panels, ...lists.map(({ subject }) => subject)].flatMap((panel) => [...lineageOf(panel)]);
  for (const element of new Set([pageScroller(), ...around])) changes.keepScrollOf(element);
  const skipped = descendantsOf(subject ?? document).filter((one) => styleOf(one).contentVisibility === 'auto');
  for (const element of skipped) changes.style(element, { 'content-visibility': 'visible' });
  if (frame) openFrame(held(frame.owner), frame.hiddenPx, medium);
  if (medium === 'paper') openOnPaper(panels);
  else {
    for (const list of lists) makeRoomFor(list);
    for (const panel of panels) openOnScreen(panel, overflowOf(panel));
  }
  const isComplete = await scrollPast(subject, deadline);
  return { isChanged: true, isComplete };
}

export const hasHiddenContent = (): boolean => overflowOf(pageScroller()) > 0 || panelsOnScreen(undefined).length > 0;

/** Whether what was brought into view is still fading or sliding in. */
export function isArriving(): boolean {
  return document.getAnimations().some((one) => one.playState === 'running' && remainingMs(one) < maxArrivalMs);
}

export async function fold(): Promise<void> {
  const mine = ++turn;
  changes.undo();
  unopened = [];
  for (const strips of pictured.splice(0)) void strips.scrollBack();
  // The page is told of scrolling with its next frame.
  await nextFrame();
  if (mine === turn) isScrollMuted = false;
}
