// What a tab's mouse and keyboard hold from one command to the next.

import type { Point } from '../in-page/contract.ts';
import type { Tab } from '../tab.ts';
import type { HeldPointer } from './held-pointer.ts';
import { type Key, modifiersOf } from './keys.ts';

class InputState {
  at: Point = { x: 0, y: 0 };
  /** Between `mouseDown` and `mouseUp`. */
  pointer?: HeldPointer;
  /** By their codes. */
  readonly keys = new Map<string, Key>();

  get modifiers(): number {
    return modifiersOf([...this.keys.values()]);
  }
}

const states = new WeakMap<Tab, InputState>();

export function inputOf(tab: Tab): InputState {
  const state = states.get(tab) ?? new InputState();
  states.set(tab, state);
  return state;
}
