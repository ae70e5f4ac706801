import { z } from 'zod';
import { raw } from '../../../util/reply.ts';
import { ApiError } from '../../errors.ts';
import type { Dependencies } from '../dependencies.ts';
import { timeLimit } from '../fields.ts';
import { isLocal } from '../locality.ts';
import { defineRoute, type Route } from '../route.ts';
import { asksForWebSocket } from '../upgrade.ts';
import { validate } from '../validate.ts';
import { defaultIdleMs, defaultLifetimeMs } from './sessions.ts';

const query = {
  token: 'The key or a token, for a client that cannot send the Authorization header.',
  sessionID: 'An id of your choice, under which it is listed and watched.',
  timeout: 'How long it may last: 1h by default.',
  idleTimeout: 'How long the script may send nothing: 5m by default, and no limit if timeout is given.',
};

const options = z.object({
  sessionID: z.string().min(1).max(200).optional(),
  timeout: timeLimit,
  idleTimeout: timeLimit,
});

export function cdpRoutes(dependencies: Dependencies): Route[] {
  const { sessions, cluster } = dependencies;
  return [
    defineRoute({
      method: 'get',
      path: '/api/cdp',
      summary: 'A WebSocket to a browser of its own, for Playwright, Puppeteer and other clients of CDP.',
      access: 'cdp',
      reply: raw('The connection is now a WebSocket that carries CDP messages.', [], 101),
      query,
      async handle(exchange) {
        const { request, caller } = exchange;
        if (!asksForWebSocket(request)) {
          throw new ApiError('INVALID_REQUEST', 'This route is a WebSocket.', {
            hint: 'Give its ws:// or wss:// address to chromium.connectOverCDP or puppeteer.connect.',
          });
        }
        // A handshake has no body to put a warning in.
        const unknown = Object.keys(request.query).find((name) => !Object.hasOwn(query, name));
        if (unknown !== undefined) {
          throw new ApiError(
            'INVALID_REQUEST',
            `${JSON.stringify(unknown.slice(0, 100))} is no parameter of this route.`,
            {
              hint: `It takes ${Object.keys(query).join(', ')}.`,
            },
          );
        }
        const { sessionID, timeout, idleTimeout } = validate(options, request.query);
        const id = sessionID ?? exchange.id;
        const { serveCdpSocket } = await import('../cdp-socket.ts');
        if (await cluster?.passStart(exchange, id, sessionID !== undefined)) return;
        exchange.signal.throwIfAborted();
        if (sessions.find(caller.tenant, id)) {
          throw new ApiError('CONFLICT', `Session "${id}" is open already.`, {
            hint: 'Each connection has a browser of its own. Give another sessionID, or none.',
          });
        }
        const connection = sessions.connect({
          id,
          tenant: caller.tenant,
          isLocal: isLocal(exchange),
          lifetimeMs: timeout ?? defaultLifetimeMs,
          idleMs: idleTimeout ?? (timeout ? Infinity : defaultIdleMs),
        });
        request.socket.once('close', () => connection.stop('its socket was closed'));
        await serveCdpSocket(exchange, connection, dependencies).catch((error: unknown) => {
          connection.lose('its browser did not start');
          throw error;
        });
      },
    }),
  ];
}
