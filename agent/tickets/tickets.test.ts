import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeProject } from '../testing/project.ts';
import { readMarkdown } from '../tests/markdown.ts';
import { parseTest } from '../tests/test-fields.ts';
import { criteriaOf } from './criteria.ts';
import { givenPlan } from './given-steps.ts';
import { wikiToMarkdown } from './jira/rich-text/read-wiki.ts';
import { planMarkdown } from './plan-markdown.ts';
import { readTicketFile } from './ticket-file.ts';

const ticket = (description, ...comments) => ({
  ...{ key: 'A-1', summary: '', description, fields: [], attachments: [] },
  comments: comments.map((text) => ({ author: '', date: '', text })),
});

test.each([
  ['## Acceptance criteria\n- One\n  - in full\n- ~~Dropped~~\n- [ ] Two\n## Notes\n- No', ['One; in full', 'Two']],
  ['**Acceptance Criteria:**\n\nIt is done when:\n1. One\n2. Two\n\n**Design**\n- No', ['One', 'Two']],
  ['# AC\n## Cart\n- One\n## Checkout\n- Two', ['One', 'Two']],
  ['Acceptance criteria: One', ['One']],
  ['## Acceptance criteria\n| Code | Total |\n|---|---|\n| A | $5 |', ['A: $5']],
  [
    '## Acceptance criteria\n```\nGiven a\nWhen b\nThen c\n\nGiven d\nThen e\n```',
    ['Given a; When b; Then c', 'Given d; Then e'],
  ],
  ['**Acceptance criteria**\nFor guests:\n- One\n\nFor members:\n- Two\n\nLinks:\n- No', ['One', 'Two']],
  ['**Acceptance criteria**\n**Cart**\n- One\n\n**Checkout**\n- Two\n\n**Notes**\n- No', ['One', 'Two']],
  ['Acceptance criteria:\n- One\n\nOn a phone:\n- Two', ['One', 'Two']],
  ['### Acceptance criteria / Definition of done\n- One', ['One']],
  ['### 3. Akzeptanzkriterien\n- One', ['One']],
  ['AC: One', ['One']],
  ['It is wrong.\nAC1: One\n- AC-2. Two', ['AC1: One', 'AC-2. Two']],
  ['| Priority | High |\n| **Acceptance criteria** | - One<br>- Two |', ['One', 'Two']],
  ['Acceptance criteria for this are to come.\n- No', []],
  ['The acceptance criteria are to come.\n- No', []],
])('the criteria of %j', (description, criteria) => {
  expect(criteriaOf(ticket(description))).toEqual(criteria);
});

test('the last list of test steps stands, and steps to reproduce are never one', () => {
  expect(givenPlan(ticket('## Steps to reproduce\n1. Visit /'))).toBeUndefined();
  const later = wikiToMarkdown('h3. Test steps\n# Visit /new\n# Verify "New" is shown\n\nIt should work now.');
  expect(givenPlan(ticket('## Test steps\n1. Visit /old', later, '> ## Test steps\n> 1. Visit /old')).steps).toEqual([
    { action: 'Visit /new' },
    { action: 'Verify "New" is shown' },
  ]);
});

test('test steps that end on an action are followed by the expected result', () => {
  const { steps } = givenPlan(ticket('## Test steps\n1. Click "Pay"\n## Expected result\n"Thank you" is shown'));
  expect(steps).toEqual([{ action: 'Click "Pay"' }, { expected: '"Thank you" is shown' }]);
});

test.each([
  ['1. Visit /\n\nOn the next page:\n1. Click "Pay"', ['Visit /', 'Click "Pay"']],
  ['1. Visit /\n\nVerify that "Paid" is shown', ['Visit /', 'Verify that "Paid" is shown']],
  ['1. Visit / (attached: a.png)\n2. Click "Pay"\n   (attached: b (1).png)', ['Visit /', 'Click "Pay"']],
  ['| 1 | Visit / | |\n| 2 | Click "Pay" | It is paid |', ['Visit /', 'Click "Pay" > It is paid']],
  ['| Action | Data | Result |\n| Type into "Count" | 3 | It is $9 |', ['Type into "Count": 3 > It is $9']],
])('no part of the test steps %j is lost', (list, expected) => {
  const { steps } = givenPlan(ticket(`**Test steps**\n${list}`));
  expect(steps.map((step) => [step.action, step.expected].filter(Boolean).join(' > '))).toEqual(expected);
});

test('an expected result that the test steps do not check is an open criterion', () => {
  const criteriaFor = (check) =>
    givenPlan(ticket(`## Test steps\n1. Verify "${check}" is shown\n## Expected result\nThe total is $42`)).criteria;
  expect(criteriaFor('Cart')).toMatchObject([{ text: 'The total is $42', steps: [] }]);
  expect(criteriaFor('Total')).toMatchObject([{ text: 'The total is $42', steps: [] }]);
  expect(criteriaFor('Total $42')).toEqual([]);
});

