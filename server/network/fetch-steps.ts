// What the fetches that the server makes for callers have in common.
import { unescape as decodeLeniently } from 'node:querystring';
import { formatSize } from '../../util/format.ts';
import { readCapped } from '../../util/http.ts';
import { ApiError } from '../errors.ts';

export const maxRedirects = 20;

export interface BodyLimit {
  /** Counted after decompression. */
  maxBytes: number;
  /** Told the length of each piece before it is kept. An `ApiError` that it throws ends the download. */
  onBytes?(length: number): void;
}

/** Where a response redirects to, if it does. Throws for an address that must not be followed. */
export function redirectOf(response: Response, from: URL): URL | undefined {
  const location = response.headers.get('location');
  if (location === null || ![301, 302, 303, 307, 308].includes(response.status)) return undefined;
  // A header is read as Latin-1, and sites write this one in UTF-8.
  const url = new URL(Buffer.from(location, 'latin1').toString(), from);
  if (!/^https?:$/.test(url.protocol)) throw new Error(`it redirects to a ${url.protocol} URL`);
  if (url.username || url.password) throw new Error('it redirects to a URL with a password');
  return url;
}

export function basicAuthorization(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

/** fetch refuses `user:password@` in a URL. */
export function moveCredentials(url: URL, headers: Headers): void {
  if ((url.username || url.password) && !headers.has('authorization'))
    headers.set('authorization', basicAuthorization(decodeLeniently(url.username), decodeLeniently(url.password)));
  url.username = '';
  url.password = '';
}

/** fetch says only "fetch failed", and keeps the reason in the cause. */
export function causeOf(error: unknown): unknown {
  return error instanceof Error && error.cause ? error.cause : error;
}

export function readBody(response: Response, limit: BodyLimit): Promise<Buffer> {
  const message = `The file is larger than the limit of ${formatSize(limit.maxBytes)}.`;
  return readCapped(response, { ...limit, tooLarge: () => new ApiError('TOO_LARGE', message) });
}
