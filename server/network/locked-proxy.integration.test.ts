import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { SocksClient } from 'socks';
import { expect, onTestFinished, test } from 'vitest';
import { startTestServer } from '../../testing/server.ts';
import { apiOf } from '../http/testing/api.ts';
import { NetworkPolicy, parseUpstreamProxy, startEgressProxy } from './index.ts';
import { closedPort, listen, serve, startHttpProxy, startSocksProxy } from './testing/servers.ts';

async function start(address: string, { trusted = false, allowHosts = ['*'] } = {}) {
  const policy = new NetworkPolicy({ listensOnLoopback: false, allowHosts, denyHosts: [] });
  const proxy = await startEgressProxy(policy, { upstream: parseUpstreamProxy(address), trusted });
  onTestFinished(() => proxy.close());
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const port = Number(new URL(proxy.server).port);
  const ask = (method: string, path: string, password = proxy.login.password) => {
    const headers = { host: URL.parse(path)?.host || path, 'proxy-authorization': `Basic ${btoa(`baas:${password}`)}` };
    return request({ host: '127.0.0.1', port, agent, method, path, headers });
  };
  const get = async (url: string) => text((await once(ask('GET', url).end(), 'response'))[0]);
  return { proxy, port, ask, get };
}

const upstreams = [
  ['http', startHttpProxy],
  ['socks5', startSocksProxy],
] as const;

test('a client without the login gets nothing, by HTTP or by SOCKS', async () => {
  await using site = await serve();
  await using upstream = await startHttpProxy({ login: 'team:paid' });
  const { proxy, port, ask } = await start(`team:paid@${upstream.authority}`);
  for (const guess of ['', '0'.repeat(proxy.login.password.length)]) {
    const [plain] = await once(ask('GET', `${site.url}/`, guess).end(), 'response');
    expect(plain.resume().statusCode).toBe(407);
    expect((await once(ask('CONNECT', site.authority, guess).end(), 'connect'))[0].statusCode).toBe(407);
  }
  const destination = { host: '127.0.0.1', port: site.port };
  await expect(
    SocksClient.createConnection({ command: 'connect', proxy: { type: 5, host: '127.0.0.1', port }, destination }),
  ).rejects.toThrow();
  expect(upstream.sockets).toEqual([]);
});

test.each(upstreams)(
  'plain requests pass a %s proxy whole, and the site sees no login',
  async (scheme, startUpstream) => {
    await using site = await serve(async (incoming, outgoing) => {
      const { url, headers } = incoming;
      const echoed = [headers.host, url, headers['proxy-authorization'], await text(incoming)];
      outgoing.setHeader('set-cookie', ['a=1', 'b=2']).end(echoed.join());
    });
    await using upstream = await startUpstream({ login: 'me:p@ss', tunnels: false });
    const { ask } = await start(`${scheme}://me:p%40ss@${upstream.authority}`);
    const host = `shop.localhost:${site.port}`;
    for (const body of ['first', 'x'.repeat(200_000)]) {
      const [response] = await once(ask('POST', `http://${host}/a?b`).end(body), 'response');
      expect(response.headers['set-cookie']).toEqual(['a=1', 'b=2']);
      expect(await text(response)).toBe(`${host},/a?b,,${body}`);
    }
    expect(upstream.seen).toEqual(scheme === 'http' ? Array(2).fill(`POST http://${host}/a?b`) : [host]);
  },
);

test.each(upstreams)('a %s proxy tunnels with credentials', async (scheme, startUpstream) => {
  await using server = await listen(createServer((socket) => socket.pipe(socket)));
  await using upstream = await startUpstream({ login: 'me:secret' });
  const { ask } = await start(`${scheme}://me:secret@${upstream.authority}`);
  const [, socket] = await once(ask('CONNECT', `shop.localhost:${server.port}`).end(), 'connect');
  socket.write('a greeting');
  expect(String(await once(socket, 'data'))).toBe('a greeting');
  expect(upstream.seen).toEqual([expect.stringMatching(`^(CONNECT )?shop.localhost:${server.port}$`)]);
  socket.end();
  await expect.poll(() => server.sockets[0].destroyed).toBe(true);
});

test.each(upstreams)(
  'a %s proxy that refuses or is down is named, and never bypassed',
  async (scheme, startUpstream) => {
    await using site = await serve();
    await using upstream = await startUpstream({ login: 'me:secret' });
    const wrong = await start(`${scheme}://me:wrong@${upstream.authority}`);
    await expect(wrong.get(`${site.url}/`)).rejects.toThrow();
    expect(wrong.proxy.failureFor(site.url)?.message).toBe(
      `The proxy ${scheme}://${upstream.authority} refused the user name and password.`,
    );

    const down = await start(`${scheme}://127.0.0.1:${await closedPort()}`);
    expect((await once(down.ask('CONNECT', site.authority).end(), 'connect'))[0].statusCode).toBe(502);
    expect(down.proxy.failureFor(site.url)?.netError).toBe('net::ERR_PROXY_CONNECTION_FAILED');
    expect(site.sockets).toEqual([]);
  },
);

test("the policy judges a caller's proxy, spares the operator's, and judges destinations behind both", async () => {
  await using allowed = await serve();
  await using other = await serve();
  await using upstream = await startHttpProxy();
  const allowHosts = [allowed.authority];
  await expect(start(upstream.url, { allowHosts })).rejects.toMatchObject({
    code: 'URL_BLOCKED',
    message: expect.stringMatching(/^The proxy .* not in BAAS_ALLOW_HOSTS/),
  });

  const { get } = await start(upstream.url, { allowHosts, trusted: true });
  expect(await get(`${allowed.url}/`)).toBe('hello');
  await expect(get(`${other.url}/`)).rejects.toThrow();
  expect(upstream.seen).toEqual([`GET ${allowed.url}/`]);
});

test('Chrome logs in unseen, for sockets and pages, and again when a site has cleared its data', async () => {
  await using site = await serve(({ url }, response) => {
    if (url === '/out') response.setHeader('clear-site-data', '"*"');
    response.setHeader('content-type', 'text/html').end(`<h1>${url}</h1><input type=file>`);
  });
  site.server.on('upgrade', ({ headers }, socket) => {
    const key = `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash('sha1').update(key).digest('base64');
    socket.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
  });
  await using upstream = await startHttpProxy({ login: 'team:paid' });
  await using server = await startTestServer();
  const socket = `new Promise((open, fail) => Object.assign(new WebSocket("ws://${site.authority}"), { onopen: () => open("open"), onerror: fail }))`;
  const { body } = await apiOf(server).call('/api/process', {
    useProxy: `team:paid@${upstream.authority}`,
    program: `var before = [getURL(), getNetworkRequests()]; navigate('${site.url}/in'); var socket = evaluateJS('${socket}');
      navigate('${site.url}/out'); navigate('${site.url}/again'); uploadFileFromUrl('${site.url}/file', 'input');
      [before, socket, text('h1')]`,
  });
  expect(body.result).toMatchObject({ error: null, problems: [], value: [['about:blank', []], 'open', '/again'] });
  expect(upstream.seen.filter((line) => !line.includes('favicon'))).toEqual([
    `GET ${site.url}/in`,
    `CONNECT ${site.authority}`,
    `GET ${site.url}/out`,
    `GET ${site.url}/again`,
    `GET ${site.url}/file`,
  ]);
});
