import { z } from 'zod';
import type { Frame } from '../browser/frame.ts';
import { actInPage, fill, selectOptions, typeInto } from '../browser/input/forms.ts';
import { pressChord, typeText } from '../browser/input/keyboard.ts';
import { chordOf } from '../browser/input/keys.ts';
import { setChecked } from '../browser/input/mouse.ts';
import type { Locator } from '../browser/locator.ts';
import type { CommandCall } from './command-call.ts';
import { defineCommand, index, input, selector, withRole } from './define.ts';
import { aimOptions } from './pointer.ts';

const keys = input('The text. \\n is Enter, \\t Tab, \\b Backspace, \\u001b Escape and \\u007f Delete.');

const receiver = { selector: selector('Gives this element the focus first.') };
const choice = z.union([
  z.string(),
  z.strictObject({ label: z.string() }),
  z.strictObject({ value: z.string() }),
  z.strictObject({ index: z.int().min(0) }),
]);

function focus(call: CommandCall, locator: Locator): Promise<void> {
  return actInPage(locator, (frame, query) => frame.call(call.signal, 'focus', query));
}

/** The frame that keys will reach. */
async function focusFirst(call: CommandCall, selector: string | undefined): Promise<Frame> {
  if (selector === undefined) return call.inFrame(async (frame) => frame);
  const locator = call.locate(selector);
  await focus(call, locator);
  return (await locator.locate()).frame;
}

export const formCommands = [
  defineCommand({
    name: 'fill',
    kind: 'act',
    traits: ['types'],
    summary:
      'Replaces the content of a field or rich-text editor, and checks that it stayed. Dates read 2030-01-31, times 14:30.',
    parameters: { selector: selector('The field.'), text: input('The new content.') },
    example: "fill('label=Email', 'ann@example.com')",
    run: ({ selector, text }, call) => fill(call.locate(selector), text),
  }),
  defineCommand({
    name: 'sendKeysToElement',
    kind: 'act',
    traits: ['types'],
    summary: 'Clicks a field and types at the end of its text, key by key. The focus stays there.',
    parameters: { selector: selector('The field.'), keys },
    example: "sendKeysToElement('#search', 'red cap\\n')",
    run: ({ selector, keys }, call) => typeInto(call.locate(selector), keys),
  }),
  defineCommand({
    name: 'sendKeys',
    kind: 'act',
    traits: ['types'],
    summary: 'Types, key by key, into whatever has the focus.',
    parameters: { keys },
    options: receiver,
    example: "sendKeys('red cap\\n')",
    run: async ({ keys }, call, { selector }) => typeText(await focusFirst(call, selector), keys, call.progress),
  }),
  defineCommand({
    name: 'press',
    kind: 'act',
    traits: ['types'],
    summary: 'Presses a key or a chord on whatever has the focus, or on the element in the option selector.',
    parameters: {
      chord: withRole('input', z.string().min(1).describe('Such as Enter, Escape, ArrowDown, Control+a or Shift+Tab.')),
    },
    options: receiver,
    example: "press('Enter')",
    async run({ chord }, call, { selector }) {
      // A key that does not exist is refused before the focus moves.
      chordOf(chord);
      await pressChord(await focusFirst(call, selector), chord, call.progress);
    },
  }),
  defineCommand({
    name: 'focus',
    kind: 'act',
    traits: ['rare'],
    summary: 'Gives an element the focus without clicking it.',
    parameters: { selector: selector('The control, or its label.') },
    example: "focus('label=Email')",
    run: ({ selector }, call) => focus(call, call.locate(selector)),
  }),
  defineCommand({
    name: 'selectOption',
    kind: 'act',
    traits: ['types'],
    summary: 'Chooses an option of a <select>. For any other kind of list, click it and then click the option.',
    parameters: {
      selector: selector('The list.'),
      option: withRole(
        'input',
        z
          .union([choice, z.array(choice)])
          .describe('Its label or value, or { index }; several for a multiple list, and [] for none.'),
      ),
    },
    example: "selectOption('label=Size', 'Large')",
    run: ({ selector, option }, call) => selectOptions(call.locate(selector), [option].flat()),
  }),
  defineCommand({
    name: 'check',
    kind: 'act',
    summary: 'Ticks a checkbox, radio button or switch unless it is ticked, and checks that it is afterwards.',
    parameters: { selector: selector('The control or its label.') },
    options: aimOptions,
    example: "check('label=I agree')",
    run: ({ selector }, call, options) => setChecked(call.locate(selector), true, options),
  }),
  defineCommand({
    name: 'uncheck',
    kind: 'act',
    summary: 'Clears a checkbox or switch unless it is clear, and checks that it is afterwards.',
    parameters: { selector: selector('The control or its label.') },
    options: aimOptions,
    example: "uncheck('label=Send me offers')",
    run: ({ selector }, call, options) => setChecked(call.locate(selector), false, options),
  }),
  defineCommand({
    name: 'submit',
    kind: 'act',
    traits: ['privileged'],
    summary:
      "Submits a form through its validation and the page's handlers. Fails, naming the field, if the form is invalid.",
    parameters: { selector: selector('The form, or an element in it.') },
    example: "submit('#login')",
    run: ({ selector }, call) =>
      actInPage(call.locate(selector), (frame, query) => frame.call(call.signal, 'submit', query)),
  }),
  defineCommand({
    name: 'setValueN',
    kind: 'script',
    traits: ['privileged'],
    summary:
      'Assigns the value of one of several fields, even a hidden or read-only one, and fires input and change events.',
    parameters: { selector: selector('The fields.'), index, value: input('The new value.') },
    example: "setValueN('input.quantity', 0, '3')",
    run: ({ selector, index, value }, call) =>
      actInPage(call.locate(selector, index), (frame, query) => frame.call(call.signal, 'setValue', query, value)),
  }),
];
