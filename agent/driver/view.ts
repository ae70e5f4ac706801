import { lettersOf } from '../base/text.ts';
import { descendants, type PageNode, parseSnapshot } from './snapshot.ts';

/** The page at one moment. */
export interface View {
  url: string;
  snapshot: string;
  page: PageNode;
  /** The text that became visible since the last action began. */
  appeared: string[];
  /** The messages that it shows as errors. */
  errors: { text: string; signs: string[] }[];
  flaws: { unreadable: string[]; overprinted: string[]; brokenPictures: string[]; isUnstyled: boolean };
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
  flaws: { unreadable: [], overprinted: [], brokenPictures: [], isUnstyled: false },
  hasReacted: true,
  takenAt: 0,
  ignored: [],
  tabs: [],
};

/** What `getDownload()` gives. */
export function describeDownload({ download }: View): { name: string; size: number; text: string } | undefined {
  return download && { name: download.name, size: download.bytes.length, text: download.text };
}

/** The texts that appeared and are gone. What the page shows now, or showed earlier, was only redrawn. */
export function passingTexts({ appeared, page }: Pick<View, 'appeared' | 'page'>, earlier?: View): string[] {
  const nodes = [page, earlier?.page].flatMap((one) => (one ? descendants(one) : []));
  const known = lettersOf(nodes.map(({ name, value }) => name + value).join(''));
  return appeared.filter((text) => !known.includes(lettersOf(text)));
}
