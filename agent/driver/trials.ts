// Checks are tried on the server's copies of a page: the one before the action, and the present one with its target altered.
import { beforeSource, type Check, copyBefore, trialSource } from '../code/assemble.ts';
import { callSource } from '../code/outline.ts';
import type { Driver } from './driver.ts';

const copyNow = 'now';

export interface Alteration {
  selector: string;
  change: 'remove' | 'garble';
}

/** Whether each check held before the last action. Undefined where there is no copy to tell. */
export async function triedBefore(driver: Driver, checks: Check[]): Promise<(boolean | undefined)[]> {
  const sources = checks.map((check) => trialSource(check, driver, copyBefore));
  return (await driver.read<(boolean | null)[]>(`[${sources.join(',\n')}]`)).map((held) => held ?? undefined);
}

/**
 * Whether each check, which holds now, fails after one of its alterations. Undefined for a check that has none, or
 * that does not hold on the unaltered copy, which then lacks what the check looks at.
 */
export async function failsWhenAltered(
  driver: Driver,
  trials: { check: Check; alterations: Alteration[] }[],
): Promise<(boolean | undefined)[]> {
  const sources = trials.map(({ check, alterations }) => {
    const altered = alterations.map(({ selector, change }) => callSource('alterCopy', selector, change, 'timeout:60s'));
    const all = altered.length > 0 ? ['', ...altered] : [];
    return `[${all.map((alteration) => trialSource(check, driver, copyNow, alteration)).join(',\n')}]`;
  });
  const results = await driver.read<(boolean | null)[][]>(
    `${callSource('copyPage', copyNow, 'timeout:60s')}\n[${sources.join(',\n')}]`,
  );
  return results.map(([asItIs, ...altered]) => (asItIs ? altered.includes(false) : undefined));
}

/** Whether an expression gives a value on the page as it was before the last action. */
export function isReadableBefore(driver: Driver, before: string): Promise<boolean> {
  return driver.read(`qaHolds(() => ${beforeSource(before, driver)})`);
}
