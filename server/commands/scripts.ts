import { z } from 'zod';
import { evaluate } from '../browser/evaluate.ts';
import { StepError } from '../browser/step-error.ts';
import { defineCommand, selector, text } from './define.ts';

export const scriptCommands = [
  defineCommand({
    name: 'evaluateJS',
    kind: 'script',
    traits: ['privileged'],
    summary:
      'Runs JavaScript in the page, as the DevTools console does, and gives its last expression as JSON. A promise is awaited, and a lone function is called.',
    parameters: { source: text('The code.') },
    returns: z.unknown(),
    example: "evaluateJS('document.links.length')",
    run: ({ source }, step) => evaluate(step, source),
  }),
  defineCommand({
    name: 'replaceInnerHtml',
    kind: 'script',
    traits: ['privileged'],
    summary: 'Replaces the HTML inside an element, unsanitised. Fails at once if nothing matches.',
    parameters: { selector: selector(), html: text('The new content.') },
    example: "replaceInnerHtml('#banner', '')",
    run: ({ selector, html }, step) =>
      step.progress.retry(async () => {
        const { frame, query } = await step.locate(selector).locate();
        if ((await frame.call(step.signal, 'count', query)) === 0)
          throw new StepError('ELEMENT_NOT_FOUND', `no element matches ${selector}`);
        await frame.call(step.signal, 'replaceHtml', query, html);
      }),
  }),
];
