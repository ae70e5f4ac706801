// State that is kept outside React components, so that it survives moving between the console's pages.
import { useState, useSyncExternalStore } from 'react';
import { forgetAll, keep, recall } from './storage.ts';

export class Cell<Value> {
  #value: Value;
  readonly #listeners = new Set<() => void>();

  constructor(value: Value) {
    this.#value = value;
  }

  readonly get = (): Value => this.#value;

  readonly set = (value: Value): void => {
    this.#value = value;
    for (const listener of this.#listeners) listener();
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };
}

const cells = new Map<string, unknown>();
let ending = new AbortController();

/** Subscribes to a cell. A cell without a name lasts only as long as its component. */
export function useCell<Value>(name: string | undefined, initial: Value): [Value, Cell<Value>] {
  const [own] = useState(() => new Cell(initial));
  if (name !== undefined && !cells.has(name)) cells.set(name, new Cell(initial));
  const cell = name === undefined ? own : (cells.get(name) as Cell<Value>);
  return [useSyncExternalStore(cell.subscribe, cell.get), cell];
}

/** Kept only in memory, so it may hold files and secrets. A reload clears it. */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, cell] = useCell(name, initial);
  return [value, cell.set];
}

/** Unsaved text. It is kept in `sessionStorage`, so it also survives a reload. */
export function useDraft(name: string, initial = ''): [string, (text: string) => void] {
  const [text, setText] = useKept(name, recall('sessionStorage', name) ?? initial);
  const signal = untilWorkIsForgotten();
  const change = (changed: string): void => {
    if (signal.aborted) return;
    keep('sessionStorage', name, changed === initial ? undefined : changed);
    setText(changed);
  };
  return [text, change];
}

export function untilWorkIsForgotten(): AbortSignal {
  return ending.signal;
}

/** Also cancels running actions. */
export function forgetWork(): void {
  ending.abort();
  ending = new AbortController();
  cells.clear();
  forgetAll('sessionStorage');
}
