// Expands a page's panels and loads its lazy content for the time of a capture.

import { ignoreFailure } from '../cdp/session.ts';
import type { Frame } from '../frame.ts';
import type { Handle, Query, UnfoldRequest } from '../in-page/contract.ts';
import { afterFrames } from '../input/aiming.ts';
import { type Progress, within } from '../progress.ts';
import type { OpenRequest } from '../requests/traffic.ts';

/** For scrolling past the page, and again for what that loads. The capture itself needs time too. */
const maxPhaseMs = 8000;
const phaseShare = 1 / 3;
/** What a command with `timeout:0` gets. */
const minPhaseMs = 500;
const maxArrivalMs = 1500;
const pollMs = 20;
const frameAnswerMs = 1000;
const foldWaitMs = 500;

const budgetOf = ({ remainingMs }: Progress): number =>
  Math.max(minPhaseMs, Math.min(maxPhaseMs, remainingMs * phaseShare));

/** False if some requests are still open when time is up. Animations that never end are not worth a warning. */
async function awaitArrivals(frame: Frame, began: number, progress: Progress): Promise<boolean> {
  const scrolledAt = performance.now();
  const deadline = scrolledAt + budgetOf(progress);
  const wasBroughtOn = ({ frame: asker, record: { type }, startedAt }: OpenRequest): boolean => {
    if (asker.tab !== frame.tab) return false;
    // A section's data may name its pictures, whereas polling would go on for ever.
    if (type === 'image' || type === 'font') return startedAt > began - maxPhaseMs;
    return startedAt > began && startedAt < scrolledAt;
  };
  const isLoading = (): boolean => frame.tab.context.traffic.inFlight().some(wasBroughtOn);
  for (let lastLoadAt = scrolledAt; performance.now() < deadline; await progress.pause(pollMs)) {
    const wasLoading = isLoading();
    await afterFrames(frame, 2, progress);
    if (wasLoading || isLoading()) lastLoadAt = performance.now();
    else if (performance.now() - lastLoadAt > maxArrivalMs || !(await frame.call(progress.signal, 'isArriving')))
      return true;
  }
  return !isLoading();
}

interface Subject {
  medium: UnfoldRequest['medium'];
  /** Only this element need be whole. */
  query?: Query | null;
}

const nameOf = (medium: Subject['medium']): string => (medium === 'paper' ? 'PDF' : 'screenshot');

async function fold(frame: Frame): Promise<void> {
  await within(foldWaitMs, ignoreFailure(frame.call(undefined, 'fold')));
}

/** The frame in which some apps show all of their content, if it scrolls. One that is stuck is captured as it is. */
async function frameToOpen(
  outer: Frame,
  { medium, query = null }: Subject,
  { signal }: Progress,
): Promise<[Handle, Frame] | []> {
  const hasFrames = [...outer.tab.frames.values()].some(({ parent }) => parent === outer);
  const owner = hasFrames ? await outer.call(signal, 'mainFrameIn', query) : null;
  if (owner === null) return [];
  const answering = outer
    .frameIn(signal, owner)
    .then(async (inner) => (await inner.call(signal, 'hasHiddenContent')) && inner);
  const inner = await within(frameAnswerMs, answering).catch(() => signal.throwIfAborted());
  if (!inner) return [];
  if (inner.world?.session === outer.world?.session) return [owner, inner];
  // Chrome paints no more of such a frame than lies near the window.
  outer.tab.context.journal.warnings.add(
    `The ${nameOf(medium)} is cut off in a frame of another site. Navigate to the frame's address to capture all of it.`,
  );
  return [];
}

export async function whileUnfolded<T>(
  frame: Frame,
  subject: Subject,
  progress: Progress,
  capture: () => Promise<T>,
): Promise<T> {
  const [owner, inner] = await frameToOpen(frame, subject, progress);
  if (owner === undefined || !inner) return withinFrame(frame, subject, progress, capture);
  try {
    if (subject.medium === 'paper') await frame.call(progress.signal, 'narrowForPaper', owner);
    return await whileUnfolded(inner, { medium: 'screen' }, progress, async () => {
      const hiddenPx = await inner.call(progress.signal, 'hiddenPx');
      return withinFrame(frame, { ...subject, frame: { owner, hiddenPx } }, progress, capture);
    });
  } finally {
    await fold(frame);
  }
}

async function withinFrame<T>(
  frame: Frame,
  { query = null, ...request }: Subject & Pick<UnfoldRequest, 'frame'>,
  progress: Progress,
  capture: () => Promise<T>,
): Promise<T> {
  const { medium } = request;
  const { warnings } = frame.tab.context.journal;
  const what = nameOf(medium);
  const began = performance.now();
  let mayBeChanged = true;
  try {
    const unfolded = await frame.call(progress.signal, 'unfold', { ...request, budgetMs: budgetOf(progress) }, query);
    mayBeChanged = unfolded.isChanged || medium === 'paper';
    if (unfolded.hasUndrawnRows) {
      warnings.add(`The ${what} is cut off in a grid that draws only the rows in view. getTable reads them all.`);
    }
    if (unfolded.isChanged && !((await awaitArrivals(frame, began, progress)) && unfolded.isComplete)) {
      warnings.add(`The ${what} may lack pictures that had not loaded in time. A longer timeout allows them more.`);
    }
    return await capture();
  } finally {
    if (mayBeChanged) await fold(frame);
  }
}
