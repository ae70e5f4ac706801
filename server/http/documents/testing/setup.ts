import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { startTestServer } from '../../../../testing/server.ts';

/** A site for one test. A path's entry is its content, `[type, content]`, or a handler. */
export async function serve(paths) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    if (url !== '/favicon.ico') requests.push({ method, url, headers, body: await buffer(request) });
    const entry = paths[new URL(url, 'http://site.test').pathname];
    if (typeof entry === 'function') return entry(request, response);
    const [type, content] = Array.isArray(entry)
      ? entry
      : [entry instanceof Uint8Array ? 'application/octet-stream' : 'text/html', entry];
    response.writeHead(entry === undefined ? 404 : 200, { 'content-type': type }).end(content ?? 'Nothing is here.');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { url: `http://${host}`, host, requests };
}

/** JSON goes without a type, as the Go clients send it. */
export async function postTo(server, path, body, headers = {}) {
  const response = await fetch(server.url + path, {
    method: 'POST',
    headers: { authorization: `Bearer ${server.apiKey}`, ...headers },
    body: body instanceof FormData ? body : Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)),
  });
  return { status: response.status, body: await response.json() };
}

/** One server for the tests of a file. */
export function shareServer() {
  const server = { post: (...args) => postTo(server, ...args) };
  beforeAll(async () => void Object.assign(server, await startTestServer()));
  afterAll(() => server.close());
  return server;
}

export function form(content, name, values = {}) {
  const data = new FormData();
  if (content !== undefined) data.set('file', new Blob([content]), name);
  for (const [key, value] of Object.entries(values)) data.set(key, value);
  return data;
}

export const story =
  'The tide came in at six, and the boats rose with it until the quay was level with their decks. '.repeat(6);

export const articlePage = `<!doctype html><html lang="en"><title>High water</title><meta name="author" content="Harbour Office">
  <meta property="article:published_time" content="2024-03-10T06:00:00Z">
  <nav><a href="/shop">Shop</a></nav><article><p>${story}</p><p>See <a href="tables">the <b>tables</b></a>.</p></article></html>`;

export const scriptedPage = `<!doctype html><meta charset="windows-1252"><div id="app"></div>
  <script>setTimeout(() => { app.innerHTML = '<p>Caf\\u00e9. ${story}</p>' }, 50)</script>`;
