// Commands that read and compare numbers, dates and durations by value, in the page's locale.

import { z } from 'zod';
import type { Json } from '../../sdk/protocol.ts';
import { CallError, NotYet } from '../browser/call-error.ts';
import type { ShownText } from '../browser/in-page/contract.ts';
import { isSameDay, readIsoDate } from '../values/dates.ts';
import { lasts } from '../values/durations.ts';
import { equals, findNumbers, mainNumberOf, type ShownNumber, signsAgree } from '../values/numbers.ts';
import { numbersAreSorted, type Order, textsAreSorted } from '../values/order.ts';
import { Shown } from '../values/shown.ts';
import type { CommandCall } from './command-call.ts';
import { defineCommand, selector, withRole } from './define.ts';
import { assertOn, flag, type Look, mismatch, onVisible, reportable, type Some } from './retry-assertion.ts';

const maxListed = 50;
/** A page chooses its text and its languages, and reading them holds up the whole server. */
const maxChars = 200_000;
const maxLanguages = 5;
const comparison = z.enum(['equal', 'greater', 'less', 'different']);
const sortKey = z.enum(['text', 'number', 'date', 'duration']);
const wording = { equal: 'the number', greater: 'more than', less: 'less than', different: 'a number other than' };

function toShown(texts: ShownText[], { context }: CommandCall): Shown[] {
  if (texts.reduce((sum, { text }) => sum + text.length, 0) > maxChars) {
    throw new CallError('LIMIT_EXCEEDED', `values are read from ${maxChars} characters at most`, {
      hint: 'Narrow the selector.',
    });
  }
  const languages = [...new Set(texts.map(({ lang }) => lang))].slice(0, maxLanguages);
  return texts.map(
    (one) => new Shown(languages.includes(one.lang) ? one : { ...one, lang: languages[0] }, context.options.locale),
  );
}

function lookAt(
  call: CommandCall,
  selector: string,
  more: { expected?: Json; isAboutAll?: boolean } = {},
): Look<Shown> {
  return {
    selector,
    ...more,
    async read(frame, query) {
      const reading = await frame.call(call.signal, 'shownTexts', query);
      return { ...reading, value: toShown(reading.value, call) };
    },
  };
}

const textsOf = (call: CommandCall, matches: Shown[]): string =>
  reportable(call, matches.map(({ text }) => text).join(' | '));

/** Having no value is retried, since the page may still be loading. Having several is final. */
function notOne(call: CommandCall, shown: Shown, what: string, count: number): CallError {
  const actual = textsOf(call, [shown]);
  if (count === 0) return new NotYet('WRONG_ELEMENT', `${JSON.stringify(actual)} holds no ${what}`, { actual });
  return new CallError('WRONG_ELEMENT', `${JSON.stringify(actual)} holds ${count} ${what}s`, {
    actual,
    hint: `Select the element that shows only the ${what} that is meant.`,
  });
}

function numberOf(call: CommandCall, shown: Shown): number {
  const { numbers } = shown;
  const main = mainNumberOf(numbers);
  if (!main) throw notOne(call, shown, 'number', numbers.length);
  return main.value;
}

function durationOf(call: CommandCall, shown: Shown): number {
  const { durations } = shown;
  const [only, another] = durations;
  if (!only || another) throw notOne(call, shown, 'duration', durations.length);
  return only[0].seconds;
}

function wantedNumber(expected: number | string, { locale }: Shown): number | ShownNumber {
  const wanted = typeof expected === 'number' ? expected : mainNumberOf(findNumbers(expected, locale));
  if (wanted !== undefined) return wanted;
  throw new CallError('INVALID_ARGUMENT', `${JSON.stringify(expected)} is not one number`, {
    hint: "Give a number, or a text such as '$42.00' or '15%'.",
  });
}

/** Among several numbers and no single amount, the answer is clear only if they all give the same. */
function isBeyond(call: CommandCall, shown: Shown, wanted: number | ShownNumber, direction: 1 | -1): boolean {
  const { numbers } = shown;
  const { value, signs } = typeof wanted === 'number' ? { value: wanted, signs: [] } : wanted;
  const main = mainNumberOf(numbers);
  const answers = (main ? [main] : numbers).map(
    (one) => signsAgree(one, signs) && !equals(one, wanted) && Math.sign(one.value - value) === direction,
  );
  if (new Set(answers).size > 1) throw notOne(call, shown, 'number', numbers.length);
  return answers.includes(true);
}

function compares(
  call: CommandCall,
  matches: Some<Shown>,
  expected: number | string,
  how: z.infer<typeof comparison>,
): boolean {
  if (how === 'greater' || how === 'less') {
    return matches.every((shown) => isBeyond(call, shown, wantedNumber(expected, shown), how === 'greater' ? 1 : -1));
  }
  const answers = matches.flatMap((shown) => {
    const wanted = wantedNumber(expected, shown);
    return shown.numbers.map((one) => equals(one, wanted));
  });
  return how === 'equal' ? answers.includes(true) : answers.length > 0 && !answers.includes(true);
}

