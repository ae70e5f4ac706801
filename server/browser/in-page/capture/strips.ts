// Chrome paints a frame of another site only near the window, and a virtual list draws only its rows in view. Each is
// scrolled through, the server takes a picture at every stop, and these strips stand in for it during a capture.

import { fromBase64 } from '../base64.ts';
import type { Box } from '../contract.ts';
import { forgetAll } from '../dom/memo.ts';
import { pageScroller, scrolls } from '../dom/scrolling.ts';
import { closest, descendantsOf, isWithin, lineageOf } from '../dom/tree.ts';
import { Undoable } from '../dom/undoable.ts';
import { isVisible, styleOf } from '../dom/visibility.ts';
import { ownCanvases } from './canvases.ts';
import { leavesOf, whenDrawn } from './virtual-lists.ts';

/** What one screenshot holds at full size. */
const maxHeightPx = 16_000;
const maxPixels = 40_000_000;
/** Of the view, at its top and again at its bottom. */
const maxCoveredShare = 0.4;

interface Band {
  top: number;
  bottom: number;
}

function staysInView(element: Element): boolean {
  const { position, top, bottom } = styleOf(element);
  const sticks = position === 'sticky' && (top !== 'auto' || bottom !== 'auto');
  return sticks || position === 'fixed' || element.matches('[role=columnheader]');
}

export class Strips {
  readonly subject: Element;
  /** It scrolls its content, whereas anything else is as high as all that it has. */
  readonly isPanel: boolean;
  /** Of the strips so far. */
  height = 0;
  readonly #holder = document.createElement('div');
  /** From the inside out. */
  readonly #scrollers: Element[];
  readonly #scrolling = new Undoable();
  #stop?: Box;

