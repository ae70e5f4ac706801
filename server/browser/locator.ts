import { CallError } from './call-error.ts';
import type { BrowserContext } from './context.ts';
import type { Frame } from './frame.ts';
import type { Handle, Naming, Query, Reading } from './in-page/contract.ts';
import { awaitDocument } from './navigation.ts';
import type { Progress } from './progress.ts';

/** Where a command looks: the current tab, or a frame in it. */
export interface Scope {
  context: BrowserContext;
  progress: Progress;
  /** Selectors of the frames to enter, outermost first. */
  framePath: string[];
  strict: boolean;
}

export interface Located {
  frame: Frame;
  /** What is left to find inside that frame. */
  query: Query;
}

function frameOfRef({ tab, nextRef }: BrowserContext, ref: string): Frame {
  const number = Number(/^e(\d+)$/.exec(ref)?.[1]);
  for (const frame of tab.frames.values()) {
    if (frame.world?.refRanges.some(([first, end]) => number >= first && number < end)) return frame;
  }
  if (number >= 1 && number < nextRef)
    throw new CallError('STALE_REF', `ref=${ref} belongs to a page that is no longer shown`);
  throw new CallError('INVALID_SELECTOR', `no snapshot has had a ref=${ref}`, { hint: 'Take refs from snapshot().' });
}

async function enter(outer: Frame, element: Handle, progress: Progress): Promise<Frame> {
  const inner = await outer.frameIn(progress.signal, element);
  if (inner.moves === 0) await outer.call(progress.signal, 'wakeFrame', element);
  await awaitDocument(inner, progress);
  return inner;
}

/** Follows a selector from a frame into the frame where it ends. */
async function descend(start: Frame, selector: string, scope: Scope): Promise<Located> {
  const { context, progress, strict } = scope;
  const ref = /^\s*ref\s*=\s*([^\s>]+)/.exec(selector)?.[1];
  let frame = start;
  if (ref) {
    frame = frameOfRef(context, ref);
    await awaitDocument(frame, progress);
    frame = frameOfRef(context, ref);
  }
  const query = { selector, strict };
  const crossing = selector.includes('>>') ? await frame.call(progress.signal, 'frameCrossing', query) : null;
  if (!crossing) return { frame, query };
  return descend(await enter(frame, crossing.frame, progress), crossing.rest, scope);
}

/** Frames come and go, so each attempt of a command looks for its frame afresh. */
export async function findFrame(scope: Scope): Promise<Frame> {
  const { context, progress, framePath } = scope;
  let frame = context.tab.mainFrame;
  await awaitDocument(frame, progress);
  for (const selector of framePath) {
    const outer = await descend(frame, selector, scope);
    frame = await enter(outer.frame, await outer.frame.call(progress.signal, 'findFrame', outer.query), progress);
  }
  return frame;
}

/** Why the frame shows the browser's error page. A site that answered with an empty error has not failed to load. */
export function loadFailureOf({ failure, navigation, response, loaderId, url }: Frame): CallError | undefined {
  if (!failure || navigation || response?.loaderId === loaderId) return undefined;
  return new CallError('NAVIGATION_FAILED', `${url.slice(0, 200)} did not load: ${failure.message}`, {
    netError: failure.netError,
  });
}

/** The error page has none of what is looked for, which says nothing about the site. */
export function requireLoaded(frame: Frame): Frame {
  const failure = loadFailureOf(frame.tab.mainFrame);
  if (failure) throw failure;
  return frame;
}

/** A selector, with all that is needed to find its element. */
export class Locator {
  /** A stable selector for the element that was found, once there is one. */
  target?: string;
  /** The ref that a snapshot gave that element. */
  ref?: string;
  readonly #index?: number;

  constructor(
    readonly scope: Scope,
    readonly selector: string,
    index?: number,
  ) {
    this.#index = index;
  }

  async locate(): Promise<Located> {
    const { frame, query } = await descend(requireLoaded(await findFrame(this.scope)), this.selector, this.scope);
    return { frame, query: { ...query, index: this.#index } };
  }

  /** One look at the page. */
  async readOnce<T>(read: (frame: Frame, query: Query) => Promise<Reading<T>>): Promise<T> {
    const { frame, query } = await this.locate();
    const reading = await read(frame, query);
    await this.noteTarget(frame, reading);
    return reading.value;
  }

  /** Looks until the element is there. */
  read<T>(read: (frame: Frame, query: Query) => Promise<Reading<T>>): Promise<T> {
    return this.scope.progress.retry(() => this.readOnce(read));
  }

  /** Puts the way into its frame before a selector that is unique within that frame. */
  async noteTarget(frame: Frame, { target: inner, ref }: Naming): Promise<void> {
    this.ref = ref;
    const { signal } = this.scope.progress;
    let target = inner;
    for (let child = frame; target && child.parent; child = child.parent) {
      const owner = await child.parent.ownerOf(signal, child);
      target = `${await child.parent.call(signal, 'stableSelector', owner)} >> ${target}`;
    }
    this.target = target;
  }
}
