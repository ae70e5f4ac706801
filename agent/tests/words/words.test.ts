import { expect, test, vi } from 'vitest';
import { Secrets } from '../../base/secrets.ts';
import { literalAction, literalCheck } from './literal.ts';
import { Values } from './values.ts';
import { capturesOf, quotationsIn, wordingOf } from './wording.ts';

test.each([
  ['Visit /', { verb: 'visit', address: '/' }],
  ['Go to /Orders/12?tab=All.', { verb: 'visit', address: '/Orders/12?tab=All' }],
  ['open "https://shop.test/a"', { verb: 'visit', address: 'https://shop.test/a' }],
  ['CLICK ON THE “Add to cart” BUTTON.', { verb: 'click', name: 'Add to cart', role: 'button' }],
  ["Click 'Ann's page'", { verb: 'click', name: "Ann's page" }],
  ['Press "Save"', { verb: 'click', name: 'Save' }],
  ['Press "Enter"', { verb: 'press', key: 'Enter' }],
  ['press the esc key', { verb: 'press', key: 'Escape' }],
  ['Press "Ctrl+A"', { verb: 'press', key: 'Control+a' }],
  ['Type "say \\"hi\\"" into the "Note" field', { verb: 'fill', name: 'Note', value: 'say "hi"' }],
  ['Enter {{secret:PIN}} in "PIN"', { verb: 'fill', name: 'PIN', value: '{{secret:PIN}}' }],
  ['Fill in "Same" with "Same"', { verb: 'fill', name: 'Same', value: 'Same' }],
  ['Clear "Name"', { verb: 'fill', name: 'Name', value: '' }],
  ['Choose "L" from the "Size" dropdown', { verb: 'selectOption', name: 'Size', value: 'L' }],
  ['Tick the "Terms" checkbox', { verb: 'check', name: 'Terms' }],
  ['Upload "a.txt" to "File"', { verb: 'upload', name: 'File', value: 'a.txt' }],
])('%s is a literal action', (text, action) => {
  expect(literalAction(text)).toMatchObject(action);
});

test.each([
  ['Verify "Total $36.00" is shown', 'shown'],
  ['Check that the text "Hi" is visible on the page.', 'shown'],
  ['I should see "Hi"', 'shown'],
  ['“Hi” is not shown', 'notShown'],
  ['Verify "Hi" isn’t displayed', 'notShown'],
  ['Verify the URL contains "/cart"', 'url'],
])('%s is a literal check', (text, kind) => {
  expect(literalCheck(text)?.kind).toBe(kind);
  expect(literalAction(text)).toBeUndefined();
});

test.each([
  'Click "Delete" in the row of Ann',
  'Click "Save" twice',
  'Do not click "Save"',
  'Click "Save" if it is there',
  'Open "Settings"',
  'Verify "Hi" is shown in red',
  'Verify "A" is shown and "B" is not',
  'Verify "" is shown',
  'Press the big button',
])('%s says more, and is not literal', (text) => {
  expect(literalAction(text) ?? literalCheck(text)).toBeUndefined();
});

test('steps that differ only in values, case and quotes have one pattern', () => {
  const one = wordingOf({ action: 'Add 2 of "Blue cap"', expected: 'The total is $36.00 for "Blue cap".' });
  const other = wordingOf({ action: 'add  5 of “Mug”', expected: 'the total is $7.50 for “Mug”' });
  expect(one.pattern).toBe('add {{1}} of {{2}} → the total is {{3}} for {{2}}');
  expect(other.pattern).toBe(one.pattern);
  expect(other.slots.map(({ text }) => text)).toEqual(['5', 'Mug', '$7.50']);
  expect(wordingOf("It's the shop's 2nd page, within 5 seconds").slots).toEqual([]);
});

test('a capture is part of the pattern, and a use is a value', () => {
  expect(capturesOf('Remember the order number as {{order}}', () => false)).toEqual(['order']);
  expect(capturesOf('Note the sum as {{a}}, the tax as "{{b}}" and the date as {{c}}', () => false)).toEqual([
    'a',
    'b',
    'c',
  ]);
  expect(capturesOf('Note the sum as {{a}} and look in {{b}}', () => false)).toEqual(['a']);
  expect(capturesOf('{{nummer}} = die Nummer der Bestellung', () => false)).toEqual(['nummer']);
  expect(capturesOf('Save the note as {{title}}', (name) => name === 'title')).toEqual([]);
  expect(wordingOf('Note it as {{order}}', { captures: ['order'] })).toEqual({
    pattern: 'note it as <order>',
    slots: [],
  });
});

test.each([
  ['"Tea" is still shown', true],
  ['"Tea" is not shown', true],
  ['"Tea" is no longer shown', false],
  ['"Still not here" is shown', false],
])('whether %s may have held before the action', (text, mayHaveHeld) => {
  expect(literalCheck(text)).toMatchObject({ mayHaveHeld });
});

test('generated values are fixed for a run, and dates are those of the time zone', () => {
  vi.useFakeTimers({ now: new Date('2028-02-28T23:30:00Z') });
  const values = new Values({ mail: 'a-{{ Unique }}@x.test' }, new Secrets({}), 'Asia/Tokyo');
  vi.useRealTimers();
  expect(values.resolve('{{today}} {{today + 1}} {{today-29}}')).toBe('2028-02-29 2028-03-01 2028-01-31');
  expect(values.resolve('{{mail}}')).toBe(`a-${values.resolve('{{unique}}')}@x.test`);
  expect(new Values({}, new Secrets({}), 'UTC').resolve('{{unique}}')).not.toBe(values.resolve('{{unique}}'));
});

test('names without a value are refused before anything runs', () => {
  const values = new Values({ a: '{{b}}', b: '{{a}}' }, new Secrets({}), 'UTC');
  expect(() => values.require('{{order}}', new Set())).toThrow('{{order}} has no value');
  expect(() => values.require('{{secret:PIN}}', new Set())).toThrow('The secret PIN is not set');
  expect(() => values.require('{{a}}', new Set())).toThrow('made from itself');
});

test('a secret is masked in every form, but its name is not', () => {
  const secrets = new Secrets({ A: 'p@ss "w"', B: 'secret' });
  secrets.loadNamedIn('{{secret:A}} {{secret:B}}');
  expect(secrets.mask('p@ss "w" ?q=p%40ss%20%22w%22 p@ss \\"w\\" {{secret:B}} secret')).toBe(
    '<secret> ?q=<secret> <secret> {{secret:B}} <secret>',
  );
});

test.each([
  'Open "Tea" and click "Add it"',
  'Öffne „Tea“ und klick auf „Add it“',
  'Öffne »Tea« und klick auf »Add it«',
  'Ouvre «Tea» et clique sur l’onglet «Add it»',
  'Öppna ”Tea” och klicka på ”Add it”',
  'Avaa »Tea» ja paina »Add it»',
  'Öffne ‚Tea‘ und klick auf ›Add it‹',
  '「Tea」を開いて『Add it』を押す',
  '打开“Tea”并点击“Add it”',
])('quotes pair up in %s', (text) => {
  expect(quotationsIn(text)).toEqual(['Tea', 'Add it']);
});
