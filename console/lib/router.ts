// Routes live in the URL's fragment, so the server serves only one page.
import { useSyncExternalStore } from 'react';

export function linkTo(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join('/')}`;
}

export function goTo(...parts: string[]): void {
  location.hash = linkTo(...parts);
}

/** Returns a `goTo` for the end of slow work. It does nothing if the user has navigated since. */
export function goToLater(): typeof goTo {
  const from = location.hash;
  return (...parts) => void (location.hash === from && goTo(...parts));
}

/** The segments of the current route, such as `['runs', id]`. */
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
