// Still copies of a session's pages. They are shown in a context of their own, which shares no record with the session.

import { abortable } from '../../../util/abortable.ts';
import { CallError, NotYet } from '../call-error.ts';
import { ignoreFailure } from '../cdp/session.ts';
import type { BrowserContext } from '../context.ts';
import type { Frame } from '../frame.ts';
import type { Handle } from '../in-page/contract.ts';
import { navigate } from '../navigation.ts';
import { Progress, within } from '../progress.ts';
import type { Tab } from '../tab.ts';
import { emptyDocument } from './seal-copy.ts';

interface FrameCopy {
  url: string;
  content: string;
  hasQuirks: boolean;
  /** Undefined for one that did not answer, or had no room. */
  frames: (FrameCopy | undefined)[];
}

const maxCopyChars = 8_000_000;
const maxSessionChars = 32_000_000;
const maxCopies = 32;
/** A stuck frame, such as an advertisement, must not cost the copy of the page around it. */
const frameAnswerMs = 1000;
const frameLoadMs = 3000;

function sizeOf(copy: FrameCopy | undefined): number {
  return copy ? copy.frames.reduce((sum, inner) => sum + sizeOf(inner), copy.content.length) : 0;
}

async function copyOf(frame: Frame, maxChars: number, signal: AbortSignal): Promise<FrameCopy | undefined> {
  const taken = await frame.call(signal, 'takeCopy', maxChars);
  if (!taken) return undefined;
  const { url } = frame;
  const frames = taken.frames.map((handle) => {
    const inner = frame.frameIn(signal, handle).then((child) => copyOf(child, maxChars - taken.content.length, signal));
    return within(frameAnswerMs, inner).catch(() => void signal.throwIfAborted());
  });
  return { ...taken, url, frames: await Promise.all(frames) };
}

/** Undefined if its empty document does not come. */
async function loadedFrame(parent: Frame, element: Handle, signal: AbortSignal): Promise<Frame | undefined> {
  using progress = new Progress(frameLoadMs, signal);
  const loading = progress.retry(async () => {
    const frame = await parent.frameIn(signal, element);
    if (frame.navigation || !frame.world || frame.moves === 0) throw new NotYet('STEP_TIMEOUT', 'the frame is loading');
    return frame;
  });
  return await loading.catch(() => void signal.throwIfAborted());
}

async function rebuild(frame: Frame, copy: FrameCopy, progress: Progress): Promise<void> {
  const { signal } = progress;
  const handles = await progress.retry(() => frame.call(signal, 'rebuildCopy', copy.content));
  frame.url = copy.url;
  for (const [at, handle] of handles.entries()) {
    const inner = copy.frames[at];
    if (!inner) continue;
    const child = await loadedFrame(frame, handle, signal);
    if (child) await rebuild(child, inner, progress);
  }
}

export class PageCopies {
  /** The tab that shows a copy, while one is open. */
  shown?: Tab;
  /** The oldest first. */
  readonly #kept = new Map<string, FrameCopy>();
  #viewer?: Promise<BrowserContext>;
  readonly #openViewer: () => Promise<BrowserContext>;

  constructor(openViewer: () => Promise<BrowserContext>) {
    this.#openViewer = openViewer;
  }

  get chars(): number {
    return [...this.#kept.values()].reduce((sum, one) => sum + sizeOf(one), 0);
  }

  /** False if the page is too large. The oldest copies make room for the new one. */
  async take(name: string, frame: Frame, signal: AbortSignal): Promise<boolean> {
    const kept = this.#kept;
    kept.delete(name);
    const copy = await copyOf(frame, maxCopyChars, signal);
    if (!copy || sizeOf(copy) > maxCopyChars) return false;
    kept.set(name, copy);
    let { chars } = this;
    for (const [oldest, one] of kept) {
      if (chars <= maxSessionChars && kept.size <= maxCopies) break;
      kept.delete(oldest);
      chars -= sizeOf(one);
    }
    return true;
  }

  async open(name: string, progress: Progress): Promise<void> {
    const copy = this.#kept.get(name);
    if (!copy) {
      throw new CallError('INVALID_ARGUMENT', `there is no copy named ${JSON.stringify(name)}`, {
        hint: `copyPage(name) makes one, unless it gives false. A session keeps its latest ${maxCopies} at most.`,
      });
    }
    this.close();
    const viewer = await abortable(this.#workingViewer(), progress.signal);
    const { tab } = viewer;
    const html = emptyDocument(copy.hasQuirks);
    viewer.sealedWith = html;
    // With a fragment, going to the same address again would keep the document.
    const [address = ''] = copy.url.split('#');
    const isOnWeb = /^https?:/.test(address);
    await navigate(tab.mainFrame, isOnWeb ? address : `data:text/html,${encodeURIComponent(html)}`, progress);
    // Frames are rebuilt without quirks, since `srcdoc` allows none.
    viewer.sealedWith = emptyDocument(false);
    await rebuild(tab.mainFrame, copy, progress);
    progress.signal.throwIfAborted();
    this.shown = tab;
  }

  close(): void {
    this.shown = undefined;
  }

  async discard(): Promise<void> {
    this.#kept.clear();
    await this.dropViewer();
  }

  /** The next copy is opened in a new one, which has the session's window as it is by then. */
  async dropViewer(): Promise<void> {
    const viewer = this.#viewer;
    this.close();
    this.#viewer = undefined;
    if (viewer) await ignoreFailure(viewer.then((context) => context.close()));
  }

  /** Made at the first use, and again after a crash. */
  #workingViewer(): Promise<BrowserContext> {
    const reuse = async (viewer: BrowserContext): Promise<BrowserContext> => {
      if (!viewer.lost.aborted) return viewer;
      await viewer.close();
      return this.#openViewer();
    };
    this.#viewer = this.#viewer?.then(reuse, this.#openViewer) ?? this.#openViewer();
    return this.#viewer;
  }
}
