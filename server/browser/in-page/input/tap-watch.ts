// Chrome makes a tap's mouse events only after it has acknowledged the touch, so the page says when a tap is over.
import { afterQueuedTasks } from '../dom/motion.ts';
import { report } from '../report.ts';

let start: Event | undefined;

async function follow(event: Event): Promise<void> {
  if (!event.isTrusted) return;
  if (event.type === 'touchstart') start = event;
  if (!start || event === start) return;
  if (event.type === 'touchend') {
    const began = start;
    await afterQueuedTasks();
    // Mouse events follow unless the page has cancelled the touch.
    if (start !== began || !(began.defaultPrevented || event.defaultPrevented)) return;
  }
  start = undefined;
  report({ tapped: true });
}

export function listenForTaps(): void {
  for (const type of ['touchstart', 'touchend', 'mouseup', 'contextmenu']) addEventListener(type, follow, true);
}
