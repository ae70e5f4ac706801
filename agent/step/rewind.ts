// Takes the browser back to where a step began, so that another reading of it can be tried.
import { callSource } from '../code/outline.ts';
import { inventory, isControl, looksTheSame } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { TestContext } from './context.ts';

/**
 * Loads the page again and repeats the steps since it was reached. It gives false, and the page is then of no use,
 * if that does not lead to the same place. Nothing that sent a write is repeated or left behind.
 */
export async function rewind({ driver, history }: TestContext, stepNumber: number, start: View): Promise<boolean> {
  const { finished, actions } = history;
  const index = finished.findIndex(({ number }) => number >= stepNumber);
  const kept = index < 0 ? [...finished] : finished.slice(0, index);
  const lastKept = kept.findLast(({ action }) => action)?.action;
  const undone = actions.slice(lastKept ? actions.indexOf(lastKept) + 1 : 0);
  if (undone.some(({ wroteToServer }) => wroteToServer)) return false;

  if (driver.view.url !== start.url || !looksTheSame(driver.view.page, start.page)) {
    const since = kept.findLastIndex(({ before, action }) => before.url !== start.url || action?.wroteToServer) + 1;
    // Going to the address that is open loads nothing if it has a fragment.
    const load = callSource('navigate', start.url) + (start.url.includes('#') ? 'reload();' : '');
    for (const program of [load, ...kept.slice(since).map(({ routine }) => routine.program)])
      if ((await driver.run({ program, beginsAction: true })).failure) return false;
    const controlsOf = ({ page }: View): string => inventory(page, isControl).join();
    if (driver.view.url !== start.url || controlsOf(driver.view) !== controlsOf(start)) return false;
  }
  finished.length = kept.length;
  actions.length -= undone.length;
  driver.activity.endStep();
  return true;
}
