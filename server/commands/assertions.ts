import { z } from 'zod';
import type { Json } from '../../sdk/protocol.ts';
import { CallError, type NotYet } from '../browser/call-error.ts';
import { drawsOnlyPart, type ElementState } from '../browser/in-page/contract.ts';
import { clip } from '../browser/journal.ts';
import { maskText } from '../secrets.ts';
import type { CommandCall } from './command-call.ts';
import { defineCommand, expected, selector, text, withRole } from './define.ts';
import { ignoreCase } from './options.ts';
import { assertOn, flag, type Look, maxActualChars, mismatch, requireSitePage } from './retry-assertion.ts';
import { containsPhrase, normalize, readable } from './text-match.ts';
import { countNow, urlContains } from './without-waiting.ts';

async function countVisible(call: CommandCall, selector: string): Promise<number> {
  const count = await countNow(call.locate(selector), 'countVisible');
  requireSitePage(call);
  return count;
}

function statesOf(call: CommandCall, selector: string, expected: Json, isAboutAll = false): Look<ElementState> {
  return {
    selector,
    expected,
    isAboutAll,
    frontFirst: true,
    read: (frame, query) => frame.call(call.signal, 'states', query),
  };
}

const textOf = ({ texts: [, shown] }: ElementState): string => readable(shown);

function shows({ texts }: ElementState, wanted: string, anyCase = false): boolean {
  return texts.some((one) => containsPhrase(one, wanted, anyCase));
}

/** The part of a long text that is most likely to be the one in question. */
function excerpt(call: CommandCall, states: ElementState[], wanted: string): string {
  const whole = call.session.secrets.mask(states.map(textOf).join(' | '));
  const at = whole.length > maxActualChars ? whole.indexOf(normalize(wanted).split(' ')[0] ?? '') : 0;
  return at > 100 ? `…${clip(whole.slice(at - 100), maxActualChars)}` : clip(whole, maxActualChars);
}

function judgeValue(call: CommandCall, selector: string, field: ElementState, wanted: string): NotYet | undefined {
  const { value, valueLabel = value, password } = field;
  if (value === undefined || valueLabel === undefined) {
    throw new CallError('WRONG_ELEMENT', `${selector} is not a field; use assertText`);
  }
  if (field.isPartial) throw new CallError('WRONG_ELEMENT', `${selector} ${drawsOnlyPart}`);
  if ([value, valueLabel].map(normalize).includes(normalize(wanted))) return undefined;
  const actual = password && value ? maskText : call.session.secrets.mask(valueLabel);
  return mismatch(`the value ${JSON.stringify(wanted)}`, wanted, clip(actual, maxActualChars));
}

function assertCount(call: CommandCall, selector: string, count: number): Promise<void> {
  return call.progress.retry(async () => {
    const actual = await countVisible(call, selector);
    if (actual !== count) throw mismatch(`${count} visible ${count === 1 ? 'match' : 'matches'}`, count, actual);
  });
}

