import { z } from 'zod';
import { findFrame } from '../browser/locator.ts';
import {
  type Arrival,
  abortedError,
  type LoadState,
  navigate,
  reload,
  traverseHistory,
} from '../browser/navigation.ts';
import { waitForNetworkIdle } from '../browser/waiting/settling.ts';
import type { CommandCall } from './command-call.ts';
import { defineCommand, type OptionValues, text, withRole } from './define.ts';
import { toggle } from './options.ts';

export const url = withRole('address', text('A full URL: http, https or data.'));
export const waitUntil = z
  .enum(['commit', 'domcontentloaded', 'load', 'networkidle'])
  .describe(
    'How far the page must get: its first bytes, its HTML, `load` (the default), or that and 500ms of silence.',
  );
const openingOptions = {
  waitUntil,
  referer: z.url().describe('Sent as the address that the visitor comes from.'),
  ignoreNavigationErrors: toggle('Succeeds although the navigation was aborted, and the page was not opened.'),
};
const networkIdleMs = 500;
const readableType = /^text\/|^application\/(pdf|msword|vnd\.openxmlformats-officedocument\.wordprocessingml)/;

export async function loadUntil<T>(
  call: CommandCall,
  state: z.output<typeof waitUntil> | undefined,
  load: (until: LoadState) => Promise<T>,
): Promise<T> {
  const result = await load(state === undefined || state === 'networkidle' ? 'load' : state);
  if (state === 'networkidle') await waitForNetworkIdle(call, networkIdleMs);
  return result;
}

/** With `wantsStatus`, an answer that has no content is a result like any other. */
export async function open(
  address: string,
  call: CommandCall,
  { waitUntil, referer: referrer, ignoreNavigationErrors }: OptionValues<typeof openingOptions>,
  { wantsStatus = false } = {},
): Promise<Arrival> {
  // A tab that is still on its way somewhere need not arrive before it is sent elsewhere.
  const frame = await call.progress.retry(async () =>
    call.framePath.length > 0 ? findFrame(call) : call.context.tab.mainFrame,
  );
  const arrival = await loadUntil(call, waitUntil, (until) =>
    navigate(frame, address.trim(), call.progress, { until, referrer }),
  );
  if (!arrival.aborted || ignoreNavigationErrors || (wantsStatus && arrival.status > 0)) return arrival;
  throw abortedError(address, "To go on regardless, add 'ignoreNavigationErrors'.");
}

function currentUrl(call: CommandCall): Promise<string> {
  return call.inFrame(async (frame) => frame.url);
}

export const navigationCommands = [
  defineCommand({
    name: 'navigate',
    kind: 'act',
    traits: ['navigates'],
    summary: 'Opens a URL and waits until it has loaded. A network error is a failure; a 4xx or 5xx status is not.',
    parameters: { url },
    options: openingOptions,
    example: "navigate('https://example.com/')",
    run: async ({ url }, call, options) => void (await open(url, call, options)),
  }),
  defineCommand({
    name: 'navigateStatus',
    kind: 'act',
    traits: ['navigates', 'privileged'],
    summary: 'Opens a URL and gives the HTTP status of the final document, or 0 for a download.',
    parameters: { url },
    options: openingOptions,
    returns: z.number(),
    example: "navigateStatus('https://example.com/')",
    run: async ({ url }, call, options) => (await open(url, call, options, { wantsStatus: true })).status,
  }),
  defineCommand({
    name: 'navigateResponse',
    kind: 'act',
    traits: ['navigates', 'privileged'],
    summary: 'Opens a URL and gives its status, its media type, and whether that type is text, PDF or Word.',
    parameters: { url },
    options: openingOptions,
    returns: z.object({ Status: z.number(), MimeType: z.string(), MimeTypeReadability: z.boolean() }),
    example: "navigateResponse('https://example.com/').MimeType",
    async run({ url }, call, options) {
      const { status, mimeType } = await open(url, call, options, { wantsStatus: true });
      return { Status: status, MimeType: mimeType, MimeTypeReadability: readableType.test(mimeType) };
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
    options: { waitUntil },
    run: (_, call, options) =>
      loadUntil(call, options.waitUntil, (until) => reload(call.context.tab, call.progress, until)),
  }),
  defineCommand({
    name: 'goBack',
    kind: 'act',
    traits: ['navigates'],
    summary: "Goes to the previous page in the tab's history. Fails if there is none.",
    parameters: {},
    wholeTab: true,
    example: 'goBack()',
    options: { waitUntil },
    run: (_, call, options) =>
      loadUntil(call, options.waitUntil, (until) => traverseHistory(call.context.tab, -1, call.progress, until)),
  }),
  defineCommand({
    name: 'goForward',
    kind: 'act',
    traits: ['rare', 'navigates'],
    summary: "Goes to the next page in the tab's history. Fails if there is none.",
    parameters: {},
    wholeTab: true,
    example: 'goForward()',
    options: { waitUntil },
    run: (_, call, options) =>
      loadUntil(call, options.waitUntil, (until) => traverseHistory(call.context.tab, 1, call.progress, until)),
  }),
  defineCommand({
    name: 'getURL',
    kind: 'read',
    traits: ['rare'],
    summary: 'Gives the current address.',
    parameters: {},
    returns: z.string(),
    example: 'getURL()',
    run: (_, call) => currentUrl(call),
  }),
  defineCommand({
    name: 'logURL',
    kind: 'read',
    traits: ['rare'],
    summary: 'Gives the current address, and writes it to the log.',
    parameters: {},
    returns: z.string(),
    example: 'logURL()',
    async run(_, call) {
      const address = await currentUrl(call);
      call.output.log(`URL: ${address}`);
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
    run: (_, call) => call.inFrame((frame) => frame.call(call.signal, 'title')),
  }),
];
