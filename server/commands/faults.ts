import { z } from 'zod';
import { CallError } from '../browser/call-error.ts';
import type { FaultInjector } from '../browser/requests/fault-injector.ts';
import type { CommandCall } from './command-call.ts';
import { defineCommand } from './define.ts';

const reply = z.strictObject({
  status: z.int().min(200).max(599),
  headers: z.record(z.string(), z.string()).default({}),
  body: z.string().default(''),
});
const replacement = z.tuple([z.string().min(1), z.string()]).optional();

function injectorOf({ context }: CommandCall): FaultInjector {
  if (context.options.faultInjection) return context.faults;
  throw new CallError('COMMAND_FAILED', 'this browser does not inject faults', {
    hint: 'Start it with browser.faultInjection.',
  });
}

export const faultCommands = [
  defineCommand({
    name: 'takeExchanges',
    kind: 'read',
    traits: ['immediate', 'privileged'],
    summary:
      'Gives the last 50 requests of pages and scripts since it was last called, with their replies. Bodies are text of up to 256 KB.',
    parameters: {},
    returns: z.array(z.object({ method: z.string(), url: z.string(), sent: z.string(), reply })),
    example: 'takeExchanges()',
    run: (_, call) => call.session.secrets.maskData(injectorOf(call).exchanges.take()),
  }),
  defineCommand({
    name: 'injectFault',
    kind: 'read',
    traits: ['immediate', 'privileged'],
    summary:
      'Spoils the requests to a path from now on: answers them without the server, or replaces a text in what they send or receive. Gives how many the previous fault has changed.',
    parameters: {
      fault: z
        .strictObject({
          method: z.string().toUpperCase(),
          path: z.string().startsWith('/'),
          reply: reply.optional(),
          replaceSent: replacement,
          replaceReceived: replacement,
        })
        .optional()
        .describe('In its path, * stands for any one segment. Without a fault, requests are left alone again.'),
    },
    returns: z.number(),
    example: "injectFault({ method: 'POST', path: '/api/orders/*', reply: { status: 422 } })",
    run: ({ fault }, call) => injectorOf(call).inject(fault),
  }),
];
