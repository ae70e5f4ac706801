import { createHmac, randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ApiError } from '../errors.ts';
import { cannotWrite, tempFolderHint } from '../temp-folder.ts';
import { type FileStore, fileTypes, linkLifeMinutes, type NewFile, type SaveContext } from './store.ts';

export interface StoredFile {
  id: string;
  path: string;
  type: string;
  size: number;
  owner?: string;
  expiresAt: number;
}

const sweepEveryMs = 60_000;

/** Files in a temporary folder, behind signed links. They last until they expire, make room, or the server stops. */
export class LocalFiles implements FileStore {
  readonly #folder = join(tmpdir(), `baas-files-${process.pid}-${randomUUID()}`);
  readonly #key = randomBytes(32);
  /** Oldest first. */
  readonly #files = new Map<string, StoredFile>();
  readonly #bytesByOwner = new Map<string | undefined, number>();
  readonly #sweeper = setInterval(() => this.#sweep(), sweepEveryMs).unref();
  readonly #maxBytes: number;
  #totalBytes = 0;
  #closed = false;

  constructor(maxBytes = 2 ** 30) {
    this.#maxBytes = maxBytes;
  }

  async save({ bytes, extension }: NewFile, { owner, serverUrl, node }: SaveContext): Promise<string> {
    if (this.#closed) throw new ApiError('UNAVAILABLE', 'The server is shutting down.');
    if (bytes.length > this.#maxBytes) throw new ApiError('TOO_LARGE', 'The file is too large to be kept here.');
    const id = `${randomUUID()}.${extension}`;
    const path = join(this.#folder, id);
    await this.#write(path, bytes);

    while (this.#totalBytes + bytes.length > this.#maxBytes) this.#dropOldestOfLargestOwner();
    const expires = Math.floor(Date.now() / 1000) + linkLifeMinutes * 60;
    const file = { id, path, type: fileTypes[extension], size: bytes.length, owner, expiresAt: expires * 1000 };
    this.#files.set(id, file);
    this.#count(owner, file.size);
    const query = `expires=${expires}${node ? `&node=${node}` : ''}&signature=${this.#sign(id, String(expires))}`;
    return `${serverUrl}/api/files/${id}?${query}`;
  }

  /** Whether this store made the link, under whatever host name. */
  made(link: URL): boolean {
    const given = Buffer.from(link.searchParams.get('signature') ?? '');
    const expected = Buffer.from(this.#sign(idOf(link), link.searchParams.get('expires') ?? ''));
    return given.length === expected.length && timingSafeEqual(given, expected);
  }

  open(link: URL): StoredFile {
    if (!this.made(link)) {
      throw new ApiError('FORBIDDEN', 'This link is not valid.', {
        hint: 'Use the whole link, with its query. Links end when the server that made them stops.',
      });
    }
    const file = this.#files.get(idOf(link));
    if (file && file.expiresAt > Date.now()) return file;
    throw linkExpired();
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#sweeper);
    await rm(this.#folder, { recursive: true, force: true, maxRetries: 2 }).catch(() => {});
  }

  async #write(path: string, bytes: Uint8Array): Promise<void> {
    try {
      // Done on every write, since systems clean their temporary folders.
      await mkdir(this.#folder, { recursive: true, mode: 0o700 });
      await writeFile(path, bytes);
    } catch (cause) {
      await rm(path, { force: true }).catch(() => {});
      throw new ApiError('UNAVAILABLE', `The file was not kept: ${cannotWrite(cause)}.`, {
        hint: tempFolderHint,
        cause,
      });
    }
  }

  #sign(id: string, expires: string): string {
    return createHmac('sha256', this.#key)
      .update(JSON.stringify([id, expires]))
      .digest('base64url');
  }

  #sweep(): void {
    for (const file of this.#files.values()) if (file.expiresAt <= Date.now()) this.#drop(file);
  }

  /** A tenant that fills the store loses its own files, not those of others. */
  #dropOldestOfLargestOwner(): void {
    const [largest] = [...this.#bytesByOwner].reduce((one, other) => (other[1] > one[1] ? other : one));
    for (const file of this.#files.values()) {
      if (file.owner !== largest) continue;
      this.#drop(file);
      return;
    }
  }

  #drop({ id, path, owner, size }: StoredFile): void {
    this.#files.delete(id);
    this.#count(owner, -size);
    // What cannot be removed now goes with the folder.
    rm(path, { force: true }).catch(() => {});
  }

  #count(owner: string | undefined, bytes: number): void {
    const held = (this.#bytesByOwner.get(owner) ?? 0) + bytes;
    if (held > 0) this.#bytesByOwner.set(owner, held);
    else this.#bytesByOwner.delete(owner);
    this.#totalBytes += bytes;
  }
}

/** Also for a file that the system has cleared out of its temporary folder. */
export function linkExpired(): ApiError {
  return new ApiError('NOT_FOUND', 'This link has expired.', { hint: 'Send the request that made it again.' });
}

function idOf({ pathname }: URL): string {
  return pathname.slice(pathname.lastIndexOf('/') + 1);
}
