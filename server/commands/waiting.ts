import { z } from 'zod';
import { waitForCondition } from '../browser/condition.ts';
import { findFrame } from '../browser/locator.ts';
import { waitForLoadState } from '../browser/navigation.ts';
import { waitForNetworkIdle, waitForSettled } from '../browser/settling.ts';
import { NotYet } from '../browser/step-error.ts';
import { urlMatches } from '../browser/url-pattern.ts';
import { parseDuration } from '../duration.ts';
import { defineCommand, duration, selector, text } from './define.ts';
import { countNow } from './looking.ts';
import { loadUntil, waitUntil } from './navigation.ts';
import type { Step } from './step.ts';

const DEFAULT_NETWORK_QUIET_MS = 500;
/** Just over the 300 ms by which pages commonly put off a search or a save. */
const DEFAULT_SETTLED_QUIET_MS = 350;

async function waitForElement(step: Step, selector: string, state: 'attached' | 'visible'): Promise<void> {
  await step.locate(selector).read((frame, query) => frame.call(step.signal, 'require', query, state));
}

function waitForContent(step: Step, wanted: string, where: 'text' | 'html'): Promise<void> {
  return step.inFrame(async (frame) => {
    if (await frame.call(step.signal, 'pageContains', wanted, where)) return;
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
    run: ({ selector }, step) => waitForElement(step, selector, 'attached'),
  }),
  defineCommand({
    name: 'waitVisible',
    kind: 'wait',
    traits: ['rare'],
    summary: 'Waits until a match is visible.',
    parameters: { selector: selector() },
    example: "waitVisible('role=dialog', 'timeout:5s')",
    run: ({ selector }, step) => waitForElement(step, selector, 'visible'),
  }),
  defineCommand({
    name: 'waitHidden',
    kind: 'wait',
    summary: 'Waits until no match is visible.',
    parameters: { selector: selector() },
    example: "waitHidden('.spinner')",
    run: ({ selector }, step) =>
      step.progress.retry(async () => {
        if ((await countNow(step.locate(selector), 'countVisible')) > 0)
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
    run: ({ text }, step) => waitForContent(step, text, 'text'),
  }),
  defineCommand({
    name: 'waitForHtml',
    kind: 'wait',
    traits: ['rare'],
    summary: "Waits until the page's HTML contains a text, ignoring case.",
    parameters: { text: text('What to wait for.') },
    example: `waitForHtml('data-state="ready"')`,
    run: ({ text }, step) => waitForContent(step, text, 'html'),
  }),
  defineCommand({
    name: 'waitForURL',
    kind: 'wait',
    traits: ['rare'],
    summary: 'Waits until the address contains a text.',
    parameters: { part: text('Any part of the address. A * in it stands for anything.') },
    example: "waitForURL('/checkout')",
    run: ({ part }, step) =>
      step.inFrame(async ({ url }) => {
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
    run: ({ state }, step) =>
      loadUntil(step, state, async (until) =>
        waitForLoadState(await step.progress.retry(() => findFrame(step)), step.progress, until),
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
    run: ({ source }, step) => waitForCondition(step, source),
  }),
  defineCommand({
    name: 'waitForNetworkIdle',
    kind: 'wait',
    traits: ['rare'],
    summary: 'Waits until no request, streams apart, has been open for a while.',
    parameters: { quiet: z.union([z.string(), z.number()]).optional().describe('How long: 500ms if left out.') },
    example: "waitForNetworkIdle('500ms')",
    run: ({ quiet = '' }, step) => waitForNetworkIdle(step, parseDuration(quiet) ?? DEFAULT_NETWORK_QUIET_MS),
  }),
  defineCommand({
    name: 'waitForSettled',
    kind: 'wait',
    traits: ['rare'],
    summary:
      'Waits, 10s at most, until no request is open and the page has stopped changing. Streams, polling and endless animations are ignored. Gives whether it settled.',
    parameters: { quiet: duration('How long it must stay still: 350ms if left out.').optional() },
    returns: z.boolean(),
    example: 'waitForSettled()',
    async run({ quiet = DEFAULT_SETTLED_QUIET_MS }, step) {
      const busyWith = await waitForSettled(step, quiet);
      if (busyWith) step.output.log(`The page has not settled: ${busyWith}`);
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
