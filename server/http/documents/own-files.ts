import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { formatSize } from '../../../util/format.ts';
import { tooLarge } from '../../documents/errors.ts';
import type { DocumentFile } from '../../documents/index.ts';
import { ApiError } from '../../errors.ts';
import { linkExpired } from '../../files/index.ts';
import type { Dependencies } from '../dependencies.ts';

interface Limits {
  maxBytes: number;
  timeoutMs: number;
  signal: AbortSignal;
}

/**
 * The file behind a link that this server, or another node of its cluster, made. The policy denies their addresses, yet
 * such a file is a fair thing to send back. Undefined for any other URL.
 */
export async function readOwnFile(
  { localFiles, cluster }: Dependencies,
  url: string,
  limits: Limits,
): Promise<DocumentFile | undefined> {
  if (!URL.canParse(url)) return undefined;
  const link = new URL(url);
  if (localFiles.made(link)) {
    const { path, id, type, size } = localFiles.open(link);
    requireFit(size, limits);
    const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' ? linkExpired() : error;
    });
    return { bytes, name: id, type };
  }
  // Only the route that needs no key is asked, so a link leads to nothing that its signature does not open.
  const path = /\/api\/files\/[\da-f-]{36}\.\w+$/.exec(link.pathname)?.[0];
  const nodeId = link.searchParams.get('node');
  const nodeUrl = path && nodeId && (await cluster?.urlOfPeer(nodeId));
  return nodeUrl ? fetchFromNode(new URL(path + link.search, nodeUrl), limits) : undefined;
}

async function fetchFromNode(url: URL, limits: Limits): Promise<DocumentFile> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), limits.timeoutMs);
  try {
    const reply = await fetch(url, { signal: AbortSignal.any([limits.signal, stop.signal]), redirect: 'error' });
    if (reply.status === 403) throw new ApiError('FORBIDDEN', 'This link is not valid.');
    if (reply.status === 404) throw linkExpired();
    if (!reply.ok) throw new Error(`It answered ${reply.status}.`);
    requireFit(Number(reply.headers.get('content-length')), limits);
    const type = reply.headers.get('content-type') ?? undefined;
    return { bytes: Buffer.from(await reply.arrayBuffer()), name: posix.basename(url.pathname), type };
  } catch (cause) {
    if (cause instanceof ApiError || limits.signal.aborted) throw cause;
    throw new ApiError('UNAVAILABLE', 'The server that keeps this file did not answer.', {
      retryAfterSeconds: 2,
      cause,
    });
  } finally {
    clearTimeout(timer);
    // Drops a body that was left unread.
    stop.abort();
  }
}

function requireFit(size: number, { maxBytes }: Limits): void {
  if (size > maxBytes) throw tooLarge(`The file is larger than the limit of ${formatSize(maxBytes)}.`);
}
