// Serves both kinds of drag: the browser's own, which CDP hands over to us, and those built from pointer events.
import type { Protocol } from 'devtools-protocol';
import { ignoreFailure } from '../cdp/session.ts';
import type { Point } from '../in-page/contract.ts';
import { type Progress, within } from '../progress.ts';
import type { Tab } from '../tab.ts';
import { inputOf } from './input-state.ts';
import { type Button, dispatch, moved, pressAndRelease } from './mouse-events.ts';
import { touch } from './touch.ts';

/** Nothing acknowledges a drop, so a zone has this long to report one. */
const reportWaitMs = 1500;

export function pointsAlong(from: Point, to: Point, steps: number): Point[] {
  return Array.from({ length: steps }, (_, before) => ({
    x: from.x + ((to.x - from.x) * (before + 1)) / steps,
    y: from.y + ((to.y - from.y) * (before + 1)) / steps,
  }));
}

interface Grip {
  button?: Button;
  clickCount?: number;
  byTouch?: boolean;
}

/** The pointer from the moment it is pressed. Disposing of it lets go, so that a failed drag leaves no button held. */
export class HeldPointer implements Disposable {
  readonly button: Button;
  /** Set once the browser has turned the gesture into a drag of its own. */
  #data?: Protocol.Input.DragData;
  #entered = false;
  #released = false;
  readonly #stopListening: () => void;
  readonly #tab: Tab;
  readonly #clickCount: number;
  readonly #send: typeof dispatch;

  constructor(tab: Tab, { button = 'left', clickCount = 1, byTouch = false }: Grip) {
    this.#tab = tab;
    this.button = button;
    this.#send = byTouch ? touch : dispatch;
    this.#clickCount = clickCount;
    this.#stopListening = tab.session.on('Input.dragIntercepted', ({ data }) => {
      this.#data = data;
    });
    ignoreFailure(tab.session.send('Input.setInterceptDrags', { enabled: true }));
  }

  get isBrowsersDrag(): boolean {
    return this.#data !== undefined;
  }

  get at(): Point {
    return inputOf(this.#tab).at;
  }

  async moveTo(point: Point, progress: Progress): Promise<void> {
    if (!this.#data) return this.#send(this.#tab, [moved(point, this.button)], progress);
    inputOf(this.#tab).at = point;
    if (!this.#entered) await this.#sendDrag('dragEnter', this.#data, progress);
    this.#entered = true;
    await this.#sendDrag('dragOver', this.#data, progress);
  }

  /** A zone accepts a drop only after a `dragover`, and entering it fires none. */
  async linger(progress: Progress): Promise<void> {
    await this.moveTo(this.at, progress);
  }

  /** False if the page refused the drop. */
  async release(progress: Progress): Promise<boolean> {
    const tab = this.#tab;
    const data = this.#data;
    this.#released = true;
    if (!data) {
      await this.#letGo(progress);
      return true;
    }
    tab.dropped = false;
    await this.#sendDrag('drop', data, progress);
    await within(
      reportWaitMs,
      tab.when(() => tab.dropped, progress.signal),
    );
    return tab.dropped;
  }

  #letGo(progress: { signal?: AbortSignal }): Promise<void> {
    return this.#send(this.#tab, [pressAndRelease(this.at, this.button, this.#clickCount)[1]], progress);
  }

  #sendDrag(
    type: 'dragEnter' | 'dragOver' | 'drop',
    data: Protocol.Input.DragData,
    { signal }: Progress,
  ): Promise<void> {
    const { modifiers } = inputOf(this.#tab);
    return this.#tab.session.send('Input.dispatchDragEvent', { type, ...this.at, data, modifiers }, signal);
  }

  [Symbol.dispose](): void {
    const { session } = this.#tab;
    this.#stopListening();
    if (!this.#released) {
      ignoreFailure(session.send('Input.cancelDragging'));
      ignoreFailure(this.#letGo({}));
    }
    ignoreFailure(session.send('Input.setInterceptDrags', { enabled: false }));
  }
}
