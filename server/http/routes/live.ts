import { z } from 'zod';
import type { InputReply, LiveEvent, LiveInput } from '../../../sdk/live.ts';
import { json, jsonLines } from '../../../util/reply.ts';
import type { Dependencies } from '../dependencies.ts';
import { fields } from '../fields.ts';
import { streamLiveView } from '../live-stream.ts';
import { defineRoute, type Route } from '../route.ts';
import { sessionOf, tenantQuery } from '../tenancy.ts';
import { validate } from '../validate.ts';

const sessionID = z.string().min(1).max(200);
const tab = z.string().max(200).optional();
const pixels = z.number().min(-100_000).max(100_000);
const point = { x: pixels, y: pixels };

const inputEvent: z.ZodType<LiveInput> = z.discriminatedUnion('type', [
  z.object({
    type: z.enum(['move', 'down', 'up']),
    ...point,
    button: z.enum(['left', 'middle', 'right']).optional(),
    clickCount: z.int().min(1).max(3).optional(),
    modifiers: z.array(z.enum(['Alt', 'Control', 'Meta', 'Shift'])).optional(),
  }),
  z.object({ type: z.literal('wheel'), ...point, deltaX: pixels, deltaY: pixels }),
  z.object({ type: z.literal('press'), key: z.string().min(1).max(100) }),
  z.object({ type: z.literal('text'), text: z.string().max(1_000_000) }),
  z.object({ type: z.literal('choose'), index: z.int().min(0) }),
  z.object({ type: z.literal('navigate'), url: z.string().min(1) }),
  z.object({ type: z.enum(['back', 'forward', 'reload', 'stop']) }),
]);

export function liveRoutes(dependencies: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'get',
      path: '/api/async/live',
      summary: "Streams pictures of a session's page. The reply is one JSON object a line.",
      access: 'browser',
      reply: jsonLines<LiveEvent>(),
      query: {
        id: "The session's id.",
        tab: 'The id of a tab to show, in place of the one that programs act on.',
        ...tenantQuery,
      },
      async handle(exchange) {
        const query = validate(z.object({ id: sessionID, tab }), exchange.request.query);
        const session = await sessionOf(dependencies, exchange, query.id);
        if (session) await streamLiveView(exchange, session, query.tab);
      },
    }),
    defineRoute({
      method: 'post',
      path: '/api/async/input',
      summary: "Sends a person's mouse and keyboard input to a session, even while it runs a program.",
      access: 'browser',
      reply: json<InputReply>(),
      query: tenantQuery,
      body: fields({ sessionID, tab, events: z.array(inputEvent).max(500) }),
      async handle(exchange, { sessionID, ...input }) {
        return (await sessionOf(dependencies, exchange, sessionID))?.input(input, exchange.signal);
      },
    }),
  ];
}
