// What the steps that read mail say. Texts may hold placeholders.

export interface MailFilter {
  to?: string;
  subject?: string;
  text?: string;
}

export interface MailCheck {
  part: 'text' | 'subject' | 'sender' | 'attachment';
  text: string;
  isNegated?: boolean;
  isWhole?: boolean;
}

/** Whose mail a step reads unless it says so, and the names under which a link and a code are kept. */
export const usualAddress = '{{email}}';
export const linkValue = 'email link';
export const codeValue = 'one-time code';

/** A step that reads mail. `to` is whose. */
export type MailStep = { to?: string } & (
  | ({ kind: 'mailArrives' | 'noMail' } & MailFilter)
  | ({ kind: 'mailHas' } & MailCheck)
  | { kind: 'mailLink'; name?: string }
  /** It is typed into `field`, or kept as the value `name`. */
  | { kind: 'mailCode'; after?: string; field?: string; name?: string }
);
