import { z } from 'zod';
import { afterFrames } from '../browser/aiming.ts';
import { actInPage } from '../browser/forms.ts';
import type { Point } from '../browser/in-page/contract.ts';
import { unlessGone } from '../browser/navigation.ts';
import { type Command, defineCommand, index, selector } from './define.ts';
import { pixels } from './pointer.ts';
import type { Step } from './step.ts';

const panel = selector('The panel to scroll. By default the page, or its largest panel if the page stays still.');

/** A page hears of scrolling with its next frame, and that is when it loads more. */
async function letPageNotice(step: Step): Promise<void> {
  await afterFrames(step.context.tab.mainFrame, 2, step.progress).catch(unlessGone);
}

async function scrollIntoView(step: Step, selector: string, index?: number): Promise<void> {
  await actInPage(step.locate(selector, index), (frame, query) => frame.call(step.signal, 'scrollIntoView', query));
  await letPageNotice(step);
}

async function scroll(step: Step, selector: string | undefined, to: Point | 'start' | 'end'): Promise<Point> {
  const distance =
    selector === undefined
      ? await step.inFrame((frame) => frame.call(step.signal, 'scrollPage', to))
      : await step.locate(selector).read((frame, query) => frame.call(step.signal, 'scrollPanel', query, to));
  await letPageNotice(step);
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
    async run({ panel }, step, { selector }) {
      await scroll(step, panel ?? selector, to);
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
    run: ({ selector }, step) => scrollIntoView(step, selector),
  }),
  defineCommand({
    name: 'scrollIntoViewN',
    kind: 'act',
    traits: ['rare'],
    summary: 'Scrolls until one of several matches is in view.',
    parameters: { selector: selector('The elements.'), index },
    example: "scrollIntoViewN('.row', 40)",
    run: ({ selector, index }, step) => scrollIntoView(step, selector, index),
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
    run: (distance, step, { selector }) => scroll(step, selector, distance),
  }),
];
