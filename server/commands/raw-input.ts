// The mouse and the keys one movement at a time, for gestures that no other command makes.
import { z } from 'zod';
import { holdKey, releaseKey } from '../browser/input/keyboard.ts';
import { mouseDown, mouseMove, mouseUp, mouseWheel } from '../browser/input/raw-mouse.ts';
import { defineCommand, withRole } from './define.ts';
import { button, clickCount, pixels, steps } from './pointer.ts';

const key = withRole('input', z.string().min(1).describe('One key, named as for press.'));

export const rawInputCommands = [
  defineCommand({
    name: 'mouseMove',
    kind: 'act',
    traits: ['rare'],
    summary:
      'Moves the pointer to a point of the window, as getElementCoords gives them. With a button held, it drags.',
    parameters: { x: pixels('Pixels from the left of the window.'), y: pixels('Pixels from its top.') },
    options: { steps },
    wholeTab: true,
    example: 'mouseMove(300, 200, { steps: 10 })',
    run: (point, call, { steps }) => mouseMove(call, point, steps),
  }),
  defineCommand({
    name: 'mouseDown',
    kind: 'act',
    traits: ['rare'],
    summary: 'Presses a mouse button where hover or mouseMove left the pointer, and holds it until mouseUp.',
    parameters: {},
    options: { button, clickCount },
    wholeTab: true,
    example: 'mouseDown()',
    run: (_, call, { button = 'left', clickCount = 1 }) => mouseDown(call, button, clickCount),
  }),
  defineCommand({
    name: 'mouseUp',
    kind: 'act',
    traits: ['rare'],
    summary: 'Lets go of the mouse button that is held, and drops what it drags.',
    parameters: {},
    options: { button: button.describe('Fails unless this is the one that is held.') },
    wholeTab: true,
    example: 'mouseUp()',
    run: (_, call, { button }) => mouseUp(call, button),
  }),
  defineCommand({
    name: 'mouseWheel',
    kind: 'act',
    traits: ['rare'],
    summary: 'Turns the wheel where hover or mouseMove left the pointer, and waits for the scrolling to end.',
    parameters: {
      deltaX: pixels('Pixels to the right, or to the left if negative.'),
      deltaY: pixels('Pixels down, or up if negative.'),
    },
    wholeTab: true,
    example: 'mouseWheel(0, 400)',
    run: ({ deltaX, deltaY }, call) => mouseWheel(call, deltaX, deltaY),
  }),
  defineCommand({
    name: 'keyDown',
    kind: 'act',
    traits: ['types', 'rare'],
    summary: 'Presses a key and holds it until keyUp. A held Shift, Control, Alt or Meta applies to clicks and keys.',
    parameters: { key },
    example: "keyDown('Shift')",
    run: async ({ key }, call) => holdKey(await call.inFrame(async (frame) => frame), key, call.progress),
  }),
  defineCommand({
    name: 'keyUp',
    kind: 'act',
    traits: ['types', 'rare'],
    summary: 'Lets go of a key.',
    parameters: { key },
    example: "keyUp('Shift')",
    run: async ({ key }, call) => releaseKey(await call.inFrame(async (frame) => frame), key, call.progress),
  }),
];
