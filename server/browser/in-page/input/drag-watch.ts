// A drag that is built from pointer events has no drop event, so its success is told from what it changed.

import type { DragEffect, Point } from '../contract.ts';
import { PageChanges } from '../dom/changes.ts';
import { closest, lineageOf, selectAll } from '../dom/tree.ts';

/** Libraries leave these behind on what was picked up and put back. */
const bookkeeping = /^(draggable|tabindex|aria-(describedby|grabbed|dropeffect))$/;
const painted = 'canvas, iframe, embed, object';
/** A node that goes on changing for this long after the release is a clock or a ticker. */
const tickingMs = 900;
/** What is placed at the pointer may have a margin. */
const dropSlackPx = 20;
/** Ends a watch whose command was cancelled. */
const lifetimeMs = 60_000;

interface History {
  records: MutationRecord[];
  /** It changed after the pointer had set off, and not only in answer to the press. */
  dragged: boolean;
  /** When it first and last changed after the release. */
  afterRelease?: [first: number, last: number];
}

/** Its box, whatever has been scrolled. */
function placeOf(element: Element): number[] {
  let { x, y, width, height } = element.getBoundingClientRect();
  for (const outer of [...lineageOf(element)].slice(1)) {
    x += outer.scrollLeft;
    y += outer.scrollTop;
  }
  return [x, y, width, height];
}

/** Announcements for screen readers, which a drag that failed makes too, lie in a box of one pixel. */
function isAnnouncement(node: Node): boolean {
  return [...lineageOf(node instanceof Element ? node : node.parentElement)].some((element) => {
    const { width, height } = element.getBoundingClientRect();
    return width === 1 && height === 1;
  });
}

function takesRoom(node: Node | null): boolean {
  if (!(node instanceof Element)) return node instanceof ShadowRoot || (node !== null && takesRoom(node.parentNode));
  const { width, height } = node.getBoundingClientRect();
  return width > 1 || height > 1 || [...node.children].some(takesRoom);
}

function childrenBefore(parent: Node, records: MutationRecord[]): Node[] {
  let children: Node[] = [...parent.childNodes];
  for (const { addedNodes, removedNodes, previousSibling } of records.toReversed()) {
    const added = new Set(addedNodes);
    children = children.filter((child) => !added.has(child));
    children = children.toSpliced(previousSibling ? children.indexOf(previousSibling) + 1 : 0, 0, ...removedNodes);
  }
  return children;
}

function hasOtherContent(node: Node, records: MutationRecord[]): boolean {
  if (node instanceof CharacterData) return takesRoom(node) && node.data !== records[0]?.oldValue;
  const lists = records.filter(({ type }) => type === 'childList');
  const counts = (child: Node): boolean => !child.isConnected || takesRoom(child);
  const before = childrenBefore(node, lists).filter(counts);
  const now = [...node.childNodes].filter(counts);
  return now.length !== before.length || now.some((child, index) => !child.isEqualNode(before[index] ?? null));
}

function plain(value: string | null, name: string): string | null {
  if (name !== 'class' && name !== 'style') return value;
  const words = (value ?? '').split(/\s+/).filter((word) => word && !/hover|focus/i.test(word));
  return words.sort().join(' ');
}

class DragWatch {
  readonly #histories = new Map<Node, History>();
  readonly #changes = new PageChanges((records) => this.#note(records));
  readonly #listening = new AbortController();
  readonly #expiry = setTimeout(() => this.stop(), lifetimeMs);
  readonly #place?: number[];
  #phase: 'pressed' | 'lifted' | 'carried' | 'released' = 'pressed';
  readonly #words?: string | null;
  #operated = false;
  #droppedAt?: Point;
  readonly #source?: Element;

