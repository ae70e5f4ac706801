import { z } from 'zod';
import { parseDuration } from '../../sdk/duration.ts';
import { NotYet } from '../browser/call-error.ts';
import { takeScreenshot } from '../browser/capture/screenshot.ts';
import { findFrame } from '../browser/locator.ts';
import { waitForLoadState } from '../browser/navigation.ts';
import { urlMatches } from '../browser/requests/url-pattern.ts';
import { waitForCondition } from '../browser/waiting/condition.ts';
import { waitForNetworkIdle, waitForSettled } from '../browser/waiting/settling.ts';
import type { CommandCall } from './command-call.ts';
import { defineCommand, duration, selector, text } from './define.ts';
import { loadUntil, waitUntil } from './navigation.ts';
import { countNow } from './without-waiting.ts';

const defaultNetworkQuietMs = 500;
/** Just over the 300 ms by which pages commonly put off a search or a save. */
const defaultSettledQuietMs = 350;

async function waitForElement(call: CommandCall, selector: string, state: 'attached' | 'visible'): Promise<void> {
  await call.locate(selector).read((frame, query) => frame.call(call.signal, 'require', query, state));
}

/** The picture is taken while the page is watched for its last frames, and again if it did not stay still. */
async function settleWithScreenshot(call: CommandCall, quietMs: number, name: string): Promise<string | undefined> {
  const take = (): Promise<string | undefined> =>
    takeScreenshot(call.context, call.progress, { format: 'jpeg', area: 'viewport' }).catch(() => undefined);
  let early: Promise<string | undefined> | undefined;
  const busyWith = await waitForSettled(call, quietMs, undefined, (hasLasted) => {
    early ??= Promise.all([take(), hasLasted]).then(([picture, isCurrent]) => (isCurrent ? picture : undefined));
  });
  const picture = (await early) ?? (await take());
  if (picture) call.output.addScreenshot(name, picture);
  else call.output.log('The page gave no screenshot.');
  return busyWith;
}

function waitForContent(call: CommandCall, wanted: string, where: 'text' | 'html'): Promise<void> {
  return call.inFrame(async (frame) => {
    if (await frame.call(call.signal, 'pageContains', wanted, where)) return;
    throw new NotYet('STEP_TIMEOUT', `the page's ${where === 'text' ? 'visible text' : 'HTML'} does not contain it`);
  });
}

export const waitingCommands = [
  defineCommand({
    name: 'waitReady',
    kind: 'wait',
    traits: ['rare'],
    summary: 'Waits until an element exists, visible or not.',
    parameters: { selector: selector() },
    example: "waitReady('#results')",
    run: ({ selector }, call) => waitForElement(call, selector, 'attached'),
  }),
  defineCommand({
    name: 'waitVisible',
    kind: 'wait',
    traits: ['rare'],
    summary: 'Waits until a match is visible.',
    parameters: { selector: selector() },
    example: "waitVisible('role=dialog', 'timeout:5s')",
    run: ({ selector }, call) => waitForElement(call, selector, 'visible'),
  }),
  defineCommand({
    name: 'waitHidden',
    kind: 'wait',
    summary: 'Waits until no match is visible.',
    parameters: { selector: selector() },
    example: "waitHidden('.spinner')",
    run: ({ selector }, call) =>
      call.progress.retry(async () => {
        if ((await countNow(call.locate(selector), 'countVisible')) > 0)
          throw new NotYet('STEP_TIMEOUT', 'it is still visible');
      }),
  }),
  defineCommand({
    name: 'waitForText',
    kind: 'wait',
    traits: ['rare'],
    summary: "Waits until the page's visible text contains a text, ignoring case.",
    parameters: { text: text('What to wait for.') },
    example: "waitForText('Order placed')",
    run: ({ text }, call) => waitForContent(call, text, 'text'),
  }),
  defineCommand({
    name: 'waitForHtml',
    kind: 'wait',
    traits: ['rare'],
    summary: "Waits until the page's HTML contains a text, ignoring case.",
    parameters: { text: text('What to wait for.') },
    example: `waitForHtml('data-state="ready"')`,
    run: ({ text }, call) => waitForContent(call, text, 'html'),
  }),
  defineCommand({
    name: 'waitForURL',
    kind: 'wait',
    traits: ['rare'],
    summary: 'Waits until the address contains a text.',
    parameters: { part: text('Any part of the address. A * in it stands for anything.') },
    example: "waitForURL('/checkout')",
    run: ({ part }, call) =>
      call.inFrame(async ({ url }) => {
        if (!urlMatches(url, part)) throw new NotYet('STEP_TIMEOUT', `the address is ${url}`);
      }),
  }),
  defineCommand({
    name: 'waitForLoadState',
    kind: 'wait',
    traits: ['rare'],
    summary: 'Waits until the current page has got this far. It does not wait for a navigation to begin.',
    parameters: { state: waitUntil.optional() },
    example: "waitForLoadState('load')",
    run: ({ state }, call) =>
      loadUntil(call, state, async (until) =>
        waitForLoadState(await call.progress.retry(() => findFrame(call)), call.progress, until),
      ),
  }),
  defineCommand({
    name: 'waitForFunction',
    kind: 'script',
    traits: ['privileged'],
    passive: true,
    summary:
      'Runs JavaScript in the page, as evaluateJS does, until its value is truthy, and gives that value. An exception counts as false.',
    parameters: { source: text('The condition.') },
    returns: z.unknown(),
    example: 'waitForFunction(\'document.fonts.status === "loaded"\')',
    run: ({ source }, call) => waitForCondition(call, source),
  }),
  defineCommand({
    name: 'waitForNetworkIdle',
    kind: 'wait',
    traits: ['rare'],
    summary: 'Waits until no request, streams apart, has been open for a while.',
    parameters: { quiet: z.union([z.string(), z.number()]).optional().describe('How long: 500ms if left out.') },
    example: "waitForNetworkIdle('500ms')",
    run: ({ quiet = '' }, call) => waitForNetworkIdle(call, parseDuration(quiet) ?? defaultNetworkQuietMs),
  }),
  defineCommand({
    name: 'waitForSettled',
    kind: 'wait',
    traits: ['rare'],
    summary:
      'Waits, 10s at most, until no request is open and the page has stopped changing. Streams, polling and endless animations are ignored. Gives whether it settled.',
    parameters: { quiet: duration('How long it must stay still: 350ms if left out.').optional() },
    options: { screenshot: text('Also puts a JPEG of the settled window into the reply, under this key.') },
    returns: z.boolean(),
    example: 'waitForSettled()',
    async run({ quiet = defaultSettledQuietMs }, call, { screenshot }) {
      const busyWith = await (screenshot ? settleWithScreenshot(call, quiet, screenshot) : waitForSettled(call, quiet));
      if (busyWith) call.output.log(`The page has not settled: ${busyWith}`);
      return busyWith === undefined;
    },
  }),
  defineCommand({
    name: 'sleep',
    kind: 'wait',
    traits: ['rare'],
    summary: 'Pauses. Commands wait for their elements by themselves, so this is rarely needed.',
    parameters: { duration: duration("Such as '500ms' or '2s'.") },
    example: "sleep('500ms')",
    async run({ duration }, { progress, options }) {
      if (options.timeout === undefined) progress.allow(duration);
      await progress.pause(duration);
    },
  }),
];
