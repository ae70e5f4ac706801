// Steps that wait for a message, check it and follow its links.
import { StepFailure } from '../base/failure.ts';
import { clip, fold, squash, unique, wholePart } from '../base/text.ts';
import { callSource } from '../code/outline.ts';
import type { Inbox } from '../mail/inbox.ts';
import type { Message } from '../mail/message.ts';
import type { Routine } from '../step/context.ts';
import { runRoutine } from '../step/run-routine.ts';
import type { Step } from '../step/step.ts';
import type { BuiltIn, MailFilter } from '../tests/words/built-in.ts';
import { didNotHold, held, nothingChecked } from './checks.ts';

type Of<Kind> = Extract<BuiltIn, { kind: Kind }>;

const usualTimeoutMs = 30_000;
/** How long it takes to believe that nothing comes. */
const silenceMs = 5_000;
const maxTextRecorded = 4_000;

function has(text: string, part: string): boolean {
  return wholePart(squash(part)).test(squash(text));
}

/** With the test's values and secrets written out, as a message would have them. */
function spelledOut({ context: { values } }: Step, text: string): string {
  return values.resolve(text).replace(/\{\{secret:(\w+)\}\}/g, (all, name) => values.secrets.byName[name] ?? all);
}

function addressOf(step: Step, to = '{{email}}'): string {
  const address = spelledOut(step, to);
  if (address.includes('@')) return address;
  throw new StepFailure(
    'INVALID_TEST',
    `The step does not say to which address the email goes.`,
    'Give the app {{email}} as the address, or name one: Wait for an email to "ann@example.com".',
  );
}

function show(step: Step, { from, to, subject, text, attachments }: Message): void {
  step.record.mail = { from, to, subject, attachments, text: clip(text, maxTextRecorded) };
}

function look(
  step: Step,
  inbox: Inbox,
  { to, subject, text }: MailFilter,
  timeoutMs: number,
): ReturnType<Inbox['open']> {
  const fits = (message: Message): boolean =>
    (subject === undefined || has(message.subject, spelledOut(step, subject))) &&
    (text === undefined || has(`${message.subject}\n${message.text}`, spelledOut(step, text)));
  return inbox.open(addressOf(step, to), fits, { timeoutMs, signal: step.context.driver.settings.signal });
}

async function awaited(step: Step, inbox: Inbox, filter: MailFilter): Promise<Message> {
  const { timeout = usualTimeoutMs } = inbox.settings;
  const { message, others } = await look(step, inbox, filter, timeout);
  const shown = message ?? others.at(-1);
  if (shown) show(step, shown);
  if (message) return message;
  const subjects = others.map(({ subject }) => JSON.stringify(clip(subject, 80))).slice(-5);
  const account = `${subjects.length > 0 ? 'No such' : 'No new'} email to ${addressOf(step, filter.to)} reached ${inbox.name} in ${timeout / 1000} s.`;
  throw didNotHold(
    step,
    new StepFailure('MAIL_MISSING', subjects.length > 0 ? `${account} What did: ${subjects.join(', ')}.` : account),
  );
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
  const { message } = await look(step, inbox, filter, Math.min(silenceMs, inbox.settings.timeout ?? silenceMs));
  if (!message) return held(step);
  show(step, message);
  throw didNotHold(step, new StepFailure('CHECK_FAILED', `An email came: "${clip(message.subject, 200)}".`));
}

export async function checkMail(step: Step, inbox: Inbox, check: Of<'mailHas'>): Promise<Routine> {
  const { subject, from, text, attachments } = await currentMessage(step, inbox);
  const { part, isNegated = false, isWhole } = check;
  const expected = spelledOut(step, check.text);
  const actual = { text: `${subject}\n${text}`, subject, sender: from, attachment: attachments.join(', ') }[part];
  const isThere =
    part === 'attachment'
      ? attachments.includes(expected)
      : isWhole
        ? squash(actual) === squash(expected)
        : isNegated || part === 'sender'
          ? has(fold(actual), fold(expected))
          : has(actual, expected);
  if (isThere !== isNegated) return held(step, { expected });
  const account =
    part === 'text'
      ? `The email ${isNegated ? 'contains' : 'does not contain'} "${expected}".`
      : `In place of "${expected}", the email's ${part} is ${actual ? JSON.stringify(clip(actual, 200)) : 'missing'}.`;
  throw didNotHold(step, new StepFailure('CHECK_FAILED', account), { expected, actual: clip(actual, 500) });
}

export async function followLink(step: Step, inbox: Inbox, { name }: Of<'mailLink'>): Promise<Routine> {
  const { driver, values } = step.context;
  const url = chooseLink(step, await currentMessage(step, inbox), name && values.resolve(name));
  if (!driver.site.owns(url)) {
    throw new StepFailure(
      'ORIGIN_BLOCKED',
      `The link of the email leads to ${URL.parse(url)?.origin ?? url}, and the app is at ${driver.site.origins[0]}.`,
      'Correct the address that the app puts in its mail, or add it to the target\'s "origins" in qa/config.yaml.',
    );
  }
  // By name, since it differs in every run.
  values.capture('email link', url);
  const { program } = await runRoutine(step, { program: callSource('navigate', '{{email link}}'), checks: [] });
  return { ...nothingChecked, program };
}

/** Without a name, the only link to the app, or the only one of those that carries a token. */
function chooseLink({ context: { driver } }: Step, message: Message, name: string | undefined): string {
  const links = message.links.filter(({ url }) => /^https?:/i.test(url));
  const ofApp = links.filter(({ url }) => driver.site.owns(url));
  const usable = ofApp.length > 0 ? ofApp : links;
  const choices =
    name === undefined
      ? [usable.filter(({ url }) => /[/=](?=[\w%.~+-]*[\dA-Z])[\w%.~+-]{16,}/.test(driver.site.pathOf(url))), usable]
      : [
          links.filter(({ text }) => fold(text) === fold(name)),
          links.filter(({ text }) => has(fold(text), fold(name))),
          links.filter(({ url }) => url.includes(name)),
        ];
  const [only, another] = unique((choices.find((some) => some.length > 0) ?? []).map(({ url }) => url));
  if (only && !another) return only;
  const listed = unique(links.map(({ text, url }) => JSON.stringify(clip(text || url, 80))))
    .slice(0, 8)
    .join(', ');
  if (another) throw new StepFailure('MAIL_UNCLEAR', `More than one link of the email fits. It has: ${listed}.`);
  throw new StepFailure(
    'CONTROL_MISSING',
    `The email has no link${name ? ` "${name}"` : ''}.${listed && ` It has: ${listed}.`}`,
  );
}
