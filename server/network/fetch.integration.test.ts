import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fetchFile, guardedFetch, NetworkPolicy, parseUpstreamProxy } from './index.ts';
import { closedPort, serve, startHttpProxy, startSocksProxy } from './testing/servers.ts';

const denying = (...denyHosts) =>
  new NetworkPolicy({ listensOnLoopback: true, allowHosts: [], denyHosts }).forCaller(true);
const download = (url, options = {}, policy = denying()) =>
  fetchFile(policy, url, { signal: new AbortController().signal, maxBytes: 1000, ...options });
const redirectTo = (location) => serve((_request, response) => response.writeHead(307, { location }).end());

test('it takes what fetch takes, and sends a body again after a redirect', async () => {
  await using site = await serve(async (request, response) => {
    response.end(`${request.method} ${request.headers['x-name']} ${await text(request)}`);
  });
  await using hop = await redirectTo(site.url);
  const init = { method: 'POST', headers: new Headers({ 'x-name': 'Ada' }), body: 'é' };
  const fetch = guardedFetch(denying());
  expect(await (await fetch(new URL(hop.url), init)).text()).toBe('POST Ada é');
  expect(await (await fetch(new Request(site.url, init))).text()).toBe('POST Ada é');
});

test('a redirect to a denied server is refused before it connects, with or without a proxy', async () => {
  await using denied = await serve();
  await using hop = await redirectTo(`http://localhost:${denied.port}/`);
  await using proxy = await startHttpProxy();
  for (const upstream of [undefined, parseUpstreamProxy(proxy.url)]) {
    await expect(download(hop.url, { upstream }, denying(denied.authority))).rejects.toMatchObject({
      code: 'URL_BLOCKED',
      message: `localhost:${denied.port} is blocked by BAAS_DENY_HOSTS.`,
    });
  }
  expect(denied.sockets).toEqual([]);
});

test.each([
  ['http', () => startHttpProxy({ login: 'me:secret', tunnels: false })],
  ['socks5', () => startSocksProxy({ login: 'me:secret' })],
])('a file comes through a %s proxy', async (scheme, startProxy) => {
  await using site = await serve();
  await using proxy = await startProxy();
  const through = (login) => ({ upstream: parseUpstreamProxy(`${scheme}://${login}@${proxy.authority}`) });
  expect(String((await download(site.url, through('me:secret'))).bytes)).toBe('hello');
  expect(proxy.seen).toEqual([expect.stringContaining(site.authority)]);
  await expect(download(site.url, through('me:wrong'))).rejects.toThrow(/refused the user name and password/);

  const policy = denying(proxy.authority);
  await expect(download(site.url, through('me:secret'), policy)).rejects.toMatchObject({ code: 'URL_BLOCKED' });
  expect((await download(site.url, { ...through('me:secret'), trusted: true }, policy)).status).toBe(200);
});

test.each([
  [`attachment; filename*=UTF-8''%E2%82%AC.pdf; filename="e.pdf"`, '€.pdf'],
  ['attachment; filename="../../up.csv"', 'up.csv'],
  ['attachment; filename="', 'my report.docx'],
  ['inline', 'my report.docx'],
])('the file name from %s is %s', async (disposition, fileName) => {
  await using site = await serve((_request, response) => {
    response.writeHead(200, { 'content-disposition': disposition, 'content-type': 'text/csv; charset=latin1' }).end();
  });
  const url = `${site.url}/files/my%20report.docx?v=2`;
  await using hop = await redirectTo(url);
  expect(await download(hop.url)).toMatchObject({ fileName, url, contentType: 'text/csv; charset=latin1' });
});

test('credentials in a URL are sent to its origin only', async () => {
  await using site = await serve((request, response) => response.end(request.headers.authorization ?? 'none'));
  await using hop = await redirectTo(site.url);
  expect(String((await download(`http://me:p%40ss@${site.authority}`)).bytes)).toBe(`Basic ${btoa('me:p@ss')}`);
  expect(String((await download(`http://me:p%40ss@${hop.authority}`)).bytes)).toBe('none');
});

test('the size limit holds for declared, endless and compressed bodies', async () => {
  await using site = await serve(({ url }, response) => {
    if (url === '/exact') response.end(Buffer.alloc(1000));
    if (url === '/declared') response.writeHead(200, { 'content-length': 1001 }).flushHeaders();
    if (url === '/endless') response.write(Buffer.alloc(1001));
    if (url === '/packed') response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(1e5)));
  });
  expect((await download(`${site.url}/exact`)).bytes).toHaveLength(1000);
  for (const path of ['/declared', '/endless', '/packed']) {
    await expect(download(site.url + path)).rejects.toMatchObject({ code: 'TOO_LARGE' });
  }
});

test('each failure says what happened, without the query', async () => {
  await using site = await serve(({ url }, response) => {
    if (url.startsWith('/missing')) response.writeHead(404).end();
    if (url === '/loop') response.writeHead(302, { location: '/loop' }).end();
    if (url === '/cut') response.writeHead(200, { 'content-length': 9 }).write('half', () => response.destroy());
  });
  const fails = (pending, message) =>
    expect(pending).rejects.toMatchObject({ code: 'FETCH_FAILED', message: expect.stringMatching(message) });
  await fails(download(`${site.url}/missing?token=1`), /\/missing: the server answered 404 Not Found\.$/);
  await fails(download(`${site.url}/loop`), /redirect/);
  await fails(download(`${site.url}/cut`), /closed/);
  await fails(download(`${site.url}/silent`, { signal: AbortSignal.timeout(50) }), /took too long/);
  await fails(download(`http://127.0.0.1:${await closedPort()}`), /connection was refused/);
  await fails(download(`https://${site.authority}`), /Could not fetch https/);
  await expect(download(site.url, { signal: AbortSignal.abort(new Error('hung up')) })).rejects.toThrow(/^hung up$/);
});
