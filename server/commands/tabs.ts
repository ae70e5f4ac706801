import { z } from 'zod';
import { CallError, NotYet } from '../browser/call-error.ts';
import { maxTabs } from '../browser/context.ts';
import { unlessGone } from '../browser/navigation.ts';
import { within } from '../browser/progress.ts';
import { defineCommand, input } from './define.ts';
import { open, url, waitUntil } from './navigation.ts';
import { toggle } from './options.ts';

/** A tab that is still loading, or is frozen, is listed without its title. */
const titleWaitMs = 1000;

export const tabCommands = [
  defineCommand({
    name: 'listTabs',
    kind: 'read',
    traits: ['rare'],
    wholeTab: true,
    summary: 'Lists the open tabs and popups, in the order in which they opened.',
    parameters: {},
    returns: z.array(z.object({ index: z.number(), url: z.string(), title: z.string(), active: z.boolean() })),
    example: 'listTabs().length',
    run: (_, { context, signal }) =>
      Promise.all(
        context.tabs.map(async (tab, index) => {
          const { mainFrame } = tab;
          const titled = tab.loaded(signal).then(() => mainFrame.call(signal, 'title'));
          const title = (await within(titleWaitMs, titled).catch(unlessGone)) ?? '';
          return { index, url: mainFrame.navigation?.url ?? mainFrame.url, title, active: tab === context.realTab };
        }),
      ),
  }),
  defineCommand({
    name: 'switchTab',
    kind: 'act',
    traits: ['switchesTab'],
    wholeTab: true,
    passive: true,
    summary: 'Makes later commands act on another tab, waiting for it to open if need be.',
    parameters: { index: z.int().min(0).describe('Its place in listTabs(), counted from 0.') },
    example: 'switchTab(1)',
    async run({ index }, { context, progress, signal }) {
      const tab = await progress.retry(async () => {
        const found = context.tabs[index];
        if (!found) throw new NotYet('STEP_TIMEOUT', `there is no tab ${index}; ${context.tabs.length} open`);
        return found;
      });
      await progress.until('the tab has not loaded', tab.loaded(signal));
      if (tab.closed) throw new CallError('COMMAND_FAILED', `tab ${index} has closed`);
      await context.switchTo(tab);
    },
  }),
  defineCommand({
    name: 'newTab',
    kind: 'act',
    traits: ['rare', 'navigates', 'switchesTab'],
    wholeTab: true,
    summary: "Opens a tab with the session's cookies, makes it the current one, and gives its place in listTabs().",
    parameters: { url: url.optional().describe('A full URL to open in it. Without one, it is blank.') },
    options: { waitUntil },
    returns: z.number(),
    example: "newTab('https://example.com/')",
    async run({ url }, call, options) {
      const { context } = call;
      if (context.tabs.length >= maxTabs) {
        throw new CallError('LIMIT_EXCEEDED', `a session may have ${maxTabs} tabs at most`, {
          hint: 'Call closeTab for those that are done with.',
        });
      }
      const tab = await context.openTab();
      tab.openerId = context.realTab.id;
      await context.switchTo(tab);
      if (url) await open(url, call, options);
      return context.tabs.indexOf(tab);
    },
  }),
  defineCommand({
    name: 'closeTab',
    kind: 'act',
    wholeTab: true,
    passive: true,
    summary: 'Closes the current tab and goes back to the one that opened it. The last tab is replaced by a blank one.',
    parameters: {},
    example: 'closeTab()',
    run: (_, { context }) => context.closeTab(context.realTab),
  }),
  defineCommand({
    name: 'onDialog',
    kind: 'act',
    traits: ['immediate'],
    wholeTab: true,
    passive: true,
    summary:
      'Says how to answer the next alert, confirm or prompt; call it once for each. Without it, dialogs are accepted. All are logged.',
    parameters: {
      answer: z.enum(['accept', 'dismiss']).describe('Which button to press.'),
      promptText: input('What to enter into a prompt.').optional(),
    },
    options: { always: toggle('Answers every dialog that way from now on.') },
    example: "onDialog('dismiss')",
    run({ answer, promptText }, { context: { dialogAnswers } }, { always }) {
      const planned = { accept: answer === 'accept', promptText };
      if (always) dialogAnswers.planForAll(planned);
      else dialogAnswers.plan(planned);
    },
  }),
];
