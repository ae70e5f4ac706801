// Whether an element is at rest, told without waiting for a frame whenever that is safe.
import { lineageOf } from './tree.ts';

const paintOnly =
  /^(offset|computedOffset|easing|composite|opacity|visibility|fill|stroke.*|background.*|outline.*|.*[cC]olor|.*Shadow|.*[fF]ilter|.*Radius)$/;
/** These move an element with all that is in it, and nothing else: a button's ripple leaves the next button still. */
const transforms = /^(transform|translate|scale|rotate)$/;
const inlineGeometry = /(^|;)\s*(left|top|right|bottom|inset|margin[\w-]*|transform|translate|--[\w-]+)\s*:/;
/** Scripts that scroll or start an animation tend to move things for this long afterwards. */
const unrestMs = 80;

let lastUnrest = Number.NEGATIVE_INFINITY;

export function watchForUnrest(): void {
  const note = ({ target }: Event): void => {
    // Text that scrolls along in its field moves nothing else.
    if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) return;
    lastUnrest = performance.now();
  };
  addEventListener('scroll', note, { capture: true, passive: true });
  addEventListener('DOMContentLoaded', note, { capture: true });
}

export const isUnrestful = (): boolean => performance.now() - lastUnrest < unrestMs;

/** Whether it is running, and changes a property that is not among those given. */
function changesMoreThan(harmless: RegExp[], { effect, playState }: Animation): boolean {
  if (playState !== 'running' || !(effect instanceof KeyframeEffect)) return false;
  const properties = effect.getKeyframes().flatMap((keyframe) => Object.keys(keyframe));
  return properties.some((name) => !harmless.some((pattern) => pattern.test(name)));
}

export function remainingMs({ effect }: Animation): number {
  const { endTime = 0, localTime = 0 } = effect?.getComputedTiming() ?? {};
  return Number(endTime) - Number(localTime);
}

export function motionOf(element: Element): 'resting' | 'unsure' | 'moving' {
  const lineage = [...lineageOf(element)];
  const roots = new Set(lineage.map((ancestor) => ancestor.getRootNode()));
  const animations = [...roots]
    .flatMap((root) => (root instanceof Document || root instanceof ShadowRoot ? root.getAnimations() : []))
    .filter((animation) => changesMoreThan([paintOnly], animation));
  const own = animations.filter(
    ({ effect }) =>
      effect instanceof KeyframeEffect && !effect.pseudoElement && lineage.some((one) => one === effect.target),
  );
  if (own.some((animation) => remainingMs(animation) < 5000)) return 'moving';
  // A button that pulses for ever never rests, and people click it all the same.
  if (own.some((animation) => remainingMs(animation) === Number.POSITIVE_INFINITY)) return 'resting';
  const mayShift = (animation: Animation): boolean =>
    own.includes(animation) || changesMoreThan([paintOnly, transforms], animation);
  const unsure =
    animations.some((animation) => Number.isFinite(remainingMs(animation)) && mayShift(animation)) ||
    isUnrestful() ||
    // Scripts move things through inline styles.
    lineage.some((ancestor) => inlineGeometry.test(ancestor.getAttribute('style') ?? ''));
  return unsure ? 'unsure' : 'resting';
}

export async function afterFrames(count: number): Promise<void> {
  for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
}

/** Chrome does not paint a cross-site frame that is out of sight. */
const maxFrameMs = 200;

/** Ends once the page has done what it does in its next frame, or soon enough if none comes. */
export async function nextFrame(): Promise<void> {
  await Promise.race([afterFrames(1), scheduler.postTask(() => undefined, { delay: maxFrameMs })]);
  await afterQueuedTasks();
}

const idleAfterMs = 100;
let idleTimer: number | undefined;

/** After input, headless Chrome can hold back the page's idle callbacks until it next has a frame to draw. */
export function releaseIdleCallbacks(): void {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => requestAnimationFrame(() => {}), idleAfterMs);
}

/** Lets the tasks that are already queued run, such as a `setTimeout(…, 0)` from an event handler. */
export function afterQueuedTasks(): Promise<void> {
  // Unlike a timer, this also fires in a sandboxed frame that may run no scripts.
  return scheduler.postTask(() => undefined, { priority: 'user-visible' });
}
