import { z } from 'zod';
import { CallError } from '../browser/call-error.ts';
import { takeScreenshot } from '../browser/capture/screenshot.ts';
import { TextRecord } from '../browser/journal.ts';
import { unlessGone } from '../browser/navigation.ts';
import { renderSnapshot, snapshotLines } from '../browser/reading/snapshot.ts';
import type { CommandCall } from './command-call.ts';
import { defineCommand, selector, text } from './define.ts';
import { toggle, viewOptions } from './options.ts';
import { readProperty } from './reading.ts';

async function watchedTexts(call: CommandCall, which: 'appeared' | 'withdrawn'): Promise<string[]> {
  const { watchedText } = call.context.journal;
  if (!watchedText) {
    throw new CallError('COMMAND_FAILED', 'no text is being watched', { hint: 'Call watchText() before the action.' });
  }
  // Reports that are on their way arrive before the answer to a call.
  await call.inFrame((frame) => frame.call(call.signal, 'title'));
  return call.session.secrets.maskData(watchedText[which]);
}

export const captureCommands = [
  defineCommand({
    name: 'snapshot',
    kind: 'read',
    traits: ['rare'],
    summary:
      'Gives the page as an outline of roles, names and states, across frames and shadow roots. Each [ref=e12] in it can be used as the selector ref=e12.',
    parameters: {},
    options: {
      ...viewOptions,
      urls: toggle('`false` leaves out the addresses of links.'),
      maxChars: z.int().min(1).describe('Cuts the outline to this length.'),
    },
    returns: z.string(),
    example: 'snapshot({ maxChars: 8000 })',
    async run(_, call, { selector, includeInvisible = false, urls = true, maxChars }) {
      const lines = await snapshotLines(call, { selector, includeInvisible, urls, mayBeCut: maxChars !== undefined });
      // Masked before it is cut, so that a cut never leaves half a secret.
      for (const line of lines) line.text = call.session.secrets.mask(line.text);
      return renderSnapshot(lines, maxChars);
    },
  }),
  defineCommand({
    name: 'takeScreenshot',
    kind: 'read',
    traits: ['privileged'],
    summary:
      "Puts a JPEG of the whole page, with its lazy pictures and all of its main panel, into the reply's screenshots, with secrets covered.",
    parameters: { name: text('Its key in the reply.') },
    options: {
      format: z
        .preprocess((given) => String(given).toLowerCase().replace('jpg', 'jpeg'), z.enum(['jpeg', 'png']))
        .describe('`jpeg` if left out.'),
      viewport: toggle('Takes the window, not the whole page.'),
      selector: selector('Takes only this element.'),
      maskSecrets: toggle('Changes nothing: every screenshot covers the elements that show a secret.'),
    },
    example: "takeScreenshot('cart')",
    async run({ name }, call, { format = 'jpeg', viewport, selector }) {
      const { context, progress } = call;
      const element = selector ?? (call.framePath.length > 0 ? ':root' : undefined);
      if (element && viewport)
        throw new CallError('INVALID_ARGUMENT', 'it takes the window or a part of the page, not both');
      const area = element ? call.locate(element) : viewport ? 'viewport' : 'page';
      call.output.addScreenshot(name, await takeScreenshot(context, progress, { format, area }));
    },
  }),
  defineCommand({
    name: 'innerHtml',
    kind: 'read',
    traits: ['rare'],
    summary: "Puts the HTML inside an element into the reply's outHtml.",
    parameters: { selector: selector() },
    example: "innerHtml('body')",
    async run({ selector }, call) {
      call.session.outHtml = await readProperty(call, selector, 'innerHTML');
    },
  }),
  defineCommand({
    name: 'outerHtml',
    kind: 'read',
    traits: ['rare'],
    summary: "Puts the HTML of an element, with its own tag, into the reply's outHtml.",
    parameters: { selector: selector() },
    example: "outerHtml('main')",
    async run({ selector }, call) {
      call.session.outHtml = await readProperty(call, selector, 'outerHTML');
    },
  }),
  defineCommand({
    name: 'watchText',
    kind: 'read',
    traits: ['privileged'],
    summary:
      'Starts a new record of text that becomes visible, however briefly, in this tab and the pages that follow.',
    parameters: {},
    example: 'watchText()',
    async run(_, call) {
      const { context, signal } = call;
      await call.inFrame(async () => {
        const frames = [...context.realTab.frames.values()].filter(({ world }) => world);
        await Promise.all(frames.map((frame) => frame.call(signal, 'watchText', false).catch(unlessGone)));
      });
      context.journal.watchedText = new TextRecord();
    },
  }),
  defineCommand({
    name: 'getAppearedText',
    kind: 'read',
    traits: ['rare'],
    summary: 'Gives the last 500 texts that have appeared since watchText, oldest first.',
    parameters: {},
    returns: z.array(z.string()),
    example: "getAppearedText().includes('Saved')",
    run: (_, call) => watchedTexts(call, 'appeared'),
  }),
  defineCommand({
    name: 'getWithdrawnText',
    kind: 'read',
    traits: ['rare'],
    summary:
      'Gives the texts that have appeared since watchText and then gave way to another text in the same place, or went with their row. A message that just went away is not among them.',
    parameters: {},
    returns: z.array(z.string()),
    example: "getWithdrawnText().includes('Saved')",
    run: (_, call) => watchedTexts(call, 'withdrawn'),
  }),
  defineCommand({
    name: 'getConsoleMessages',
    kind: 'read',
    traits: ['immediate', 'rare'],
    summary: "Gives the session's last 500 console messages, uncaught errors included.",
    parameters: {},
    returns: z.array(z.object({ level: z.enum(['debug', 'log', 'info', 'warning', 'error']), text: z.string() })),
    example: "getConsoleMessages().filter((m) => m.level === 'error')",
    run: (_, { context, session }) => session.secrets.maskData(context.journal.console.entries),
  }),
  defineCommand({
    name: 'getNetworkRequests',
    kind: 'read',
    traits: ['immediate', 'rare'],
    summary: "Gives the session's last 1000 requests. The status is 0 until an answer has come.",
    parameters: {},
    returns: z.array(
      z.object({
        method: z.string(),
        url: z.string(),
        status: z.number(),
        failure: z.string().optional(),
        type: z.string(),
        sequence: z.number(),
        fingerprint: z.string().optional(),
        hasErrorReply: z.boolean().optional(),
      }),
    ),
    example: 'getNetworkRequests().filter((r) => r.status >= 500)',
    run: (_, { context, session }) => session.secrets.maskData(context.traffic.records.entries),
  }),
];
