// Commands about how a page looks to a person, beyond what its elements hold.
import { z } from 'zod';
import { NotYet } from '../browser/call-error.ts';
import { isBlank } from '../browser/capture/blank-area.ts';
import { errorSigns } from '../browser/in-page/contract.ts';
import { defineCommand, selector } from './define.ts';
import { reportable } from './retry-assertion.ts';
import { lookNow } from './without-waiting.ts';

const maxMessages = 20;

export const assertReadable = defineCommand({
  name: 'assertReadable',
  kind: 'assert',
  summary:
    'Waits until a text is neither covered nor of the colour of its background. It holds when there is no such text, so assert that first.',
  parameters: {
    selector: selector('Where the text is.'),
    text: z.string().default('').describe("The text. By default any of the element's."),
  },
  example: "assertReadable('body', 'Total')",
  run: ({ selector, text }, call) =>
    call.progress.retry(() =>
      lookNow(call.locate(selector), undefined, async (frame, query) => {
        const suspect = await frame.call(call.signal, 'findSuspect', query, text);
        if (!suspect || !(await isBlank(call.context, frame, suspect.box, call.progress))) return;
        const shown = JSON.stringify(reportable(call, suspect.text, 100));
        throw new NotYet('ASSERTION_FAILED', `${shown} cannot be read: ${suspect.reason}`);
      }),
    ),
});

const getErrorMessages = defineCommand({
  name: 'getErrorMessages',
  kind: 'read',
  traits: ['rare'],
  summary:
    'Gives the messages that the page shows as errors. Each has two or more signs: the role of an alert, the markup of an error, a red colour, and a word such as "error".',
  parameters: {},
  returns: z.array(z.object({ text: z.string(), signs: z.array(z.enum(errorSigns)) })),
  example: 'getErrorMessages()',
  async run(_, call) {
    const messages = await call.inFrame((frame) => frame.call(call.signal, 'errorMessages'));
    return messages.slice(0, maxMessages).map(({ text, signs }) => ({ text: reportable(call, text), signs }));
  },
});

const getVisualFlaws = defineCommand({
  name: 'getVisualFlaws',
  kind: 'read',
  traits: ['rare'],
  summary:
    'Gives texts in the window that have the colour of their background or are printed over another, the addresses of large pictures that did not load, and whether the page has no styles.',
  parameters: {},
  returns: z.object({
    unreadable: z.array(z.string()),
    overprinted: z.array(z.string()),
    brokenPictures: z.array(z.string()),
    isUnstyled: z.boolean(),
  }),
  example: 'getVisualFlaws()',
  run: (_, call) =>
    call.inFrame(async (frame) => {
      const { texts, overprinted, pictures, isUnstyled } = await frame.call(call.signal, 'flaws');
      const unreadable: string[] = [];
      for (const { text, box } of texts)
        if (await isBlank(call.context, frame, box, call.progress)) unreadable.push(reportable(call, text));
      const report = (all: string[]): string[] => all.slice(0, maxMessages).map((one) => reportable(call, one));
      return { unreadable, overprinted: report(overprinted), brokenPictures: report(pictures), isUnstyled };
    }),
});

const watchReaction = defineCommand({
  name: 'watchReaction',
  kind: 'read',
  traits: ['privileged'],
  summary: 'Starts watching whether the page reacts to the clicks that follow.',
  parameters: {},
  example: 'watchReaction()',
  run: (_, call) => call.inFrame((frame) => frame.call(call.signal, 'watchReaction')),
});

const hasReacted = defineCommand({
  name: 'hasReacted',
  kind: 'read',
  traits: ['privileged'],
  summary:
    'False only if there was a click since watchReaction, and the page has not changed, scrolled, moved the focus, stored or copied anything. Requests do not count. It is true on a page with a canvas or a frame.',
  parameters: {},
  returns: z.boolean(),
  example: 'hasReacted()',
  run: (_, call) => call.inFrame((frame) => frame.call(call.signal, 'hasReacted')),
});

export const perceptionCommands = [getErrorMessages, getVisualFlaws, watchReaction, hasReacted];