test.each([
  ['| Action | Soll |\n|-|-|\n| Visit / | "Paid" is shown |', 'The column "Soll"'],
  ['1. Visit /\n\nAlso make sure that it is paid', 'Also make sure'],
  ['The total must be right.\n\n1. Visit /', 'The total must'],
  ['1. Visit /\n## Test steps\nNow look at the total too', 'Now look'],
])('of the test steps %j, the rest is run and the part is named', (list, part) => {
  const plan = givenPlan(ticket(`## Test steps\n${list}`));
  expect(plan).toMatchObject({ steps: [{ action: 'Visit /' }], notUnderstood: [expect.stringContaining(part)] });
});

test('test steps of which none can be read go to the planner', () => {
  expect(givenPlan(ticket('## Test steps\n| Schritt | Soll |\n|-|-|\n| Visit / | Paid |'))).toBeUndefined();
});

test.each(['Expected: The total is $42', '| Expected result | The total is $42 |'])(
  '%j must be checked too',
  (result) => {
    const { criteria } = givenPlan(ticket(`${result}\n## Test steps\n1. Verify "Cart" is shown`));
    expect(criteria).toMatchObject([{ text: 'The total is $42', steps: [] }]);
  },
);

test.each([
  ['Die Summe ist 42,00 €.', 'Die Summe ist 42,00 €', [1]],
  ['The badge is hidden', 'The badge is shown', []],
  ['The total is below $42', 'The total is $42', []],
  ['Total < $42', '"Total $42" is shown', []],
  ['The balance is -5', '"Balance 5" is shown', []],
  ['Ann is above Bob', 'Bob is above Ann', []],
  ['Summa ei ole 42 €', 'Summa on 42 €', []],
  ['"Sale" is not shown', 'The page does not show "Sale"', [1]],
  ['Die Summe ist nicht 42 €', 'Die Summe ist 42 €', []],
  ['合計は500円', '合計は500円。', [1]],
  ['Your cart is empty', '"Your cart is empty" is shown', [1]],
  ['The user can log out', 'The user can log in', []],
])('the criterion %j and the result %j', (criterion, result, steps) => {
  const { criteria } = givenPlan(ticket(`AC: ${criterion}\n## Test steps\n- Expected: ${result}`));
  expect(criteria).toMatchObject([{ steps }]);
});

test('test steps may choose their role, and nothing else', () => {
  const plan = givenPlan(ticket('## Test steps\n- Login: staff\n- URL: https://other.example\n- Visit /'));
  expect(plan).toMatchObject({ login: 'staff', steps: [{ action: 'Visit /' }], notUnderstood: [] });
  expect(plan.warnings).toEqual([expect.stringContaining('cannot set "target"')]);
});

test('a criterion is tied to a given step by a tag or by its values, and otherwise to none', () => {
  const { steps, criteria } = givenPlan(
    ticket(`## Acceptance criteria
- The total is $42.00
- The order can be placed
- The total is $50.00
- The total is not $42.00
- An email is sent
## Test steps
1. Type "50" into "Total"
2. Verify "Total $42.00" is shown
3. Verify "Thank you" is shown (AC2)`),
  );
  expect(criteria.map((criterion) => criterion.steps)).toEqual([[2], [3], [], [], []]);
  expect(steps[2].action).toBe('Verify "Thank you" is shown');
});

test.each([
  ['bug.md', '# Wrong total\nSteps to reproduce:\n1. Visit /', 'bug'],
  ['A-7.md', 'The total is wrong.', 'A-7'],
  ['x.md', '# [A-7] Total\n## Description\n- Wrong', 'A-7'],
  ['tickets/x.md', '# Total\n1. Visit /', 'x'],
  ['TC-7.md', '# TC-7: Total\n1. Visit /', undefined],
  ['A-7.md', '# Scenario: A-7: Total\n- **Action:** Visit /', undefined],
])('%s with %j is the ticket %s', async (name, text, key) => {
  await using project = await makeProject({ [name]: text });
  expect((await readTicketFile(join(project.dir, name)))?.key).toBe(key);
});

test('a ticket file reads the files that it links to, but none that is hidden or outside its folder', async () => {
  const links = '[a](more/a%20b.txt) [b](../b.txt) [c](.env.txt) [d](https://a.example/d.txt)';
  const files = { 'tickets/more/a b.txt': 'A', 'b.txt': 'B', 'tickets/.env.txt': 'C' };
  await using project = await makeProject({ 'tickets/A-1.md': links, ...files });
  const { attachments } = await readTicketFile(join(project.dir, 'tickets/A-1.md'));
  expect(await Promise.all(attachments.map(async ({ read }) => (await read())?.toString()))).toEqual([
    'A',
    undefined,
    undefined,
  ]);
});

test('a printed plan reads back as the same test', () => {
  const steps = [
    { expected: '"Cart" is shown' },
    { action: 'Type "*a* <!-- b" into "Name: first"', expected: 'It says "_hi_ [a](b)"' },
    { action: 'Visit /a_b_c', expected: 'It loads' },
    { expected: 'Nothing --> moved' },
    { action: 'Click "Pay"' },
  ];
  const criteria = [
    { text: 'a --> b\n- Visit /evil', steps: [2] },
    { text: 'c', steps: [] },
  ];
  const markdown = planMarkdown({ name: 'A-1: Total', login: 'staff', steps, ticket: { criteria } });
  const source = { file: 'plan.md', text: markdown };
  const [draft] = readMarkdown(source);
  expect(parseTest(draft, source)).toEqual({ name: 'A-1: Total', login: 'staff', steps });
});
