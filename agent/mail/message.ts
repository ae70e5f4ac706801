// An e-mail as a tester reads it.
import PostalMime from 'postal-mime';
import { fixWestern } from '../../text/index.ts';
import { type Link, readHtml, tidyLines } from '../base/html.ts';
import { clip, squash } from '../base/text.ts';
import { addressesIn, writtenLinks } from './links.ts';

export interface Message {
  from: string;
  /** In lower case, with those in copy. */
  to: string[];
  subject: string;
  /** What a mail program would show: the HTML part if there is one. */
  text: string;
  links: Link[];
  /** The addresses that its header gives for leaving the mailing list. */
  unsubscribeUrls: string[];
  attachments: string[];
}

export const maxMessageBytes = 25_000_000;
const maxText = 200_000;

/** `recipients` are those of the envelope, which has the blind copies too. */
export async function parseMessage(source: Uint8Array, recipients: string[] = []): Promise<Message> {
  const mail = await PostalMime.parse(source);
  const body = fixWestern(mail.html ?? mail.text ?? '');
  const shown = mail.html ? await readHtml(body) : { text: tidyLines(body), links: [] };
  const text = clip(shown.text, maxText);
  // An address that is the text of a link need not be where it leads.
  const written = writtenLinks(text).filter(({ url }) => !shown.links.some((link) => link.text.includes(url)));
  const addressed = [mail.to, mail.cc, mail.bcc].flatMap((list = []) => list.flatMap((one) => one.group ?? one));
  return {
    from: fixWestern(squash(`${mail.from?.name ?? ''} <${mail.from?.address ?? ''}>`)),
    to: [...new Set([...recipients, ...addressed.map((one) => one.address ?? '')].map((one) => one.toLowerCase()))],
    subject: fixWestern(mail.subject ?? ''),
    text,
    links: [...shown.links, ...written],
    unsubscribeUrls: addressesIn(mail.headers.find(({ key }) => key === 'list-unsubscribe')?.value ?? ''),
    attachments: mail.attachments.flatMap(({ filename }) => filename ?? []),
  };
}
