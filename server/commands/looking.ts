// Single looks at the page, which both waits and assertions repeat.
import type { Locator } from '../browser/locator.ts';
import { StepError } from '../browser/step-error.ts';

/** Counts without waiting. In a frame that is not there, or at a ref that has gone, there is nothing. */
export async function countNow(locator: Locator, which: 'count' | 'countVisible'): Promise<number> {
  try {
    const { frame, query } = await locator.locate();
    return await frame.call(locator.scope.progress.signal, which, query);
  } catch (error) {
    const isAbsent = error instanceof StepError && (error.code === 'ELEMENT_NOT_FOUND' || error.code === 'STALE_REF');
    if (isAbsent) return 0;
    throw error;
  }
}

export function urlContains(url: string, part: string): boolean {
  return url.includes(part) || url.includes(encodeURI(Buffer.from(part).toString()));
}
