import { once } from 'node:events';
import { createServer, type RequestListener, request } from 'node:http';
import { type AddressInfo, connect, createServer as createTcpServer, type Server, type Socket } from 'node:net';
import { read } from '../socks-server.ts';

export async function listen(server: Server, host = '127.0.0.1') {
  const sockets: Socket[] = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(0, host), 'listening');
  const { port } = server.address() as AddressInfo;
  const authority = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  const close = async () => {
    for (const socket of sockets) socket.destroy();
    await new Promise((resolve) => server.close(resolve));
  };
  return { server, sockets, port, authority, url: `http://${authority}`, close, [Symbol.asyncDispose]: close };
}

export function serve(handler: RequestListener = (_request, response) => response.end('hello'), host?: string) {
  return listen(createServer(handler), host);
}

/** A loopback port on which nothing listens. */
export async function closedPort() {
  await using server = await serve();
  return server.port;
}

function join(client: Socket, port: number, accepted: string | Buffer) {
  const remote = connect(port, '127.0.0.1', () => {
    client.write(accepted);
    client.pipe(remote).pipe(client);
  });
  remote.on('error', () => client.destroy());
  client.on('close', () => remote.destroy());
}

/** Takes every name to be 127.0.0.1. `login` is `user:password`. */
export async function startHttpProxy({ login = '', tunnels = true } = {}) {
  const seen: string[] = [];
  const admits = ({ method, url, headers }) => {
    seen.push(`${method} ${url}`);
    return !login || headers['proxy-authorization'] === `Basic ${Buffer.from(login).toString('base64')}`;
  };
  const server = createServer((incoming, outgoing) => {
    if (!admits(incoming)) return outgoing.writeHead(407).end();
    const { port, pathname, search } = new URL(incoming.url);
    const { 'proxy-authorization': _login, ...headers } = incoming.headers;
    const forwarded = request({ host: '127.0.0.1', port, path: pathname + search, method: incoming.method, headers });
    forwarded.on('response', (response) => response.pipe(outgoing.writeHead(response.statusCode, response.rawHeaders)));
    incoming.pipe(forwarded.on('error', () => outgoing.writeHead(502).end()));
  });
  server.on('connect', (incoming, client: Socket) => {
    if (!admits(incoming)) client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    else if (!tunnels) client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    else join(client, Number(incoming.url.split(':').at(-1)), 'HTTP/1.1 200 OK\r\n\r\n');
  });
  return { ...(await listen(server)), seen };
}

/** Takes every name to be 127.0.0.1, and always wants `login`. */
export async function startSocksProxy({ login }) {
  const seen: string[] = [];
  async function admit(client: Socket) {
    const counted = async () => read(client, (await read(client, 1))[0]);
    await read(client, 1);
    if (!(await counted()).includes(2)) return client.end(Buffer.from([5, 0xff]));
    client.write(Buffer.from([5, 2]));
    await read(client, 1);
    if (`${await counted()}:${await counted()}` !== login) return client.end(Buffer.from([1, 1]));
    client.write(Buffer.from([1, 0]));
    const host = (await read(client, 4))[3] === 3 ? await counted() : (await read(client, 4)).join('.');
    const port = (await read(client, 2)).readUInt16BE();
    seen.push(`${host}:${port}`);
    join(client, port, Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
  }
  return { ...(await listen(createTcpServer((client) => admit(client).catch(() => client.destroy())))), seen };
}
