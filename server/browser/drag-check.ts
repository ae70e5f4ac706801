// Tells whether a drag that no zone acknowledged did anything.
import type { Aimed } from './aiming.ts';
import { ignoreFailure } from './cdp.ts';
import type { Frame } from './frame.ts';
import type { DragEffect } from './in-page/contract.ts';
import type { Scope } from './locator.ts';
import { unlessGone } from './navigation.ts';
import { waitForSettled } from './settling.ts';

/** What was put back has to come to rest first, or it would seem to have moved. */
const QUIET_MS = 150;
/** How long a page has to show an effect. It is also long enough to see a clock tick twice. */
const PATIENCE_MS = 2200;
const POLL_MS = 100;

export class DragCheck implements Disposable {
  private frames: Frame[] = [];
  /** Taken only if the source is a canvas or the like, which changes with no trace in the DOM. */
  private picture?: string;
  private before = '';
  private sentWrite = false;
  private readonly requests: Disposable;
  private beganAt = Number.POSITIVE_INFINITY;

  constructor(private readonly scope: Scope) {
    this.requests = scope.context.traffic.watch(({ record, frame, startedAt }) => {
      const isWrite = record.method !== 'GET' && record.type !== 'ping';
      this.sentWrite ||= isWrite && startedAt > this.beganAt && this.frames.includes(frame);
    });
  }

  /** Called before the press. */
  async begin({ frame, surface }: Aimed, destination: Frame): Promise<void> {
    const { signal } = this.scope.progress;
    this.frames = [...new Set([...frame.lineage, destination])];
    const watches = this.frames.map((one) => one.call(signal, 'watchDrag', one === frame ? surface : null));
    const isPainted = (await Promise.all(watches)).some((watch) => watch.isPainted);
    this.picture = isPainted ? await this.takePicture() : undefined;
    this.before = this.whereabouts();
  }

  async enter(phase: 'carried' | 'released'): Promise<void> {
    const { signal } = this.scope.progress;
    if (phase === 'released') this.beganAt = performance.now();
    await Promise.all(this.frames.map((frame) => frame.call(signal, 'enterDragPhase', phase).catch(unlessGone)));
  }

  /** `least` is the slightest effect that counts. */
  async hadEffect(least: 'moved' | 'changed'): Promise<boolean> {
    const { progress } = this.scope;
    const patienceMs = Math.min(PATIENCE_MS, progress.remainingMs);
    const end = performance.now() + patienceMs;
    if (!this.hasActedOutside()) await waitForSettled(this.scope, QUIET_MS, patienceMs);
    for (; !this.hasActedOutside(); await progress.pause(POLL_MS)) {
      const effects = await Promise.all(this.frames.map((frame) => this.effectIn(frame)));
      if (effects.includes('moved')) return true;
      if (this.picture && this.picture !== (await this.takePicture())) return true;
      if (performance.now() >= end) return effects.includes(least);
    }
    return true;
  }

  private async effectIn(frame: Frame): Promise<DragEffect> {
    return (await frame.call(this.scope.progress.signal, 'dragEffect').catch(unlessGone)) ?? 'moved';
  }

  private hasActedOutside(): boolean {
    return this.sentWrite || this.whereabouts() !== this.before;
  }

  /** Changes with a navigation, a new tab or a dialog. */
  private whereabouts(): string {
    const moves = this.frames.map((frame) => [frame.moves, frame.navigation?.url, frame.tab.openedWindowAt]);
    return JSON.stringify([moves, this.frames[0]?.tab.dialogCount]);
  }

  private async takePicture(): Promise<string> {
    const { context, progress } = this.scope;
    return (await context.tab.session.send('Page.captureScreenshot', { optimizeForSpeed: true }, progress.signal)).data;
  }

  [Symbol.dispose](): void {
    this.requests[Symbol.dispose]();
    for (const frame of this.frames) ignoreFailure(frame.call(undefined, 'endDragWatch'));
  }
}
