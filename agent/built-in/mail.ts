// Steps that wait for a message, check it and follow its links.
import { StepFailure } from '../base/failure.ts';
import { clip } from '../base/text.ts';
import { callSource } from '../code/outline.ts';
import { mismatchOf } from '../mail/checks.ts';
import type { Inbox, Wanted } from '../mail/inbox.ts';
import { linkIn } from '../mail/links.ts';
import type { Message } from '../mail/message.ts';
import { linkValue, type MailCheck, type MailFilter, usualAddress } from '../mail/steps.ts';
import type { Routine } from '../step/context.ts';
import { runRoutine } from '../step/run-routine.ts';
import type { Step } from '../step/step.ts';
import { didNotHold, held, nothingChecked } from './checks.ts';

const maxTextRecorded = 4_000;

/** With the test's values and secrets written out, as a message would have them. */
function spelledOut({ context: { values } }: Step, text: string): string {
  return values.resolve(text).replace(/\{\{secret:(\w+)\}\}/g, (all, name) => values.secrets.byName[name] ?? all);
}

function wantedBy(step: Step, { to = usualAddress, subject, text }: MailFilter): Wanted {
  const address = spelledOut(step, to);
  if (address.includes('@'))
    return { to: address, subject: subject && spelledOut(step, subject), text: text && spelledOut(step, text) };
  throw new StepFailure(
    'INVALID_TEST',
    `The step does not say to which address the email goes.`,
    'Give the app {{email}} as the address, or name one: Wait for an email to "ann@example.com".',
  );
}

function show(step: Step, { from, to, subject, text, attachments }: Message): void {
  step.record.mail = { from, to, subject, attachments, text: clip(text, maxTextRecorded) };
}

async function awaited(step: Step, inbox: Inbox, filter: MailFilter): Promise<Message> {
  const { message, failure } = await inbox.waitFor(wantedBy(step, filter), step.context.driver.settings.signal);
  if (message) show(step, message);
  if (failure) throw didNotHold(step, failure);
  return message;
}

/** "The email" is the last that a step waited for, or else the first that comes. */
export async function currentMessage(step: Step, inbox: Inbox): Promise<Message> {
  const message = inbox.current ?? (await awaited(step, inbox, {}));
  show(step, message);
  return message;
}

export async function awaitMail(step: Step, inbox: Inbox, filter: MailFilter): Promise<Routine> {
  await awaited(step, inbox, filter);
  return held(step);
}

export async function expectNoMail(step: Step, inbox: Inbox, filter: MailFilter): Promise<Routine> {
  const arrival = await inbox.expectNone(wantedBy(step, filter), step.context.driver.settings.signal);
  if (!arrival) return held(step);
  show(step, arrival.message);
  throw didNotHold(step, arrival.failure);
}

export async function checkMail(step: Step, inbox: Inbox, check: MailCheck): Promise<Routine> {
  const expected = spelledOut(step, check.text);
  const mismatch = mismatchOf(await currentMessage(step, inbox), { ...check, text: expected });
  if (!mismatch) return held(step, { expected });
  const actual = clip(mismatch.actual, 500);
  throw didNotHold(step, new StepFailure('CHECK_FAILED', mismatch.account), { expected, actual });
}

export async function followLink(step: Step, inbox: Inbox, name: string | undefined): Promise<Routine> {
  const { driver, values } = step.context;
  const url = linkIn(await currentMessage(step, inbox), driver.site.origins, name && values.resolve(name));
  // The link differs in every run, so the program refers to it by name.
  values.capture(linkValue, url);
  const { program } = await runRoutine(step, { program: callSource('navigate', `{{${linkValue}}}`), checks: [] });
  return { ...nothingChecked, program };
}