function judgeOrder(
  call: CommandCall,
  matches: Some<Shown>,
  order: Order,
  as: z.infer<typeof sortKey>,
): NotYet | undefined {
  const texts = matches.map(({ text }) => text);
  const wrong = (expectation: string): NotYet =>
    mismatch(
      expectation,
      order,
      texts.slice(0, maxListed).map((text) => reportable(call, text, 100)),
    );
  const keyOf = (shown: Shown): number | undefined => {
    if (as === 'date') return shown.moment;
    if (as === 'number') return shown.numbers.length > 0 ? numberOf(call, shown) : undefined;
    return shown.durations.length > 0 ? durationOf(call, shown) : undefined;
  };
  const keys = as === 'text' ? [] : matches.flatMap((shown) => keyOf(shown) ?? []);
  if (as !== 'text' && keys.length < matches.length) return wrong(`a ${as} in every match`);
  if (new Set<unknown>(as === 'text' ? texts : keys).size < 2) return wrong('at least two different values');
  const isSorted = as === 'text' ? textsAreSorted(texts, order, matches[0].locale) : numbersAreSorted(keys, order);
  return isSorted ? undefined : wrong(`${order} order by ${as}`);
}

export const shownValueCommands = [
  defineCommand({
    name: 'getNumber',
    kind: 'read',
    traits: ['readsText'],
    summary:
      "Gives the one number that an element shows, in the page's locale. Among several, it gives the only amount of money.",
    parameters: { selector: selector() },
    returns: z.number(),
    example: "getNumber('#total')",
    run: ({ selector }, call) => onVisible(call, lookAt(call, selector), ([shown]) => numberOf(call, shown)),
  }),
  defineCommand({
    name: 'getNumbers',
    kind: 'read',
    traits: ['rare', 'readsText'],
    summary: 'Gives the number of every visible match, as getNumber does, once there is a match.',
    parameters: { selector: selector('The elements.') },
    returns: z.array(z.number()),
    example: "getNumbers('.price')",
    run: ({ selector }, call) =>
      onVisible(call, lookAt(call, selector, { isAboutAll: true }), (all) => all.map((shown) => numberOf(call, shown))),
  }),
  defineCommand({
    name: 'getDuration',
    kind: 'read',
    traits: ['rare', 'readsText'],
    summary: 'Gives the one duration that an element shows, in seconds. A bare 3:30 or 3.5 is read as hours.',
    parameters: { selector: selector() },
    returns: z.number(),
    example: "getDuration('#worked')",
    run: ({ selector }, call) => onVisible(call, lookAt(call, selector), ([shown]) => durationOf(call, shown)),
  }),
  defineCommand({
    name: 'assertNumber',
    kind: 'assert',
    traits: ['readsText', 'seesText'],
    summary: 'Waits until an element shows a number, however it is written, or one that is greater, less or different.',
    parameters: {
      selector: selector(),
      expected: withRole(
        'expected',
        z
          .union([z.number(), z.string()])
          .describe("A number, or a text such as '$42.00' or '15%', whose sign must not differ from the page's."),
      ),
      comparison: comparison.default('equal').describe("How the page's number must compare with it."),
    },
    example: "assertNumber('#total', 42.5)",
    run: ({ selector, expected, comparison }, call) =>
      assertOn(call, lookAt(call, selector, { expected }), (matches) =>
        compares(call, matches, expected, comparison)
          ? undefined
          : mismatch(`${wording[comparison]} ${expected}`, expected, textsOf(call, matches)),
      ),
  }),
  defineCommand({
    name: 'assertDate',
    kind: 'assert',
    traits: ['readsText', 'seesText'],
    summary:
      'Waits until an element shows a date, however it is written, or does not. One without a year matches by day and month.',
    parameters: {
      selector: selector(),
      date: withRole('expected', z.iso.date('expected a date such as 2031-06-30').describe('As YYYY-MM-DD.')),
      shown: flag('Whether it must be shown.'),
    },
    example: "assertDate('#due', '2031-06-30')",
    run: ({ selector, date, shown }, call) =>
      assertOn(call, lookAt(call, selector, { expected: date, isAboutAll: !shown }), (matches) => {
        const wanted = readIsoDate(date);
        const showing = matches.filter(({ dates }) => dates.some((one) => wanted && isSameDay(one, wanted)));
        if (showing.length > 0 === shown) return undefined;
        return mismatch(`${shown ? 'the' : 'no'} date ${date}`, date, textsOf(call, shown ? matches : showing));
      }),
  }),
  defineCommand({
    name: 'assertDuration',
    kind: 'assert',
    traits: ['readsText', 'seesText'],
    summary: 'Waits until an element shows a duration, however it is written: 3:30, 3.5 hours, 3h 30m or 210 min.',
    parameters: { selector: selector(), seconds: withRole('expected', z.number().describe('Its length in seconds.')) },
    example: "assertDuration('#worked', 12600)",
    run: ({ selector, seconds }, call) =>
      assertOn(call, lookAt(call, selector, { expected: seconds }), (matches) =>
        matches.some(({ durations }) => durations.some((one) => lasts(one, seconds)))
          ? undefined
          : mismatch(`a duration of ${seconds} seconds`, seconds, textsOf(call, matches)),
      ),
  }),
  defineCommand({
    name: 'assertSorted',
    kind: 'assert',
    traits: ['readsText', 'seesText'],
    summary: 'Waits until the visible matches are in order. There must be at least two that differ.',
    parameters: {
      selector: selector('The elements, such as the cells of a column.'),
      order: z.enum(['ascending', 'descending']).describe('Which way.'),
      as: sortKey.default('text').describe('What to read them as.'),
    },
    example: "assertSorted('.price', 'ascending', 'number')",
    run: ({ selector, order, as }, call) =>
      assertOn(call, lookAt(call, selector, { expected: order, isAboutAll: true }), (matches) =>
        judgeOrder(call, matches, order, as),
      ),
  }),
];
