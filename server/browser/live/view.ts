import type { LiveTab } from '../../../sdk/live.ts';
import type { BrowserContext } from '../context.ts';
import { clip } from '../journal.ts';
import type { Tab } from '../tab.ts';
import { type LiveFrame, watchTab } from './screencast.ts';

export interface ViewState {
  tabs: LiveTab[];
  shown: string;
  isLoading: boolean;
}

export interface View extends Disposable {
  refresh(signal: AbortSignal): Promise<ViewState>;
}

/** One person's view of a context: the tab that they chose while it is open, and else the one that programs act on. */
export class LiveView implements View {
  #shown?: { tab: Tab; stop(): void };
  readonly #context: BrowserContext;
  readonly #chosenTab: string | undefined;
  readonly #onFrame: (frame: LiveFrame) => void;

  constructor(context: BrowserContext, chosenTab: string | undefined, onFrame: (frame: LiveFrame) => void) {
    this.#context = context;
    this.#chosenTab = chosenTab;
    this.#onFrame = onFrame;
  }

  /** Moves to the tab that should be shown by now. Titles come from the browser, so a frozen page holds nothing up. */
  async refresh(signal: AbortSignal): Promise<ViewState> {
    const { tabs, root } = this.#context;
    const tab = tabs.find(({ id }) => id === this.#chosenTab) ?? this.#context.realTab;
    if (tab !== this.#shown?.tab) {
      this.#shown?.stop();
      this.#shown = { tab, stop: watchTab(tab, this.#onFrame) };
    }
    const describe = async ({ id, mainFrame }: Tab): Promise<LiveTab> => {
      const { targetInfo } = await root.send('Target.getTargetInfo', { targetId: id }, signal);
      return { id, url: mainFrame.url, title: clip(targetInfo.title) };
    };
    const { navigation, reached, url } = tab.mainFrame;
    const isLoading = navigation !== undefined || (url !== 'about:blank' && !reached.has('load'));
    return { tabs: await Promise.all(tabs.map(describe)), shown: tab.id, isLoading };
  }

  [Symbol.dispose](): void {
    this.#shown?.stop();
  }
}
