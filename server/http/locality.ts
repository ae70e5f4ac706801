// Distinguishes the operator, calling from the server's own machine, from everyone else. Only the operator's pages may
// reach loopback addresses.
import type { IncomingMessage } from 'node:http';
import { hostname } from 'node:os';
import { classifyAddress } from '../network/addresses.ts';
import { destinationOf, fixedAddresses } from '../network/destination.ts';
import { defaultTenant, qaTenant } from '../tenants.ts';
import type { Exchange } from './exchange.ts';

const proxyHeader = /^(forwarded|via|x-forwarded-.*|x-original-.*|.*-(real|client|connecting)-ip)$/;

function namesThisMachine(host = ''): boolean {
  const name = URL.canParse(`http://${host}`) ? destinationOf(new URL(`http://${host}`))?.host : undefined;
  if (!name) return false;
  const [address] = fixedAddresses(name) ?? [];
  return address ? classifyAddress(address) === 'loopback' : name === hostname().toLowerCase();
}

/** A proxy adds a header, or passes on the name that its caller used. Unless told to do so, nginx speaks HTTP/1.0. */
function cameThroughProxy({ headers, httpVersion }: IncomingMessage): boolean {
  return (
    httpVersion === '1.0' ||
    !namesThisMachine(headers.host) ||
    Object.keys(headers).some((name) => proxyHeader.test(name))
  );
}

/** Whether the key itself sent it, and through no proxy. QA runs count as whoever started them: see `onwardHeaders`. */
export function isLocal({ caller, request }: Exchange): boolean {
  return [defaultTenant, qaTenant].includes(caller.tenant) && !cameThroughProxy(request);
}

/**
 * Headers for calls that the server makes on a caller's behalf, to itself or another node, so that they do not count as
 * local.
 */
export function onwardHeaders(exchange: Exchange): Record<string, string> {
  return isLocal(exchange) ? {} : { via: '1.1 baas' };
}
