import type { StatusReply } from '../../../sdk/protocol.ts';
import { json } from '../../../util/reply.ts';
import { ApiError } from '../../errors.ts';
import { version } from '../../version.ts';
import type { Dependencies } from '../dependencies.ts';
import { defineRoute, type Route } from '../route.ts';

export function statusRoutes({ browsers, runs, cluster }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'get',
      path: '/api/status',
      summary: 'The version, and whether the server is ready for programs.',
      access: 'open',
      reply: json<StatusReply>(),
      query: { ready: 'With any value, makes the status 503 unless the server is ready.' },
      handle(exchange) {
        cluster?.answerProbe(exchange);
        const ready = browsers.status === 'ready' && !runs.admission.isClosed;
        if (!ready && 'ready' in exchange.request.query) {
          const reason = runs.admission.isClosed
            ? 'it is shutting down'
            : (browsers.problem ?? 'its browser is not up');
          throw new ApiError('UNAVAILABLE', `The server is not ready: ${reason}.`, { retryAfterSeconds: 1 });
        }
        const status = { status: 'running', browserStatus: browsers.status, documentTools: 'available' } as const;
        return { version, ready, status, meta: exchange.meta() };
      },
    }),
  ];
}