  constructor(subject: Element) {
    this.subject = subject;
    this.isPanel = scrolls(subject);
    this.#scrollers = [...[...lineageOf(subject)].filter((one) => scrolls(one)), pageScroller()];
    for (const scroller of this.#scrollers) this.#scrolling.keepScrollOf(scroller);
    const { top, bottom } = subject.getBoundingClientRect();
    if (this.isPanel && (top < 0 || bottom > innerHeight)) {
      this.#scrollBy(top - Math.max(0, (innerHeight - subject.clientHeight) / 2), this.#scrollers.slice(1));
    }
  }

  get isWhole(): boolean {
    return this.height >= this.#fullHeight - 1;
  }

  /** Brings the next strip into view. Null when there is no more, or no room for more. */
  async next(): Promise<Box | null> {
    const { subject } = this;
    const end = Math.min(this.#fullHeight, maxHeightPx, maxPixels / (subject.clientWidth * devicePixelRatio ** 2));
    if (end - this.height < 1) return null;
    forgetAll();
    this.#scrollBy(this.#y - this.#view().top);
    const free = this.#uncovered();
    // What sticks to the top of a panel belongs in its first strip.
    if (this.height > 0 || !this.isPanel) this.#scrollBy(this.#y - free.top);
    await whenDrawn(subject);
    const [y, view] = [this.#y, this.#view()];
    const hasScrolledToEnd = y > free.top + 1;
    const bottom = hasScrolledToEnd ? view.bottom : this.#betweenLines(free);
    const height = Math.round(Math.min(end - this.height, bottom - y));
    if (height < 1 || y < view.top - 1) return null;
    this.#stop = { x: subject.getBoundingClientRect().x + subject.clientLeft, y, width: subject.clientWidth, height };
    return this.#stop;
  }

  /** Takes the PNG of the box that `next` gave. */
  async add(base64: string): Promise<void> {
    const { width = 0, height = 0 } = this.#stop ?? {};
    // Unlike an image's URL, a canvas is not subject to the page's content security policy.
    const picture = await createImageBitmap(new Blob([fromBase64(base64)]));
    const canvas = Object.assign(document.createElement('canvas'), { width: picture.width, height: picture.height });
    canvas.getContext('2d')?.drawImage(picture, 0, 0);
    picture.close();
    canvas.style.cssText = `all: initial; display: block; width: 100%; aspect-ratio: ${width} / ${height}`;
    ownCanvases.add(canvas);
    this.#holder.append(canvas);
    this.height += height;
  }

  async scrollBack(): Promise<void> {
    this.#scrolling.undo();
    await whenDrawn(this.subject);
  }

  /** For a screenshot, once the page has made room. */
  layOver(changes: Undoable): void {
    const { subject } = this;
    const holder = this.#holder;
    holder.style.cssText = `all: initial; position: absolute; top: 0; left: 0; z-index: 2147483647; width: ${subject.clientWidth}px`;
    (closest(subject, ':modal') ?? document.documentElement).append(holder);
    changes.onUndo(() => holder.remove());
    const [wanted, now] = [subject.getBoundingClientRect(), holder.getBoundingClientRect()];
    holder.style.left = `${wanted.x + subject.clientLeft - now.x}px`;
    holder.style.top = `${wanted.y + subject.clientTop - now.y}px`;
  }

  /** For paper, which is laid out anew. Gives the element that has taken the subject's place. */
  standIn(changes: Undoable): Element {
    const { subject } = this;
    const holder = this.#holder;
    const { display, position, inset, margin, cssFloat, gridArea } = styleOf(subject);
    const size = { width: `${subject.clientWidth}px`, maxWidth: '100%', minWidth: '0' };
    Object.assign(holder.style, {
      display: display === 'inline' ? 'inline-block' : 'block',
      margin,
      cssFloat,
      gridArea,
      ...size,
    });
    if (!this.isPanel) Object.assign(holder.style, { position, inset });
    changes.keepScrollOf(subject);
    changes.style(subject, { display: 'none' });
    subject.after(holder);
    changes.onUndo(() => holder.remove());
    return holder;
  }

  get #fullHeight(): number {
    return this.isPanel ? this.subject.scrollHeight : this.subject.clientHeight;
  }

  /** Where in the window the next strip begins. */
  get #y(): number {
    const { subject } = this;
    return subject.getBoundingClientRect().top + subject.clientTop - subject.scrollTop + this.height;
  }

  #scrollBy(distance: number, scrollers = this.#scrollers): void {
    let left = Math.round(distance);
    for (const scroller of scrollers) {
      const before = scroller.scrollTop;
      scroller.scrollBy({ top: left, behavior: 'instant' });
      left -= Math.round(scroller.scrollTop - before);
    }
  }

  /** Where to end a strip, so that a break between two pages of a PDF cuts no line in half. */
  #betweenLines({ top, bottom }: Band): number {
    const boxes = leavesOf(this.subject).map((leaf) => leaf.getBoundingClientRect());
    const cut = boxes.filter((box) => box.top < bottom && box.bottom > bottom && box.top > (top + bottom) / 2);
    return Math.min(bottom, ...cut.map((box) => box.top));
  }

  /** The part of the window in which the subject can show. */
  #view(): Band {
    const tops = this.#scrollers
      .slice(0, -1)
      .map((one) => ({ one, top: one.getBoundingClientRect().top + one.clientTop }));
    return {
      top: Math.max(0, ...tops.map(({ top }) => top)),
      bottom: Math.min(innerHeight, ...tops.map(({ one, top }) => top + one.clientHeight)),
    };
  }

  /** The view without the headers and footers that would be in every strip. */
  #uncovered(): Band {
    const { subject } = this;
    const view = this.#view();
    const most = maxCoveredShare * (view.bottom - view.top);
    const { left, right } = subject.getBoundingClientRect();
    const boxes = descendantsOf(document)
      .filter((one) => staysInView(one) && !isWithin(subject, one) && isVisible(one))
      .map((one) => one.getBoundingClientRect())
      .filter((box) => box.right > left && box.left < right);
    return {
      top: Math.max(view.top, ...boxes.map(({ bottom }) => bottom).filter((bottom) => bottom < view.top + most)),
      bottom: Math.min(view.bottom, ...boxes.map(({ top }) => top).filter((top) => top > view.bottom - most)),
    };
  }
}
