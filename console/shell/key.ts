// Where the key is kept, and what signing in and out do to every tab.
import { callerOf } from '../lib/caller.ts';
import { keep, recall } from '../lib/storage.ts';
import { forgetWork } from '../lib/work.ts';

export function storedKey(): string | undefined {
  return recall('sessionStorage', 'key') ?? recall('localStorage', 'key');
}

/** It lasts as long as the tab, unless it is to be kept on the device. */
export function storeKey(key: string, { onDevice }: { onDevice: boolean }): void {
  keep('sessionStorage', 'key', key);
  keep('localStorage', 'key', onDevice ? key : undefined);
}

/** Forgets a key that the server refused. Drafts stay, in case the same tenant signs in again. */
export function dropKey(key: string): void {
  for (const shelf of ['sessionStorage', 'localStorage'] as const)
    if (recall(shelf, 'key') === key) keep(shelf, 'key', undefined);
}

/** `baas serve` prints a link with the key in its fragment, which no server or proxy sees. A route may follow it. */
export function adoptKeyFromAddress(): boolean {
  const [, key, place] = /^#key=([\w.~-]+)(\/.*)?$/.exec(location.hash) ?? [];
  if (!key) return false;
  keep('sessionStorage', 'key', key);
  history.replaceState(null, '', location.pathname + (place ? `#${place}` : ''));
  return true;
}

/** Clears the tab's drafts if they belong to another tenant. */
export function claimTab(key: string): void {
  const { tenant } = callerOf(key);
  if (recall('sessionStorage', 'tenant') !== tenant) emptyTab();
  keep('sessionStorage', 'tenant', tenant);
  keep('sessionStorage', 'key', key);
}

/** Leaves a timestamp in `localStorage`, so that other tabs sign out too, even ones that are restored later. */
export function signOut(): void {
  keep('localStorage', 'key', undefined);
  keep('localStorage', 'signed-out', String(Date.now()));
  emptyTab();
}

/** Empties this tab if another has signed out since it last looked, and says whether it did. */
export function followSignOut(): boolean {
  const isBehind = recall('sessionStorage', 'signed-out') !== recall('localStorage', 'signed-out');
  if (isBehind) emptyTab();
  return isBehind;
}

function emptyTab(): void {
  forgetWork();
  keep('sessionStorage', 'signed-out', recall('localStorage', 'signed-out'));
}
