import { randomUUID } from 'node:crypto';
import express, { type Express, type NextFunction, type Request, type Response } from 'express';
import { ZodError } from 'zod';
import { accountRoutes } from './accounts.ts';
import { adminRoutes } from './admin.ts';
import { cartRoutes } from './cart.ts';
import { catalogueRoutes } from './catalogue.ts';
import { cookie, Refusal } from './http.ts';
import { orderRoutes } from './orders.ts';
import { createStore } from './store.ts';
import { supportRoutes } from './support.ts';

export interface AppOptions {
  seed: number;
  password: string;
  /** How long the API takes to answer. Placing an order takes ten times as long. */
  latencyMs: number;
  script: string;
  styles: string;
}

const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Fernhill Supply</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/app.css">
<div id="root"></div>
<script src="/app.js"></script>
</html>`;

function answerError(error: unknown, _request: Request, response: Response, _next: NextFunction): void {
  if (error instanceof Refusal) response.status(error.status).json({ message: error.message });
  else if (error instanceof ZodError) response.status(422).json({ message: error.issues[0]?.message });
  else response.status(500).json({ message: 'Something went wrong on our side.' });
}

export function createApp({ seed, password, latencyMs, script, styles }: AppOptions): Express {
  const store = createStore(seed);
  return express()
    .use('/api', express.json(), (request, response, next) => {
      response.set('Cache-Control', 'no-store');
      const paying = request.method === 'POST' && request.path === '/orders';
      setTimeout(next, paying ? latencyMs * 10 : latencyMs);
    })
    .use('/api', catalogueRoutes(store), cartRoutes(store), orderRoutes(store), supportRoutes(store))
    .use('/api', accountRoutes(store, password))
    .use('/api/admin', adminRoutes(store))
    .use('/api', () => {
      throw new Refusal(404, 'There is no such route.');
    })
    .get('/app.js', (_request, response) => response.type('js').send(script))
    .get('/app.css', (_request, response) => response.type('css').send(styles))
    .get('/{*path}', (request, response) => {
      if (!cookie(request, 'visitor')) response.cookie('visitor', randomUUID(), { httpOnly: true, sameSite: 'lax' });
      response.send(page);
    })
    .use(answerError);
}
