import { once } from 'node:events';
import { createServer } from 'node:http';

/**
 * Serves `pages` (path → HTML, or a request handler) on two sites. In HTML, {{url}} and {{otherUrl}} stand for their
 * origins. The second is another site, so Chrome runs its frames in another process.
 */
export async function serveSite(pages) {
  const origins = { url: '', otherUrl: '' };
  const server = createServer((request, response) => {
    const page = pages[new URL(request.url, 'http://site').pathname];
    if (typeof page === 'function') return page(request, response);
    const html = (page ?? 'Not found').replace(/\{\{(url|otherUrl)\}\}/g, (_, name) => origins[name]);
    response.writeHead(page === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(`<!doctype html>${html}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  origins.url = `http://127.0.0.1:${port}`;
  origins.otherUrl = `http://localhost:${port}`;
  const close = async () => {
    server.close();
    server.closeAllConnections();
  };
  return { ...origins, close, [Symbol.asyncDispose]: close };
}

/** A request handler that answers after a delay, with an optional status and extra headers. */
export function reply(body, { after = 0, status = 200, ...headers } = {}) {
  return (_request, response) => {
    setTimeout(
      () => response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body),
      after,
    );
  };
}
