import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Protocol } from 'devtools-protocol';
import { tempFolderHint, tempFolderProblem } from '../temp-folder.ts';
import { clip, type Journal } from './journal.ts';
import { StepError } from './step-error.ts';

export const MAX_FILE_BYTES = 100 * 2 ** 20;
/** Downloads that nobody asks for are dropped, oldest first, beyond these limits. */
const MAX_UNCLAIMED = 100;
const MAX_UNCLAIMED_BYTES = 500 * 2 ** 20;
const MAX_NAME_CHARS = 1000;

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
async function whyBrokenOff(name: string, bytes: number): Promise<StepError> {
  const problem = await tempFolderProblem(bytes);
  return problem
    ? new StepError('UNAVAILABLE', `${name} could not be saved: ${problem}`, { hint: tempFolderHint })
    : new StepError('NAVIGATION_FAILED', `the download of ${name} broke off`);
}

/** The downloads of one context. On disk they are named by Chrome's ids, never by what a site suggests. */
export class Downloads {
  /** Counts every download that has begun. */
  begun = 0;
  /** The latest file that a program claimed, until its text has been read. */
  unread?: { file: DownloadedFile; since: number };
  private unclaimed: Download[] = [];

  constructor(
    private readonly folder: string,
    private readonly journal: Journal,
    private readonly cancel: (guid: string) => void,
  ) {}

  get anyWaiting(): boolean {
    return this.unclaimed.length > 0;
  }

  begin({ guid, suggestedFilename }: Protocol.Browser.DownloadWillBeginEvent): void {
    this.begun++;
    this.unclaimed.push({ guid, name: clip(suggestedFilename, MAX_NAME_CHARS), bytes: 0, state: 'inProgress' });
    this.makeRoom();
  }

  update({ guid, state, receivedBytes, totalBytes }: Protocol.Browser.DownloadProgressEvent): void {
    const download = this.unclaimed.find((one) => one.guid === guid);
    if (download?.state !== 'inProgress') return;
    download.bytes = Math.max(download.bytes, receivedBytes, totalBytes);
    download.state = download.bytes > MAX_FILE_BYTES ? 'tooLarge' : state;
    if (download.state === 'tooLarge') this.refuse(download);
    else this.makeRoom();
  }

  /** Takes the oldest download that has ended, if there is one. It stays if `requireRoom` throws. */
  claim(requireRoom: (bytes: number) => void): Promise<DownloadedFile | undefined> {
    const download = this.unclaimed.find(({ state }) => state !== 'inProgress');
    if (download?.state === 'completed') requireRoom(download.bytes);
    return this.take(download);
  }

  /** Takes the download that began last, once it has ended. */
  claimLatest(): Promise<DownloadedFile | undefined> {
    return this.take(this.unclaimed.at(-1));
  }

  /** Notes a file that a program has been given, downloaded or printed. */
  handOver(file: DownloadedFile): DownloadedFile {
    this.unread = { file, since: performance.now() };
    return file;
  }

  private async take(download: Download | undefined): Promise<DownloadedFile | undefined> {
    if (!download || download.state === 'inProgress') return undefined;
    try {
      const { guid, name, bytes, state } = download;
      if (state === 'completed') return this.handOver({ name, bytes: await readFile(join(this.folder, guid)) });
      if (state === 'canceled') throw await whyBrokenOff(name, bytes);
      throw new StepError('LIMIT_EXCEEDED', `${name} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`);
    } finally {
      this.discard([download]);
    }
  }

  /** So that an old file is never taken for the one that an action is about to fetch. */
  discardAll(command: string): void {
    this.drop(this.unclaimed, `no message had collected it before ${command}`);
  }

  /** For a context that is about to close. */
  warningsOnClose(): string[] {
    return this.unclaimed.map(({ name }) => dropped(name, 'nothing had collected it by the end'));
  }

  async removeAll(): Promise<void> {
    if (this.begun > 0) await rm(this.folder, { recursive: true, force: true });
  }

  private makeRoom(): void {
    const onDisk = ({ state, bytes }: Download): number =>
      state === 'inProgress' || state === 'completed' ? bytes : 0;
    const isFull = (): boolean =>
      this.unclaimed.length > MAX_UNCLAIMED ||
      this.unclaimed.reduce((sum, one) => sum + onDisk(one), 0) > MAX_UNCLAIMED_BYTES;
    const why = `at most ${MAX_UNCLAIMED} files or ${MAX_UNCLAIMED_BYTES / 2 ** 20} MB wait to be collected`;
    while (isFull()) this.drop(this.unclaimed.slice(0, 1), why);
  }

  private drop(downloads: Download[], why: string): void {
    for (const { name } of downloads) this.journal.warnings.add(dropped(name, why));
    this.discard(downloads);
  }

  /** It may have arrived whole before Chrome told us its size. */
  private refuse({ guid }: Download): void {
    this.cancel(guid);
    this.remove(guid);
  }

  private remove(guid: string): void {
    rm(join(this.folder, guid), { force: true }).catch(() => {});
  }

  private discard(downloads: Download[]): void {
    this.unclaimed = this.unclaimed.filter((one) => !downloads.includes(one));
    for (const { guid, state } of downloads) {
      if (state === 'inProgress') this.cancel(guid);
      this.remove(guid);
    }
  }
}
