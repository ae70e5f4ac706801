// Finds the lists and grids that draw only their rows in view, and keep blank room for the others.
import { forgetAll } from '../dom/memo.ts';
import { nextFrame } from '../dom/motion.ts';
import { largestPanelIn, pageScroller, scrolls } from '../dom/scrolling.ts';
import { descendantsOf, focusedElement, isWithin, lineageOf, selectAll } from '../dom/tree.ts';
import { isVisible, styleOf } from '../dom/visibility.ts';
import { undrawnRowCountOf } from '../semantics/grid.ts';

const maxDrawingMs = 1500;
/** A script sets the room for the rows as a height, a padding or a variable. */
const largeLength = /\d{3,}(\.\d+)?px/;

const isPage = (element: Element): boolean => element === document.body || element === document.documentElement;

/** Resolves once its text has stayed the same for a frame, or it has had long enough. */
export async function whenDrawn(list: Element): Promise<void> {
  const deadline = performance.now() + maxDrawingMs;
  await nextFrame();
  for (let last: string | null | undefined; performance.now() < deadline; ) {
    await nextFrame();
    if (list.textContent === last && !list.closest('[aria-busy=true]')) break;
    last = list.textContent;
  }
  forgetAll();
}

/** The panel that scrolls this room, or the room itself if the page does. Undefined if it is cut off instead. */
function listAround(room: Element): Element | undefined {
  const { height } = room.getBoundingClientRect();
  const outer = [...lineageOf(room)]
    .slice(1)
    .find(
      (one) => scrolls(one) || (!isPage(one) && styleOf(one).overflowY !== 'visible' && one.clientHeight < height - 1),
    );
  if (!outer) return height > 2 * innerHeight ? room : undefined;
  return scrolls(outer) && height > outer.clientHeight ? outer : undefined;
}

export function leavesOf(list: Element): Element[] {
  return descendantsOf(list).filter((one) => one.childElementCount === 0 && one.textContent?.trim());
}

/** Whether some stretch of it that is higher than `least` shows no text. */
function hasBlankStretch(list: Element, least: number): boolean {
  const start = list.getBoundingClientRect().top - list.scrollTop;
  const boxes = leavesOf(list)
    .map((leaf) => leaf.getBoundingClientRect())
    .filter(({ height }) => height > 0);
  if (boxes.length === 0) return false;
  let reached = start;
  for (const { top, bottom } of boxes.sort((a, b) => a.top - b.top)) {
    if (top - reached > least) return true;
    reached = Math.max(reached, bottom);
  }
  return start + list.scrollHeight - reached > least;
}

/** A page that only loads more as it is scrolled keeps what it had. */
async function givesUpRows(list: Element): Promise<boolean> {
  const scroller = scrolls(list) ? list : pageScroller();
  if (!hasBlankStretch(list, scroller.clientHeight / 2)) return false;
  const rows = leavesOf(list).map((leaf) => ({ leaf, text: leaf.textContent }));
  const { scrollTop: top } = scroller;
  scroller.scrollTo({ top: top > scroller.clientHeight ? 0 : scroller.scrollHeight / 2, behavior: 'instant' });
  await whenDrawn(list);
  const isVirtual =
    rows.filter(({ leaf, text }) => !leaf.isConnected || leaf.textContent !== text).length > rows.length / 4;
  scroller.scrollTo({ top, behavior: 'instant' });
  await whenDrawn(list);
  return isVirtual;
}

/** Scrolling it would end an edit or close a menu, or a dialog would be in every picture of it. */
export function isInUse(list: Element): boolean {
  const focused = focusedElement();
  const overlays = selectAll(document, ':modal, [aria-modal=true], :popover-open, [aria-haspopup][aria-expanded=true]');
  return (
    Boolean(focused?.matches(':read-write') && isWithin(focused, list)) ||
    overlays.some((overlay) => isVisible(overlay) && !isWithin(list, overlay))
  );
}

/** Each is a panel that scrolls, or a part of the page. `matters` saves the look at those that would not be opened. */
export async function findVirtualLists(matters: (list: Element) => boolean): Promise<Element[]> {
  const wanted = (list: Element | undefined): list is Element => list !== undefined && isVisible(list) && matters(list);
  const grids = selectAll(document, '[aria-rowcount]').filter((grid) => undrawnRowCountOf(grid) !== undefined);
  const rooms = selectAll(document, '[style*=px]').filter((one) => largeLength.test(one.getAttribute('style') ?? ''));
  const inGrids = grids.map((grid) => (scrolls(grid) ? grid : (largestPanelIn(grid) ?? listAround(grid))));
  const found: Element[] = [];
  for (const list of new Set([...inGrids, ...rooms.map(listAround)].filter(wanted))) {
    if (found.some((other) => isWithin(list, other) || isWithin(other, list))) continue;
    // A grid with pages also has more rows than it draws, and no blank room.
    const isVirtual = isInUse(list) ? inGrids.includes(list) : await givesUpRows(list);
    if (isVirtual) found.push(list);
  }
  return found;
}
