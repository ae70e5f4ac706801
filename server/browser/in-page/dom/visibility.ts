import { cachedStyleOf } from './computed-style.ts';
import { memoized } from './memo.ts';
import { labelsOf, lineageOf, renderedChildrenOf, renderedParentOf } from './tree.ts';

export const styleOf = (element: Element): CSSStyleDeclaration => cachedStyleOf(element).live;
export const displayOf = (element: Element): string => cachedStyleOf(element).display;
export const isStyledVisible = (element: Element): boolean => cachedStyleOf(element).visibility === 'visible';
/** Whether it would cut off or scroll what does not fit in it. Few elements do, so this rules out costlier tests. */
export const limitsOverflow = (element: Element): boolean => cachedStyleOf(element).overflow !== 'visible';

/** Takes up room and is not `visibility: hidden`. Enough to be acted on, though it may be transparent. */
export const isRendered = memoized((element: Element): boolean => {
  if (displayOf(element) === 'contents') return renderedChildrenOf(element).some(isNodeRendered);
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  // A body that holds only positioned boxes, or nothing, has no size and still is the page.
  if (element === document.body) return true;
  const { width, height } = element.getBoundingClientRect();
  if (width > 0 && height > 0) return true;
  // The box of a level or upright line leaves out its stroke.
  if (element instanceof SVGGeometryElement) return width + height > 0 && styleOf(element).stroke !== 'none';
  // A box with no size still shows the floats and positioned children that hang out of it.
  return !clipsEverything(element) && renderedChildrenOf(element).some(isNodeRendered);
});

function isNodeRendered(node: Node): boolean {
  if (node instanceof Element) return isRendered(node);
  if (!(node instanceof Text) || !node.data.trim()) return false;
  const parent = renderedParentOf(node);
  if (!parent || !isStyledVisible(parent)) return false;
  const { width, height } = boxOfText(node);
  return width > 0 && height > 0;
}

export function boxOfText(node: Node): DOMRect {
  const range = document.createRange();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}

/** A collapsed panel, or the one-pixel box that keeps text for screen readers. */
function clipsEverything(element: Element): boolean {
  if (!limitsOverflow(element) || /^(inline|contents)$/.test(displayOf(element))) return false;
  // The overflow of these two belongs to the viewport.
  if (element === document.body || element === document.documentElement) return false;
  const { width, height } =
    element instanceof HTMLElement
      ? { width: element.clientWidth, height: element.clientHeight }
      : element.getBoundingClientRect();
  const style = styleOf(element);
  return (width <= 1 && style.overflowX !== 'visible') || (height <= 1 && style.overflowY !== 'visible');
}

