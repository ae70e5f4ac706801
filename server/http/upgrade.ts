// Routes a WebSocket handshake like any other request, so that it is authenticated, refused and logged in the same way.
import { IncomingMessage, type RequestListener, type Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

export function asksForWebSocket({ method, headers }: IncomingMessage): boolean {
  return (
    method === 'GET' && headers.upgrade?.toLowerCase() === 'websocket' && /upgrade/i.test(headers.connection ?? '')
  );
}

/**
 * Once a server listens for upgrades, Node leaves the body of every request with an `Upgrade` header unread. Java's
 * client offers `h2c` with each one. Node 20 has no `shouldUpgradeCallback`, but asks the request.
 */
export class RequestOrHandshake extends IncomingMessage {
  get upgrade(): boolean {
    return this.method === 'CONNECT' || asksForWebSocket(this);
  }

  set upgrade(_offered: boolean) {}
}

/** Returns the function that closes the sockets, which the server no longer counts among its own. */
export function serveHandshakes(server: Server, serve: RequestListener): () => void {
  const sockets = new Set<Socket>();
  server.on('upgrade', (request: IncomingMessage, _socket, head: Buffer) => {
    const { socket, headers, url = '' } = request;
    sockets.add(socket);
    // A caller that hangs up while it waits for room must give up its place.
    socket.allowHalfOpen = false;
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
    if (head.length > 0) socket.unshift(head);
    // Many tools accept only a URL and cannot send headers.
    const token = new URLSearchParams(url.split('?')[1]).get('token');
    if (token) headers.authorization ??= `Bearer ${token}`;
    const response = new ServerResponse(request);
    response.shouldKeepAlive = false;
    response.assignSocket(socket);
    response.on('finish', () => socket.destroySoon());
    serve(request, response);
  });
  return () => {
    for (const socket of sockets) socket.destroy();
  };
}
