// A press takes the focus from a field, and the page may answer that by removing, covering or disabling what is pressed.

import { isWithin } from '../dom/tree.ts';
import { fieldValueOf } from '../semantics/fields.ts';

/** Tells a change that came from leaving the field from one that was the page's answer to the press itself. */
export class BlurWatch {
  /** The field lost the focus before the page had done anything about the press. */
  cameFirst = false;
  #answered = false;
  readonly #listening = new AbortController();
  readonly #observer: MutationObserver;

  constructor(field: Element, surface: Element, isStillPressed: () => boolean) {
    const value = fieldValueOf(field);
    const options = { capture: true, signal: this.#listening.signal };
    // A ripple effect inside the button does not count as a reaction to the press.
    this.#observer = new MutationObserver((records) => {
      this.#answered ||= records.some(({ target }) => !(target instanceof Element && isWithin(target, surface)));
    });
    this.#observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    const onLeaving = (): void => {
      this.#observer.disconnect();
      this.cameFirst ||= !this.#answered && fieldValueOf(field) === value && isStillPressed();
      this.#answered = true;
    };
    for (const type of ['change', 'blur']) addEventListener(type, onLeaving, options);
    // What follows the arrival of the focus, such as a calendar that opens, is an answer to the press.
    const onArriving = (): void => {
      if (isStillPressed()) this.cameFirst = false;
    };
    addEventListener('focus', onArriving, options);
    const onNavigating = (): void => {
      this.#answered = true;
    };
    Reflect.get(window, 'navigation')?.addEventListener('navigate', onNavigating, options);
  }

  stop(): void {
    this.#observer.disconnect();
    this.#listening.abort();
  }
}
