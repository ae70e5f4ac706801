import { baseUrlHeader } from '../../sdk/transport.ts';
import type { Exchange } from './exchange.ts';

/**
 * Where the caller reaches this server, for a link in its reply. A forged header affects only that caller's own link.
 */
export function publicUrlOf(exchange: Exchange): string {
  const { request } = exchange;
  const stated = URL.parse(request.get(baseUrlHeader) ?? '');
  if (stated && /^https?:$/.test(stated.protocol)) return stated.origin + stated.pathname.replace(/\/$/, '');

  const first = (header: string): string | undefined => request.get(header)?.split(',')[0]?.trim();
  const forwarded = (name: string): string | undefined =>
    new RegExp(`(?:^|;)\\s*${name}="?([^";]+)`, 'i').exec(first('forwarded') ?? '')?.[1];
  const scheme = (forwarded('proto') ?? first('x-forwarded-proto')) === 'https' ? 'https' : 'http';
  const outerHost = forwarded('host') || first('x-forwarded-host');
  const { localPort } = request.socket;
  const host = outerHost || first('host') || `localhost:${localPort}`;
  const isProxied = ['forwarded', 'x-forwarded-for', 'x-forwarded-proto', 'x-real-ip'].some(first);
  if (isProxied && !outerHost && host.endsWith(`:${localPort}`)) {
    exchange.warn(
      `Links name ${host}, which may be only the address behind a proxy. Have the proxy pass the Host header on, or set BAAS_PUBLIC_URL.`,
    );
  }
  const port = /:\d+$/.test(host) ? undefined : first('x-forwarded-port')?.match(/^\d+$/)?.[0];
  return `${scheme}://${host}${port && port !== { http: '80', https: '443' }[scheme] ? `:${port}` : ''}`;
}
