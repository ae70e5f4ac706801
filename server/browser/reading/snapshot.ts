// Joins the outlines of a page's frames into one list of lines.

import { CallError, DocumentGone } from '../call-error.ts';
import type { Frame } from '../frame.ts';
import { type PackedLine, ranks, type SnapshotLine, type SnapshotOptions } from '../in-page/contract.ts';
import { findFrame, Locator, loadFailureOf, type Scope } from '../locator.ts';
import { within } from '../progress.ts';

export { renderSnapshot } from './snapshot-cut.ts';

type Options = Omit<SnapshotOptions, 'nextRef'>;

/** One stuck frame, such as an advertisement, must not cost the snapshot of the page around it. */
const frameAnswerMs = 3000;
/** More than any one document uses. */
const refsReserved = 1_000_000;
const selectorFailures = new Set(['ELEMENT_NOT_FOUND', 'INVALID_SELECTOR', 'STALE_REF']);

async function ownLinesOf(frame: Frame, options: Options, { context, progress }: Scope): Promise<PackedLine[]> {
  const world = frame.requireWorld();
  const first = context.nextRef;
  // Should the answer never come, the page may still have used numbers, and they must not be handed out again.
  context.nextRef += refsReserved;
  const giveBackFrom = (unused: number): void => {
    if (context.nextRef === first + refsReserved) context.nextRef = unused;
  };
  try {
    const { lines, nextRef } = await frame.call(progress.signal, 'snapshot', { ...options, nextRef: first });
    giveBackFrom(nextRef);
    if (nextRef > first) world.refRanges.push([first, nextRef]);
    return lines;
  } catch (error) {
    const usedNone = error instanceof DocumentGone || (error instanceof CallError && selectorFailures.has(error.code));
    if (usedNone) giveBackFrom(first);
    throw error;
  }
}

async function linesOf(frame: Frame, options: Options, scope: Scope): Promise<SnapshotLine[]> {
  const { signal } = scope.progress;
  const all: SnapshotLine[] = [];
  for (const [depth, text, rank, owner] of await ownLinesOf(frame, options, scope)) {
    const line = { depth, text, rank };
    all.push(line);
    if (owner === undefined) continue;
    const inner = frame
      .frameIn(signal, owner)
      .then((child) => (child.navigation ? undefined : linesOf(child, { ...options, selector: undefined }, scope)));
    const answered = await within(frameAnswerMs, inner).catch(() => signal.throwIfAborted());
    if (!answered) line.text += ' [loading]';
    const bonus = rank >= ranks.inDialog ? ranks.inDialog : 0;
    for (const one of answered ?? []) {
      all.push({ ...one, depth: one.depth + depth + 1, rank: one.rank < ranks.inDialog ? one.rank + bonus : one.rank });
    }
  }
  return all;
}

export function snapshotLines(scope: Scope, options: Options): Promise<SnapshotLine[]> {
  return scope.progress.retry(async () => {
    if (options.selector === undefined) {
      const whole = await findFrame(scope);
      const failure = loadFailureOf(whole);
      if (!failure) return linesOf(whole, options, scope);
      return [{ depth: 0, text: `alert ${JSON.stringify(failure.message)}`, rank: ranks.inDialog }];
    }
    const { frame, query } = await new Locator(scope, options.selector).locate();
    return linesOf(frame, { ...options, selector: query.selector }, scope);
  });
}
