// How long the document has gone without a change that a person would wait for.
import { observeChanges } from './changes.ts';
import { remainingMs } from './motion.ts';

/** A node that has kept changing for this long is a clock or a spinner. */
const ENDLESS_AFTER_MS = 1000;
/** A longer animation, such as a toast's countdown bar, is decoration. */
const LONGEST_AWAITED_ANIMATION_MS = 1500;

let watch: { observer: MutationObserver; lastChange: number; lastAsked: number } | undefined;

function startWatch(): NonNullable<typeof watch> {
  watch?.observer.disconnect();
  const firstChange = new WeakMap<Node, number>();
  const observer = observeChanges((records) => {
    const now = performance.now();
    // Nobody is waiting any more, and the page should not pay for an observer.
    if (now - started.lastAsked > 2000) {
      observer.disconnect();
      watch = undefined;
    }
    for (const { target, addedNodes, removedNodes } of records) {
      const since = firstChange.get(target) ?? now;
      firstChange.set(target, since);
      const grows = addedNodes.length > removedNodes.length;
      if (grows || now - since < ENDLESS_AFTER_MS) started.lastChange = now;
    }
  });
  const started = { observer, lastChange: performance.now(), lastAsked: performance.now() };
  return started;
}

export function quietMs(restart: boolean): number {
  if (restart || !watch) watch = startWatch();
  const now = performance.now();
  watch.lastAsked = now;
  const animating = document
    .getAnimations()
    .some((animation) => animation.playState === 'running' && remainingMs(animation) < LONGEST_AWAITED_ANIMATION_MS);
  return animating || document.readyState === 'loading' ? -1 : now - watch.lastChange;
}
