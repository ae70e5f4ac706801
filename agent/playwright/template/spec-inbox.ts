// The steps of an exported spec that read mail. Each throws when the app's mail is not as it says.
import { mismatchOf } from '../../mail/checks.ts';
import { codeIn } from '../../mail/codes.ts';
import { Inbox, type Wanted } from '../../mail/inbox.ts';
import { linkIn } from '../../mail/links.ts';
import type { Mailbox } from '../../mail/mailbox.ts';
import type { Message } from '../../mail/message.ts';
import type { MailCheck } from '../../mail/steps.ts';

export interface SpecInbox {
  waitFor(wanted: Wanted): Promise<Message>;
  expectNone(wanted: Wanted): Promise<void>;
  /** These three are about the last message that was waited for, or else the first that comes to `to`. */
  expect(check: MailCheck & { to: string }): Promise<void>;
  link(wanted: { to: string; name?: string }): Promise<string>;
  code(wanted: { to: string; after?: string }): Promise<string>;
}

/** It sees the mail that comes from now on. Links must lead to one of `origins`. */
export async function watchMailbox(
  mailbox: Promise<Mailbox>,
  { origins, timeout }: { origins: string[]; timeout?: number },
): Promise<SpecInbox> {
  const inbox = new Inbox({ of: () => mailbox }, { timeout });
  await inbox.watch();
  async function waitFor(wanted: Wanted): Promise<Message> {
    const { message, failure } = await inbox.waitFor(wanted);
    if (failure) throw failure;
    return message;
  }
  const current = async (to: string): Promise<Message> => inbox.current ?? waitFor({ to });
  return {
    waitFor,
    async expectNone(wanted) {
      const arrival = await inbox.expectNone(wanted);
      if (arrival) throw arrival.failure;
    },
    async expect({ to, ...check }) {
      const mismatch = mismatchOf(await current(to), check);
      if (mismatch) throw new Error(mismatch.account);
    },
    link: async ({ to, name }) => linkIn(await current(to), origins, name),
    code: async ({ to, after }) => codeIn(await current(to), after),
  };
}
