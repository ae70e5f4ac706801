import { z } from 'zod';
import type { Point } from '../browser/in-page/contract.ts';
import { afterFrames } from '../browser/input/aiming.ts';
import { actInPage } from '../browser/input/forms.ts';
import { unlessGone } from '../browser/navigation.ts';
import type { CommandCall } from './command-call.ts';
import { type Command, defineCommand, index, selector } from './define.ts';
import { pixels } from './pointer.ts';

const panel = selector('The panel to scroll. By default the page, or its largest panel if the page stays still.');

/** A page hears of scrolling with its next frame, and that is when it loads more. */
async function letPageNotice(call: CommandCall): Promise<void> {
  await afterFrames(call.context.tab.mainFrame, 2, call.progress).catch(unlessGone);
}

async function scrollIntoView(call: CommandCall, selector: string, index?: number): Promise<void> {
  await actInPage(call.locate(selector, index), (frame, query) => frame.call(call.signal, 'scrollIntoView', query));
  await letPageNotice(call);
}

async function scroll(call: CommandCall, selector: string | undefined, to: Point | 'start' | 'end'): Promise<Point> {
  const distance =
    selector === undefined
      ? await call.inFrame((frame) => frame.call(call.signal, 'scrollPage', to))
      : await call.locate(selector).read((frame, query) => frame.call(call.signal, 'scrollPanel', query, to));
  await letPageNotice(call);
  return distance;
}

function jump(name: string, to: 'start' | 'end', traits: Command['traits']): Command {
  return defineCommand({
    name,
    kind: 'act',
    traits,
    summary: `Jumps to the ${to} of the page, or of a panel that scrolls.`,
    parameters: { panel: panel.optional() },
    options: { selector: selector('The same as the argument.') },
    example: `${name}()`,
    async run({ panel }, call, { selector }) {
      await scroll(call, panel ?? selector, to);
    },
  });
}

export const scrollingCommands = [
  defineCommand({
    name: 'scrollIntoView',
    kind: 'act',
    traits: ['rare'],
    summary: 'Scrolls until an element is in view. Other actions do this by themselves.',
    parameters: { selector: selector() },
    example: "scrollIntoView('footer')",
    run: ({ selector }, call) => scrollIntoView(call, selector),
  }),
  defineCommand({
    name: 'scrollIntoViewN',
    kind: 'act',
    traits: ['rare'],
    summary: 'Scrolls until one of several matches is in view.',
    parameters: { selector: selector('The elements.'), index },
    example: "scrollIntoViewN('.row', 40)",
    run: ({ selector, index }, call) => scrollIntoView(call, selector, index),
  }),
  jump('scrollToBottom', 'end', []),
  jump('scrollToTop', 'start', ['rare']),
  defineCommand({
    name: 'scrollBy',
    kind: 'act',
    traits: ['rare'],
    summary: 'Scrolls the page or a panel by a distance. Gives how far it went, which at the end is 0.',
    parameters: {
      x: pixels('Pixels to the right, or to the left if negative.'),
      y: pixels('Pixels down, or up if negative.'),
    },
    options: { selector: panel },
    returns: z.object({ x: z.number(), y: z.number() }),
    example: "scrollBy(0, 400, { selector: '#feed' })",
    run: (distance, call, { selector }) => scroll(call, selector, distance),
  }),
];
