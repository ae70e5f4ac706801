import { z } from 'zod';
import { CallError } from '../browser/call-error.ts';
import { evaluate } from '../browser/evaluate.ts';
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
    run: ({ source }, call) => evaluate(call, source),
  }),
  defineCommand({
    name: 'replaceInnerHtml',
    kind: 'script',
    traits: ['privileged'],
    summary: 'Replaces the HTML inside an element, unsanitised. Fails at once if nothing matches.',
    parameters: { selector: selector(), html: text('The new content.') },
    example: "replaceInnerHtml('#banner', '')",
    run: ({ selector, html }, call) =>
      call.progress.retry(async () => {
        const { frame, query } = await call.locate(selector).locate();
        if ((await frame.call(call.signal, 'count', query)) === 0)
          throw new CallError('ELEMENT_NOT_FOUND', `no element matches ${selector}`);
        await frame.call(call.signal, 'replaceHtml', query, html);
      }),
  }),
];
