// Exports, laid out as each tool writes them.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { utils, write } from 'xlsx';
import { makeProject } from '../../testing/project.ts';
import { readTestFile } from '../files.ts';
import { stepText } from '../test.ts';

async function read(content) {
  const name = Array.isArray(content) ? 'a.csv' : 'a.xlsx';
  const csv = () => utils.sheet_to_csv(utils.aoa_to_sheet(content));
  await using project = await makeProject({ [name]: Array.isArray(content) ? csv() : content });
  return await readTestFile(join(project.dir, name), project.dir);
}

const outlineOf = async (content) => (await read(content)).map((one) => [one.name, ...one.steps.map(stepText)]);

describe('TestRail', () => {
  const header = ['ID', 'Title', 'AI Type', 'Expected Result', 'Steps', 'Steps (Expected Result)', 'Steps (Step)'];
  const whole = '1. Open it\nExpected Result:\nOpen\n2. Pay';

  test.each([
    [[['C1', 'T', 'None', 'Done', whole, '1. Open\n2. ', '1. Open it\n2. Pay']]],
    [
      [
        ['C1', 'T', 'None', 'Done', whole, 'Open', 'Open it'],
        ['', '', '', '', '', '', 'Pay'],
      ],
    ],
    [[['C1', 'T', 'None', 'Done', whole, '', '']]],
  ])('each step runs once, and the result of the case comes last (%#)', async (rows) => {
    const [{ steps, notesNotRun }] = await read([header, ...rows]);
    const parts = steps.flatMap(({ action, expected }) => [action ?? [], expected ? `? ${expected}` : []].flat());
    expect(parts).toEqual(['Open it', '? Open', 'Pay', '? Done']);
    expect(notesNotRun).toContain('AI Type: None');
  });

  test.each([
    [
      '<ol><li>Visit /</li><li><p>Click &quot;<b>Save &amp; pay</b>&quot;&nbsp;</p></li></ol>',
      ['Visit /', 'Click "Save & pay"'],
    ],
    ['Click &quot;A&quot;\nReload', ['Click "A"', 'Reload']],
    ['Type "<p>a &amp; b</p>" into "Note"', ['Type "<p>a &amp; b</p>" into "Note"']],
    ['Enter <name> &amp; go', ['Enter <name> &amp; go']],
  ])('the rich text %j', async (cell, steps) => {
    expect(
      await outlineOf([
        ['Title', 'Steps'],
        ['T', cell],
      ]),
    ).toEqual([['T', ...steps]]);
  });
});

describe('Zephyr and Xray', () => {
  test('a script in Gherkin has its results and its examples', async () => {
    const script =
      'Given I visit /\nWhen I type "<code>" into "Code"\nThen it falls\n* it is green\nExamples:\n|code|\n|A|\n|B|';
    const table = [
      ['Key', 'Name', 'Labels', 'Test Script (Step-by-Step) - Step', 'Test Script (BDD)'],
      ['K1', 'Plain', '', 'Reload', ''],
      ['K2', 'Codes', 'cart', '', script],
    ];
    const rest = (code) => ['I visit /', `I type "${code}" into "Code"`, 'Expected: it falls', 'Expected: it is green'];
    expect(await outlineOf(table)).toEqual([
      ['Plain', 'Reload'],
      ['Codes (A)', ...rest('A')],
      ['Codes (B)', ...rest('B')],
    ]);
    expect((await read(table))[1].tags).toEqual(['cart']);
  });

  test('how a step went last time is no result to check', async () => {
    const header = ['Issue Key', 'Test Summary', 'OrderId', 'Step', 'Expected Result', 'Step Result'];
    expect(await outlineOf([header, ['K', 'T', '1', 'Pay', 'Paid', 'FAIL']])).toEqual([['T', 'Pay → Paid']]);
  });

  const header = ['Summary', 'Labels', 'Labels', 'Custom field (Manual Test Steps)', 'Custom field (Rank)'];
  test.each([
    [[{ index: 1, fields: { Action: 'Apply', Data: 'TEN', 'Expected Result': 'Less' }, attachments: [] }]],
    [[{ index: 1, step: 'Apply', data: 'TEN', result: 'Less' }]],
  ])("Jira's export has the steps as JSON, and a column for each label (%#)", async (steps) => {
    expect(await read([header, ['T', 'smoke', 'cart', JSON.stringify(steps), '0|i0']])).toMatchObject([
      { name: 'T', tags: ['smoke', 'cart'], steps: [{ action: 'Apply: TEN', expected: 'Less' }] },
    ]);
  });

  test('a call of another test is not passed over', async () => {
    const steps = JSON.stringify([{ index: 1, fields: {}, testCallBean: { key: 'K-2' } }]);
    await expect(read([header, ['T', '', '', steps, '']])).rejects.toThrow('a.csv:2: Step 1 has no action');
  });
});

