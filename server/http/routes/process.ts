import type { ProcessReply } from '../../../sdk/protocol.ts';
import { json } from '../../../util/reply.ts';
import type { Dependencies } from '../dependencies.ts';
import { processBody, toRunRequest } from '../requests.ts';
import { defineRoute, type Route } from '../route.ts';

export function processRoutes({ config, runs }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'post',
      path: '/api/process',
      summary: 'Runs a program in a fresh browser.',
      access: 'browser',
      reply: json<ProcessReply>(),
      body: processBody,
      takesPlainProgram: true,
      async handle(exchange, body) {
        const request = toRunRequest(body, exchange, config);
        const result = exchange.fit(await runs.run(request, exchange.signal));
        return { result, usedProxy: request.upstream?.proxy.display, meta: exchange.meta() };
      },
    }),
  ];
}
