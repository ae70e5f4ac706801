import { stringLiteral } from '../code/outline.ts';
import type { View } from '../driver/browser.ts';
import { select } from '../driver/select.ts';
import { ancestors, textOf } from '../driver/snapshot.ts';
import { MEMORY_VERSION } from '../learning/memory/entry.ts';
import type { Step } from './step.ts';

function withoutNumbers(text: string): string {
  return text.replace(/\d+/g, '#');
}

/** A popup is remembered apart from the step that it got in the way of, since it may turn up anywhere or never. */
export async function rememberPopup(step: Step, view: View, [asWritten]: string[], [close]: string[]): Promise<void> {
  const [control] = select(view.page, asWritten ?? '') ?? [];
  if (!control || !close || close.includes('{{')) return;
  const box = ancestors(control).find((node) => textOf(node).length > textOf(control).length + 10);
  const around = textOf(box ?? control);
  // With no box of its own in the snapshot, the popup's text is what stands just before its button.
  const end = around.lastIndexOf(textOf(control)) + textOf(control).length;
  const shows = withoutNumbers(box?.role === 'page' ? around.slice(Math.max(0, end - 40), end) : around.slice(0, 80));
  await step.stage.memory.save({ version: MEMORY_VERSION, kind: 'popup', shows, close });
}

/** Closes a popup that an earlier run met, if one is showing. */
export async function closeKnownPopup(step: Step): Promise<boolean> {
  const showing = (): string => withoutNumbers(textOf(step.view.page));
  for (const { shows, close } of step.stage.memory.popups()) {
    if (!showing().includes(shows) || !(await closePopup(step, close)) || showing().includes(shows)) continue;
    step.record.warnings.push(`Closed a known popup that was in the way: "${shows}".`);
    return true;
  }
  return false;
}

export async function closePopup(step: Step, locator: string): Promise<boolean> {
  return !(await step.stage.browser.run({ program: `click(${stringLiteral(locator)});` })).failure;
}
