// Keeps pictures of the current tab as it changes. They become a video only if one is asked for.
import { setTimeout as sleep } from 'node:timers/promises';
import { weigh } from '../../memory-budget.ts';
import { ignoreFailure } from '../cdp.ts';
import type { BrowserContext } from '../context.ts';
import { viewportOf } from '../emulation.ts';
import { watchTab } from '../live/screencast.ts';
import { type Progress, within } from '../progress.ts';
import { StepError } from '../step-error.ts';
import type { Tab } from '../tab.ts';
import { type Picture, takePicture } from './picture.ts';
import { Reel } from './reel.ts';
import { encodeWebm } from './webm.ts';

const MIN_PAUSE_MS = 100;
const PICTURE_MS = 5000;
/** A try is lost when a secret appears meanwhile. */
const LAST_PICTURE_TRIES = 3;

export class Video {
  private readonly reel = new Reel<Picture & { at: number }>(weigh);
  private readonly window: { width: number; height: number };
  private watched?: { tab: Tab; stop(): void };
  /** The latest news that the tab looks different. */
  private change?: { tab: Tab; jpeg: string };
  private isBusy = false;

  constructor(private readonly context: BrowserContext) {
    this.window = viewportOf(context.options);
    this.follow(context.realTab);
    void context.closing.then(() => this.watched?.stop());
  }

  get bytes(): number {
    return this.reel.bytes;
  }

  /** False if it has nothing to spare. */
  shrink(): boolean {
    return this.reel.thin();
  }

  follow(tab: Tab): void {
    if (tab === this.watched?.tab) return;
    this.watched?.stop();
    const stop = watchTab(tab, ({ jpeg }) => {
      // The blank page that a session starts on would be the video's cover picture.
      if (this.reel.items.length === 0 && tab.mainFrame.url === 'about:blank') return;
      this.change = { tab, jpeg };
      if (!this.isBusy) void this.keepUp();
    });
    this.watched = { tab, stop };
  }

  /** From the start until now, as WebM. Recording goes on. */
  async save(progress: Progress): Promise<Buffer> {
    const { context, reel } = this;
    context.lost.throwIfAborted();
    const addLast = async (): Promise<void> => {
      for (let tries = 0; tries < LAST_PICTURE_TRIES; tries++) if (await this.addPicture(context.realTab)) return;
    };
    await within(PICTURE_MS, ignoreFailure(addLast()));
    if (reel.items.length === 0) throw new StepError('COMMAND_FAILED', 'the page has given no picture');
    return encodeWebm(context, [...reel.items], this.window, progress);
  }

  private async keepUp(): Promise<void> {
    this.isBusy = true;
    for (let { change } = this; change && !change.tab.closed; { change } = this) {
      this.change = undefined;
      const began = performance.now();
      // Chrome's stream cannot be matched to a search for secrets, so with any it only tells when to take a picture.
      const streamed = this.context.secrets?.isEmpty === false ? undefined : change.jpeg;
      const isAdded = await this.addPicture(change.tab, streamed).catch(() => false);
      if (!isAdded && change.tab === this.watched?.tab) this.change ??= change;
      // The page keeps at least half of its time.
      await sleep(Math.min(Math.max(MIN_PAUSE_MS, performance.now() - began), 1000), undefined, { ref: false });
    }
    this.isBusy = false;
  }

  private addPicture(tab: Tab, streamed?: string): Promise<boolean> {
    return tab.exclusively(async () => {
      const { mainFrame } = tab;
      const { loaderId } = mainFrame;
      const limit = new AbortController();
      const timer = setTimeout(() => limit.abort(), PICTURE_MS).unref();
      // A capture that a navigation overtakes is never answered.
      ignoreFailure(tab.when(() => mainFrame.loaderId !== loaderId, limit.signal).then(() => limit.abort()));
      try {
        const picture = streamed
          ? { jpeg: Buffer.from(streamed, 'base64'), covers: [] }
          : await takePicture(tab, limit.signal);
        if (picture) this.reel.add({ ...picture, at: performance.now() });
        return picture !== undefined;
      } finally {
        clearTimeout(timer);
        limit.abort();
      }
    });
  }
}
