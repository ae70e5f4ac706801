import { type PageNode, parseSnapshot } from './snapshot.ts';

/** The page at one moment. */
export interface View {
  url: string;
  snapshot: string;
  page: PageNode;
  /** The text that became visible since the last action began. */
  appeared: string[];
  /** The messages that it shows as errors. */
  errors: { text: string; signs: string[] }[];
  flaws: { unreadable: string[]; brokenPictures: string[] };
  /** False if the page has not answered the last action's clicks in any way. */
  hasReacted: boolean;
  /** In `Date.now()`. */
  takenAt: number;
  /** The texts of the regions whose changes the target ignores. */
  ignored: string[];
  tabs: unknown[];
  /** A JPEG in base64. */
  screenshot?: string;
  /** What the last action downloaded. */
  download?: { name: string; bytes: Buffer; text: string };
}

export const blankView: View = {
  url: 'about:blank',
  snapshot: '',
  page: parseSnapshot(''),
  appeared: [],
  errors: [],
  flaws: { unreadable: [], brokenPictures: [] },
  hasReacted: true,
  takenAt: 0,
  ignored: [],
  tabs: [],
};

/** What `getDownload()` gives. */
export function describeDownload({ download }: View): { name: string; size: number; text: string } | undefined {
  return download && { name: download.name, size: download.bytes.length, text: download.text };
}
