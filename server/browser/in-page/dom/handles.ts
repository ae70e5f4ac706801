import type { Handle } from '../contract.ts';
import { notReady } from '../obstacle.ts';

/** Numbers elements without keeping them alive or leaving a mark that the page could see. */
export class ElementNumbers {
  readonly #numbers = new WeakMap<Element, number>();
  readonly #elements = new Map<number, WeakRef<Element>>();
  readonly #collected = new FinalizationRegistry<number>((number) => this.#elements.delete(number));

  numberOf(element: Element, allocate: () => number): number {
    let number = this.#numbers.get(element);
    if (number === undefined) {
      number = allocate();
      this.#numbers.set(element, number);
      this.#elements.set(number, new WeakRef(element));
      this.#collected.register(element, number);
    }
    return number;
  }

  existingNumberOf(element: Element): number | undefined {
    return this.#numbers.get(element);
  }

  find(number: number): Element | undefined {
    return this.#elements.get(number)?.deref();
  }
}

/** The numbers in a snapshot's refs. The server hands them out, so no two documents share one. */
export const refs = new ElementNumbers();

export function refOf(element: Element | undefined): string | undefined {
  const number = element && refs.existingNumberOf(element);
  return number === undefined ? undefined : `e${number}`;
}

export const handles = new ElementNumbers();
let lastHandle = 0;

export function hold(element: Element): Handle {
  return handles.numberOf(element, () => ++lastHandle);
}

export function held(handle: Handle): Element {
  const element = handles.find(handle);
  if (!element?.isConnected) throw notReady('removed', 'the page removed the element');
  return element;
}
