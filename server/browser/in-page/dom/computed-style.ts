// Each read of a computed style costs as much as the first, and a snapshot asks for some of them over and over.
import { memoized } from './memo.ts';

/** An element's computed style, whose busiest properties are read once. */
class CachedStyle {
  readonly live: CSSStyleDeclaration;
  #display?: string;
  #overflow?: string;
  #visibility?: string;

  constructor(element: Element) {
    this.live = getComputedStyle(element);
  }

  get display(): string {
    this.#display ??= this.live.display;
    return this.#display;
  }

  get overflow(): string {
    this.#overflow ??= this.live.overflow;
    return this.#overflow;
  }

  get visibility(): string {
    this.#visibility ??= this.live.visibility;
    return this.#visibility;
  }
}

export const cachedStyleOf = memoized((element: Element): CachedStyle => new CachedStyle(element));