  constructor(source: Element | undefined, maySwipe: boolean) {
    this.#source = source;
    this.#place = source && placeOf(source);
    this.#words = source?.textContent;
    const options = { capture: true, signal: this.#listening.signal };
    const onMove = ({ buttons }: PointerEvent): void => {
      if (buttons && this.#phase === 'pressed') this.#phase = 'lifted';
    };
    let isSwipe = false;
    const onCancel = ({ pointerType }: PointerEvent): void => {
      isSwipe ||= pointerType === 'touch';
    };
    // Selecting text scrolls too.
    const onScroll = (): void => {
      this.#operated ||= this.#phase === 'carried' && (maySwipe || !isSwipe) && getSelection()?.type !== 'Range';
    };
    const onInput = (): void => {
      this.#operated = true;
    };
    const onEnd = ({ x, y }: DragEvent): void => {
      this.#droppedAt = { x, y };
    };
    addEventListener('dragend', onEnd, options);
    addEventListener('pointermove', onMove, options);
    addEventListener('pointercancel', onCancel, options);
    addEventListener('scroll', onScroll, options);
    addEventListener('input', onInput, options);
  }

  enter(phase: 'carried' | 'released'): void {
    this.#phase = phase;
  }

  stop(): void {
    clearTimeout(this.#expiry);
    this.#changes.stop();
    this.#listening.abort();
  }

  effect(): DragEffect {
    const source = this.#source;
    const place = this.#place;
    const hasMoved =
      source?.isConnected && placeOf(source).some((at, index) => Math.abs(at - (place?.[index] ?? 0)) >= 1);
    if (this.#operated || hasMoved) return 'moved';
    const changed = [...this.#histories].filter(([node, history]) => this.#hasLastingChange(node, history));
    if (changed.length === 0) return 'none';
    // A list may keep its boxes and pass their content along.
    const hasLeft =
      source !== undefined && (!source.isConnected || this.#hasPassedOnWords(changed.map(([node]) => node)));
    return hasLeft || changed.some(([, { records }]) => records.some((record) => this.#addsAtDrop(record)))
      ? 'moved'
      : 'changed';
  }

  #hasPassedOnWords(changed: Node[]): boolean {
    const source = this.#source;
    const words = this.#words;
    return source?.textContent !== words && changed.some(({ textContent }) => textContent === words);
  }

  #addsAtDrop({ addedNodes }: MutationRecord): boolean {
    const droppedAt = this.#droppedAt;
    return [...addedNodes].some((node) => {
      if (!droppedAt || !(node instanceof Element) || !node.isConnected) return false;
      const { left, right, top, bottom } = node.getBoundingClientRect();
      const { x, y } = droppedAt;
      return Math.max(left - x, x - right, top - y, y - bottom) <= dropSlackPx;
    });
  }

  #hasLastingChange(node: Node, { records, dragged, afterRelease: [first, last] = [0, 0] }: History): boolean {
    if (!dragged || !node.isConnected || last - first > tickingMs || isAnnouncement(node)) return false;
    if (hasOtherContent(node, records)) return true;
    if (!(node instanceof Element)) return false;
    const before = new Map(records.toReversed().map(({ attributeName, oldValue }) => [attributeName, oldValue]));
    return [...before].some(([name, value]) => {
      // The source's box has already told whether its style matters.
      if (name === null || bookkeeping.test(name) || (name === 'style' && node === this.#source)) return false;
      return plain(node.getAttribute(name), name) !== plain(value, name);
    });
  }

  #note(records: MutationRecord[]): void {
    const now = performance.now();
    for (const record of records) {
      const history = this.#histories.get(record.target) ?? { records: [], dragged: false };
      this.#histories.set(record.target, history);
      history.records.push(record);
      history.dragged ||= this.#phase !== 'pressed';
      if (this.#phase === 'released') history.afterRelease = [history.afterRelease?.[0] ?? now, now];
    }
  }
}

let watch: DragWatch | undefined;

export function watchDrag(
  source: Element | undefined,
  maySwipe: boolean,
): { isPainted: boolean; isDraggable: boolean } {
  endDragWatch();
  watch = new DragWatch(source, maySwipe);
  return {
    isPainted: source !== undefined && (source.matches(painted) || selectAll(source, painted).length > 0),
    isDraggable: closest(source ?? null, '[draggable=true]') !== undefined,
  };
}

export function enterDragPhase(phase: 'carried' | 'released'): void {
  watch?.enter(phase);
}

/** Without a watch, this is another document than the one in which the drag began. */
export function dragEffect(): DragEffect {
  return watch?.effect() ?? 'moved';
}

export function endDragWatch(): void {
  watch?.stop();
  watch = undefined;
}
