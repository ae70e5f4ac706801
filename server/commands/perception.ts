// What a person would make of a page, beyond what its elements hold.
import { z } from 'zod';
import { ERROR_SIGNS } from '../browser/in-page/contract.ts';
import { isBlank } from '../browser/pixels.ts';
import { NotYet } from '../browser/step-error.ts';
import { reportable } from './asserting.ts';
import { defineCommand, selector } from './define.ts';
import { lookNow } from './looking.ts';

const MAX_MESSAGES = 20;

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
  run: ({ selector, text }, step) =>
    step.progress.retry(() =>
      lookNow(step.locate(selector), undefined, async (frame, query) => {
        const suspect = await frame.call(step.signal, 'findSuspect', query, text);
        if (!suspect || !(await isBlank(step.context, frame, suspect.box, step.progress))) return;
        const shown = JSON.stringify(reportable(step, suspect.text, 100));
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
  returns: z.array(z.object({ text: z.string(), signs: z.array(z.enum(ERROR_SIGNS)) })),
  example: 'getErrorMessages()',
  async run(_, step) {
    const messages = await step.inFrame((frame) => frame.call(step.signal, 'errorMessages'));
    return messages.slice(0, MAX_MESSAGES).map(({ text, signs }) => ({ text: reportable(step, text), signs }));
  },
});

const getVisualFlaws = defineCommand({
  name: 'getVisualFlaws',
  kind: 'read',
  traits: ['rare'],
  summary:
    'Gives texts in the window that have the colour of their background, and the addresses of large pictures that did not load.',
  parameters: {},
  returns: z.object({ unreadable: z.array(z.string()), brokenPictures: z.array(z.string()) }),
  example: 'getVisualFlaws()',
  run: (_, step) =>
    step.inFrame(async (frame) => {
      const { texts, pictures } = await frame.call(step.signal, 'flaws');
      const unreadable: string[] = [];
      for (const { text, box } of texts)
        if (await isBlank(step.context, frame, box, step.progress)) unreadable.push(reportable(step, text));
      return { unreadable, brokenPictures: pictures.slice(0, MAX_MESSAGES).map((url) => reportable(step, url)) };
    }),
});

const watchReaction = defineCommand({
  name: 'watchReaction',
  kind: 'read',
  traits: ['privileged'],
  summary: 'Starts watching whether the page reacts to the clicks that follow.',
  parameters: {},
  example: 'watchReaction()',
  run: (_, step) => step.inFrame((frame) => frame.call(step.signal, 'watchReaction')),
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
  run: (_, step) => step.inFrame((frame) => frame.call(step.signal, 'hasReacted')),
});

export const perceptionCommands = [getErrorMessages, getVisualFlaws, watchReaction, hasReacted];
