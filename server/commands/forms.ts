import { z } from 'zod';
import { actInPage, fill, selectOptions, typeInto } from '../browser/forms.ts';
import { pressChord, typeText } from '../browser/keyboard.ts';
import { setChecked } from '../browser/mouse.ts';
import { defineCommand, index, input, selector, withRole } from './define.ts';

const keys = input('The text. \\n is Enter, \\t Tab, \\b Backspace, \\u001b Escape and \\u007f Delete.');

export const formCommands = [
  defineCommand({
    name: 'fill',
    kind: 'act',
    traits: ['types'],
    summary:
      'Replaces the content of a field or rich-text editor, and checks that it stayed. Dates read 2030-01-31, times 14:30.',
    parameters: { selector: selector('The field.'), text: input('The new content.') },
    example: "fill('label=Email', 'ann@example.com')",
    run: ({ selector, text }, step) => fill(step.locate(selector), text),
  }),
  defineCommand({
    name: 'sendKeysToElement',
    kind: 'act',
    traits: ['types'],
    summary: 'Clicks a field and types at the end of its text, key by key. The focus stays there.',
    parameters: { selector: selector('The field.'), keys },
    example: "sendKeysToElement('#search', 'red cap\\n')",
    run: ({ selector, keys }, step) => typeInto(step.locate(selector), keys),
  }),
  defineCommand({
    name: 'sendKeys',
    kind: 'act',
    traits: ['types'],
    summary: 'Types, key by key, into whatever has the focus.',
    parameters: { keys },
    example: "sendKeys('red cap\\n')",
    run: async ({ keys }, step) => typeText(await step.inFrame(async (frame) => frame), keys, step.progress),
  }),
  defineCommand({
    name: 'press',
    kind: 'act',
    traits: ['types'],
    summary: 'Presses a key or a chord on whatever has the focus.',
    parameters: {
      chord: withRole('input', z.string().min(1).describe('Such as Enter, Escape, ArrowDown, Control+a or Shift+Tab.')),
    },
    example: "press('Enter')",
    run: async ({ chord }, step) => pressChord(await step.inFrame(async (frame) => frame), chord, step.progress),
  }),
  defineCommand({
    name: 'focus',
    kind: 'act',
    traits: ['rare'],
    summary: 'Gives an element the focus without clicking it.',
    parameters: { selector: selector('The control, or its label.') },
    example: "focus('label=Email')",
    run: ({ selector }, step) =>
      actInPage(step.locate(selector), (frame, query) => frame.call(step.signal, 'focus', query)),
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
        z.union([z.string(), z.array(z.string())]).describe('Its label or value; several for a multiple list.'),
      ),
    },
    example: "selectOption('label=Size', 'Large')",
    run: ({ selector, option }, step) => selectOptions(step.locate(selector), [option].flat()),
  }),
  defineCommand({
    name: 'check',
    kind: 'act',
    summary: 'Ticks a checkbox, radio button or switch unless it is ticked, and checks that it is afterwards.',
    parameters: { selector: selector('The control or its label.') },
    example: "check('label=I agree')",
    run: ({ selector }, step) => setChecked(step.locate(selector), true),
  }),
  defineCommand({
    name: 'uncheck',
    kind: 'act',
    summary: 'Clears a checkbox or switch unless it is clear, and checks that it is afterwards.',
    parameters: { selector: selector('The control or its label.') },
    example: "uncheck('label=Send me offers')",
    run: ({ selector }, step) => setChecked(step.locate(selector), false),
  }),
  defineCommand({
    name: 'submit',
    kind: 'act',
    traits: ['privileged'],
    summary:
      "Submits a form through its validation and the page's handlers. Fails, naming the field, if the form is invalid.",
    parameters: { selector: selector('The form, or an element in it.') },
    example: "submit('#login')",
    run: ({ selector }, step) =>
      actInPage(step.locate(selector), (frame, query) => frame.call(step.signal, 'submit', query)),
  }),
  defineCommand({
    name: 'setValueN',
    kind: 'script',
    traits: ['privileged'],
    summary:
      'Assigns the value of one of several fields, even a hidden or read-only one, and fires input and change events.',
    parameters: { selector: selector('The fields.'), index, value: input('The new value.') },
    example: "setValueN('input.quantity', 0, '3')",
    run: ({ selector, index, value }, step) =>
      actInPage(step.locate(selector, index), (frame, query) => frame.call(step.signal, 'setValue', query, value)),
  }),
];
