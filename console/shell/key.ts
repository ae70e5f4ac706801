import { keep, recall } from '../lib/storage.ts';

export function storedKey(): string | undefined {
  return recall('sessionStorage', 'key') ?? recall('localStorage', 'key');
}

/** It lasts as long as the tab, unless it is to be kept on the device. */
export function storeKey(key: string | undefined, { onDevice = false } = {}): void {
  keep('sessionStorage', 'key', key);
  keep('localStorage', 'key', onDevice ? key : undefined);
}

/** `baas serve` prints a link with the key in its fragment, which no server or proxy sees. A place may follow it. */
export function adoptKeyFromAddress(): boolean {
  const [, key, place] = /^#key=([\w.~-]+)(\/.*)?$/.exec(location.hash) ?? [];
  if (!key) return false;
  keep('sessionStorage', 'key', key);
  history.replaceState(null, '', location.pathname + (place ? `#${place}` : ''));
  return true;
}
