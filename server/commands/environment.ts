import { z } from 'zod';
import { CallError } from '../browser/call-error.ts';
import { copiedTooMuch } from '../browser/environment/clipboard.ts';
import {
  clearPermissions,
  grantPermissions,
  resizeWindow,
  setGeolocation,
  setOffline,
} from '../browser/environment/overrides.ts';
import { clockSetting, clockTime, origin, permission, pixels, position } from '../browser/environment/schemas.ts';
import { syntaxErrorIn } from '../browser/evaluate.ts';
import { maxClipboardChars } from '../browser/in-page/contract.ts';
import { defineCommand, input, text } from './define.ts';
import { oneOrMore, toggle } from './options.ts';

/** A page may copy a moment after the click, once it has asked its server for the link. */
const copyWaitMs = 2000;
const pollMs = 20;

/** A source that is nothing but a function, as other tools take, would otherwise do nothing. */
function calledIfLone(source: string): string {
  const whole = JSON.stringify(source);
  return `((value) => typeof value === 'function' && String(value) === ${whole} && value())(${source}\n)`;
}

export const environmentCommands = [
  defineCommand({
    name: 'addInitScript',
    kind: 'script',
    traits: ['immediate', 'privileged'],
    wholeTab: true,
    passive: true,
    summary:
      "Runs JavaScript in every page and frame that loads from now on, before the page's own. A lone function is called.",
    parameters: { source: text('The code.') },
    example: "addInitScript('window.FEATURES = { newCart: true }')",
    async run({ source }, { context, signal }) {
      const { session } = context.realTab;
      const bare = source.trim().replace(/;$/, '');
      // A named function or class is there for the page to use.
      const declares = /^((async\s+)?function[\s*]+[\w$]|class\s|\{)/.test(bare);
      const script = !declares && !(await syntaxErrorIn(`(${bare}\n)`, session, signal)) ? calledIfLone(bare) : source;
      const mistake = await syntaxErrorIn(script, session, signal);
      if (mistake) throw new CallError('PAGE_EXCEPTION', mistake);
      await context.scripts.add(script);
    },
  }),
  defineCommand({
    name: 'setClock',
    kind: 'act',
    traits: ['immediate', 'privileged'],
    wholeTab: true,
    passive: true,
    summary: 'Sets the date and time that pages see, now and after they navigate. The clock runs on from there.',
    parameters: { time: clockTime },
    options: { frozen: toggle('Makes the clock stand still. Timers run, but code that waits by the date never ends.') },
    example: "setClock('2031-03-09T10:00:00Z')",
    run: ({ time }, { context }, { frozen }) => context.scripts.setClock(clockSetting(time, frozen)),
  }),
  defineCommand({
    name: 'setViewportSize',
    kind: 'act',
    traits: ['rare', 'immediate'],
    wholeTab: true,
    summary: 'Resizes the window of every tab, and waits until the page has been laid out anew.',
    parameters: { size: z.strictObject({ width: pixels, height: pixels }).describe('In CSS pixels.') },
    example: 'setViewportSize({ width: 390, height: 844 })',
    run: ({ size }, { context, signal }) => resizeWindow(context, size, signal),
  }),
  defineCommand({
    name: 'setOffline',
    kind: 'act',
    traits: ['immediate', 'privileged'],
    wholeTab: true,
    summary: 'Cuts pages, their workers and their sockets off from the network, or connects them again.',
    parameters: { offline: z.boolean().describe('Whether they are cut off.') },
    example: 'setOffline(false)',
    run: ({ offline }, { context }) => setOffline(context, offline),
  }),
  defineCommand({
    name: 'setGeolocation',
    kind: 'act',
    traits: ['immediate', 'privileged'],
    wholeTab: true,
    summary: 'Sets the position that pages are told, and allows them to ask for it.',
    parameters: { position: z.strictObject(position).describe('In degrees, and its accuracy in metres.') },
    example: 'setGeolocation({ latitude: 59.91, longitude: 10.75 })',
    run: ({ position }, { context }) => setGeolocation(context, position),
  }),
  defineCommand({
    name: 'grantPermissions',
    kind: 'act',
    traits: ['immediate', 'privileged'],
    wholeTab: true,
    passive: true,
    summary: 'Allows pages what they would have to ask the user for.',
    parameters: { permissions: oneOrMore(permission, 'One, or a list.') },
    options: { origin: origin.describe('Only this origin.') },
    example: "grantPermissions(['notifications'])",
    run: ({ permissions }, { context }, { origin }) => grantPermissions(context, permissions, origin),
  }),
  defineCommand({
    name: 'clearPermissions',
    kind: 'act',
    traits: ['immediate', 'privileged'],
    wholeTab: true,
    passive: true,
    summary: 'Takes back every permission that was granted.',
    parameters: {},
    example: 'clearPermissions()',
    run: (_, { context }) => clearPermissions(context),
  }),
  defineCommand({
    name: 'setClipboard',
    kind: 'act',
    traits: ['rare', 'immediate'],
    wholeTab: true,
    passive: true,
    summary: "Puts a text on the session's own clipboard, which pages may then read, and paste with Control+V.",
    parameters: { text: input('The text, or an empty one to clear it.').max(maxClipboardChars) },
    example: "setClipboard('')",
    async run({ text }, { context }) {
      await grantPermissions(context, ['clipboard-read']);
      await context.clipboard.set(text ? { 'text/plain': text } : {});
    },
  }),
  defineCommand({
    name: 'getClipboard',
    kind: 'read',
    traits: ['rare'],
    wholeTab: true,
    summary: 'Gives what was last copied in this session, waiting 2s at most while there is nothing.',
    parameters: {},
    options: { type: text('The media type to give: text/plain by default, text/html, or image/png in base64.') },
    returns: z.string(),
    example: 'getClipboard()',
    async run(_, call, { type = 'text/plain' }) {
      const { progress, context } = call;
      const { clipboard } = context;
      // Reports that are on their way arrive before the answer to a call.
      await call.inFrame((frame) => frame.call(call.signal, 'afterInput'));
      const until = performance.now() + Math.min(copyWaitMs, progress.remainingMs);
      while (clipboard.content && !clipboard.content[type] && performance.now() < until) await progress.pause(pollMs);
      if (clipboard.content) return clipboard.content[type] ?? '';
      throw new CallError('LIMIT_EXCEEDED', copiedTooMuch);
    },
  }),
];