export const assertionCommands = [
  defineCommand({
    name: 'assertText',
    kind: 'assert',
    traits: ['readsText', 'seesText'],
    summary:
      'Waits until a visible match shows a text. Case counts unless the option ignoreCase is given, runs of space do not, and part of a longer word or number is no match.',
    parameters: { selector: selector(), text: expected('What it must show. An empty text means that it shows none.') },
    options: { ignoreCase },
    example: "assertText('#total', '$36.00')",
    run: ({ selector, text }, call, options) =>
      assertOn(call, statesOf(call, selector, text), (states) =>
        states.some((state) => shows(state, text, options.ignoreCase))
          ? undefined
          : mismatch(`the text ${JSON.stringify(text)}`, text, excerpt(call, states, text)),
      ),
  }),
  defineCommand({
    name: 'assertNoText',
    kind: 'assert',
    traits: ['readsText'],
    summary: 'Waits until something visible matches and no visible match shows a text.',
    parameters: { selector: selector('Where to look. It must be there.'), text: expected('What it must not show.') },
    options: { ignoreCase },
    example: "assertNoText('#cart', 'Red cap')",
    run: ({ selector, text }, call, options) =>
      assertOn(call, statesOf(call, selector, text, true), (states) => {
        const showing = states.filter((state) => shows(state, text, options.ignoreCase));
        return showing.length > 0
          ? mismatch(`no text ${JSON.stringify(text)}`, text, excerpt(call, showing, text))
          : undefined;
      }),
  }),
  defineCommand({
    name: 'assertVisible',
    kind: 'assert',
    traits: ['testsPresence', 'seesText'],
    summary: 'Waits until a match is visible.',
    parameters: { selector: selector() },
    example: `assertVisible('role=heading[name="Thank you"]')`,
    run: ({ selector }, call) => assertOn(call, statesOf(call, selector, 'visible'), () => undefined),
  }),
  defineCommand({
    name: 'assertHidden',
    kind: 'assert',
    traits: ['testsPresence'],
    summary: 'Waits until no match is visible.',
    parameters: { selector: selector() },
    example: "assertHidden('role=dialog')",
    run: ({ selector }, call) =>
      call.progress.retry(async () => {
        if ((await countVisible(call, selector)) > 0) throw mismatch('it hidden', 'hidden', 'visible');
      }),
  }),
  defineCommand({
    name: 'assertValue',
    kind: 'assert',
    summary: 'Waits until a field has this whole value. For a list, the label of the chosen option counts too.',
    parameters: { selector: selector('The field.'), value: expected('What it must hold.') },
    example: "assertValue('label=Quantity', '2')",
    run({ selector, value }, call) {
      const read: Look<ElementState>['read'] = (frame, query) => frame.call(call.signal, 'valueStates', query);
      const look = { ...statesOf(call, selector, value), read };
      return assertOn(call, look, ([field]) => judgeValue(call, selector, field, value));
    },
  }),
  defineCommand({
    name: 'assertChecked',
    kind: 'assert',
    summary: 'Waits until a checkbox, radio button or switch is ticked, or is not.',
    parameters: { selector: selector('The control.'), checked: flag('Whether it must be ticked.') },
    example: "assertChecked('label=I agree', true)",
    run: ({ selector, checked }, call) =>
      assertOn(call, statesOf(call, selector, checked), ([control]) => {
        if (control.checked === undefined) throw new CallError('WRONG_ELEMENT', `${selector} cannot be checked`);
        return control.checked === checked ? undefined : mismatch(`checked to be ${checked}`, checked, control.checked);
      }),
  }),
  defineCommand({
    name: 'assertEnabled',
    kind: 'assert',
    summary: 'Waits until a control is enabled, or is disabled.',
    parameters: { selector: selector('The control.'), enabled: flag('Whether it must be enabled.') },
    example: "assertEnabled('text=Pay', false)",
    run: ({ selector, enabled }, call) =>
      assertOn(call, statesOf(call, selector, enabled), ([control]) =>
        control.enabled === enabled ? undefined : mismatch(`enabled to be ${enabled}`, enabled, control.enabled),
      ),
  }),
  defineCommand({
    name: 'assertCount',
    kind: 'assert',
    traits: ['testsPresence'],
    summary: 'Waits until exactly this many matches are visible.',
    parameters: {
      selector: selector('The elements.'),
      count: withRole('expected', z.int().min(0).describe('How many.')),
    },
    example: "assertCount('#cart li', 3)",
    run: ({ selector, count }, call) => assertCount(call, selector, count),
  }),
  defineCommand({
    name: 'assertURL',
    kind: 'assert',
    summary: 'Waits until the address contains a text.',
    parameters: { part: withRole('expected', z.string().min(1).describe('Any part of the address.')) },
    example: "assertURL('/orders/')",
    run: ({ part }, call) =>
      call.inFrame(async ({ url }) => {
        if (!urlContains(url, part)) throw mismatch(`an address with ${JSON.stringify(part)}`, part, url);
      }),
  }),
  defineCommand({
    name: 'assertThat',
    kind: 'assert',
    traits: ['immediate'],
    summary: 'Fails at once unless a condition that the program has worked out is true.',
    parameters: {
      condition: z.unknown().describe('What must be true.'),
      message: text('What to report if it is not.').optional(),
    },
    example: "assertThat(getTexts('.price').length > 0, 'no prices are shown')",
    run({ condition, message = 'the condition is false' }) {
      // As in assertThat(count, 3), which would hold for any count but 0.
      if (typeof condition !== 'boolean' && /^(true|false|-?[\d.]+)$/.test(message)) {
        throw new CallError('INVALID_ARGUMENT', 'the second argument is a message; compare in the condition');
      }
      if (!condition) throw new CallError('ASSERTION_FAILED', message, { expected: true, actual: false });
    },
  }),
];
