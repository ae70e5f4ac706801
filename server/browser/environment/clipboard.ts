// Chrome has one clipboard for all its contexts. A session that uses the clipboard gets one of its own instead, so that
// it never reads what another run has copied.
import { ignoreFailure } from '../cdp/session.ts';
import type { BrowserContext } from '../context.ts';
import type { Frame } from '../frame.ts';
import type { ClipboardContent } from '../in-page/contract.ts';
import { within } from '../progress.ts';

const frameAnswerMs = 2000;

export class SessionClipboard {
  /** Undefined until it is opened, and null after a copy that was too large. */
  content?: ClipboardContent | null;
  readonly #context: BrowserContext;

  constructor(context: BrowserContext) {
    this.#context = context;
  }

  async open(): Promise<void> {
    if (this.content === undefined) await Promise.all([this.set({}), this.#context.scripts.redirectClipboard()]);
  }

  async set(content: ClipboardContent | null): Promise<void> {
    this.content = content;
    const frames = this.#context.tabs.flatMap((tab) => [...tab.frames.values()]);
    await within(frameAnswerMs, Promise.all(frames.map((frame) => this.giveTo(frame))));
  }

  /** Each document keeps a copy in our isolated world, since a paste cannot wait for it. */
  async giveTo(frame: Frame): Promise<void> {
    if (this.content !== undefined) await ignoreFailure(frame.call(undefined, 'setClipboard', this.content ?? {}));
  }
}
