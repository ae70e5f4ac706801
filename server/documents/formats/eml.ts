import PostalMime, { type Address } from 'postal-mime';
import { decodeText, fixWestern } from '../../../text/index.ts';
import { damaged, tooLarge } from '../errors.ts';
import { typesWithCharsets } from '../mail/charsets.ts';
import { mailbox, writeMessage } from '../mail/message.ts';
import type { Content, Source } from '../types.ts';

export async function read(source: Source): Promise<Content> {
  const sent = await asSent(source.bytes);
  const mail = await PostalMime.parse(sent, { forceRfc822Attachments: true }).catch((error: unknown) => {
    throw String(Object(error).code).startsWith('EMAX')
      ? tooLarge('The message has too many parts or headers.')
      : error;
  });
  const { subject, html, text } = mail;
  const headers = {
    From: listOf(mail.from && [mail.from]),
    To: listOf(mail.to),
    Cc: listOf(mail.cc),
    Bcc: listOf(mail.bcc),
    'Reply-To': listOf(mail.replyTo),
    // As it was written, in the sender's time zone.
    Date: mail.headers.find(({ key }) => key === 'date')?.value,
  };
  if (!subject && !Object.values(headers).some(Boolean)) throw damaged('EML');
  const types = await typesWithCharsets(sent, mail.attachments);
  const attachments = mail.attachments.map(({ content, filename, contentId }, index) => ({
    bytes: typeof content === 'string' ? Buffer.from(content) : new Uint8Array(content),
    name: filename ? fixWestern(filename) : undefined,
    type: types[index],
    contentId,
  }));
  const [mendedSubject, mendedHtml, mendedText] = [subject, html, text].map((part) => part && fixWestern(part));
  return writeMessage({ subject: mendedSubject, headers, html: mendedHtml, text: mendedText, attachments }, source);
}

/** Undoes a text editor's UTF-16, byte order mark or line ends. Other bytes stay, since each part has its own charset. */
async function asSent(saved: Buffer): Promise<Buffer> {
  const isMarked = (saved[0] ?? 0) > 0x7f || saved.subarray(0, 2).includes(0);
  const raw = (isMarked ? Buffer.from((await decodeText(saved)).text) : saved).toString('latin1').trimStart();
  return Buffer.from(/^[^\r\n]*\r(?!\n)/.test(raw) ? raw.replace(/\r+\n|\r/g, '\n') : raw, 'latin1');
}

function listOf(addresses: Address[] = []): string {
  const mailboxes = addresses.flatMap((one) =>
    one.group?.length ? one.group : [{ name: one.name, address: one.address }],
  );
  return fixWestern(mailboxes.map(({ name, address }) => mailbox(name, address)).join(', '));
}
