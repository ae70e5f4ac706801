import { z } from 'zod';
import { CallError } from '../browser/call-error.ts';
import { awaitDocument } from '../browser/navigation.ts';
import { defineCommand, selector } from './define.ts';
import { lookNow } from './without-waiting.ts';

const name = z.string().min(1).max(200).describe("The copy's name.");

// All are of the kind `read`, since none of them touches the real page.
export const copyCommands = [
  defineCommand({
    name: 'copyPage',
    kind: 'read',
    traits: ['privileged'],
    summary:
      'Keeps a still copy of the page in the session, in place of any of that name. Gives false, and keeps none, if the page is too large.',
    parameters: { name },
    returns: z.boolean(),
    example: "copyPage('before')",
    run: ({ name }, { context, progress, signal }) =>
      progress.retry(async () => {
        const { mainFrame } = context.tab;
        await awaitDocument(mainFrame, progress);
        return context.copies.take(name, mainFrame, signal);
      }),
  }),
  defineCommand({
    name: 'openCopy',
    kind: 'read',
    traits: ['privileged'],
    summary:
      'Makes later commands work on a fresh rebuild of a copy, until closeCopy or the end of the program. No script runs there.',
    parameters: { name },
    example: "openCopy('before')",
    run: ({ name }, { context, progress }) => context.copies.open(name, progress),
  }),
  defineCommand({
    name: 'alterCopy',
    kind: 'read',
    traits: ['privileged'],
    summary: 'Changes all matches in the open copy, without waiting for one, and gives their number.',
    parameters: {
      selector: selector('The elements.'),
      change: z
        .enum(['remove', 'garble'])
        .describe('Takes them out, or replaces each letter and digit of their texts and values.'),
    },
    returns: z.number(),
    example: "alterCopy('#total', 'garble')",
    run({ selector, change }, call) {
      if (!call.context.copies.shown) {
        throw new CallError('COMMAND_FAILED', 'no copy is open', { hint: 'Call openCopy(name) in the same program.' });
      }
      return call.progress.retry(() =>
        lookNow(call.locate(selector), 0, (frame, query) =>
          frame.call(call.signal, 'alterCopy', query.selector, change),
        ),
      );
    },
  }),
  defineCommand({
    name: 'closeCopy',
    kind: 'read',
    traits: ['immediate', 'privileged'],
    summary: 'Makes later commands work on the real page again.',
    parameters: {},
    example: 'closeCopy()',
    run: (_, { context }) => context.copies.close(),
  }),
];
