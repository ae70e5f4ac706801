import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { utils, write } from 'xlsx';
import { makeProject } from '../testing/project.ts';
import { readTestFile } from './files.ts';
import { stepText } from './test.ts';
import { wordingOf } from './words/wording.ts';

async function read(name, content) {
  await using project = await makeProject({ [name]: content });
  return await readTestFile(join(project.dir, name), project.dir);
}

/** Each test as its name and its steps. */
const outlineOf = async (name, content) =>
  (await read(name, content)).map((one) => [one.name, ...one.steps.map(stepText)]);

describe('Gherkin', () => {
  test('backgrounds, rules, outlines and tags', async () => {
    const feature = `@shop @login:buyer
Feature: Codes
  Codes lower the price.
  Background:
    Given I am on /
  Scenario: Plain
    When I apply a code
    Then the total falls
    And I click "Pay"
  @slow
  Rule: Limits
    Background:
      * I reload
    Scenario Outline: Refused
      Then "<line>" is shown
      @rare @login=staff
      Examples:
        | line     |
        | Say "no" |
      Examples:
        | line    |
        | Too old |`;
    expect(await outlineOf('a.feature', feature)).toEqual([
      ['Plain', 'I am on /', 'I apply a code', 'Expected: the total falls', 'I click "Pay"'],
      ['Refused (Say "no")', 'I am on /', 'I reload', 'Expected: "Say \\"no\\"" is shown'],
      ['Refused (Too old)', 'I am on /', 'I reload', 'Expected: "Too old" is shown'],
    ]);
    expect(await read('a.feature', feature)).toMatchObject([
      { tags: ['shop'], login: 'buyer', notes: 'Codes lower the price.' },
      { tags: ['shop', 'slow', 'rare'], login: 'staff' },
      { tags: ['shop', 'slow'], login: 'buyer' },
    ]);
  });

  test.each(['# language: de\n', ''])('another language, with the header %j', async (header) => {
    const feature = `${header}Funktionalität: Korb\nSzenario: Leer\nWenn ich alles lösche\nDann ist er leer\nUnd grau`;
    expect(await outlineOf('a.feature', feature)).toEqual([
      ['Leer', 'ich alles lösche', 'Expected: ist er leer', 'Expected: grau'],
    ]);
  });

  test('tables and doc strings join their step', async () => {
    const feature =
      'Feature: F\nScenario: S\nWhen I fill in:\n|Name|Ann|\n|Age|3|\nAnd I write\n"""\na\nb\n"""\nThen I should see:\n|One|\n|Two|';
    expect((await outlineOf('a.feature', feature))[0].slice(1)).toEqual([
      'I fill in: "Name" | "Ann"; "Age" | "3"',
      'I write: "a\\nb"',
      'Expected: I should see "One"',
      'Expected: I should see "Two"',
    ]);
  });

  test.each([
    ['Scenario: S\nGiven a\nThne b', ':4: "Thne b" cannot stand here'],
    ['Scenario: S\ngiven a cart\nThen b', ':3: "given a cart" reads as a step'],
    ['Senario: S\nGiven a cart\nScenario: T\nGiven b', ':3: "Given a cart" reads as a step'],
    ['Scenario: S\nScenario: T\nGiven b', ':2: "S" has no steps'],
    ['Scenario Outline: S\nGiven <a>', ':2: "S" has no examples'],
    ['Scenario Outline: S\nGiven <a>\nExamples:\n|a|', ':4: the examples have no row'],
    [
      'Scenario Outline: S\nThen "<lien>" is not shown\nExamples:\n|line|\n|1|',
      ':3: the examples have no column for <lien>',
    ],
    ['Background:\nGiven a', ':1: "F" has no scenario'],
  ])('%j is refused', async (body, message) => {
    await expect(read('a.feature', `Feature: F\n${body}`)).rejects.toThrow(`a.feature${message}`);
  });
});

