import type { CdpSession } from './cdp/session.ts';
import { within } from './progress.ts';
import type { Tab } from './tab.ts';

const backgroundAnswerMs = 2000;

/** Everything in a context that has settings of its own: tabs, cross-site frames and dedicated workers. */
export class Targets {
  /** A worker has no tab. */
  readonly #sessions = new Map<CdpSession, Tab | undefined>();
  readonly #currentTab: () => Tab | undefined;

  constructor(currentTab: () => Tab | undefined) {
    this.#currentTab = currentTab;
  }

  add(session: CdpSession, tab?: Tab): void {
    for (const known of this.#sessions.keys()) if (known.closed) this.#sessions.delete(known);
    this.#sessions.set(session, tab);
  }

  /** Tabs and frames. One in the background that is stuck gets the change when it recovers. */
  async forEachPage(change: (session: CdpSession, tab: Tab) => Promise<unknown> | undefined): Promise<void> {
    const changes = [...this.#sessions].map(([session, tab]) => {
      const changed = Promise.resolve(tab && change(session, tab)).catch((error: unknown) => {
        if (!session.closed) throw error;
      });
      return session === this.#currentTab()?.session ? changed : within(backgroundAnswerMs, changed);
    });
    await Promise.all(changes);
  }

  async forEachWorker(change: (session: CdpSession) => Promise<unknown>): Promise<void> {
    const changes = [...this.#sessions].map(([session, tab]) => tab ?? change(session));
    await within(backgroundAnswerMs, Promise.allSettled(changes));
  }
}
