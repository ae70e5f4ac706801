import type { Protocol } from 'devtools-protocol';
import { type CallError, DocumentGone } from './call-error.ts';
import { type CdpSession, ignoreFailure } from './cdp/session.ts';
import type { BrowserContext } from './context.ts';
import { applyViewport, viewportOf } from './emulation.ts';
import { Frame } from './frame.ts';
import { attachFrames } from './frame-tracking.ts';
import type { PressOutcome, Report } from './in-page/contract.ts';
import { clip } from './journal.ts';

/** One tab or popup: its frames, and what they have reported. */
export class Tab {
  readonly frames = new Map<string, Frame>();
  readonly mainFrame: Frame;
  readonly ready: Promise<void>;
  /** What the press guard last saw. */
  press?: PressOutcome;
  dropped = false;
  tapCount = 0;
  dialogCount = 0;
  /** How often its page has asked to stay, and was allowed to. */
  timesKept = 0;
  /** Why a navigation was stopped, until the command that caused it has been told. */
  refusal?: CallError;
  closed = false;
  /** When the page last asked for a new tab, which takes a moment to appear. */
  openedWindowAt = Number.NEGATIVE_INFINITY;
  /** When its current document first got input, or ran a program's script. */
  firstInputAt?: number;
  #lastCapture: Promise<void> = Promise.resolve();
  /** The latest documents of each frame. */
  readonly #documents = new WeakMap<Frame, string[]>();
  readonly #waiters = new Set<() => void>();

  constructor(
    readonly context: BrowserContext,
    readonly session: CdpSession,
    readonly id: string,
    /** The tab that takes over when this one closes. */
    public openerId: string | undefined,
  ) {
    this.mainFrame = this.addFrame(id, undefined);
    session.on('Page.javascriptDialogOpening', (dialog) => {
      this.dialogCount++;
      this.#answerDialog(dialog);
    });
    session.on('Page.windowOpen', () => {
      this.openedWindowAt = performance.now();
    });
    session.on('Inspector.targetCrashed', () => context.lose(context.health.explainCrash('page')));
    this.ready = Promise.all([
      applyViewport(session, viewportOf(context.options)),
      // Only one tab can really have the focus, and each of ours has to act as if it did.
      session.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
      attachFrames(this, session, this.mainFrame),
    ]).then(() => {});
    ignoreFailure(this.ready);
  }

  addFrame(id: string, parentId: string | undefined): Frame {
    const frame = this.frames.get(id) ?? new Frame(this, id, this.frames.get(parentId ?? ''));
    this.frames.set(id, frame);
    return frame;
  }

  removeFrame(frame: Frame | undefined): void {
    if (!frame) return;
    this.#removeChildrenOf(frame);
    frame.detached = true;
    frame.world = undefined;
    this.frames.delete(frame.id);
    this.context.removedFrameIds.add(frame.id);
    this.context.traffic.forgetRequestsOf(frame);
    frame.navigationEnded();
  }

  commit(event: Protocol.Page.Frame): void {
    const frame = this.addFrame(event.id, event.parentId);
    this.#removeChildrenOf(frame);
    this.context.traffic.forgetRequestsOf(frame, event.loaderId);
    if (/^https?:/.test(event.url) && !frame.parent) this.context.visitedOrigins.add(event.securityOrigin);
    if (!frame.parent) this.firstInputAt = undefined;
    this.#documents.set(frame, [...(this.#documents.get(frame) ?? []).slice(-50), event.loaderId]);
    frame.committed(event);
  }

  /** Whether a navigation has brought its document, even if that has gone on to another since. */
  hasShown(frame: Frame, loaderId: string): boolean {
    return this.#documents.get(frame)?.includes(loaderId) ?? false;
  }

  receive(report: Report): void {
    if ('press' in report) this.press = report.press;
    else if ('dropped' in report) this.dropped = true;
    else if ('tapped' in report) this.tapCount++;
    else if ('copied' in report) void this.context.clipboard.set(report.copied);
    else this.context.journal.watchedText?.note(report.appeared, report.withdrawn);
    this.changed();
  }

  refuseNavigation(refusal: CallError): void {
    this.refusal = refusal;
    this.context.journal.notices.add(`Navigation refused: ${refusal.message}`);
  }

  /** A capture changes the tab's size and puts it back, so it must overlap no other, nor a change of size. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#lastCapture.then(work);
    this.#lastCapture = ignoreFailure(result);
    return result;
  }

  /** Wakes whoever waits in `when`. */
  changed(): void {
    for (const waiter of [...this.#waiters]) waiter();
  }

  /** Resolves once the condition holds or the tab has closed. */
  when(condition: () => boolean, signal: AbortSignal): Promise<void> {
    if (this.closed || condition()) return Promise.resolve();
    return new Promise((resolve, reject) => {
      const check = (): void => {
        if (!signal.aborted && !this.closed && !condition()) return;
        this.#waiters.delete(check);
        signal.removeEventListener('abort', check);
        if (signal.aborted) reject(signal.reason);
        else resolve();
      };
      this.#waiters.add(check);
      signal.addEventListener('abort', check);
      check();
    });
  }

  /** Resolves once the tab is set up and has the document that it was opened for. */
  async loaded(signal: AbortSignal): Promise<void> {
    const { mainFrame } = this;
    await this.ready;
    await this.when(() => !mainFrame.navigation && mainFrame.reached.has('DOMContentLoaded'), signal);
  }

  markClosed(reason: Error = new DocumentGone('the tab has closed')): void {
    this.closed = true;
    this.session.close(reason);
    this.removeFrame(this.mainFrame);
  }

  #removeChildrenOf(frame: Frame): void {
    for (const child of [...this.frames.values()]) if (child.parent === frame) this.removeFrame(child);
  }

  /** An open dialog blocks every call to its page, so each is answered at once. */
  #answerDialog({ type, message, defaultPrompt }: Protocol.Page.JavascriptDialogOpeningEvent): void {
    const { accept = true, promptText = defaultPrompt } = this.context.dialogAnswers.take();
    this.context.journal.notices.add(`Dialog (${type}) ${accept ? 'accepted' : 'dismissed'}: ${clip(message)}`);
    this.context.journal.dialogs.add({ type, message: clip(message) });
    if (message) this.context.journal.watchedText?.note([message]);
    if (type === 'beforeunload' && !accept) {
      this.timesKept++;
      this.mainFrame.navigationEnded();
    }
    ignoreFailure(this.session.send('Page.handleJavaScriptDialog', { accept, promptText }));
  }
}