describe('backgrounds and examples', () => {
  test('a background in Markdown holds for its part of the file', async () => {
    const text =
      '# Shop\n## Background\n- Visit /\n## Scenario: A\n- a\n## Rule: Staff\n### Background:\n- Reload\n### Scenario: B\n- b\n## Other\n- c';
    expect(await outlineOf('a.md', text)).toEqual([
      ['A', 'Visit /', 'a'],
      ['B', 'Visit /', 'Reload', 'b'],
      ['Other', 'Visit /', 'c'],
    ]);
  });

  test.each([
    [
      'a.md',
      '# Buy\n- Login: <who>\n- Add <item> to the cart\n\n**Examples:**\n\n| item | who |\n|-|-|\n| a cap | ann |\n| `tea` | bo |',
    ],
    [
      'a.yaml',
      'name: Buy\nlogin: <who>\nsteps:\n  - Add {{item}} to the cart\nexamples:\n  - { item: a cap, who: ann }\n  - { item: tea, who: bo }',
    ],
  ])('the rows of %s have one wording, and so one memory', async (name, text) => {
    const tests = await read(name, text);
    expect(tests).toMatchObject([
      { name: 'Buy (a cap, ann)', outline: 'Buy', login: 'ann', example: { item: 'a cap' } },
      { name: 'Buy (tea, bo)', outline: 'Buy', login: 'bo', example: { item: 'tea' } },
    ]);
    expect(tests.map(({ steps }) => wordingOf(steps[0]).pattern)).toEqual(Array(2).fill('add {{1}} to the cart'));
  });

  test('a column may hold the words of a literal step', async () => {
    const text =
      'name: Is <state>\nbackground: [Reload]\nsteps:\n  - Verify "A" is <state>\nexamples:\n  - state: not shown';
    expect(await outlineOf('a.yaml', text)).toEqual([['Is not shown', 'Reload', 'Verify "A" is not shown']]);
  });

  test.each([
    ['## Scenario: A\n- Pay\n## Background\n- Visit /', ':3: no test follows this background'],
    ['## Scenario Outline: A\n- Pay <a>', ':1: "A" has no examples'],
    ['## Scenario: A\n- Pay <a>\n### Examples\n- a = 1', ':4: "a = 1" stands among the examples'],
    ['## Scenario: A\n- Pay <a>\n### Examples\n| a |\n|-|\n| 1 | 2 |', ':4: each column of the examples needs a name'],
    ['# Shop\n## Examples\n| a |\n|-|\n| 1 |\n## Scenario: A\n- Pay <a>', ':2: these examples belong to no test'],
  ])('%j is refused', async (text, message) => {
    await expect(read('a.md', text)).rejects.toThrow(`a.md${message}`);
  });
});

