// Tells whether a drag that no zone acknowledged did anything.

import { ignoreFailure } from '../cdp/session.ts';
import type { Frame } from '../frame.ts';
import type { DragEffect } from '../in-page/contract.ts';
import type { Scope } from '../locator.ts';
import { unlessGone } from '../navigation.ts';
import { waitForSettled } from '../waiting/settling.ts';
import type { Aimed } from './aiming.ts';

/** An element that snaps back must stop moving first, or it would seem to have been moved. */
const quietMs = 150;
/** How long a page has to show an effect. It is also long enough to see a clock tick twice. */
const longestWaitMs = 2200;
const pollMs = 100;

export class DragCheck implements Disposable {
  #frames: Frame[] = [];
  /** Taken only if the source is a canvas or the like, which changes with no trace in the DOM. */
  #picture?: string;
  #before = '';
  #sentWrite = false;
  readonly #requests: Disposable;
  #beganAt = Number.POSITIVE_INFINITY;
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
    this.#requests = scope.context.traffic.watch(({ record, frame, startedAt }) => {
      const isWrite = record.method !== 'GET' && record.type !== 'ping';
      this.#sentWrite ||= isWrite && startedAt > this.#beganAt && this.#frames.includes(frame);
    });
  }

  /** Called before the press. Without a destination, the drag is by a distance, and may be a swipe. */
  async begin({ frame, surface }: Aimed, destination?: Frame): Promise<{ isDraggable: boolean }> {
    const { signal } = this.#scope.progress;
    this.#frames = [...new Set([...frame.lineage, destination ?? frame])];
    const watches = await Promise.all(
      this.#frames.map((one) => one.call(signal, 'watchDrag', one === frame ? surface : null, !destination)),
    );
    const isPainted = watches.some((watch) => watch.isPainted);
    this.#picture = isPainted ? await this.#takePicture() : undefined;
    this.#before = this.#whereabouts();
    return { isDraggable: watches.some((watch) => watch.isDraggable) };
  }

  async enter(phase: 'carried' | 'released'): Promise<void> {
    const { signal } = this.#scope.progress;
    if (phase === 'released') this.#beganAt = performance.now();
    await Promise.all(this.#frames.map((frame) => frame.call(signal, 'enterDragPhase', phase).catch(unlessGone)));
  }

  /** `least` is the slightest effect that counts. */
  async hadEffect(least: 'moved' | 'changed'): Promise<boolean> {
    const { progress } = this.#scope;
    const patienceMs = Math.min(longestWaitMs, progress.remainingMs);
    const end = performance.now() + patienceMs;
    if (!this.#hasActedOutside()) await waitForSettled(this.#scope, quietMs, patienceMs);
    for (; !this.#hasActedOutside(); await progress.pause(pollMs)) {
      const effects = await Promise.all(this.#frames.map((frame) => this.#effectIn(frame)));
      if (effects.includes('moved')) return true;
      if (this.#picture && this.#picture !== (await this.#takePicture())) return true;
      if (performance.now() >= end) return effects.includes(least);
    }
    return true;
  }

  async #effectIn(frame: Frame): Promise<DragEffect> {
    return (await frame.call(this.#scope.progress.signal, 'dragEffect').catch(unlessGone)) ?? 'moved';
  }

  #hasActedOutside(): boolean {
    return this.#sentWrite || this.#whereabouts() !== this.#before;
  }

  /** Changes with a navigation, a new tab or a dialog. */
  #whereabouts(): string {
    const moves = this.#frames.map((frame) => [frame.moves, frame.navigation?.url, frame.tab.openedWindowAt]);
    return JSON.stringify([moves, this.#frames[0]?.tab.dialogCount]);
  }

  async #takePicture(): Promise<string> {
    const { context, progress } = this.#scope;
    return (await context.tab.session.send('Page.captureScreenshot', { optimizeForSpeed: true }, progress.signal)).data;
  }

  [Symbol.dispose](): void {
    this.#requests[Symbol.dispose]();
    for (const frame of this.#frames) ignoreFailure(frame.call(undefined, 'endDragWatch'));
  }
}
