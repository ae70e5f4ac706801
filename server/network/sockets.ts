import type { Socket } from 'node:net';

/** Fires when the client has gone. */
export function hangUpOf(client: Socket): AbortSignal {
  const hungUp = new AbortController();
  client.once('close', () => hungUp.abort());
  return hungUp.signal;
}

export function join(client: Socket, remote: Socket): void {
  if (client.destroyed || remote.destroyed) {
    client.destroy();
    remote.destroy();
    return;
  }
  client.pipe(remote).pipe(client);
  client.once('close', () => remote.destroy());
  // A reset must stay a reset: after a clean close, Chrome would take half a response for the whole.
  remote.once('close', (hadError) => (hadError && !client.destroyed ? client.resetAndDestroy() : client.destroySoon()));
}
