// The HTML of what a page shows, with the content of its frames in their places.
import type { Frame } from '../frame.ts';
import type { ShownHtml } from '../in-page/contract.ts';
import { type Progress, within } from '../progress.ts';

/** One stuck frame, such as an advertisement, must not cost the text of the page around it. */
const frameAnswerMs = 3000;

async function innerHtmlOf(
  outer: Frame,
  { owner, hasSource }: ShownHtml['frames'][number],
  progress: Progress,
): Promise<string> {
  const { signal } = progress;
  const read = async (): Promise<[Frame, ShownHtml]> => {
    const frame = await outer.frameIn(signal, owner);
    if (hasSource && frame.moves === 0) await outer.call(signal, 'wakeFrame', owner);
    await frame.tab.when(
      () => !hasSource || frame.detached || (frame.moves > 0 && frame.reached.has('DOMContentLoaded')),
      signal,
    );
    return [frame, await frame.call(signal, 'html', null, true)];
  };
  const [frame, shown] = (await within(frameAnswerMs, read()).catch(() => signal.throwIfAborted())) ?? [];
  if (frame && shown && !frame.failure) return withFrames(frame, shown, progress);
  outer.tab.context.journal.warnings.add('A frame did not load or did not answer, so its text is left out.');
  return '';
}

export async function withFrames(frame: Frame, shown: ShownHtml, progress: Progress): Promise<string> {
  for (const { drawn, total } of shown.partialGrids) {
    frame.tab.context.journal.warnings.add(
      `A grid has drawn ${drawn} of its ${total} rows. getTable scrolls through it.`,
    );
  }
  const inner = await Promise.all(shown.frames.map((one) => innerHtmlOf(frame, one, progress)));
  return shown.pieces.map((piece, at) => piece + (inner[at] ?? '')).join('');
}
