// The server's side of SOCKS5 (RFC 1928), as far as a browser uses it: CONNECT, without authentication.
import type { Socket } from 'node:net';
import ipaddr from 'ipaddr.js';
import { type Destination, normalizeHost } from './destination.ts';

const version = 5;
const noAuthentication = 0;
const connectCommand = 1;
const addressTypes = { ipv4: 1, name: 3, ipv6: 4 };

export const socksReplies = {
  connected: Buffer.from([version, 0, 0, addressTypes.ipv4, 0, 0, 0, 0, 0, 0]),
  failed: Buffer.from([version, 1, 0, addressTypes.ipv4, 0, 0, 0, 0, 0, 0]),
};

/** Greets a client and reads where it wants to go. The caller then sends one of `socksReplies`. */
export async function readSocksRequest(client: Socket): Promise<Destination> {
  const greeting = await read(client, 2);
  if (greeting[0] !== version) throw new Error('The client does not speak SOCKS5.');
  await read(client, greeting.readUInt8(1));
  client.write(Buffer.from([version, noAuthentication]));

  const [, command, , addressType] = await read(client, 4);
  const host = normalizeHost(await readHost(client, addressType));
  const port = (await read(client, 2)).readUInt16BE();
  if (command !== connectCommand || !host) throw new Error('The client did not ask to connect to a valid host.');
  return { host, port };
}

async function readHost(client: Socket, addressType: number | undefined): Promise<string> {
  if (addressType === addressTypes.name) return (await read(client, (await read(client, 1)).readUInt8())).toString();
  if (addressType !== addressTypes.ipv4 && addressType !== addressTypes.ipv6) return '';
  return ipaddr.fromByteArray([...(await read(client, addressType === addressTypes.ipv4 ? 4 : 16))]).toString();
}

/** The next `size` bytes. */
export function read(socket: Socket, size: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const attempt = (): void => {
      const bytes: Buffer | null = size === 0 ? Buffer.alloc(0) : socket.read(size);
      if (!bytes && !socket.destroyed) return;
      socket.off('readable', attempt).off('close', attempt);
      if (bytes && bytes.length >= size) resolve(bytes);
      else reject(new Error('The client hung up.'));
    };
    socket.on('readable', attempt).on('close', attempt);
    attempt();
  });
}
