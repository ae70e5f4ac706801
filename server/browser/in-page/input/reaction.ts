// Whether the page has reacted to a press in any way. In doubt it has, since "no" would blame the app.
import { clipboardEvents } from '../contract.ts';
import { PageChanges } from '../dom/changes.ts';
import { isWithin, selectAll } from '../dom/tree.ts';

/** What a script can bring about without touching the DOM. */
const events = `scroll input change toggle invalid reset copy cut beforeprint fullscreenchange popstate hashchange
  play pause seeking volumechange ratechange animationstart select`.split(/\s+/);

function storedState(): string {
  try {
    return JSON.stringify([document.cookie, { ...localStorage }, { ...sessionStorage }]);
  } catch {
    // A sandboxed document has no storage.
    return '';
  }
}

class ReactionWatch {
  readonly #listening = new AbortController();
  #changes?: PageChanges;
  #pressed?: { element: Element; stored: string };
  #hasAnswered = false;

  constructor() {
    const options = { capture: true, passive: true, signal: this.#listening.signal };
    const answer = (): void => this.#answer();
    addEventListener('pointerdown', (event) => this.#press(event), options);
    for (const type of events) addEventListener(type, answer, options);
    addEventListener(clipboardEvents.write, answer, options);
    // A script clicks a hidden input to open the file chooser, and a link to begin a download.
    addEventListener('click', ({ isTrusted }) => isTrusted || answer(), options);
    addEventListener('focusin', (event) => this.#isOnPressed(event) || answer(), options);
  }

  get hasReacted(): boolean {
    if (this.#hasAnswered || !this.#pressed) return true;
    return this.#pressed.stored !== storedState() || selectAll(document, 'canvas, iframe, embed, object').length > 0;
  }

  stop(): void {
    this.#changes?.stop();
    this.#listening.abort();
  }

  #press(event: Event): void {
    const [element] = event.composedPath();
    if (!(element instanceof Element)) return;
    this.#pressed = { element, stored: this.#pressed?.stored ?? storedState() };
    this.#changes ??= new PageChanges(() => this.#answer());
  }

  #isOnPressed(event: Event): boolean {
    const [element] = event.composedPath();
    return element instanceof Element && isWithin(this.#pressed?.element ?? null, element);
  }

  #answer(): void {
    if (!this.#pressed) return;
    this.#hasAnswered = true;
    this.stop();
  }
}

let watch: ReactionWatch | undefined;

export function watchReaction(): void {
  watch?.stop();
  watch = new ReactionWatch();
}

/** A document that was not being watched is a new one. */
export function hasReacted(): boolean {
  return watch?.hasReacted ?? true;
}
