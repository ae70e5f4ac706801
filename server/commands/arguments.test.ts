import { expect, test } from 'vitest';
import { z } from 'zod';
import { readCall } from './arguments.ts';
import { defineCommand, duration, selector } from './define.ts';
import { oneOrMore, toggle } from './options.ts';
import { loadRegistry } from './registry.ts';

const poke = defineCommand({
  name: 'poke',
  kind: 'act',
  summary: 'Pokes.',
  parameters: { selector: selector(), word: z.string().optional() },
  options: {
    position: z.strictObject({ x: z.number(), y: z.number() }),
    modifiers: oneOrMore(z.enum(['Alt', 'Shift']), ''),
    count: z.int(),
    force: toggle(''),
    hold: duration(''),
  },
  example: "poke('a')",
  run() {},
});

test.each([
  [[{ position: { x: 1, y: 2 }, timeout: '2s' }], { position: { x: 1, y: 2 }, timeout: 2000 }],
  [['force', 'count:3', 'hold:1s'], { force: true, count: 3, hold: 1000 }],
  [['modifiers:Shift,Alt'], { modifiers: ['Shift', 'Alt'] }],
  [['iframe:#a, #b', 'iframe:#c'], { iframe: ['#a, #b', '#c'] }],
  [[{ iframe: '#a', timeout: 900, force: null }, 'timeout:1s', 'timeout:0'], { iframe: ['#a'], timeout: 0 }],
  [[undefined, 'waitForNetworkIdle', ''], { waitForNetworkIdle: true }],
])('options are read from %j', (given, options) => {
  const call = readCall(poke, ['a', ...given]);
  expect(call).toMatchObject({ notes: [] });
  expect([call.options, call.refusal, call.own.filter(Boolean)]).toEqual([options, undefined, ['a']]);
});

test.each([
  [[{ colour: 'red' }], 'it has no option "colour"'],
  [[{ constructor: 1 }], 'it has no option "constructor"'],
  [[{ selector: 'form' }], 'it has no option "selector"'],
  [[{ position: { x: 1 } }], 'bad option position: y: expected number, received undefined'],
  [[{ timeout: 'soon' }], 'bad option timeout: "soon" is not a duration'],
  [['modifiers:Hyper'], 'bad option modifiers: expected one of "Alt"|"Shift"'],
  [['word', 'colour:red'], 'argument 3 is neither'],
  [['word', 2], 'argument 3 is neither'],
])('a call with %j is refused', (given, why) => {
  expect(readCall(poke, ['a', ...given]).refusal?.message).toContain(why);
});

test('a required argument is never taken for an option', () => {
  expect(readCall(poke, ['force', 'hold'])).toEqual({ own: ['force', 'hold'], options: {}, notes: [] });
});

test('a command for the whole tab refuses a frame', () => {
  expect(readCall({ ...poke, wholeTab: true }, ['a', { iframe: '#pay' }]).refusal).toBeDefined();
});

test('what established clients add to every call only warns, and is not quoted', () => {
  const { notes, refusal } = readCall(poke, ['a', 'includeInvisible', 'selector:quince', 'timeout:soon']);
  expect([notes.length, refusal]).toEqual([3, undefined]);
  const read = readCall({ ...poke, kind: 'read' }, ['a', 'word', 'quince']);
  expect(read.notes).toEqual([expect.stringMatching(/^poke ignored argument 3\./)]);
  expect([...notes, ...read.notes].join()).not.toContain('quince');
});

test('a call with a great many options is refused', () => {
  const { refusal } = readCall(poke, ['p', ...Array(50_000).fill('iframe:iframe')]);
  expect(refusal).toMatchObject({ code: 'INVALID_ARGUMENT', message: expect.stringContaining('more than 100') });
});

const registry = await loadRegistry([]);
const readBuiltIn = (name, args) => readCall(registry.get(name), args, registry.optionNames);

test.each([
  ['click', ['a', 'waitForNavigation']],
  ['click', ['a', 'retries:3', 5000, '5s', true, 0]],
  ['navigate', ['https://shop.test', 'cache:off']],
  ['sendKeys', ['hello', 'speed:slow']],
  ['sendKeysToElement', ['#q', 'hello', 'slowly']],
  ['llmClick', ['the Save button', 'please']],
  ['evaluateJS', ['1', false]],
])('the established %s goes on after %j, and warns', (name, args) => {
  const { refusal, notes } = readBuiltIn(name, args);
  expect([refusal, notes[0]]).toEqual([undefined, expect.stringContaining('ignored argument')]);
});

test.each([
  ['click', ['a', 2], 'clickN'],
  ['click', ['a', 'right'], 'option button'],
  ['click', ['a', 'Shift'], 'option modifiers'],
  ['click', ['a', 'modifier:Shift'], 'option modifiers'],
  ['click', ['a', ['Shift']], 'its options are'],
  ['submit', ['form', 'trial'], 'its options are'],
  ['sendKeys', ['#q', 'hello'], 'sendKeysToElement'],
  ['fill', ['#q', 'hello', 'slowly'], 'its options are'],
  ['assertText', ['h1', 'Paid', 'twice'], 'its options are'],
])('%s refuses %j, which asks for something else', (name, args, advice) => {
  expect(readBuiltIn(name, args).refusal.details.hint).toContain(advice);
});
