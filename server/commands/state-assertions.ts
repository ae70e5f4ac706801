// Assertions on what an element is like, rather than on what it says.
import { z } from 'zod';
import { flags } from '../browser/in-page/contract.ts';
import { defineCommand, expected, selector, withRole } from './define.ts';
import { ignoreCase } from './options.ts';
import { assertOn, flag, mismatch, reportable, requireSitePage } from './retry-assertion.ts';
import { containsPhrase, normalize } from './text-match.ts';
import { urlContains } from './without-waiting.ts';

const word = (description: string): z.ZodString => z.string().trim().min(1).describe(description);

export const stateAssertionCommands = [
  defineCommand({
    name: 'assertFocused',
    kind: 'assert',
    summary: 'Waits until an element, or something inside it, has the focus, or has not.',
    parameters: { selector: selector(), focused: flag('Whether it must have the focus.') },
    example: "assertFocused('label=Email')",
    run: ({ selector, focused }, call) =>
      assertOn(
        call,
        { selector, expected: focused, read: (frame, query) => frame.call(call.signal, 'focusStates', query) },
        (states) =>
          states.includes(true) === focused ? undefined : mismatch(`focused to be ${focused}`, focused, !focused),
      ),
  }),
  defineCommand({
    name: 'assertState',
    kind: 'assert',
    summary: `Waits until an element has a state that a snapshot shows, or has not: ${flags.join(', ')}.`,
    parameters: {
      selector: selector(),
      state: z.enum(flags).describe('The state.'),
      wanted: flag('Whether it must have it.'),
    },
    example: `assertState('role=tab[name="Reviews"]', 'selected')`,
    run: ({ selector, state, wanted }, call) =>
      assertOn(
        call,
        {
          selector,
          expected: wanted,
          frontFirst: true,
          read: (frame, query) => frame.call(call.signal, 'flags', query, state),
        },
        ([has]) => (has === wanted ? undefined : mismatch(`${state} to be ${wanted}`, wanted, has)),
      ),
  }),
  defineCommand({
    name: 'assertAttribute',
    kind: 'assert',
    summary:
      'Waits until an element has an attribute, whose value contains a text if one is given. For href and src, the full address counts too.',
    parameters: {
      selector: selector(),
      name: word("The attribute's name."),
      part: expected('A part of its value, in whole words: active is not in inactive.').optional(),
    },
    example: "assertAttribute('text=Terms', 'href', '/terms')",
    run: ({ selector, name, part }, call) =>
      assertOn(
        call,
        {
          selector,
          expected: part ?? name,
          read: (frame, query) => frame.call(call.signal, 'attributes', query, name),
        },
        ([[written, resolved]]) => {
          if (written === undefined) return mismatch(`the attribute ${name}`, part ?? name, null);
          if (!part || containsPhrase(written, part) || (resolved && urlContains(resolved, part, containsPhrase)))
            return undefined;
          return mismatch(`${name} to contain ${JSON.stringify(part)}`, part, reportable(call, written));
        },
      ),
  }),
  defineCommand({
    name: 'assertStyle',
    kind: 'assert',
    summary:
      "Waits until an element's computed style has a value, as a person means it: bold, line-through, or a colour. A basic colour name such as red matches all its shades.",
    parameters: {
      selector: selector(),
      property: word('A CSS property.'),
      value: withRole('expected', word('Its value, or one keyword of it.')),
    },
    example: "assertStyle('.error', 'color', 'red')",
    run: ({ selector, property, value }, call) =>
      assertOn(
        call,
        {
          selector,
          expected: value,
          read: (frame, query) => frame.call(call.signal, 'styles', query, property, value),
        },
        ([{ holds, actual }]) =>
          holds ? undefined : mismatch(`${property} to be ${value}`, value, reportable(call, actual)),
      ),
  }),
  defineCommand({
    name: 'assertTitle',
    kind: 'assert',
    summary: "Waits until the page's title contains a text.",
    parameters: { part: withRole('expected', word('Any part of the title.')) },
    options: { ignoreCase },
    example: "assertTitle('Your cart')",
    run: ({ part }, call, options) =>
      call.inFrame(async (frame) => {
        const title = normalize(await frame.call(call.signal, 'title'));
        requireSitePage(call);
        const [shown, wanted] = [title, normalize(part)];
        if (options.ignoreCase ? shown.toLowerCase().includes(wanted.toLowerCase()) : shown.includes(wanted)) return;
        throw mismatch(`a title with ${JSON.stringify(part)}`, part, reportable(call, title));
      }),
  }),
];
