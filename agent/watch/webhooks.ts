import { createHmac, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express, { type ErrorRequestHandler } from 'express';
import { z } from 'zod';
import { describeError, SetupError } from '../base/errors.ts';
import { parseJson } from '../base/files.ts';
import type { TrackerKind } from '../tickets/tracker/tracker.ts';
import type { WatchSettings } from './settings.ts';

export interface Listener {
  url: string;
  close(): Promise<void>;
}

/**
 * On a port of its own, so that nothing else need be open to the tracker. An event only says which ticket to look at:
 * what counts is read from the tracker, so one that comes twice, late or out of order does no harm.
 */
export async function listenForWebhooks(
  { host, port, secret }: NonNullable<WatchSettings['webhooks']>,
  { signatureHeader, keyIn }: TrackerKind['webhook'],
  onTicket: (key: string) => Promise<void>,
): Promise<Listener> {
  const sendError: ErrorRequestHandler = (error, _request, response, _next) =>
    void response.sendStatus(error.status ?? 503);
  const server = express()
    .disable('x-powered-by')
    .post('/{*path}', express.raw({ type: () => true, limit: '5mb' }), async (request, response) => {
      const body: Buffer = request.body ?? Buffer.alloc(0);
      const expected = Buffer.from(`sha256=${createHmac('sha256', secret).update(body).digest('hex')}`);
      const given = Buffer.from(request.get(signatureHeader) ?? '');
      if (given.length !== expected.length || !timingSafeEqual(given, expected))
        return void response.status(401).type('text').send('The signature is not that of WATCH_SECRET.');
      // A form is what GitHub sends unless it is told otherwise.
      const json = request.is('urlencoded') ? (new URLSearchParams(String(body)).get('payload') ?? '') : body;
      const key = keyIn(parseJson(json, z.unknown()));
      if (key) await onTicket(key);
      response.sendStatus(key ? 202 : 204);
    })
    .use(sendError)
    .listen(port, host);
  await once(server, 'listening').catch((error) => {
    throw new SetupError(
      `Webhooks cannot be taken on ${host}:${port}: ${describeError(error)}`,
      'Change WATCH_LISTEN.',
    );
  });
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
