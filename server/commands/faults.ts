import { z } from 'zod';
import type { FaultInjector } from '../browser/fault-injector.ts';
import { StepError } from '../browser/step-error.ts';
import { defineCommand } from './define.ts';
import type { Step } from './step.ts';

const reply = z.strictObject({
  status: z.int().min(200).max(599),
  headers: z.record(z.string(), z.string()).default({}),
  body: z.string().default(''),
});
const replacement = z.tuple([z.string().min(1), z.string()]).optional();

function injectorOf({ context }: Step): FaultInjector {
  if (context.options.faultInjection) return context.faults;
  throw new StepError('COMMAND_FAILED', 'this browser does not inject faults', {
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
    run: (_, step) => step.session.secrets.maskData(injectorOf(step).exchanges.take()),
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
    run: ({ fault }, step) => injectorOf(step).inject(fault),
  }),
];
