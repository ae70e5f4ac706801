// Outlook's own format for a message or an appointment.
import { createRequire } from 'node:module';
import { decompressRTF } from '@kenjiuno/decompressrtf';
import type * as Library from '@kenjiuno/msgreader/lib/MsgReader.js';
import iconv from 'iconv-lite';
import { deEncapsulateSync } from 'rtf-stream-parser';
import { damaged } from '../errors.ts';
import { mailbox, writeMessage } from '../mail/message.ts';
import { readNested } from '../nested.ts';
import { readText } from '../read-text.ts';
import type { Content, Source } from '../types.ts';

type FieldsData = Library.FieldsData;

// Its default export arrives in one shape in Node, and in another under a bundler.
const { default: MsgReader }: typeof Library.default = createRequire(import.meta.url)('@kenjiuno/msgreader');
const utf8CodePage = 65_001;

export async function read(source: Source): Promise<Content> {
  const { buffer } = new Uint8Array(source.bytes);
  const { messageCodepage, internetCodepage } = new MsgReader(buffer).getFileData();
  // The texts of an older file are in the code page of the machine that saved it.
  const codePage = messageCodepage ?? (internetCodepage === utf8CodePage ? undefined : internetCodepage);
  const reader = new MsgReader(buffer);
  reader.parserConfig = { ansiEncoding: iconv.encodingExists(`cp${codePage}`) ? `cp${codePage}` : 'cp1252' };
  const fields = reader.getFileData();
  if (fields.error) throw damaged('MSG');

  const { recipients = [], attachments = [] } = fields;
  const listOf = (type: FieldsData['recipType']): string =>
    recipients
      .filter(({ recipType = 'to' }) => recipType === type)
      .flatMap(({ name, smtpAddress, email }) => mailbox(name, smtpAddress ?? internetAddress(email)) || [])
      .join(', ');
  const headers = {
    From: mailbox(fields.senderName, fields.senderSmtpAddress ?? internetAddress(fields.senderEmail)),
    To: listOf('to'),
    Cc: listOf('cc'),
    Bcc: listOf('bcc'),
    Date: fields.clientSubmitTime ?? fields.messageDeliveryTime,
    Start: fields.apptStartWhole,
    End: fields.apptEndWhole,
    Location: fields.apptLocation,
  };
  const files = attachments.map((attachment) => ({
    // One that is only a link to a file has no content.
    bytes:
      attachment.innerMsgContent || attachment.dataId !== undefined
        ? reader.getAttachment(attachment).content
        : new Uint8Array(),
    name: attachment.fileName ?? attachment.fileNameShort ?? attachment.name,
    type: attachment.attachMimeTag,
    contentId: attachment.pidContentId,
  }));
  const html = await htmlOf(fields, source);
  return writeMessage({ subject: fields.subject, headers, html, text: fields.body, attachments: files }, source);
}

/** Drops Exchange's internal X.500 addresses, which mean nothing to a reader. */
function internetAddress(address: string | undefined): string | undefined {
  return address?.includes('@') ? address : undefined;
}

/** Outlook most often keeps a message's HTML wrapped in RTF. */
async function htmlOf(
  { bodyHtml, html, compressedRtf, internetCodepage }: FieldsData,
  source: Source,
): Promise<string | undefined> {
  if (bodyHtml) return bodyHtml;
  if (html) return readText({ ...source, bytes: Buffer.from(html), charset: `cp${internetCodepage}` });
  if (!compressedRtf) return undefined;
  const rtf = Buffer.from(decompressRTF(Array.from(compressedRtf)));
  const wrapped = /\\from(html|text)/.exec(rtf.toString('latin1', 0, 200))?.[1];
  if (wrapped === 'text') return undefined;
  if (wrapped) return String(deEncapsulateSync(rtf, { decode: iconv.decode, warn() {} }).text);
  const formatted = await readNested({ bytes: rtf, forceType: 'rtf' }, { label: "The message's text" }, source);
  return typeof formatted === 'string' ? formatted : undefined;
}
