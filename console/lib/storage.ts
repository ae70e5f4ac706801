import { useState } from 'react';

type Shelf = 'localStorage' | 'sessionStorage';

const prefix = 'baas.1.';

/** A browser may deny storage, or have no room. The console then only forgets. */
export function recall(shelf: Shelf, name: string): string | undefined {
  try {
    return window[shelf].getItem(prefix + name) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(shelf: Shelf, name: string, value: string | undefined): void {
  try {
    if (value === undefined) window[shelf].removeItem(prefix + name);
    else window[shelf].setItem(prefix + name, value);
  } catch {
    // See `recall`.
  }
}

/** Text that a person is writing. It outlasts a reload and a visit to another page, but not the tab. */
export function useDraft(name: string, initial = ''): [string, (text: string) => void] {
  const [text, setText] = useState(() => recall('sessionStorage', name) ?? initial);
  const change = (changed: string): void => {
    keep('sessionStorage', name, changed === initial ? undefined : changed);
    setText(changed);
  };
  return [text, change];
}
