import { afterFrames } from '../browser/aiming.ts';
import { drag } from '../browser/drag.ts';
import { actInPage } from '../browser/forms.ts';
import { click, hover } from '../browser/mouse.ts';
import { unlessGone } from '../browser/navigation.ts';
import { defineCommand, duration, index, selector } from './define.ts';
import type { Step } from './step.ts';

/** A page hears of scrolling with its next frame, and that is when it loads more. */
async function letPageNotice(step: Step): Promise<void> {
  await afterFrames(step.context.tab.mainFrame, 2, step.progress).catch(unlessGone);
}

async function scrollIntoView(step: Step, selector: string, index?: number): Promise<void> {
  await actInPage(step.locate(selector, index), (frame, query) => frame.call(step.signal, 'scrollIntoView', query));
  await letPageNotice(step);
}

const clickOptions = { delay: duration('How long the button is held down. By default not at all.') };

export const pointerCommands = [
  defineCommand({
    name: 'click',
    kind: 'act',
    traits: ['clicks'],
    summary:
      'Clicks an element once it is enabled, at rest and uncovered, and waits for any navigation that this starts.',
    parameters: { selector: selector() },
    options: clickOptions,
    example: `click('role=button[name="Save"]')`,
    run: ({ selector }, step, { delay }) => click(step.locate(selector), { delayMs: delay }),
  }),
  defineCommand({
    name: 'clickN',
    kind: 'act',
    traits: ['clicks', 'rare'],
    summary: 'Clicks one of several matches, as click does.',
    parameters: { selector: selector('The elements.'), index },
    options: clickOptions,
    example: "clickN('.result a', 2)",
    run: ({ selector, index }, step, { delay }) => click(step.locate(selector, index), { delayMs: delay }),
  }),
  defineCommand({
    name: 'doubleClick',
    kind: 'act',
    traits: ['clicks'],
    summary: 'Double-clicks an element.',
    parameters: { selector: selector() },
    options: clickOptions,
    example: "doubleClick('text=Untitled')",
    run: ({ selector }, step, { delay }) => click(step.locate(selector), { count: 2, delayMs: delay }),
  }),
  defineCommand({
    name: 'rightClick',
    kind: 'act',
    traits: ['clicks'],
    summary: 'Clicks an element with the right button.',
    parameters: { selector: selector() },
    options: clickOptions,
    example: "rightClick('text=report.pdf')",
    run: ({ selector }, step, { delay }) => click(step.locate(selector), { button: 'right', delayMs: delay }),
  }),
  defineCommand({
    name: 'hover',
    kind: 'act',
    summary: 'Moves the pointer onto an element and leaves it there.',
    parameters: { selector: selector() },
    example: "hover('text=Products')",
    run: ({ selector }, step) => hover(step.locate(selector)),
  }),
  defineCommand({
    name: 'dragAndDropBySelectors',
    kind: 'act',
    summary: 'Drags one element onto another, whether the page uses HTML drag and drop or pointer events.',
    parameters: { from: selector('The element to drag.'), to: selector('Where to drop it.') },
    example: "dragAndDropBySelectors('text=Task 7', '#done')",
    run: ({ from, to }, step) => drag(step.locate(from), step.locate(to)),
  }),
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
  defineCommand({
    name: 'scrollToBottom',
    kind: 'act',
    summary: 'Jumps to the end of the page, or of its largest scrolling panel if the page itself does not scroll.',
    parameters: {},
    example: 'scrollToBottom()',
    async run(_, step) {
      await step.inFrame((frame) => frame.call(step.signal, 'scrollToBottom'));
      await letPageNotice(step);
    },
  }),
];
