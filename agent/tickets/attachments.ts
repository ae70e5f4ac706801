import { lookup } from 'mime-types';
import type { Image } from '../../llm/index.ts';
import { type BaasClient, HttpError } from '../../sdk/index.ts';
import type { Attachment } from './ticket.ts';

const maxDocumentBytes = 20_000_000;
const maxDocumentCharacters = 60_000;
const maxDocuments = 20;
// Within what every provider takes, once it is in base64.
const maxPictureBytes = 3_700_000;
const maxPictures = 6;

const pictureSignatures = { 'image/png': '\x89PNG', 'image/jpeg': 'ÿØÿ', 'image/gif': 'GIF8', 'image/webp': 'RIFF' };

const typeOf = ({ name }: Attachment): string => lookup(name) || '';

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
    const add = typeOf(file) in pictureSignatures ? addPicture : addDocument;
    const problem = await add(file, read, options);
    if (problem) read.warnings.unshift(`The attachment ${file.name} ${problem}${problem.endsWith('.') ? '' : '.'}`);
  }
  return read;
}

async function addPicture(
  file: Attachment,
  { pictures }: ReadAttachments,
  { vision }: Options,
): Promise<string | undefined> {
  if (!vision) return 'was not seen, since the model has no vision';
  if (file.size > maxPictureBytes) return 'was not seen, since it is over 3.7 MB';
  if (pictures.length === maxPictures) return `was not seen, since only the newest ${maxPictures} pictures are`;
  const bytes = await file.read();
  if (!bytes) return 'could not be fetched';
  const start = bytes.toString('latin1', 0, 12);
  const [mimeType] = Object.entries(pictureSignatures).find(([, signature]) => start.startsWith(signature)) ?? [];
  if (!mimeType) return 'is not the picture that its name says';
  pictures.unshift({ name: file.name, mimeType, base64: bytes.toString('base64') });
  return undefined;
}

async function addDocument(
  file: Attachment,
  { documents }: ReadAttachments,
  { client, signal }: Options,
): Promise<string | undefined> {
  const { name, size } = file;
  if (/\.(mp4|mov|webm|mkv|avi|mp3|wav)$/i.test(name)) return 'was not read, since it is a recording';
  if (size > maxDocumentBytes) return 'was not read, since it is over 20 MB';
  if (documents.length === maxDocuments) return `was not read, since only the newest ${maxDocuments} documents are`;
  const bytes = await file.read();
  if (!bytes) return 'could not be fetched';
  try {
    const { markdown } = await client.convert({ name, bytes }, { signal });
    documents.unshift({ name, text: markdown.slice(0, maxDocumentCharacters) });
    return markdown.length > maxDocumentCharacters ? 'was read only up to its 60,000th character' : undefined;
  } catch (error) {
    // A plan is kept, so it must not be made without a file that only a passing fault held back.
    if (!(error instanceof HttpError) || ![400, 413, 415, 422].includes(error.status)) throw error;
    return `could not be read: ${error.message}`;
  }
}
