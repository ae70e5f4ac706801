import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Protocol } from 'devtools-protocol';
import { tempFolderHint, tempFolderProblem } from '../../temp-folder.ts';
import { CallError } from '../call-error.ts';
import { clip, type Journal } from '../journal.ts';

export const maxFileBytes = 100 * 2 ** 20;
/** Downloads that nobody asks for are dropped, oldest first, beyond these limits. */
const maxUnclaimed = 100;
const maxUnclaimedBytes = 500 * 2 ** 20;
const maxNameChars = 1000;

interface Download {
  guid: string;
  name: string;
  bytes: number;
  state: 'inProgress' | 'completed' | 'canceled' | 'tooLarge';
}

export interface DownloadedFile {
  name: string;
  bytes: Buffer;
}

function dropped(name: string, why: string): string {
  return `The download ${JSON.stringify(name)} was dropped: ${why}. waitFileDownload() collects one.`;
}

/** Chrome does not say whether the site or the disk failed. */
async function whyBrokenOff(name: string, bytes: number): Promise<CallError> {
  const problem = await tempFolderProblem(bytes);
  return problem
    ? new CallError('UNAVAILABLE', `${name} could not be saved: ${problem}`, { hint: tempFolderHint })
    : new CallError('NAVIGATION_FAILED', `the download of ${name} broke off`);
}

/** The downloads of one context. On disk they are named by Chrome's ids, never by what a site suggests. */
export class Downloads {
  /** Counts every download that has begun. */
  begun = 0;
  /** The latest file that a program claimed, until its text has been read. */
  unread?: { file: DownloadedFile; since: number };
  #unclaimed: Download[] = [];
  readonly #folder: string;
  readonly #journal: Journal;
  readonly #cancel: (guid: string) => void;

  constructor(folder: string, journal: Journal, cancel: (guid: string) => void) {
    this.#folder = folder;
    this.#journal = journal;
    this.#cancel = cancel;
  }

  get anyWaiting(): boolean {
    return this.#unclaimed.length > 0;
  }

  begin({ guid, suggestedFilename }: Protocol.Browser.DownloadWillBeginEvent): void {
    this.begun++;
    this.#unclaimed.push({ guid, name: clip(suggestedFilename, maxNameChars), bytes: 0, state: 'inProgress' });
    this.#makeRoom();
  }

  update({ guid, state, receivedBytes, totalBytes }: Protocol.Browser.DownloadProgressEvent): void {
    const download = this.#unclaimed.find((one) => one.guid === guid);
    if (download?.state !== 'inProgress') return;
    download.bytes = Math.max(download.bytes, receivedBytes, totalBytes);
    download.state = download.bytes > maxFileBytes ? 'tooLarge' : state;
    if (download.state === 'tooLarge') this.#refuse(download);
    else this.#makeRoom();
  }

  /** Takes the oldest download that has ended, if there is one. It stays if `requireRoom` throws. */
  claim(requireRoom: (bytes: number) => void): Promise<DownloadedFile | undefined> {
    const download = this.#unclaimed.find(({ state }) => state !== 'inProgress');
    if (download?.state === 'completed') requireRoom(download.bytes);
    return this.#take(download);
  }

  /** Takes the download that began last, once it has ended. */
  claimLatest(): Promise<DownloadedFile | undefined> {
    return this.#take(this.#unclaimed.at(-1));
  }

  /** Notes a file that a program has been given, downloaded or printed. */
  handOver(file: DownloadedFile): DownloadedFile {
    this.unread = { file, since: performance.now() };
    return file;
  }

  async #take(download: Download | undefined): Promise<DownloadedFile | undefined> {
    if (!download || download.state === 'inProgress') return undefined;
    try {
      const { guid, name, bytes, state } = download;
      if (state === 'completed') return this.handOver({ name, bytes: await readFile(join(this.#folder, guid)) });
      if (state === 'canceled') throw await whyBrokenOff(name, bytes);
      throw new CallError('LIMIT_EXCEEDED', `${name} is larger than the limit of ${maxFileBytes / 2 ** 20} MB`);
    } finally {
      this.#discard([download]);
    }
  }

  /** Keeps an old download from being mistaken for the one that an action is about to start. */
  discardAll(command: string): void {
    this.#drop(this.#unclaimed, `no message had collected it before ${command}`);
  }

  /** For a context that is about to close. */
  warningsOnClose(): string[] {
    return this.#unclaimed.map(({ name }) => dropped(name, 'nothing had collected it by the end'));
  }

  async removeAll(): Promise<void> {
    if (this.begun > 0) await rm(this.#folder, { recursive: true, force: true });
  }

  #makeRoom(): void {
    const onDisk = ({ state, bytes }: Download): number =>
      state === 'inProgress' || state === 'completed' ? bytes : 0;
    const isFull = (): boolean =>
      this.#unclaimed.length > maxUnclaimed ||
      this.#unclaimed.reduce((sum, one) => sum + onDisk(one), 0) > maxUnclaimedBytes;
    const why = `at most ${maxUnclaimed} files or ${maxUnclaimedBytes / 2 ** 20} MB wait to be collected`;
    while (isFull()) this.#drop(this.#unclaimed.slice(0, 1), why);
  }

  #drop(downloads: Download[], why: string): void {
    for (const { name } of downloads) this.#journal.warnings.add(dropped(name, why));
    this.#discard(downloads);
  }

  /** It may have arrived whole before Chrome told us its size. */
  #refuse({ guid }: Download): void {
    this.#cancel(guid);
    this.#remove(guid);
  }

  #remove(guid: string): void {
    rm(join(this.#folder, guid), { force: true }).catch(() => {});
  }

  #discard(downloads: Download[]): void {
    this.#unclaimed = this.#unclaimed.filter((one) => !downloads.includes(one));
    for (const { guid, state } of downloads) {
      if (state === 'inProgress') this.#cancel(guid);
      this.#remove(guid);
    }
  }
}
