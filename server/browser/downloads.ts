import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Protocol } from 'devtools-protocol';
import { StepError } from './step-error.ts';

export const MAX_FILE_BYTES = 100 * 2 ** 20;
/** Downloads that nobody asks for are dropped, oldest first, beyond this many. */
const MAX_UNCLAIMED = 20;

interface Download {
  guid: string;
  name: string;
  state: 'inProgress' | 'completed' | 'canceled' | 'tooLarge';
}

export interface DownloadedFile {
  name: string;
  bytes: Buffer;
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
    private readonly cancel: (guid: string) => void,
  ) {}

  get anyWaiting(): boolean {
    return this.unclaimed.length > 0;
  }

  begin({ guid, suggestedFilename }: Protocol.Browser.DownloadWillBeginEvent): void {
    this.begun++;
    this.unclaimed.push({ guid, name: suggestedFilename, state: 'inProgress' });
    this.discard(this.unclaimed.slice(0, -MAX_UNCLAIMED));
  }

  update({ guid, state, receivedBytes, totalBytes }: Protocol.Browser.DownloadProgressEvent): void {
    const download = this.unclaimed.find((one) => one.guid === guid);
    if (download?.state !== 'inProgress') return;
    download.state = Math.max(receivedBytes, totalBytes) > MAX_FILE_BYTES ? 'tooLarge' : state;
    if (download.state === 'tooLarge') this.cancel(guid);
  }

  /** Takes the oldest download that has ended, if there is one. */
  claim(): Promise<DownloadedFile | undefined> {
    return this.take(this.unclaimed.find(({ state }) => state !== 'inProgress'));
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
      const { guid, name, state } = download;
      if (state === 'completed') return this.handOver({ name, bytes: await readFile(join(this.folder, guid)) });
      if (state === 'canceled') throw new StepError('NAVIGATION_FAILED', `the download of ${name} broke off`);
      throw new StepError('LIMIT_EXCEEDED', `${name} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`);
    } finally {
      this.discard([download]);
    }
  }

  /** So that an old file is never taken for the one that an action is about to fetch. */
  discardAll(): void {
    this.discard(this.unclaimed);
  }

  async removeAll(): Promise<void> {
    if (this.begun > 0) await rm(this.folder, { recursive: true, force: true });
  }

  private discard(downloads: Download[]): void {
    this.unclaimed = this.unclaimed.filter((one) => !downloads.includes(one));
    for (const { guid, state } of downloads) {
      if (state === 'inProgress') this.cancel(guid);
      rm(join(this.folder, guid), { force: true }).catch(() => {});
    }
  }
}
