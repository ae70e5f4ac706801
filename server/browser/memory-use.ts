// What a context's pages make the server keep.

import { CallError } from './call-error.ts';
import type { BrowserContext } from './context.ts';

/** Chrome allows 2 MB for one address, and a page may have a thousand frames. */
const maxAddressChars = 16_000_000;
const longAddressChars = 2000;

function addressChars({ tabs }: BrowserContext): number {
  const frames = tabs.flatMap((tab) => [...tab.frames.values()]);
  return frames.reduce((sum, { url, navigation }) => sum + url.length + (navigation?.url.length ?? 0), 0);
}

/** Addresses are kept whole, so there is a limit on those of a context together. */
export function limitAddresses(context: BrowserContext, latest: string): void {
  if (latest.length > longAddressChars && addressChars(context) > maxAddressChars)
    context.lose(new CallError('LIMIT_EXCEEDED', 'the page was stopped: the addresses of its frames are too long'));
}

/** An estimate, for the server's memory budget. */
export function heldBytes(context: BrowserContext): number {
  const { journal, traffic, copies, downloads, faults, routes, scripts, clipboard, video, networkLog } = context;
  const chars = addressChars(context) + copies.chars;
  const parts = [journal, traffic, faults.exchanges, routes, scripts, clipboard, video, networkLog];
  return parts.reduce((sum, part) => sum + (part?.bytes ?? 0), 2 * chars + (downloads.unread?.file.bytes.length ?? 0));
}

/** Gives up about this much of the recordings, which are not worth the life of the page. */
export function shrinkRecordings({ video, networkLog, journal }: BrowserContext, bytes: number): void {
  const held = (): number => (video?.bytes ?? 0) + (networkLog?.bytes ?? 0);
  const before = held();
  while (before - held() < bytes && (video?.shrink() || networkLog?.shrink()));
  if (held() < before) journal.warnings.add('Part of the recording was dropped: the server has no more memory for it.');
}
