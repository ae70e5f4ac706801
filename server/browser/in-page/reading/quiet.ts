// How long the document has gone without a change that a person would wait for.

import { idleQuestion } from '../contract.ts';
import { PageChanges, targetOf } from '../dom/changes.ts';
import { afterFrames, afterQueuedTasks, isUnrestful, remainingMs } from '../dom/motion.ts';

/** A node that has kept changing for this long is a clock or a spinner. */
const endlessAfterMs = 1000;
/** A node that has rested for longer than a clock's tick starts afresh. */
const restMs = 1200;
/** A longer animation, such as a toast's countdown bar, is decoration; so is a run of short ones that outlasts it. */
const longestAwaitedAnimationMs = 1500;
/** Once nobody has asked for this long, the page should not go on paying for an observer. */
const abandonedAfterMs = 2000;

/** Tells for how long each node has been changing without a rest. */
class Streaks {
  readonly #streaks = new WeakMap<Node, { since: number; latest: number }>();

  extend(node: Node, now: number): number {
    const known = this.#streaks.get(node);
    const since = known && now - known.latest < restMs ? known.since : now;
    this.#streaks.set(node, { since, latest: now });
    return now - since;
  }
}

class QuietWatch {
  #lastChange = performance.now();
  #lastAsked = performance.now();
  readonly #mutated = new Streaks();
  readonly #animated = new Streaks();
  readonly #scrolled = new Streaks();
  readonly #changes = new PageChanges((records) => this.#note(records));
  readonly #listening = new AbortController();

  constructor() {
    const options = { capture: true, passive: true, signal: this.#listening.signal };
    addEventListener('scroll', (event) => this.#noteScroll(event), options);
  }

  stop(): void {
    this.#changes.stop();
    this.#listening.abort();
  }

  get isAbandoned(): boolean {
    return performance.now() - this.#lastAsked > abandonedAfterMs;
  }

  quietMs(): number {
    const now = performance.now();
    this.#lastAsked = now;
    if (this.#changes.takeUpgraded().length > 0) this.#lastChange = now;
    const moving = this.#changes
      .runningAnimations()
      .filter((animation) => remainingMs(animation) < longestAwaitedAnimationMs)
      .flatMap(targetOf)
      .filter((target) => this.#animated.extend(target, now) < longestAwaitedAnimationMs);
    return moving.length > 0 || document.readyState === 'loading' ? -1 : now - this.#lastChange;
  }

  /** Smooth scrolling is an animation that the page does not list. */
  #noteScroll({ target }: Event): void {
    if (this.isAbandoned) this.stop();
    const now = performance.now();
    if (target instanceof Node && this.#scrolled.extend(target, now) < longestAwaitedAnimationMs)
      this.#lastChange = now;
  }

  #note(records: MutationRecord[]): void {
    if (this.isAbandoned) this.stop();
    const now = performance.now();
    const growth = new Map<Node, number>();
    for (const { target, addedNodes, removedNodes } of records) {
      growth.set(target, (growth.get(target) ?? 0) + addedNodes.length - removedNodes.length);
    }
    for (const [target, added] of growth) {
      // A list that keeps growing is still being filled, whereas a ticker drops a line for each that it adds.
      if (this.#mutated.extend(target, now) < endlessAfterMs || added > 0) this.#lastChange = now;
    }
  }
}

let watch: QuietWatch | undefined;

export function quietMs(restart: boolean): number {
  if (restart || !watch || watch.isAbandoned) {
    watch?.stop();
    watch = new QuietWatch();
  }
  return watch.quietMs();
}

/** Without `page-world.ts` nobody answers the question, and the page is never taken for idle. */
function hasNothingDue(ms: number): boolean {
  if (document.readyState !== 'complete' || document.querySelector('meta[http-equiv=refresh i]')) return false;
  return !isUnrestful() && !dispatchEvent(new CustomEvent(idleQuestion, { detail: ms, cancelable: true }));
}

export async function isIdle(ms: number): Promise<boolean> {
  await afterQueuedTasks();
  return hasNothingDue(ms);
}

export async function staysIdle(ms: number): Promise<boolean> {
  if (!hasNothingDue(ms)) return false;
  const began = performance.now();
  // Observers of size and visibility are told in the first frame, and what they do shows in the second.
  await afterFrames(2);
  await afterQueuedTasks();
  const elapsed = performance.now() - began;
  return hasNothingDue(ms) && quietMs(false) >= elapsed;
}
