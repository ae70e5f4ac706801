// The place is kept in the address's fragment, so the server needs to know of one page only.
import { useSyncExternalStore } from 'react';

export function linkTo(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join('/')}`;
}

export function goTo(...parts: string[]): void {
  location.hash = linkTo(...parts);
}

/** For work that ends on another page: gives a `goTo` that leaves alone a person who has moved on meanwhile. */
export function goToLater(): typeof goTo {
  const from = location.hash;
  return (...parts) => void (location.hash === from && goTo(...parts));
}

/** The parts of the current place, such as `['runs', id]`. */
export function usePlace(): string[] {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return hash.replace(/^#\/?/, '').split('/').filter(Boolean).map(decode);
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
