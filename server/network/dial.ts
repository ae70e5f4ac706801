import { lookup } from 'node:dns/promises';
import { connect, isIP, type Socket } from 'node:net';
import { authorityOf, type Destination, fixedAddresses } from './destination.ts';
import { ConnectionError, unreachable } from './failure.ts';
import type { NetworkPolicy } from './policy.ts';

/** Below the 30 s after which Chrome gives up on a SOCKS proxy, so that the reason is known by then. */
export const connectTimeoutMs = 25_000;
const nextAddressAfterMs = 250;

/** The addresses to connect to. Without a policy, the destination is the operator's own and is not checked. */
export async function resolve(destination: Destination, policy: NetworkPolicy | undefined): Promise<string[]> {
  policy?.checkName(destination);
  const addresses = fixedAddresses(destination.host) ?? (await lookUp(destination));
  return policy?.allowedAddresses(destination, addresses) ?? addresses;
}

/** Resolves once and connects to an address that was checked, so a name cannot change its answer in between. */
export async function dial(
  destination: Destination,
  policy: NetworkPolicy | undefined,
  signal?: AbortSignal,
): Promise<Socket> {
  const addresses = await resolve(destination, policy);
  signal?.throwIfAborted();
  return connectToFirst(destination, alternateFamilies(addresses), signal);
}

async function lookUp(destination: Destination): Promise<string[]> {
  try {
    return (await lookup(destination.host, { all: true })).map(({ address }) => address);
  } catch (error) {
    throw unreachable(destination, error);
  }
}

function alternateFamilies(addresses: string[]): string[] {
  const preferred = addresses.filter((address) => isIP(address) === isIP(addresses[0] ?? ''));
  const others = addresses.filter((address) => !preferred.includes(address));
  return [...preferred.flatMap((address) => [address, ...others.splice(0, 1)]), ...others];
}

/** Node's own `autoSelectFamily` drops an attempt when it starts the next, which fails on slow links. This races them. */
function connectToFirst(destination: Destination, addresses: string[], signal?: AbortSignal): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const waiting = [...addresses];
    const attempts = new Set<Socket>();
    let firstError: unknown;

    const stagger = setInterval(tryNext, nextAddressAfterMs);
    const deadline = setTimeout(() => {
      const message = `Could not reach ${authorityOf(destination)}: the connection timed out.`;
      fail(new ConnectionError('net::ERR_CONNECTION_TIMED_OUT', message));
    }, connectTimeoutMs);
    const onAbort = (): void => fail(signal?.reason);
    signal?.addEventListener('abort', onAbort);
    tryNext();

    function tryNext(): void {
      const host = waiting.shift();
      if (host === undefined) return;
      const socket = connect({ host, port: destination.port, noDelay: true, keepAlive: true });
      attempts.add(socket);
      socket.once('connect', () => {
        attempts.delete(socket);
        stop();
        resolve(socket);
      });
      // This stays on the winner too, so an error that comes before its owner listens cannot end the process.
      socket.on('error', (error) => {
        if (!attempts.delete(socket)) return;
        firstError ??= error;
        tryNext();
        if (attempts.size === 0) fail(unreachable(destination, firstError));
      });
    }

    function fail(error: unknown): void {
      stop();
      reject(error);
    }

    function stop(): void {
      clearInterval(stagger);
      clearTimeout(deadline);
      signal?.removeEventListener('abort', onAbort);
      for (const socket of attempts) socket.destroy();
      attempts.clear();
    }
  });
}
