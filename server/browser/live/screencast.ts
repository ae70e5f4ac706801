import type { Protocol } from 'devtools-protocol';
import type { LiveEvent } from '../../../sdk/live.ts';
import { type CdpSession, ignoreFailure } from '../cdp/session.ts';

export type LiveFrame = Extract<LiveEvent, { type: 'frame' }>;
type Tab = { readonly session: CdpSession };
type Viewer = (frame: LiveFrame) => void;

const picture = { format: 'jpeg', quality: 80, maxWidth: 1920, maxHeight: 1920 } as const;
/** Chrome sends no frame while this many are unacknowledged, so late acknowledgements set its pace. */
const framesInFlight = 3;
const quietMs = 400;

const screencasts = new WeakMap<Tab, Screencast>();

/**
 * Calls `viewer` with the tab's picture now and whenever it changes. Each picture costs Chrome time, so they come about
 * `gapMs` apart, unless another viewer wants more. Returns the function that stops this.
 */
export function watchTab(tab: Tab, viewer: Viewer, gapMs = 40): () => void {
  const screencast = screencasts.get(tab) ?? new Screencast(tab);
  screencasts.set(tab, screencast);
  screencast.add(viewer, gapMs);
  return () => {
    screencast.viewers.delete(viewer);
    if (screencast.viewers.size > 0) return;
    screencasts.delete(tab);
    screencast.stop();
  };
}

/** A tab has only one, which its viewers share. */
class Screencast {
  /** Each with its gap between pictures. */
  readonly viewers = new Map<Viewer, number>();
  #latest?: LiveFrame;
  readonly #stopListening: () => void;
  /** Chrome drops the frames that come while others are unacknowledged, even the last. A new start sends it again. */
  readonly #quiet = setTimeout(() => this.#start(), quietMs).unref();
  readonly #tab: Tab;

  constructor(tab: Tab) {
    this.#tab = tab;
    this.#stopListening = tab.session.on('Page.screencastFrame', (frame) => this.#receive(frame));
    this.#start();
  }

  add(viewer: Viewer, gapMs: number): void {
    this.viewers.set(viewer, gapMs);
    if (this.#latest) viewer(this.#latest);
  }

  stop(): void {
    clearTimeout(this.#quiet);
    this.#stopListening();
    ignoreFailure(this.#tab.session.send('Page.stopScreencast'));
  }

  #start(): void {
    const { session } = this.#tab;
    ignoreFailure(session.send('Page.stopScreencast'));
    ignoreFailure(session.send('Page.startScreencast', picture));
    // A tab that is between two documents refuses, or stays silent.
    if (!this.#latest && !session.closed) this.#quiet.refresh();
  }

  #receive({ data, metadata, sessionId }: Protocol.Page.ScreencastFrameEvent): void {
    const acknowledge = (): unknown => ignoreFailure(this.#tab.session.send('Page.screencastFrameAck', { sessionId }));
    setTimeout(acknowledge, framesInFlight * Math.min(...this.viewers.values())).unref();
    if (data === this.#latest?.jpeg) return;
    // A phone zooms out of a page that is too wide for it, and input is aimed in the page's own pixels.
    const { deviceWidth, deviceHeight, pageScaleFactor } = metadata;
    const [width, height] = [Math.round(deviceWidth / pageScaleFactor), Math.round(deviceHeight / pageScaleFactor)];
    this.#latest = { type: 'frame', jpeg: data, width, height };
    this.#quiet.refresh();
    for (const viewer of this.viewers.keys()) viewer(this.#latest);
  }
}
