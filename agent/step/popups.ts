import { withoutDigits } from '../base/text.ts';
import { callSource } from '../code/outline.ts';
import { ancestors, type PageNode, textOf } from '../driver/snapshot.ts';
import { memoryVersion } from '../learning/memory/entry.ts';
import type { Step } from './step.ts';

/** A popup is remembered apart from the step that it got in the way of, since it may turn up anywhere or never. */
export async function rememberPopup(step: Step, control: PageNode, close: string): Promise<void> {
  if (close.includes('{{')) return;
  const box = ancestors(control).find((node) => textOf(node).length > textOf(control).length + 10);
  const around = textOf(box ?? control);
  // With no box of its own in the snapshot, the popup's text is what stands just before its button.
  const end = around.lastIndexOf(textOf(control)) + textOf(control).length;
  const shows = withoutDigits(box?.role === 'page' ? around.slice(Math.max(0, end - 40), end) : around.slice(0, 80));
  if (shows !== '') await step.context.memory.save({ version: memoryVersion, kind: 'popup', shows, close });
}

/** Closes a popup that an earlier run met, if one is showing. */
export async function closeKnownPopup(step: Step): Promise<boolean> {
  const showing = (): string => withoutDigits(textOf(step.view.page));
  for (const { shows, close } of step.context.memory.popups()) {
    if (!showing().includes(shows) || !(await closePopup(step, close)) || showing().includes(shows)) continue;
    step.warn(`Closed a known popup that was in the way: "${shows}".`);
    return true;
  }
  return false;
}

export async function closePopup(step: Step, locator: string): Promise<boolean> {
  return !(await step.context.driver.run({ program: callSource('click', locator) })).failure;
}