describe('Azure DevOps', () => {
  const header = ['ID', 'Work Item Type', 'Title', 'Test Step', 'Step Action', 'Step Expected'];
  const step = (number, action, expected = '') => ['', '', '', number, action, expected];
  const [head, shared] = [
    ['', 'Test Case', 'T', '', '', ''],
    ['9', 'Shared Steps', 'Sign in', '1', '', ''],
  ];

  test('a row is one step, and two cases may share a title', async () => {
    expect(await outlineOf([header, head, step('1', 'Open it\n\nURL = /a', 'Open'), head, step('1', 'Pay')])).toEqual([
      ['T', 'Open it; URL = /a → Open'],
      ['T (2)', 'Pay'],
    ]);
  });

  test('a mistyped number is a note, and the others stay numbers', async () => {
    const [{ steps, notesNotRun }] = await read([
      header,
      head,
      step('1.0', 'Open'),
      step('2a', 'Pay'),
      step('3', 'Go'),
    ]);
    expect([steps.map(stepText), notesNotRun.at(-1)]).toEqual([['Open', 'Pay', 'Go'], 'Test Step: 2a']);
  });

  test('shared steps belong to their test, and must be in the file', async () => {
    const rows = [step('1.1', 'Visit /'), step('1.2', 'Enter'), step('2', 'Pay')];
    expect(await outlineOf([header, head, shared, ...rows])).toEqual([['T', 'Visit /', 'Enter', 'Pay']]);
    await expect(read([header, head, shared, step('2', 'Pay')])).rejects.toThrow(
      ':3: The shared steps "Sign in" are not',
    );
  });
});

describe('sheets that people keep', () => {
  test('a merged result follows its last step, and a hidden list is no test', async () => {
    const cases = utils.aoa_to_sheet([
      ['Title', 'Step', 'Expected'],
      ['T', 'Visit /', 'No error'],
      ['', 'Pay', ''],
    ]);
    cases['!merges'] = ['A2:A3', 'C2:C3'].map(utils.decode_range);
    const book = utils.book_new(cases, 'Cases');
    utils.book_append_sheet(book, utils.aoa_to_sheet([['High'], ['Low']]), 'Lists');
    book.Workbook = { Sheets: [{}, { Hidden: 1 }] };
    expect(await outlineOf(write(book, { type: 'buffer' }))).toEqual([['T', 'Visit /', 'Pay → No error']]);
  });

  test.each([
    [['ID', 'Title', 'Step'], ['1', 'T', 'Visit /'], ['2', '', 'Pay'], ':3: "2" could be a new test or a step of "T"'],
    [['Title', 'Step', 'Expected', 'Expected stock'], ['T', 'Pay', 'Paid', '3'], [], ':1: The column "Expected stock"'],
    [['Title', 'Step', 'Expected', 'Later'], ['T', 'Pay', 'Paid', '"A" is shown'], [], ':1: The column "Later"'],
  ])('%j is refused where a guess could lose a check', async (header, first, second, message) => {
    await expect(read([header, first, second])).rejects.toThrow(message);
  });
});
