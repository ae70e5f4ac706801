// What a step may say of a message. Texts are as the message would have them.
import { clip, fold, squash, wholePart } from '../base/text.ts';
import type { Message } from './message.ts';
import type { MailCheck, MailFilter } from './steps.ts';

function has(text: string, part: string): boolean {
  return wholePart(squash(part)).test(squash(text));
}

export function fits(message: Message, { subject, text }: MailFilter): boolean {
  return (
    (subject === undefined || has(message.subject, subject)) &&
    (text === undefined || has(`${message.subject}\n${message.text}`, text))
  );
}

/** How the message differs from what is said of it, if it does. */
export function mismatchOf(message: Message, check: MailCheck): { account: string; actual: string } | undefined {
  const { subject, from, text, attachments } = message;
  const { part, text: expected, isNegated = false } = check;
  const actual = { text: `${subject}\n${text}`, subject, sender: from, attachment: attachments.join(', ') }[part];
  if (isThere(message, actual, check) !== isNegated) return undefined;
  const account =
    part === 'text'
      ? `The email ${isNegated ? 'contains' : 'does not contain'} "${expected}".`
      : `In place of "${expected}", the email's ${part} is ${actual ? JSON.stringify(clip(actual, 200)) : 'missing'}.`;
  return { account, actual };
}

function isThere({ attachments }: Message, actual: string, { part, text, isNegated, isWhole }: MailCheck): boolean {
  if (part === 'attachment') return attachments.includes(text);
  if (isWhole) return squash(actual) === squash(text);
  // shop@example.com is a part of no-shop@example.com.
  if (part === 'sender' && /^[^\s<@]+@\S+$/.test(text)) return fold(actual).endsWith(`<${fold(text)}>`);
  return isNegated || part === 'sender' ? has(fold(actual), fold(text)) : has(actual, text);
}
