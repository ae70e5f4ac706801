import { unescape as decodeLeniently } from 'node:querystring';
import { ApiError } from '../errors.ts';
import { authorityOf, type Destination, normalizeHost } from './destination.ts';

/** A proxy that connections leave through. */
export interface UpstreamProxy extends Destination {
  protocol: 'http' | 'https' | 'socks5';
  credentials?: { username: string; password: string };
  /** The address for replies and logs, free of credentials. */
  display: string;
}

const schemes = new Map<string, { protocol: UpstreamProxy['protocol']; port: number }>([
  ['http', { protocol: 'http', port: 80 }],
  ['https', { protocol: 'https', port: 443 }],
  ['socks5', { protocol: 'socks5', port: 1080 }],
  ['socks5h', { protocol: 'socks5', port: 1080 }],
]);

// Not `URL`: it refuses the `/`, `#` and `?` that people leave unescaped in passwords.
const proxyPattern = /^(?:(?<scheme>\w+):\/\/)?(?:(?<user>.*)@)?(?<host>\[.*\]|[^:/]+)(?::(?<port>\d+))?\/?$/;
/** The pattern's time grows with the square of the length, and callers choose the text. */
const maxLength = 4_096;

/** Reads `host:port` or a proxy URL. Throws `INVALID_REQUEST`, never quoting the text, which may hold a password. */
export function parseUpstreamProxy(text: string): UpstreamProxy {
  const parts = (text.length <= maxLength && proxyPattern.exec(text.trim())?.groups) || {};
  const scheme = schemes.get(parts.scheme?.toLowerCase() ?? 'http');
  const host = normalizeHost(parts.host ?? '');
  const port = Number(parts.port ?? (parts.scheme && scheme?.port));
  if (!scheme || !host || !(port >= 1 && port <= 65_535)) {
    throw new ApiError('INVALID_REQUEST', 'A proxy must be host:port, or an http://, https:// or socks5:// URL.', {
      hint: 'With credentials, write http://user:password@host:port.',
    });
  }
  const [username = '', ...password] = parts.user?.split(':') ?? [];
  return {
    protocol: scheme.protocol,
    host,
    port,
    credentials: parts.user
      ? { username: decodeLeniently(username), password: decodeLeniently(password.join(':')) }
      : undefined,
    display: `${parts.scheme ? `${parts.scheme.toLowerCase()}://` : ''}${authorityOf({ host, port })}`,
  };
}