describe('exports of tools', () => {
  const rows = [
    ['ID', 'Title', 'Step', 'Expected Result', 'Priority'],
    ['C1', 'Totals', 'Visit /', '"Größe, 5 €" is shown', 'High'],
    ['', '', 'Click "Apply"', 'It falls; a lot', ''],
    ['C2', 'Shipping', 'Reload', '-', ''],
  ];
  const wanted = [
    ['Totals', 'Visit / → "Größe, 5 €" is shown', 'Click "Apply" → It falls; a lot'],
    ['Shipping', 'Reload'],
  ];
  const csv = (table, separator = ',') =>
    table.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator)).join('\r\n');
  function workbook(sheets) {
    const book = utils.book_new();
    for (const [name, table] of Object.entries(sheets)) utils.book_append_sheet(book, utils.aoa_to_sheet(table), name);
    return write(book, { type: 'buffer', bookType: 'xlsx' });
  }

  test.each([
    ['a.csv', csv(rows)],
    ['a.csv', csv(rows, ', ')],
    ['a.csv', `sep=;\n${csv([['Release 4'], [], ...rows], ';')}`],
    ['a.csv', Buffer.from(csv(rows, ';').replace('€', '\x80'), 'latin1')],
    ['a.tsv', Buffer.from(`\ufeff${csv(rows, '\t')}`, 'utf16le')],
    ['a.xlsx', workbook({ 'Read me': [['By Ann']], Cases: [[], ...rows], Empty: [] })],
  ])('a row for each step, in %s (%#)', async (name, content) => {
    expect(await outlineOf(name, content)).toEqual(wanted);
    expect((await read(name, content))[0].notesNotRun).toEqual(expect.arrayContaining(['ID: C1', 'Priority: High']));
  });

  test.each([
    [
      ['Key', 'Name', 'Test Script (Step-by-Step) - Step', 'Test Script (Step-by-Step) - Expected Result'],
      ['K', 'T', 'Pay', 'Paid'],
    ],
    [
      ['Title', 'Steps', 'Steps (Step)', 'Steps (Expected Result)', 'Custom'],
      ['T', '', 'Pay', 'Paid', ''],
    ],
    [
      ['ID', 'Title', 'Test Step', 'Step Action', 'Step Expected'],
      ['7', 'T', '', '', ''],
      ['', '', '1', 'Pay', 'Paid'],
    ],
    [
      ['TCID', 'Summary', 'Action', 'Result'],
      ['1', 'T', 'Pay', ''],
      ['1', 'T', '', 'Paid'],
    ],
    [
      ['title', 'steps_actions', 'steps_result'],
      ['T', '1. Pay', '1. Paid'],
    ],
    [
      ['Title', 'Step', 'Description', 'Expected', 'Result'],
      ['T', '1', 'Pay', 'Paid', 'Fail'],
    ],
  ])('the columns %j', async (...table) => {
    const [{ name, steps }] = await read('a.csv', csv(table));
    expect([name, ...steps.flatMap(({ action, expected }) => [action ?? [], expected ?? []].flat())]).toEqual([
      'T',
      'Pay',
      'Paid',
    ]);
  });

  test.each([
    ['1. Open it\n2. Pay\nby card\n3. Leave', '2. Paid\n3. Gone', ['Open it', 'Pay by card → Paid', 'Leave → Gone']],
    ['1. Open it 2. Type "a 3. b" 3. Leave', 'Gone', ['Open it', 'Type "a 3. b"', 'Leave → Gone']],
    ['1) Open it\n2) Pay\n3) Leave', '1. Paid\n2. Gone', ['Open it', 'Pay', 'Leave → Paid', 'Expected: Gone']],
    ['Visit /<br>Fill in:<br>- Name<br>- Age<br>Reload', '', ['Visit /', 'Fill in: Name; Age', 'Reload']],
    ['1. Pay\nExpected Result:\nPaid\n2. Leave', '', ['Pay → Paid', 'Leave']],
    [
      '1. Visit /\nClick "A"',
      '"B" is shown\n"C" is shown',
      ['Visit /', 'Click "A" → "B" is shown', 'Expected: "C" is shown'],
    ],
  ])('all steps in one cell: %j', async (steps, results, texts) => {
    const table = [
      ['Title', 'Steps', 'Expected'],
      ['T', steps, results],
    ];
    expect(await outlineOf('a.csv', csv(table))).toEqual([['T', ...texts]]);
  });

  test.each([
    ['a.csv', 'Title,Step,Soll\nT,Pay,Paid', ':1: The column "Soll" is not known'],
    ['a.csv', 'Title,Step\nT,"Pay\nnow"\nU,Pay, then leave', ':4: "then leave" is in no named column'],
    ['a.csv', 'Title,Step,Expected\nT,Pay,"Paid" is shown\nU,Go,', ':2: the quotes of a cell do not pair up'],
    ['a.csv', 'Title,Step\nT,Pay\nU,', ':3: "U" has no steps'],
    ['a.csv', 'Title,Step,Login\nT,Pay,ann\n,Ship,bo', ':3: "bo" differs from the Login above it'],
    [
      'a.xlsx',
      workbook({ Cases: rows, More: [['Schritt'], ['Zahlen']] }),
      ', sheet "More", row 1: No column holds steps',
    ],
  ])('%s is refused (%#)', async (name, content, message) => {
    await expect(read(name, content)).rejects.toThrow(name + message);
  });
});
