import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { connect, createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import { buffer, text } from 'node:stream/consumers';
import { SocksClient } from 'socks';
import { expect, onTestFinished, test } from 'vitest';
import { NetworkPolicy, parseUpstreamProxy, startEgressProxy } from './index.ts';
import { listen, serve } from './testing/servers.ts';

async function start(options = {}) {
  const policy = new NetworkPolicy({ listensOnLoopback: true, allowHosts: [], denyHosts: [], ...options }).forCaller(
    true,
  );
  const proxy = await startEgressProxy(policy);
  onTestFinished(() => proxy.close());
  const proxyPort = Number(new URL(proxy.server).port);
  const open = async (host, port) => {
    const via = { type: 5, host: '127.0.0.1', port: proxyPort } as const;
    return (await SocksClient.createConnection({ command: 'connect', proxy: via, destination: { host, port } })).socket;
  };
  const get = async (host, port) => {
    const socket = await open(host, port);
    const [response] = await once(request({ host, port, createConnection: () => socket }).end(), 'response');
    return text(response);
  };
  return { policy, proxy, proxyPort, open, get };
}

const echo = () => listen(createServer((socket) => socket.pipe(socket)));
const hasIpv6 = Object.values(networkInterfaces()).some((list) => list.some(({ address }) => address === '::1'));

test('megabytes pass both ways unchanged', async () => {
  await using server = await echo();
  const socket = await (await start()).open('127.0.0.1', server.port);
  const sent = randomBytes(8_000_000);
  socket.write(sent);
  const chunks = [];
  let size = 0;
  for await (const chunk of socket) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= sent.length) break;
  }
  expect(Buffer.concat(chunks).equals(sent)).toBe(true);
});

test('a response that ends by closing arrives whole, and one that is reset fails', async () => {
  const { open } = await start();
  await using closing = await listen(
    createServer((socket) => socket.once('data', () => socket.end(Buffer.alloc(5e6)))),
  );
  const whole = await open('127.0.0.1', closing.port);
  whole.write('go');
  expect((await buffer(whole)).length).toBe(5e6);

  await using resetting = await listen(createServer((socket) => socket.once('data', () => socket.resetAndDestroy())));
  const broken = await open('127.0.0.1', resetting.port);
  broken.write('go');
  await expect(buffer(broken)).rejects.toMatchObject({ code: 'ECONNRESET' });
});

test.for(['127.0.0.1', '::1'])('localhost names reach a server that listens only on %s', async (host, { skip }) => {
  skip(host === '::1' && !hasIpv6, 'this machine has no IPv6');
  await using site = await serve(undefined, host);
  const { get } = await start();
  expect(await get('localhost', site.port)).toBe('hello');
  expect(await get('shop.localhost', site.port)).toBe('hello');
});

test('a denied server sees no connection, and the failure names the setting', async () => {
  await using site = await serve();
  const { proxy, get } = await start({ denyHosts: [site.authority] });
  for (const host of ['127.0.0.1', 'localhost']) {
    await expect(get(host, site.port)).rejects.toThrow();
    expect(proxy.failureFor(`ws://${host}:${site.port}/any`)).toEqual({
      blocked: true,
      netError: 'net::ERR_BLOCKED_BY_CLIENT',
      message: `${host}:${site.port} is blocked by BAAS_DENY_HOSTS.`,
    });
  }
  expect(site.sockets).toEqual([]);
});

test('a failure is forgotten once the server is up', async () => {
  await using site = await serve();
  await site.close();
  const { proxy, get } = await start();
  await expect(get('127.0.0.1', site.port)).rejects.toThrow();
  expect(proxy.failureFor(site.url)).toMatchObject({ blocked: false, netError: 'net::ERR_CONNECTION_REFUSED' });

  await once(site.server.listen(site.port, '127.0.0.1'), 'listening');
  expect(await get('127.0.0.1', site.port)).toBe('hello');
  expect(proxy.failureFor(site.url)).toBeUndefined();
  expect(proxy.failureFor('not a URL')).toBeUndefined();
});

test('only the latest failures are kept', async () => {
  await using site = await serve();
  const { proxy, open } = await start({ denyHosts: ['*.localhost'] });
  for (let n = 0; n < 300; n++) await expect(open(`n${n}.localhost`, site.port)).rejects.toThrow();
  expect(proxy.failureFor(`http://n0.localhost:${site.port}`)).toBeUndefined();
  expect(proxy.failureFor(`http://n299.localhost:${site.port}`)?.blocked).toBe(true);
});

test("one context cannot reach another's proxy, as a page or as an upstream", async () => {
  const { policy, open } = await start();
  const other = await startEgressProxy(policy);
  const url = other.server.replace('socks5', 'http');
  await expect(open('localhost', Number(new URL(url).port))).rejects.toThrow();
  await expect(startEgressProxy(policy, { upstream: parseUpstreamProxy(other.server) })).rejects.toThrow(/own port/);
  await other.close();
  expect(() => policy.checkUrl(url)).not.toThrow();
});

test('clients that speak nonsense or hang up do no harm, and closing ends what is open', async () => {
  await using site = await serve();
  const { proxy, proxyPort, open, get } = await start();
  for (const bytes of [
    '',
    '\x05',
    '\x05\x00\x05\x01\x00\x03\x00\0\0',
    '\x05\x01\x00\x05\x01\x00\x09',
    'GET / HTTP/1.1',
  ]) {
    await once(connect(proxyPort, '127.0.0.1').end(bytes).resume(), 'close');
  }
  expect(await get('127.0.0.1', site.port)).toBe('hello');
  await open('127.0.0.1', site.port);
  await proxy.close();
  await expect.poll(() => site.sockets.every((socket) => socket.destroyed)).toBe(true);
});
