import PostalMime, { type Address } from 'postal-mime';
import { decodeText, mendWestern } from '../../../text/index.ts';
import { mailbox, writeMessage } from '../mail/message.ts';
import { damaged, tooLarge } from '../refusals.ts';
import type { Content, Source } from '../types.ts';

export async function read(source: Source): Promise<Content> {
  const mail = await PostalMime.parse(await withoutByteOrderMark(source.bytes), { forceRfc822Attachments: true }).catch(
    (error: unknown) => {
      throw String(Object(error).code).startsWith('EMAX')
        ? tooLarge('The message has too many parts or headers.')
        : error;
    },
  );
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
  if (!subject && !Object.values(headers).some(Boolean) && !html && !text) throw damaged('EML');
  const attachments = mail.attachments.map(({ content, filename, mimeType, contentId }) => ({
    bytes: typeof content === 'string' ? Buffer.from(content) : new Uint8Array(content),
    name: filename ? mendWestern(filename) : undefined,
    type: mimeType,
    contentId,
  }));
  const [mendedSubject, mendedHtml, mendedText] = [subject, html, text].map((part) => part && mendWestern(part));
  return writeMessage({ subject: mendedSubject, headers, html: mendedHtml, text: mendedText, attachments }, source);
}

/** An editor may have saved it. Otherwise each part has an encoding of its own. */
async function withoutByteOrderMark(bytes: Buffer): Promise<Buffer | string> {
  return (bytes[0] ?? 0) > 0x7f || bytes.subarray(0, 2).includes(0) ? (await decodeText(bytes)).text : bytes;
}

function listOf(addresses: Address[] = []): string {
  const mailboxes = addresses.flatMap((one) =>
    one.group?.length ? one.group : [{ name: one.name, address: one.address }],
  );
  return mendWestern(mailboxes.map(({ name, address }) => mailbox(name, address)).join(', '));
}
