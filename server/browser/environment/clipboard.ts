// Chrome has one clipboard for all its contexts. Each session has its own instead, so that it never gets what another
// has copied.
import { weigh } from '../../memory-budget.ts';
import { ignoreFailure } from '../cdp/session.ts';
import type { BrowserContext } from '../context.ts';
import type { Frame } from '../frame.ts';
import { type ClipboardContent, maxClipboardChars } from '../in-page/contract.ts';
import { within } from '../progress.ts';

const frameAnswerMs = 2000;

export const copiedTooMuch = `the page copied more than ${maxClipboardChars.toLocaleString('en')} characters`;

export class SessionClipboard {
  /** Null after a copy that was too large. */
  content: ClipboardContent | null = {};
  readonly #context: BrowserContext;
  #isUsed = false;
  #latestRound: Promise<unknown> = Promise.resolve();
  #nextRound?: Promise<unknown>;

  constructor(context: BrowserContext) {
    this.#context = context;
  }

  get bytes(): number {
    return weigh(this.content);
  }

  /** A page may copy faster than its frames can be told, and they then hear only the latest. */
  async set(content: ClipboardContent | null): Promise<void> {
    if (!content) this.#context.journal.warnings.add(`The clipboard was emptied: ${copiedTooMuch}.`);
    this.content = content;
    this.#isUsed = true;
    this.#nextRound ??= this.#latestRound.then(() => {
      this.#nextRound = undefined;
      const frames = this.#context.tabs.flatMap((tab) => [...tab.frames.values()]);
      return within(frameAnswerMs, Promise.all(frames.map((frame) => this.giveTo(frame))));
    });
    this.#latestRound = this.#nextRound;
    await this.#latestRound;
  }

  /** Each document keeps a copy in our isolated world, since a paste cannot wait for it. */
  async giveTo(frame: Frame): Promise<void> {
    if (this.#isUsed) await ignoreFailure(frame.call(undefined, 'setClipboard', this.content ?? {}));
  }
}
