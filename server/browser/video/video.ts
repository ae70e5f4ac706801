// Keeps pictures of the current tab as it changes. They become a video only if one is asked for.
import { setTimeout as sleep } from 'node:timers/promises';
import { weigh } from '../../memory-budget.ts';
import { ignoreFailure } from '../cdp/session.ts';
import type { BrowserContext } from '../context.ts';
import { viewportOf } from '../emulation.ts';
import { type LiveFrame, watchTab } from '../live/screencast.ts';
import { type Progress, within } from '../progress.ts';
import type { Tab } from '../tab.ts';
import { FrameBuffer } from './frame-buffer.ts';
import { type Picture, takePicture } from './take-frame.ts';
import { encodeWebm, type Footage } from './webm.ts';

const minPauseMs = 100;
const pictureMs = 5000;
/** A try is lost when a secret appears meanwhile. */
const lastPictureTries = 3;

export class Video {
  readonly #buffer = new FrameBuffer<Picture & { at: number }>(weigh);
  readonly #window: { width: number; height: number };
  #watched?: { tab: Tab; stop(): void };
  /** The latest news that the tab looks different. */
  #change?: { tab: Tab; jpeg: string };
  #isBusy = false;
  readonly #context: BrowserContext;

  constructor(context: BrowserContext) {
    this.#context = context;
    this.#window = viewportOf(context.options);
    this.follow(context.realTab);
    void context.closing.then(() => this.#watched?.stop());
  }

  get bytes(): number {
    return this.#buffer.bytes;
  }

  /** It outlasts the context. */
  get footage(): Footage {
    return { pictures: [...this.#buffer.items], window: this.#window };
  }

  /** False if it has nothing to spare. */
  shrink(): boolean {
    return this.#buffer.thin();
  }

  follow(tab: Tab): void {
    if (tab === this.#watched?.tab) return;
    this.#watched?.stop();
    const onFrame = ({ jpeg }: LiveFrame): void => {
      // The blank page that a session starts on would be the video's cover picture.
      if (this.#buffer.items.length === 0 && tab.mainFrame.url === 'about:blank') return;
      this.#change = { tab, jpeg };
      if (!this.#isBusy) void this.#keepUp();
    };
    this.#watched = { tab, stop: watchTab(tab, onFrame, minPauseMs) };
  }

  /** From the start until now, as WebM. Recording goes on. */
  async save(progress: Progress): Promise<Buffer> {
    const context = this.#context;
    context.lost.throwIfAborted();
    const addLast = async (): Promise<void> => {
      for (let tries = 0; tries < lastPictureTries; tries++) if (await this.#addPicture(context.realTab)) return;
    };
    await within(pictureMs, ignoreFailure(addLast()));
    return encodeWebm(context, this.footage, progress);
  }

  async #keepUp(): Promise<void> {
    this.#isBusy = true;
    for (let change = this.#change; change && !change.tab.closed; change = this.#change) {
      this.#change = undefined;
      const began = performance.now();
      // Chrome's stream cannot be matched to a search for secrets, so with any it only tells when to take a picture.
      const streamed = this.#context.secrets?.isEmpty === false ? undefined : change.jpeg;
      const isAdded = await this.#addPicture(change.tab, streamed).catch(() => false);
      if (!isAdded && change.tab === this.#watched?.tab) this.#change ??= change;
      // The page keeps at least half of its time.
      await sleep(Math.min(Math.max(minPauseMs, performance.now() - began), 1000), undefined, { ref: false });
    }
    this.#isBusy = false;
  }

  #addPicture(tab: Tab, streamed?: string): Promise<boolean> {
    return tab.exclusively(async () => {
      const { mainFrame } = tab;
      const { loaderId } = mainFrame;
      const limit = new AbortController();
      const timer = setTimeout(() => limit.abort(), pictureMs).unref();
      // A capture that a navigation overtakes is never answered.
      ignoreFailure(tab.when(() => mainFrame.loaderId !== loaderId, limit.signal).then(() => limit.abort()));
      try {
        const picture = streamed
          ? { jpeg: Buffer.from(streamed, 'base64'), covers: [] }
          : await takePicture(tab, limit.signal);
        if (picture) this.#buffer.add({ ...picture, at: performance.now() });
        return picture !== undefined;
      } finally {
        clearTimeout(timer);
        limit.abort();
      }
    });
  }
}
