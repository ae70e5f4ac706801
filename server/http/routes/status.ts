import type { StatusReply } from '../../../sdk/protocol.ts';
import { version } from '../../version.ts';
import type { Dependencies } from '../dependencies.ts';
import { defineRoute, type Route } from '../route.ts';

export function statusRoutes({ browsers }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'get',
      path: '/api/status',
      summary: 'The version, and whether the browser is up.',
      access: 'open',
      handle: (exchange): StatusReply => ({
        version,
        status: { status: 'running', browserStatus: browsers.status, documentTools: 'available' },
        meta: exchange.meta(),
      }),
    }),
  ];
}
