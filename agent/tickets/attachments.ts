import { lookup } from 'mime-types';
import type { Image } from '../../llm/index.ts';
import type { BaasClient } from '../../sdk/client.ts';
import { HttpError } from '../../sdk/errors.ts';
import type { Attachment } from './ticket.ts';

const limits = {
  documents: { verb: 'read', count: 20, megabytes: 20 },
  // Within what every provider takes, once it is in base64.
  pictures: { verb: 'seen', count: 6, megabytes: 3.7 },
};
const maxDocumentCharacters = 60_000;

const pictureSignatures = { 'image/png': '\x89PNG', 'image/jpeg': 'ÿØÿ', 'image/gif': 'GIF8', 'image/webp': 'RIFF' };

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
  const kind = (lookup(name) || '') in pictureSignatures ? 'pictures' : 'documents';
  const { verb, count, megabytes } = limits[kind];
  if (kind === 'pictures' && !vision) return 'was not seen, since the model has no vision';
  if (/\.(mp4|mov|webm|mkv|avi|mp3|wav)$/i.test(name)) return 'was not read, since it is a recording';
  if (size > megabytes * 1_000_000) return `was not ${verb}, since it is over ${megabytes} MB`;
  if (read[kind].length === count) return `was not ${verb}, since only the newest ${count} ${kind} are`;
  const bytes = await file.read();
  if (!bytes) return 'could not be fetched';

  if (kind === 'pictures') {
    const start = bytes.toString('latin1', 0, 12);
    const [mimeType] = Object.entries(pictureSignatures).find(([, signature]) => start.startsWith(signature)) ?? [];
    if (!mimeType) return 'is not the picture that its name says';
    read.pictures.unshift({ name, mimeType, base64: bytes.toString('base64') });
    return mimeType === 'image/gif' ? 'was seen only by its first frame' : undefined;
  }
  try {
    const { markdown, warnings } = await client.convert({ name, bytes }, { signal });
    read.documents.unshift({ name, text: markdown.slice(0, maxDocumentCharacters) });
    if (markdown.length > maxDocumentCharacters) return 'was read only up to its 60,000th character';
    return warnings.length > 0 ? `was read with a warning: ${warnings.slice(0, 3).join(' ')}` : undefined;
  } catch (error) {
    // A plan is kept, so it must not be made without a file that only a passing fault held back.
    if (!(error instanceof HttpError) || ![400, 413, 415, 422].includes(error.status)) throw error;
    return `could not be read: ${error.message}`;
  }
}
