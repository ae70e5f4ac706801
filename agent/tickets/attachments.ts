import { lookup } from 'mime-types';
import type { Image } from '../../llm/index.ts';
import type { BaasClient } from '../../sdk/client.ts';
import { HttpError } from '../../sdk/errors.ts';
import type { Attachment } from './ticket.ts';

const limits = {
  documents: { count: 20, megabytes: 20 },
  // Within what every provider takes, once it is in base64.
  pictures: { count: 6, megabytes: 3.7 },
};
const maxDocumentCharacters = 60_000;

const pictureTypes = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

export interface ReadAttachments {
  documents: { name: string; text: string }[];
  pictures: (Image & { name: string })[];
  /** One for each file that was not read in full. */
  warnings: string[];
}

interface Options {
  client: BaasClient;
  vision: boolean;
  signal: AbortSignal;
}

/** Where there are too many, the newest are read. */
export async function readAttachments(attachments: Attachment[], options: Options): Promise<ReadAttachments> {
  const read: ReadAttachments = { documents: [], pictures: [], warnings: [] };
  for (const file of attachments.toReversed()) {
    const problem = await add(file, read, options);
    if (problem) read.warnings.unshift(`The attachment ${file.name} ${problem}${problem.endsWith('.') ? '' : '.'}`);
  }
  return read;
}

/** Says what kept the file from being read in full. */
async function add(file: Attachment, read: ReadAttachments, options: Options): Promise<string | undefined> {
  const { name, size } = file;
  const { client, vision, signal } = options;
  const isPicture = pictureTypes.includes(lookup(name) || '');
  const unseen = isPicture ? whyUnseen(file, read, vision) : undefined;
  if (/\.(mp4|mov|webm|mkv|avi|mp3|wav)$/i.test(name)) return 'was not read, since it is a recording';
  const isSeen = isPicture && !unseen;
  const { count, megabytes } = limits.documents;
  if (size > megabytes * 1_000_000) return `was not read, since it is over ${megabytes} MB`;
  if (!isSeen && read.documents.length === count) return `was not read, since only the newest ${count} documents are`;
  const bytes = await file.read();
  if (!bytes) return 'could not be fetched';

  if (isSeen) {
    // It is slow to load, and most runs have no ticket.
    const { fileTypeFromBuffer } = await import('file-type');
    const mimeType = (await fileTypeFromBuffer(bytes).catch(() => undefined))?.mime.replace('apng', 'png');
    if (!mimeType || !pictureTypes.includes(mimeType)) return 'is not the picture that its name says';
    read.pictures.unshift({ name, mimeType, base64: bytes.toString('base64') });
    return mimeType === 'image/gif' ? 'was seen only by its first frame' : undefined;
  }
  try {
    const { markdown, warnings } = await client.convert({ name, bytes }, { signal });
    read.documents.unshift({ name, text: markdown.slice(0, maxDocumentCharacters) });
    if (markdown.length > maxDocumentCharacters) return 'was read only up to its 60,000th character';
    const warned = warnings.slice(0, 3).join(' ');
    if (unseen) return `was not seen, since ${unseen}. Its text was read by OCR. ${warned}`.trim();
    return warned ? `was read with a warning: ${warned}` : undefined;
  } catch (error) {
    // A plan is kept, so it must not be made without a file that only a passing fault held back.
    if (!(error instanceof HttpError) || ![400, 413, 415, 422].includes(error.status)) throw error;
    return `${unseen ? `was not seen, since ${unseen}, and ` : ''}could not be read: ${error.message}`;
  }
}

/** The text of a picture that the model cannot be shown is read by the server's OCR. */
function whyUnseen({ size }: Attachment, { pictures }: ReadAttachments, vision: boolean): string | undefined {
  const { count, megabytes } = limits.pictures;
  if (!vision) return 'the model has no vision';
  if (size > megabytes * 1_000_000) return `it is over ${megabytes} MB`;
  return pictures.length === count ? `only the newest ${count} pictures are` : undefined;
}
