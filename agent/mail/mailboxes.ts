import { describeError } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import type { Secrets } from '../base/secrets.ts';
import { withSecretValues } from '../project/access.ts';
import type { MailSettings } from '../project/config.ts';
import type { Mailbox } from './mailbox.ts';

/** Where the agent's own inbox listens. */
export function ownInboxOf({ host = '127.0.0.1', port = 2525 }: MailSettings): { host: string; port: number } {
  return { host, port };
}

/** The mailboxes of a run. Each is opened when a test first needs it, and stays open for those that follow. */
export class Mailboxes {
  readonly #open = new Map<string, Promise<Mailbox>>();
  readonly #secrets: Secrets;

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  of(settings: MailSettings): Promise<Mailbox> {
    const key = JSON.stringify(settings);
    const mailbox = this.#open.get(key) ?? this.#connect(settings);
    this.#open.set(key, mailbox);
    return mailbox;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#open.values()].map(async (mailbox) => (await mailbox).close()));
  }

  async #connect(settings: MailSettings): Promise<Mailbox> {
    const { mailpit, imap, user, password } = settings;
    const { host, port } = ownInboxOf(settings);
    const account = {
      user: user && withSecretValues(user, this.#secrets),
      password: password && withSecretValues(password, this.#secrets),
    };
    if (mailpit) return (await import('./mailpit.ts')).openMailpit(mailpit, account);
    if (imap) return (await import('./imap.ts')).openImap(imap, account);
    return (await import('./smtp.ts')).openSmtpInbox(host, port).catch((error) => {
      throw new StepFailure(
        'MAILBOX_UNAVAILABLE',
        `The inbox could not listen on ${host}:${port}: ${describeError(error)}.`,
        'Stop what uses the port, or give the target another, as in "mail: { port: 2526 }". If it is Mailpit, name it under "mail".',
      );
    });
  }
}
