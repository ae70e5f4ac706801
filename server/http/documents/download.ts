import { setTimeout as sleep } from 'node:timers/promises';
import type { DocumentFile } from '../../documents/index.ts';
import { ApiError } from '../../errors.ts';
import { fetchFile } from '../../network/index.ts';
import { chooseUpstream } from '../../sessions/upstream.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Exchange } from '../exchange.ts';
import { isLocal } from '../locality.ts';
import { readOwnFile } from './own-files.ts';
import type { Fetching } from './requests.ts';

export interface Download extends Fetching {
  url: string;
  maxBytes?: number;
  defaultUserAgent?: string;
}

const mostAttempts = 10;
const longestTimerMs = 2 ** 31 - 1;

/** The default where the established protocol fixes none. Some sites refuse a request with no user agent. */
export const ownUserAgent = 'Mozilla/5.0 (compatible; BaaS)';

export const timeoutOf = ({ timeout }: Fetching): number => Math.min(Math.ceil(timeout || 30_000), longestTimerMs);

/** A plain GET under the network policy, tried up to `maxAttempts` times. */
export async function download(
  dependencies: Dependencies,
  request: Download,
  exchange: Exchange,
): Promise<DocumentFile> {
  const { config, documents } = dependencies;
  const { signal } = exchange;
  const policy = dependencies.policy.forCaller(isLocal(exchange));
  const { url, maxAttempts = 1, maxBytes = documents.limits.maxBytes } = request;
  const own = await readOwnFile(dependencies, url, { maxBytes, timeoutMs: timeoutOf(request), signal });
  if (own) {
    exchange.holdFetched(own.bytes.length);
    return own;
  }
  const upstream = chooseUpstream(config, request);
  const namesAgent = Object.keys(request.headers ?? {}).some((name) => name.toLowerCase() === 'user-agent');
  const headers = {
    ...request.headers,
    ...(!namesAgent && { 'user-agent': request.userAgent ?? request.defaultUserAgent ?? '*' }),
  };
  const options = {
    headers,
    maxBytes,
    onBytes: (length: number) => exchange.holdFetched(length),
    upstream: upstream?.proxy,
    trusted: upstream?.trusted,
    ignoreHTTPSErrors: request.ignoreHTTPSErrors,
  };

  for (let attempt = 1; ; attempt++) {
    const deadline = AbortSignal.timeout(timeoutOf(request));
    try {
      const file = await fetchFile(policy, url, { ...options, signal: AbortSignal.any([signal, deadline]) });
      if (file.status !== 200) throw new ApiError('FETCH_FAILED', `The URL was answered with ${file.status}, not 200.`);
      return { bytes: file.bytes, name: file.fileName, type: file.contentType, baseUrl: baseUrlOf(file.url) };
    } catch (error) {
      // Reading `deadline` here also keeps it alive: a signal that only `AbortSignal.any` holds may be collected.
      const mayPass = deadline.aborted || hasCode(error, 'FETCH_FAILED');
      if (!mayPass || attempt >= Math.min(maxAttempts, mostAttempts)) throw error;
    }
    await sleep(100 * attempt, undefined, { signal });
  }
}

export function hasCode(error: unknown, ...codes: ApiError['code'][]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.code);
}

/** Without credentials, which would otherwise be written into every link. */
export function baseUrlOf(address: string): string | undefined {
  if (!/^https?:/.test(address)) return undefined;
  return Object.assign(new URL(address), { username: '', password: '' }).href;
}
