// Expands a page's panels and loads its lazy content for the time of a capture.

import { ignoreFailure } from '../cdp/session.ts';
import type { Frame } from '../frame.ts';
import type { Handle, Query, UnfoldRequest } from '../in-page/contract.ts';
import { afterFrames } from '../input/aiming.ts';
import { unlessGone } from '../navigation.ts';
import { type Progress, within } from '../progress.ts';
import type { OpenRequest } from '../requests/traffic.ts';
import { takeStrips } from './strips.ts';

/** For scrolling past the page, and again for what that loads. The capture itself needs time too. */
const maxPhaseMs = 8000;
const phaseShare = 1 / 3;
/** Of a command's time, for what is captured in strips. */
const stripsShare = 0.6;
const minStripsMs = 1000;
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
  /** A frame is laid out as for the screen, also in a page that is printed. */
  isPrinted?: boolean;
  /** Only this element need be whole. */
  query?: Query | null;
}

async function fold(frame: Frame): Promise<void> {
  await within(foldWaitMs, ignoreFailure(frame.call(undefined, 'fold')));
}

/** The frame in which some apps show all of their content, if it scrolls. One that is stuck is captured as it is. */
async function frameToOpen(
  outer: Frame,
  { query = null }: Subject,
  { signal }: Progress,
): Promise<[Handle, Frame] | []> {
  const hasFrames = [...outer.tab.frames.values()].some(({ parent }) => parent === outer);
  const owner = hasFrames ? await outer.call(signal, 'mainFrameIn', query) : null;
  if (owner === null) return [];
  const answering = outer
    .frameIn(signal, owner)
    .then(async (inner) => (await inner.call(signal, 'hasHiddenContent')) && inner);
  const inner = await within(frameAnswerMs, answering).catch(() => signal.throwIfAborted());
  return inner ? [owner, inner] : [];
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
    return await whileUnfolded(inner, { medium: 'screen', isPrinted: subject.isPrinted }, progress, async () => {
      const hiddenPx = await inner.call(progress.signal, 'hiddenPx');
      return withinFrame(frame, { ...subject, frame: { owner, hiddenPx } }, progress, capture);
    });
  } finally {
    await fold(frame);
  }
}

function foreignFramesIn(outer: Frame): Frame[] {
  const isForeign = ({ parent, world }: Frame): boolean =>
    parent === outer && world !== undefined && world.session !== outer.world?.session;
  return [...outer.tab.frames.values()].filter(isForeign);
}

async function withinFrame<T>(
  frame: Frame,
  { query = null, isPrinted = false, ...request }: Subject & Pick<UnfoldRequest, 'frame'>,
  progress: Progress,
  capture: () => Promise<T>,
): Promise<T> {
  const { medium } = request;
  const { signal } = progress;
  const warn = (words: string): void =>
    frame.tab.context.journal.warnings.add(`The ${isPrinted ? 'PDF' : 'screenshot'} ${words}`);
  const stripsDeadline = performance.now() + Math.max(minStripsMs, progress.remainingMs * stripsShare);
  let hasStrips = false;
  const picture = async (element: Handle, shown: Frame, what: string): Promise<void> => {
    hasStrips = true;
    // A frame that is stuck is captured as it is.
    const untilShown = (since: number): Promise<unknown> =>
      within(shown === frame ? maxPhaseMs : frameAnswerMs, ignoreFailure(awaitArrivals(shown, since, progress)));
    if (await takeStrips(frame, element, progress, { deadline: stripsDeadline, untilShown })) return;
    warn(`lacks part of ${what}: it is over 16,000 pixels high, or needs a longer timeout.`);
  };
  let mayBeChanged = true;
  try {
    const lists = await frame.call(signal, 'virtualLists', medium, query);
    for (const { element, isInUse } of lists) {
      if (isInUse)
        warn('has only the rows in view of a grid, since scrolling it would close an editor, a menu or a dialog.');
      else await picture(element, frame, 'a list that draws only the rows in view');
    }
    const began = performance.now();
    const { isChanged, isComplete } = await frame.call(
      signal,
      'unfold',
      { ...request, budgetMs: budgetOf(progress) },
      query,
    );
    mayBeChanged = isChanged || isPrinted || lists.length > 0;
    if (isChanged && !((await awaitArrivals(frame, began, progress)) && isComplete)) {
      warn('may lack pictures that had not loaded in time. A longer timeout allows them more.');
    }
    for (const inner of mayBeChanged ? foreignFramesIn(frame) : []) {
      const owner = await frame.ownerOf(signal, inner).catch(unlessGone);
      if (owner !== undefined && (await frame.call(signal, 'isBeyondPainting', owner, isPrinted)))
        await picture(owner, inner, 'a frame of another site');
    }
    if (hasStrips) await frame.call(signal, 'showStrips', medium);
    return await capture();
  } finally {
    if (mayBeChanged) await fold(frame);
  }
}
