// A person's view of a connected script's tabs, and their input. It changes nothing of what the script has set up.
import type { InputReply, LiveInput } from '../../../sdk/live.ts';
import { ApiError } from '../../errors.ts';
import { DocumentGone } from '../call-error.ts';
import type { CdpSession } from '../cdp/session.ts';
import { clip } from '../journal.ts';
import { type InputBatch, sendBatch, sendDeviceInput, tabClosed } from '../live/input.ts';
import { type LiveFrame, watchTab } from '../live/screencast.ts';
import type { View } from '../live/view.ts';
import type { OwnBrowser } from './own-browser.ts';

interface AttachedTab {
  session: CdpSession;
}

export class Spectator {
  readonly #attached = new Map<string, Promise<AttachedTab>>();
  readonly #browser: OwnBrowser;

  constructor(browser: OwnBrowser) {
    this.#browser = browser;
    browser.root.on('Target.targetDestroyed', ({ targetId }) => {
      this.#attached.get(targetId)?.then(
        ({ session }) => session.close(new DocumentGone('the tab has closed')),
        () => {},
      );
      this.#attached.delete(targetId);
    });
  }

  /** Of the chosen tab while it is open, and else of the one that the script acts on. */
  view(chosenTab: string | undefined, onFrame: (frame: LiveFrame) => void): View {
    const { tabs, root } = this.#browser;
    let shown: { id: string; stop(): void } | undefined;
    return {
      refresh: async (signal) => {
        const id = chosenTab && tabs.has(chosenTab) ? chosenTab : this.#activeTab();
        if (id && id !== shown?.id) {
          const tab = await this.#attach(id);
          shown?.stop();
          shown = { id, stop: watchTab(tab, onFrame) };
        }
        // No event tells of a new title.
        const { targetInfos } = await root.send('Target.getTargets', {}, signal);
        const described = [...tabs.keys()]
          .flatMap((tab) => targetInfos.filter(({ targetId }) => targetId === tab))
          .map(({ targetId, url, title }) => ({ id: targetId, url, title: clip(title) }));
        return { tabs: described, shown: id ?? '', isLoading: false };
      },
      [Symbol.dispose]: () => shown?.stop(),
    };
  }

  input({ tab: id = this.#activeTab(), events }: InputBatch, signal: AbortSignal): Promise<InputReply> {
    return sendBatch(events, signal, async (progress) => {
      if (!id || !this.#browser.tabs.has(id)) throw tabClosed();
      const { session } = await this.#attach(id);
      for (const event of events) await this.#send(session, event, progress.signal);
      return {};
    });
  }

  async #send(session: CdpSession, event: LiveInput, signal: AbortSignal): Promise<unknown> {
    switch (event.type) {
      case 'navigate': {
        this.#browser.proxy.policy.checkUrl(event.url);
        const { errorText } = await session.send('Page.navigate', { url: new URL(event.url).href }, signal);
        if (errorText) throw new ApiError('FETCH_FAILED', `${event.url.slice(0, 200)} did not load: ${errorText}.`);
        return;
      }
      case 'stop':
        return session.send('Page.stopLoading', undefined, signal);
      case 'reload':
        return session.send('Page.reload', {}, signal);
      case 'back':
      case 'forward': {
        const { entries, currentIndex } = await session.send('Page.getNavigationHistory', undefined, signal);
        const entry = entries[currentIndex + (event.type === 'back' ? -1 : 1)];
        return entry && session.send('Page.navigateToHistoryEntry', { entryId: entry.id }, signal);
      }
      case 'choose':
        throw new ApiError('INVALID_REQUEST', 'No list is open.');
      default:
        return sendDeviceInput(session, event, signal);
    }
  }

  #activeTab(): string | undefined {
    const { tabs, activeTab = '' } = this.#browser;
    return tabs.has(activeTab) ? activeTab : [...tabs.keys()].at(-1);
  }

  #attach(targetId: string): Promise<AttachedTab> {
    const { root } = this.#browser;
    const attaching =
      this.#attached.get(targetId) ??
      root
        .send('Target.attachToTarget', { targetId, flatten: true })
        .then(({ sessionId }) => ({ session: root.child(sessionId) }));
    this.#attached.set(targetId, attaching);
    return attaching;
  }
}
