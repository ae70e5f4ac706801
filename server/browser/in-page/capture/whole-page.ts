// Makes all of a page show for a capture: panels that scroll are opened to their full height, and what loads only when
// it comes into view is scrolled past. Then the page is put back as it was.
import type { Handle, Query, Unfolded, UnfoldRequest } from '../contract.ts';
import { held, hold } from '../dom/handles.ts';
import { nextFrame, remainingMs } from '../dom/motion.ts';
import { areaOf, isPanel, largestPanelIn, overflowOf, pageScroller, scrolls } from '../dom/scrolling.ts';
import { closest, descendantsOf, isFrame, lineageOf, selectAll } from '../dom/tree.ts';
import { Undoable } from '../dom/undoable.ts';
import { isVisible, styleOf } from '../dom/visibility.ts';
import { choose } from '../selectors/selectors.ts';
import { tableSelector, undrawnRowCountOf } from '../semantics/grid.ts';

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

/** It would have to draw thousands of rows, or leave their room blank. */
function drawsOnlyRowsInView(panel: Element): boolean {
  const filling = selectAll(panel, tableSelector).filter((grid) => grid.clientHeight > panel.clientHeight);
  return [closest(panel, tableSelector), ...filling].some((grid) => grid && undrawnRowCountOf(grid) !== undefined);
}

const isOpenable = (panel: Element): boolean => !panel.matches('textarea, select') && !drawsOnlyRowsInView(panel);

function keepScrollOf(element: Element): void {
  const { scrollTop: top, scrollLeft: left } = element;
  changes.onUndo(() => element.scrollTo({ top, left, behavior: 'instant' }));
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

export async function showInstead(handle: Handle, base64: string): Promise<void> {
  const frame = held(handle);
  // Unlike an image's URL, a canvas is not subject to the page's content security policy.
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = Object.assign(document.createElement('canvas'), { width: picture.width, height: picture.height });
  canvas.getContext('2d')?.drawImage(picture, 0, 0);
  const { display, position, inset, margin, cssFloat } = styleOf(frame);
  const width = `${frame.getBoundingClientRect().width}px`;
  Object.assign(canvas.style, { display, position, inset, margin, cssFloat, width, maxWidth: '100%' });
  changes.style(frame, { display: 'none' });
  frame.after(canvas);
  changes.onUndo(() => canvas.remove());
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
  const panels = all.filter(isOpenable);
  const hasUndrawnRows = all.some((panel) => scrolls(panel) && drawsOnlyRowsInView(panel));
  const isTall = subject ? subject.getBoundingClientRect().height > innerHeight : overflowOf(pageScroller()) > 0;
  if (panels.length === 0 && !isTall && !frame) return { isChanged: false, isComplete: true, hasUndrawnRows };

  turn++;
  const expiry = setTimeout(fold, lifetimeMs);
  changes.onUndo(() => clearTimeout(expiry));
  isScrollMuted = !selectAll(document, 'img').some(awaitsScrollEvent);
  for (const element of new Set([pageScroller(), ...panels.flatMap((panel) => [...lineageOf(panel)])]))
    keepScrollOf(element);
  const skipped = descendantsOf(subject ?? document).filter((one) => styleOf(one).contentVisibility === 'auto');
  for (const element of skipped) changes.style(element, { 'content-visibility': 'visible' });
  if (frame) openFrame(held(frame.owner), frame.hiddenPx, medium);
  if (medium === 'paper') openOnPaper(panels);
  else for (const panel of panels) openOnScreen(panel, overflowOf(panel));
  const isComplete = await scrollPast(subject, deadline);
  return { isChanged: true, isComplete, hasUndrawnRows };
}

export const hasHiddenContent = (): boolean => overflowOf(pageScroller()) > 0 || panelsOnScreen(undefined).length > 0;

/** Whether what was brought into view is still fading or sliding in. */
export function isArriving(): boolean {
  return document.getAnimations().some((one) => one.playState === 'running' && remainingMs(one) < maxArrivalMs);
}

export async function fold(): Promise<void> {
  const mine = ++turn;
  changes.undo();
  // The page is told of scrolling with its next frame.
  await nextFrame();
  if (mine === turn) isScrollMuted = false;
}
