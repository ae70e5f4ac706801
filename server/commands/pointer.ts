import { z } from 'zod';
import { drag } from '../browser/input/drag.ts';
import { modifierKeys } from '../browser/input/keyboard.ts';
import { click, hover } from '../browser/input/mouse.ts';
import { buttons } from '../browser/input/mouse-events.ts';
import { defineCommand, duration, index, selector } from './define.ts';
import { oneOrMore, toggle } from './options.ts';

export const pixels = (description: string): z.ZodNumber => z.number().min(-1e7).max(1e7).describe(description);

function pointIn(what: string): z.ZodType<{ x: number; y: number }> {
  return z
    .strictObject({ x: z.number(), y: z.number() })
    .describe(`The point of ${what}, in pixels from its top left corner inside the border. By default its middle.`);
}

export const button = z.enum(buttons).describe('`left` if left out.');
export const clickCount = z.int().min(1).max(10).describe('2 makes a double click, and 3 a triple one.');
export const steps = z.int().min(1).max(1000).describe('In how many moves the pointer gets there.');
const modifiers = oneOrMore(z.enum(modifierKeys), 'Keys to hold down meanwhile.');

export const aimOptions = {
  position: pointIn('the element'),
  force: toggle('Does not wait for it to be enabled, at rest and uncovered. Whatever is on top gets the input.'),
  trial: toggle('Only waits until it could act, and sends no input.'),
};
const pressOptions = {
  ...aimOptions,
  modifiers,
  delay: duration('How long the button is held down. By default not at all.'),
  holdWhileBusy: duration(
    'Holds the button for up to this long, so that the page can take in a field that lost the focus. With `trackTimers`, it lets go once the page is idle.',
  ),
};
const clickOptions = { ...pressOptions, button, clickCount };
const dragOptions = {
  hold: duration('How long to hold still after the press, for what lifts only then.'),
  steps,
  modifiers,
  sourcePosition: pointIn('the dragged element'),
};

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
    run: ({ selector }, call, options) => click(call.locate(selector), options),
  }),
  defineCommand({
    name: 'clickN',
    kind: 'act',
    traits: ['clicks', 'rare'],
    summary: 'Clicks one of several matches, as click does.',
    parameters: { selector: selector('The elements.'), index },
    options: clickOptions,
    example: "clickN('.result a', 2)",
    run: ({ selector, index }, call, options) => click(call.locate(selector, index), options),
  }),
  defineCommand({
    name: 'doubleClick',
    kind: 'act',
    traits: ['clicks'],
    summary: 'Double-clicks an element.',
    parameters: { selector: selector() },
    options: { ...pressOptions, button },
    example: "doubleClick('text=Untitled')",
    run: ({ selector }, call, options) => click(call.locate(selector), { ...options, clickCount: 2 }),
  }),
  defineCommand({
    name: 'rightClick',
    kind: 'act',
    traits: ['clicks'],
    summary: 'Clicks an element with the right button.',
    parameters: { selector: selector() },
    options: pressOptions,
    example: "rightClick('text=report.pdf')",
    run: ({ selector }, call, options) => click(call.locate(selector), { ...options, button: 'right' }),
  }),
  defineCommand({
    name: 'hover',
    kind: 'act',
    summary: 'Moves the pointer onto an element and leaves it there.',
    parameters: { selector: selector() },
    options: { ...aimOptions, modifiers },
    example: "hover('text=Products')",
    run: ({ selector }, call, options) => hover(call.locate(selector), options),
  }),
  defineCommand({
    name: 'dragAndDropBySelectors',
    kind: 'act',
    summary: 'Drags one element onto another, whether the page uses HTML drag and drop or pointer events.',
    parameters: { from: selector('The element to drag.'), to: selector('Where to drop it.') },
    options: { ...dragOptions, targetPosition: pointIn('the element to drop on') },
    example: "dragAndDropBySelectors('text=Task 7', '#done')",
    run: ({ from, to }, call, options) => drag(call.locate(from), call.locate(to), options),
  }),
  defineCommand({
    name: 'dragBy',
    kind: 'act',
    traits: ['rare'],
    summary: 'Drags an element, such as a divider or the thumb of a slider, by a distance. Fails if nothing changes.',
    parameters: {
      selector: selector('The element to drag.'),
      x: pixels('Pixels to the right, or to the left if negative.'),
      y: pixels('Pixels down, or up if negative.'),
    },
    options: dragOptions,
    example: "dragBy('role=separator', 120, 0)",
    run: ({ selector, x, y }, call, options) => drag(call.locate(selector), { x, y }, options),
  }),
];
