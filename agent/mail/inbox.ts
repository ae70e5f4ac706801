import { setTimeout as sleep } from 'node:timers/promises';
import { describeError } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { clip } from '../base/text.ts';
import type { MailSettings } from '../project/config.ts';
import { fits } from './checks.ts';
import type { Mailboxes } from './mailboxes.ts';
import type { Message } from './message.ts';
import type { MailFilter } from './steps.ts';

export type Wanted = MailFilter & { to: string };

/** `message` is the one to show: what was waited for, or else the last that came instead. */
export type Arrival = { message: Message; failure?: undefined } | { message?: Message; failure: StepFailure };

const pollMs = 300;
const usualTimeoutMs = 30_000;
/** How long to wait before concluding that no message is coming. */
const silenceMs = 5_000;

/** The mail that has come since a test or a suite began, and what it has opened of it. */
export class Inbox {
  /** The message that a step means by "the email". */
  current: Message | undefined;
  readonly #mailboxes: Pick<Mailboxes, 'of'>;
  readonly #settings: MailSettings;
  #name = '';
  readonly #opened = new Set<Message>();
  #read: ((address: string) => Promise<Message[]>) | undefined;

  constructor(mailboxes: Pick<Mailboxes, 'of'>, settings: MailSettings = {}) {
    this.#mailboxes = mailboxes;
    this.#settings = settings;
  }

  /** Mail from before the first call is never seen. */
  async watch(): Promise<void> {
    if (this.#read) return;
    const mailbox = await this.#mailboxes.of(this.#settings);
    this.#name = mailbox.name;
    this.#read = await this.#reaching(mailbox.watch());
  }

  /** Waits for a message that fits and has not been opened, and opens it. */
  async waitFor(wanted: Wanted, signal?: AbortSignal): Promise<Arrival> {
    const { timeout = usualTimeoutMs } = this.#settings;
    const { message, others } = await this.#open(wanted, timeout, signal);
    if (message) return { message };
    const subjects = others.map(({ subject }) => JSON.stringify(clip(subject, 80))).slice(-5);
    const account = `email to ${wanted.to} reached ${this.#name} in ${timeout / 1000} s.`;
    const whole = others.length > 0 ? `No such ${account} What did: ${subjects.join(', ')}.` : `No new ${account}`;
    return { message: others.at(-1), failure: new StepFailure('MAIL_MISSING', whole) };
  }

  /** Waits for a while, and gives a message that fits if one comes after all. */
  async expectNone(
    wanted: Wanted,
    signal?: AbortSignal,
  ): Promise<{ message: Message; failure: StepFailure } | undefined> {
    const { message } = await this.#open(wanted, Math.min(silenceMs, this.#settings.timeout ?? silenceMs), signal);
    return (
      message && {
        message,
        failure: new StepFailure('CHECK_FAILED', `An email came: "${clip(message.subject, 200)}".`),
      }
    );
  }

  async #open(
    wanted: Wanted,
    timeoutMs: number,
    signal?: AbortSignal,
  ): Promise<{ message?: Message; others: Message[] }> {
    await this.watch();
    for (const end = Date.now() + timeoutMs; ; await sleep(pollMs, undefined, { signal })) {
      const all = (await this.#reaching(this.#read?.(wanted.to.toLowerCase()))) ?? [];
      const others = all.filter((message) => !this.#opened.has(message));
      const message = others.find((one) => fits(one, wanted));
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
      throw new StepFailure('MAILBOX_UNAVAILABLE', `Could not read ${this.#name}: ${describeError(cause)}.`);
    }
  }
}