/** Scaled or cut down to nothing, as closed menus are. */
function isShrunkAway(element: Element): boolean {
  const { transform, scale, clipPath } = styleOf(element);
  if (clipPath === 'none' && transform === 'none' && scale === 'none') return false;
  if (/^(inset\(50%\)|inset\((.* )?100%|circle\(0(px|%)?[ )])/.test(clipPath)) return true;
  return /^matrix\((0, 0,|[^,]+, [^,]+, 0, 0,)/.test(transform) || /(^| )0( |$)/.test(scale);
}

/** Parked where no scrolling leads, as closed drawers are. */
function isOffCanvas(element: Element): boolean {
  const { position } = styleOf(element);
  if (position !== 'fixed' && position !== 'absolute') return false;
  if (/^rect\(([01]px,? ?){4}\)$/.test(styleOf(element).clip)) return true;
  const box = element.getBoundingClientRect();
  if (box.width === 0 || box.height === 0) return false;
  // The track of a carousel is far to the left, while the slides that hang out of it are in view.
  const overhang = styleOf(element).overflowX === 'visible' ? element.scrollWidth - element.clientWidth : 0;
  let [right, bottom] = [box.right + overhang, box.bottom];
  const container = element instanceof HTMLElement ? element.offsetParent : null;
  if (position === 'fixed' && !container) {
    return right <= 0 || bottom <= 0 || box.left >= innerWidth || box.top >= innerHeight;
  }
  if (right > 0 && bottom > 0) return false;
  for (let parent = renderedParentOf(element); parent; parent = renderedParentOf(parent)) {
    right += Math.abs(parent.scrollLeft);
    bottom += parent.scrollTop;
  }
  return bottom <= 0 || (right <= 0 && styleOf(document.documentElement).direction === 'ltr');
}

/** The sides on which it cuts its content off, with no scroll bar to bring that into view. */
const cutAxesOf = memoized((element: Element): { x: boolean; y: boolean } | null => {
  const { overflowX, overflowY } = styleOf(element);
  const isBox = !/^(inline|contents)$/.test(displayOf(element));
  if (!isBox || element === document.body || element === document.documentElement) return null;
  const [x, y] = [/hidden|clip/.test(overflowX), /hidden|clip/.test(overflowY)];
  return x || y ? { x, y } : null;
});

const cutting = (box: Element | null): Element | null => (box && limitsOverflow(box) && cutAxesOf(box) ? box : null);

/** A slide that lies beside the window of its carousel, directly or on a track. */
function isSlidAway(element: Element): boolean {
  const parent = renderedParentOf(element);
  const frame = parent && (cutting(parent) ?? cutting(renderedParentOf(parent)));
  const axes = frame && cutAxesOf(frame);
  if (!frame || !axes) return false;
  const [view, own] = [frame.getBoundingClientRect(), element.getBoundingClientRect()];
  if (own.width === 0 || own.height === 0) return false;
  // Pages scroll long content by script, so downwards only what would fill the window is a slide.
  const fillsHeight = Math.abs(own.height - view.height) < view.height / 10;
  const isOutside = ({ left, right, top, bottom }: DOMRect): boolean =>
    (axes.x && (right <= view.left + 1 || left >= view.right - 1)) ||
    (axes.y && fillsHeight && (bottom <= view.top + 1 || top >= view.bottom - 1));
  if (!isOutside(own) || (parent !== frame && parent && /auto|scroll/.test(styleOf(parent).overflow))) return false;
  const { position } = styleOf(element);
  const isPositioned = position === 'fixed' || position === 'absolute';
  if (isPositioned && ![parent, frame].some((one) => one && holdsPositioned(one, position))) return false;
  // A track may be out of view while the slides that hang out of it are in.
  const content = boxOfText(element);
  return content.width === 0 || isOutside(content);
}

/** The element, by its own style or place, keeps all of its content out of reach. */
export function isStowed(element: Element): boolean {
  return clipsEverything(element) || isOffCanvas(element) || isShrunkAway(element) || isSlidAway(element);
}

/** The element, by its own style, keeps all of its content from being seen. */
export function veilsContent(element: Element): boolean {
  return styleOf(element).opacity === '0' || isStowed(element);
}

/** Whether a positioned descendant is laid out in this box, rather than in one further up. */
function holdsPositioned(element: Element, position: string): boolean {
  const style = styleOf(element);
  if (position === 'absolute' && style.position !== 'static') return true;
  const effects = [style.transform, style.translate, style.scale, style.filter];
  return effects.some((effect) => effect !== 'none') || /paint|layout|strict|content/.test(style.contain);
}

/** A positioned box escapes the overflow of the ancestors below the one that holds it; the top layer escapes all. */
export function escapesAncestors(element: Element): boolean {
  const { position } = styleOf(element);
  if (position !== 'fixed' && position !== 'absolute') return false;
  if (element.matches(':modal, :popover-open')) return true;
  for (const ancestor of lineageOf(renderedParentOf(element))) {
    if (holdsPositioned(ancestor, position)) return !isVeiled(ancestor);
    if (styleOf(ancestor).opacity === '0' || isShrunkAway(ancestor)) return false;
  }
  return true;
}

export const isVeiled = memoized((element: Element): boolean => {
  const parent = renderedParentOf(element);
  return veilsContent(element) || (parent !== null && isVeiled(parent) && !escapesAncestors(element));
});

/** Whether the text nodes right inside it are drawn, given that nothing veils it. */
export function showsOwnText(element: Element): boolean {
  return isStyledVisible(element) && styleOf(element).fontSize !== '0px';
}

/** A person could see it, after scrolling if need be. */
export function isVisible(element: Element): boolean {
  if (element instanceof HTMLOptionElement) {
    const list = element.closest('select');
    return list !== null && !element.hidden && isVisible(list);
  }
  return isRendered(element) && !isVeiled(element);
}

const isSpeck = (element: Element, sides: ('width' | 'height')[]): boolean =>
  sides.every((side) => element.getBoundingClientRect()[side] <= 3);

/**
 * The part of a widget that is drawn for a field which nobody can see: the thumb of a slider, the box of a list without
 * a search, or the lines of a code editor. A trap for robots is none of these, or is out of the tab order.
 */
export function drawerOf(field: Element): Element | undefined {
  const isOfKind = field.matches('input[type=range], input[role=combobox], textarea, [role=textbox]:not(input)');
  if (!isOfKind || field.matches('[aria-hidden=true], [tabindex="-1"]:enabled, [contenteditable]')) return undefined;
  const parent = renderedParentOf(field);
  if (!parent || !field.checkVisibility({ visibilityProperty: true })) return undefined;
  let drawer: Element | null = parent;
  if (field instanceof HTMLInputElement) {
    const isPressable = isRendered(field) && !isStowed(field) && !isSpeck(field, ['height']);
    if (isPressable || (field.type !== 'range' && isVisible(field))) return undefined;
  } else {
    const speck = isSpeck(parent, ['width', 'height']) ? parent : isSpeck(field, ['width']) && field;
    // An editor moves its field along with the caret, within its own box.
    const isPlaced = speck instanceof HTMLElement && styleOf(speck).position !== 'static';
    drawer = isPlaced ? speck.offsetParent : null;
  }
  return drawer && !drawer.matches('body, form') && isVisible(drawer) ? drawer : undefined;
}

/** Styled checkboxes and radios hide the input and draw its label, or something beside it. */
export function isDrawnElsewhere(element: Element): boolean {
  if (!element.matches('input, textarea, [role=textbox]')) return false;
  if (!element.matches('input[type=checkbox], input[type=radio]')) return drawerOf(element) !== undefined;
  if (labelsOf(element).some(isVisible)) return true;
  const parent = renderedParentOf(element);
  return isRendered(element) && !isStowed(element) && parent !== null && isVisible(parent);
}

/** Visible itself, or through what stands in for it. */
export function isPresented(element: Element): boolean {
  return isVisible(element) || isDrawnElsewhere(element);
}

/** The children that are laid out: a closed `<details>` shows only its summary. */
export const shownChildrenOf = memoized((element: Element): Node[] => {
  if (element instanceof HTMLDetailsElement && !element.open) {
    return [...element.querySelectorAll(':scope > summary')].slice(0, 1);
  }
  const children = renderedChildrenOf(element);
  return children.length > 0 && styleOf(element).contentVisibility === 'hidden' ? [] : children;
});
