import { isIP } from 'node:net';

/** `host` is a lower-case ASCII name, or an address without brackets. */
export interface Destination {
  host: string;
  port: number;
}

const defaultPorts: Record<string, number> = { 'http:': 80, 'ws:': 80, 'https:': 443, 'wss:': 443 };

/** Spells a host as a URL would, so that `0x7f.1` and `BÜCHER.example` each have one form. */
export function normalizeHost(text: string): string | undefined {
  const host = isIP(text) === 6 ? `[${text}]` : text;
  if (!/^(\[[\da-f:.]+\]|[^\s/\\?#@:*%,]+)$/i.test(host) || !URL.canParse(`http://${host}`)) return undefined;
  return withoutBrackets(new URL(`http://${host}`).hostname);
}

/** Undefined for a URL that opens no connection, such as `data:`. */
export function destinationOf(url: URL): Destination | undefined {
  const defaultPort = defaultPorts[url.protocol];
  if (defaultPort === undefined) return undefined;
  return { host: withoutBrackets(url.hostname), port: url.port ? Number(url.port) : defaultPort };
}

export function authorityOf({ host, port }: Destination): string {
  return `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
}

/** The addresses of a host that needs no DNS. As in Chrome, every name under `localhost` is loopback. */
export function fixedAddresses(host: string): string[] | undefined {
  if (isIP(host)) return [host];
  return /(^|\.)localhost\.?$/.test(host) ? ['127.0.0.1', '::1'] : undefined;
}

function withoutBrackets(hostname: string): string {
  return hostname.replace(/^\[|\]$/g, '');
}
