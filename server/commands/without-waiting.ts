// Single looks at the page, which both waits and assertions repeat.

import { CallError } from '../browser/call-error.ts';
import type { Frame } from '../browser/frame.ts';
import type { Query } from '../browser/in-page/contract.ts';
import type { Locator } from '../browser/locator.ts';

/** Looks without waiting. In a frame that is not there, or at a ref that has gone, it gives `nothing`. */
export async function lookNow<T>(
  locator: Locator,
  nothing: T,
  look: (frame: Frame, query: Query) => Promise<T>,
): Promise<T> {
  try {
    const { frame, query } = await locator.locate();
    return await look(frame, query);
  } catch (error) {
    const isAbsent = error instanceof CallError && (error.code === 'ELEMENT_NOT_FOUND' || error.code === 'STALE_REF');
    if (isAbsent) return nothing;
    throw error;
  }
}

export function countNow(locator: Locator, which: 'count' | 'countVisible'): Promise<number> {
  return lookNow(locator, 0, (frame, query) => frame.call(locator.scope.progress.signal, which, query));
}

export function urlContains(
  url: string,
  part: string,
  contains = (whole: string, one: string): boolean => whole.includes(one),
): boolean {
  return contains(url, part) || contains(url, encodeURI(Buffer.from(part).toString()));
}
