import { setTimeout as sleep } from 'node:timers/promises';
import { describeError } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import type { MailSettings } from '../project/config.ts';
import type { Mailbox } from './mailbox.ts';
import type { Mailboxes } from './mailboxes.ts';
import type { Message } from './message.ts';

const pollMs = 300;

/** The mail that has come since a test or a suite began, and what it has opened of it. */
export class Inbox {
  /** The message that a step means by "the email". */
  current: Message | undefined;
  /** Where it looks. */
  name = '';
  readonly #opened = new Set<Message>();
  #read: ((address: string) => Promise<Message[]>) | undefined;
  readonly #mailboxes: Mailboxes;

  constructor(
    mailboxes: Mailboxes,
    readonly settings: MailSettings = {},
  ) {
    this.#mailboxes = mailboxes;
  }

  /** Mail from before the first call is never seen. */
  async watch(): Promise<void> {
    if (this.#read) return;
    const mailbox: Mailbox = await this.#mailboxes.of(this.settings);
    this.name = mailbox.name;
    this.#read = await this.#reaching(mailbox.watch());
  }

  /** Waits for a message that fits and has not been opened, and opens it. `others` are those that did not fit. */
  async open(
    address: string,
    fits: (message: Message) => boolean,
    { timeoutMs, signal }: { timeoutMs: number; signal: AbortSignal },
  ): Promise<{ message?: Message; others: Message[] }> {
    await this.watch();
    for (const end = Date.now() + timeoutMs; ; await sleep(pollMs, undefined, { signal })) {
      const all = (await this.#reaching(this.#read?.(address.toLowerCase()))) ?? [];
      const others = all.filter((message) => !this.#opened.has(message));
      const message = others.find(fits);
      if (message) {
        this.#opened.add(message);
        this.current = message;
      }
      if (message || Date.now() >= end) return { message, others };
    }
  }

  async #reaching<Result>(work: Promise<Result> | undefined): Promise<Result | undefined> {
    try {
      return await work;
    } catch (error) {
      const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
      throw new StepFailure('MAILBOX_UNAVAILABLE', `Could not read ${this.name}: ${describeError(cause)}.`);
    }
  }
}
