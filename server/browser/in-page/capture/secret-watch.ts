// Tells where secrets were while a picture for a video was taken. It covers nothing, so the page's checks see no change.

import type { Box, Handle, SecretSightings } from '../contract.ts';
import { pointThroughFrame } from '../dom/geometry.ts';
import { held } from '../dom/handles.ts';
import { descendantsOf, focusedElement, piercing, shadowRootOf } from '../dom/tree.ts';
import { concealableText, elementsShowing } from './hide-secrets.ts';

/** A watch that nobody ends does so by itself. */
const maxWatchMs = 10_000;
const movingMargin = 40;

function union(one: Box, other: Box | undefined): Box {
  if (!other?.width || !other.height) return one;
  if (!one.width || !one.height) return other;
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
  const right = Math.max(one.x + one.width, other.x + other.width);
  const bottom = Math.max(one.y + one.height, other.y + other.height);
  return { x, y, width: right - x, height: bottom - y };
}

/** Text can overflow its element. */
function extentOf(element: Element): Box {
  const range = new Range();
  range.selectNodeContents(element);
  const { x, y, width, height } = union(element.getBoundingClientRect(), range.getBoundingClientRect());
  return { x, y, width, height };
}

class Watch {
  readonly #texts = new Set<string | null>();
  /** All the room that each element has taken up. */
  readonly #swept = new Map<Element, Box>();
  readonly #typed = new Map<Element, string[]>();
  readonly #observer = new MutationObserver((records) => this.#noteChanges(records));
  readonly #expiry = setTimeout(() => this.stop(), maxWatchMs);
  readonly #holders = new Set<Element>();
  #hasChanged = true;
  #nextLook = 0;
  readonly #secrets: string[];
  readonly #frames: Element[];
  readonly #maxChars: number;

  constructor(secrets: string[], frames: Element[], maxChars: number) {
    this.#secrets = secrets;
    this.#frames = frames;
    this.#maxChars = maxChars;
    this.#texts.add(concealableText(maxChars));
    for (const root of [document, ...piercing(() => descendantsOf(document).flatMap((one) => shadowRootOf(one) ?? []))])
      this.#observer.observe(root, { subtree: true, childList: true, characterDataOldValue: true });
    this.#look();
  }

  end(): SecretSightings {
    this.#noteChanges(this.#observer.takeRecords());
    const text = concealableText(this.#maxChars);
    this.#hasChanged ||= !this.#texts.has(text);
    this.#texts.add(text);
    this.#look();
    this.stop();
    const all = [...this.#texts].join('\n');
    const { offsetLeft = 0, offsetTop = 0, scale = 1 } = visualViewport ?? {};
    return {
      text: this.#texts.has(null) || all.length > 3 * this.#maxChars ? null : all,
      boxes: [...this.#holders].map((holder) => this.#areaOf(holder)),
      typed: [...this.#typed].map(([field, values]) => ({ area: this.#areaOf(field), values })),
      frames: this.#frames.map((frame) => {
        const area = this.#areaOf(frame);
        const isPlain =
          frame instanceof HTMLElement &&
          Math.abs(area.width - frame.offsetWidth) < 1 &&
          Math.abs(area.height - frame.offsetHeight) < 1;
        return { area, origin: isPlain ? pointThroughFrame(frame, { x: 0, y: 0 }) : undefined };
      }),
      view: { x: offsetLeft, y: offsetTop, scale },
    };
  }

  stop(): void {
    clearTimeout(this.#expiry);
    cancelAnimationFrame(this.#nextLook);
    this.#observer.disconnect();
    if (current === this) current = undefined;
  }

  /** Animations and scrolling are drawn ahead of what a script sees, so what moves gets room to go on. */
  #areaOf(element: Element): Box {
    const now = extentOf(element);
    const { x, y, width, height } = this.#swept.get(element) ?? now;
    const travel = now.width > 0 ? Math.max(width - now.width, height - now.height) : 0;
    const room = travel > 0.01 ? 2 * travel + movingMargin : 0;
    return { x: x - room, y: y - room, width: width + 2 * room, height: height + 2 * room };
  }

  #noteChanges(records: MutationRecord[]): void {
    for (const { oldValue, removedNodes } of records) {
      this.#hasChanged = true;
      this.#texts.add(oldValue ?? [...removedNodes].map(({ textContent }) => textContent).join(''));
    }
  }

  /** Runs before each frame that the page draws. */
  #look(): void {
    if (this.#hasChanged)
      for (const element of piercing(() => elementsShowing(this.#secrets))) this.#holders.add(element);
    this.#hasChanged = false;
    const field = piercing(focusedElement);
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)
      this.#typed.set(field, [...new Set(this.#typed.get(field)).add(field.value.slice(-10_000))]);
    for (const element of [...this.#holders, ...this.#typed.keys(), ...this.#frames])
      this.#swept.set(element, union(extentOf(element), this.#swept.get(element)));
    cancelAnimationFrame(this.#nextLook);
    this.#nextLook = requestAnimationFrame(() => this.#look());
  }
}

let current: Watch | undefined;

export function beginSecretWatch(secrets: string[], frames: Handle[], maxChars: number): void {
  current?.stop();
  current = new Watch(secrets, frames.map(held), maxChars);
}

export function endSecretWatch(): SecretSightings | null {
  return current?.end() ?? null;
}
