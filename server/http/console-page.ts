import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import express, { Router } from 'express';
import { builtFile } from '../built-file.ts';
import { ApiError } from '../errors.ts';

/** Scripts and styles come from this server alone, and no text can be turned into markup. The nonce is the editor's. */
const policy = (nonce: string): string =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "font-src 'self'",
    "img-src 'self' data: blob:",
    'media-src blob:',
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; ');

/**
 * The console's page and its files. They hold no data and need no key, which a browser could not send for them: the
 * page asks for it, and sends it with each call.
 */
export function consolePage(): Router {
  const folder = join(dirname(builtFile('in-page.js')), 'console');
  return (
    Router({ strict: true })
      // A person who opens the server's address, rather than a client of the API.
      .get('/', (request, response, next) =>
        request.headers.accept?.includes('text/html') ? response.redirect('console') : next(),
      )
      .use('/console', (_request, response, next) => {
        response.set({ 'X-Content-Type-Options': 'nosniff', 'Referrer-Policy': 'no-referrer' });
        next();
      })
      .get('/console', async (_request, response) => {
        const nonce = randomBytes(16).toString('base64url');
        const page = await readFile(join(folder, 'index.html'), 'utf8');
        response
          .set({ 'Content-Security-Policy': policy(nonce), 'Cache-Control': 'no-store' })
          .type('html')
          .send(page.replace('{{nonce}}', nonce));
      })
      // The page's links are relative, so that it also works below a gateway's prefix.
      .get('/console/', (_request, response) => response.redirect('../console'))
      .use('/console/assets', express.static(join(folder, 'assets'), { immutable: true, maxAge: '1y', index: false }))
      .use('/console/licenses.txt', (_request, response) => response.sendFile('licenses.txt', { root: folder }))
      .use('/console', () => {
        throw new ApiError('NOT_FOUND', 'The console has no such file.', { hint: 'Open /console.' });
      })
  );
}
