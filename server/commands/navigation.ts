import { z } from 'zod';
import { findFrame } from '../browser/locator.ts';
import { type Arrival, navigate, reload, traverseHistory } from '../browser/navigation.ts';
import { StepError } from '../browser/step-error.ts';
import { defineCommand, text, withRole } from './define.ts';
import { toggle } from './options.ts';
import type { Step } from './step.ts';

const url = withRole('address', text('A full URL: http, https or data.'));
const ignoreNavigationErrors = toggle('Succeeds although the navigation was aborted, and the page was not opened.');
const READABLE_TYPE = /^text\/|^application\/(pdf|msword|vnd\.openxmlformats-officedocument\.wordprocessingml)/;

async function open(address: string, step: Step): Promise<Arrival> {
  // A tab that is still on its way somewhere need not arrive before it is sent elsewhere.
  const frame = await step.progress.retry(async () =>
    step.framePath.length > 0 ? findFrame(step) : step.context.tab.mainFrame,
  );
  return navigate(frame, address.trim(), step.progress);
}

export function currentUrl(step: Step): Promise<string> {
  return step.inFrame(async (frame) => frame.url);
}

export const navigationCommands = [
  defineCommand({
    name: 'navigate',
    kind: 'act',
    traits: ['navigates'],
    summary: 'Opens a URL and waits until it has loaded. A network error is a failure; a 4xx or 5xx status is not.',
    parameters: { url },
    options: { ignoreNavigationErrors },
    example: "navigate('https://example.com/')",
    async run({ url }, step, options) {
      const { aborted } = await open(url, step);
      if (!aborted || options.ignoreNavigationErrors) return;
      throw new StepError('NAVIGATION_FAILED', `${url.slice(0, 200)} was not opened: net::ERR_ABORTED`, {
        netError: 'net::ERR_ABORTED',
        hint: "The page before it went elsewhere or refused to be left, or the address has no content. After a login, use waitForURL first. To go on regardless, add 'ignoreNavigationErrors'.",
      });
    },
  }),
  defineCommand({
    name: 'navigateStatus',
    kind: 'act',
    traits: ['navigates', 'privileged'],
    summary: 'Opens a URL and gives the HTTP status of the final document, or 0 if none came, as with a download.',
    parameters: { url },
    returns: z.number(),
    example: "navigateStatus('https://example.com/')",
    run: async ({ url }, step) => (await open(url, step)).status,
  }),
  defineCommand({
    name: 'navigateResponse',
    kind: 'act',
    traits: ['navigates', 'privileged'],
    summary: 'Opens a URL and gives its status, its media type, and whether that type is text, PDF or Word.',
    parameters: { url },
    returns: z.object({ Status: z.number(), MimeType: z.string(), MimeTypeReadability: z.boolean() }),
    example: "navigateResponse('https://example.com/').MimeType",
    async run({ url }, step) {
      const { status, mimeType } = await open(url, step);
      return { Status: status, MimeType: mimeType, MimeTypeReadability: READABLE_TYPE.test(mimeType) };
    },
  }),
  defineCommand({
    name: 'reload',
    kind: 'act',
    traits: ['navigates'],
    summary: 'Reloads the page and waits until it has loaded.',
    parameters: {},
    wholeTab: true,
    example: 'reload()',
    run: (_, { context, progress }) => reload(context.tab, progress),
  }),
  defineCommand({
    name: 'goBack',
    kind: 'act',
    traits: ['navigates'],
    summary: "Goes to the previous page in the tab's history. Fails if there is none.",
    parameters: {},
    wholeTab: true,
    example: 'goBack()',
    run: (_, { context, progress }) => traverseHistory(context.tab, -1, progress),
  }),
  defineCommand({
    name: 'goForward',
    kind: 'act',
    traits: ['rare', 'navigates'],
    summary: "Goes to the next page in the tab's history. Fails if there is none.",
    parameters: {},
    wholeTab: true,
    example: 'goForward()',
    run: (_, { context, progress }) => traverseHistory(context.tab, 1, progress),
  }),
  defineCommand({
    name: 'getURL',
    kind: 'read',
    traits: ['rare'],
    summary: 'Gives the current address.',
    parameters: {},
    returns: z.string(),
    example: 'getURL()',
    run: (_, step) => currentUrl(step),
  }),
  defineCommand({
    name: 'logURL',
    kind: 'read',
    traits: ['rare'],
    summary: 'Gives the current address, and writes it to the log.',
    parameters: {},
    returns: z.string(),
    example: 'logURL()',
    async run(_, step) {
      const address = await currentUrl(step);
      step.output.log(`URL: ${address}`);
      return address;
    },
  }),
  defineCommand({
    name: 'getTitle',
    kind: 'read',
    traits: ['rare'],
    summary: "Gives the page's title.",
    parameters: {},
    returns: z.string(),
    example: 'getTitle()',
    run: (_, step) => step.inFrame((frame) => frame.call(step.signal, 'title')),
  }),
];
