import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadTests } from '../runner/load-tests.ts';
import { makeProject } from '../testing/project.ts';
import { readTestFile } from './files.ts';
import { stepText } from './test.ts';

async function read(name, content) {
  await using project = await makeProject({ [name]: content });
  return await readTestFile(join(project.dir, name), project.dir);
}

const steps = [{ action: 'Visit /' }, { action: 'Click "Add"', expected: 'The cart holds a cap' }];

test.each([
  ['a.md', '# Buy\n1. Visit /\n<<<<<<< HEAD\n2. Click "A"\n=======\n2. Click "B"\n>>>>>>> main\n', 3],
  ['a.md', '# Buy\r\n```\r\n<<<<<<< quoted\r\n```\r\n1. Visit /\r\n>>>>>>> half resolved\r\n', 6],
  ['a.yaml', '```yaml\nsteps:\n<<<<<<< HEAD\n- Visit /\n=======\n>>>>>>> main\n```', 3],
])('a merge conflict in %s is named with its line (%#)', async (name, content, line) => {
  await expect(read(name, content)).rejects.toThrow(`${name}:${line} has a merge conflict.`);
});

describe('Markdown', () => {
  const usual =
    '# Scenario: Buy\n- **Action:** Visit /\n- **Action:** Click "Add"\n- **Expected:** The cart holds a cap\n';

  test.each([
    ['the usual form', usual],
    ['a BOM and CRLF', `\ufeff${usual.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${usual}`, 'utf16le')],
    [
      'no bold, other case',
      '# scenario: Buy\n* ACTION: Visit /\n* action : Click "Add"\n* expected result: The cart holds a cap',
    ],
    [
      'the colon outside the bold',
      '## Buy\n+ __Action__: Visit /\n+ **Action**: Click "Add"\n+ *Expected:* The cart holds a cap',
    ],
    ['pasted bullets', 'Scenario: Buy\n•\tVisit /\n• Click\u00a0"Add"\n• Expected: The cart holds a cap'],
    [
      'numbers and a nested result',
      'Buy\n===\n\n1) Visit /\n\n2) Click `Add`\n   - Expected: The cart\n     holds a cap',
    ],
    ['tasks', '# Test 4: Buy\n- [x] Visit /\n- [ ] Click "Add"\n\nExpected: The cart holds a cap'],
    ['sections', '# Buy\n## Steps\n1. Visit /\n2. Click "Add"\n## Expected results\n- The cart holds a cap'],
    [
      'a table',
      '# Buy\n\n| # | Action | Expected |\n|---|---|---|\n| 1 | Visit / | - |\n| 2 | Click "Add" | The cart holds a cap |',
    ],
    ['steps as headings', '# Buy\n## Step 1: Visit /\n## Step 2: Click "Add"\nExpected: The cart holds a cap'],
    [
      'comments and code',
      '# Buy\n<!-- - Click "No" -->\n```\n- nor this\n```\n- Visit /\n- Click "Add"\n- Then: The cart holds a cap',
    ],
  ])('reads %s', async (_form, content) => {
    expect(await read('t.md', content)).toMatchObject([{ name: 'Buy', steps }]);
  });

  test('Windows-1252 keeps its quotes and its euro sign', async () => {
    const [{ steps }] = await read('t.md', Buffer.from('- Verify \x93\x805\x94 is shown', 'latin1'));
    expect(steps).toEqual([{ action: 'Verify “€5” is shown' }]);
  });

  test('reads settings, from front matter too, and keeps preconditions out of the steps', async () => {
    const [found] = await read(
      'cart.md',
      '---\ntarget: staging\n---\n- **Objective:** Totals add up\n- **Login:** none\n- Tags: a, b\n- Timeout: 2 min\n- Variables:\n  - name = Ann\n\n## Preconditions\n- The cart is empty\n\n## Steps\n1. Visit /',
    );
    expect(found).toMatchObject({
      name: 'cart',
      target: 'staging',
      objective: 'Totals add up',
      login: 'none',
      tags: ['a', 'b'],
      timeout: 120_000,
      variables: { name: 'Ann' },
      notes: 'The cart is empty',
      steps: [{ action: 'Visit /' }],
    });
  });

  test('what is nested under a step is part of it, and markup in quotes is text', async () => {
    const [{ steps, name }] = await read(
      't.md',
      '# T\n1. Fill in:\n   - Name: Ann\n   - Role: admin\n2. Type "**a_b_**" into **Note**',
    );
    expect(name).toBe('T');
    expect(steps).toEqual([{ action: 'Fill in: Name: Ann; Role: admin' }, { action: 'Type "**a_b_**" into Note' }]);
  });

  test('a label that is a verb stays a check', async () => {
    const [{ steps }] = await read('t.md', '1. Visit /\n2. **Verify** the total is right\n3. Verify: the tax is right');
    expect(steps).toEqual([
      { action: 'Visit /' },
      { action: 'Verify the total is right', expected: 'the tax is right' },
    ]);
  });

  test('scenarios are tests, and the parts of one are not', async () => {
    const tests = await read(
      't.md',
      '# Cart\nLogin: staff\n## Scenario: A\n### Start\n- a\n### End\n- b\n## Scenario: B\n- c',
    );
    expect(tests.map(({ name, steps, login }) => [name, steps.length, login])).toEqual([
      ['A', 2, 'staff'],
      ['B', 1, 'staff'],
    ]);
    expect(await read('t.md', '# Buy\n## Browse\n1. a\n## Pay\n2. b')).toHaveLength(1);
  });

  test.each(['', '# Buy\nJust words.', '# Scenario: A\n- a\n# Scenario: B\n- **Objective:** x'])(
    'no steps in %j',
    async (content) => {
      await expect(read('empty.md', content)).rejects.toMatchObject({
        message: expect.stringMatching(/^empty\.md(:3: "B")? has no steps/),
        hint: expect.stringContaining('1. Visit /'),
      });
    },
  );
});

describe('every part of a file has a role', () => {
  const textsOf = async (content, name = 't.md') =>
    (await read(name, content)).flatMap((one) => one.steps.map(stepText));

  test.each([
    [
      '| Test Step | Test Data | Test Result |\n|-|-|-|\n| Type into "Count" | 3 | It is $9 |',
      ['Type into "Count": 3 → It is $9'],
    ],
    [
      '| No. | Step Description | Expected Output | Result |\n|-|-|-|-|\n| 1 | Reload | — | Pass |\n\n| 2 | Pay | 5 | Fail |',
      ['Reload', 'Pay → 5'],
    ],
    ['Action | Expected result(s)\n--- | ---\nClick "a\\|b" | One<br>two', ['Click "a|b" → One two']],
    [
      '| Action | Expected |\n|-|-|\n| 「保存」を押す | 合計は500円 |\n| Lösche „X_y_“ | ー |',
      ['「保存」を押す → 合計は500円', 'Lösche „X_y_“'],
    ],
    ['# カート\n合計を確認します。\n1. カートを開く\n2．**合計**：500円', ['カートを開く', '合計：500円']],
    ['# T\nVisit /\nVerify "A" is shown\n- Reload\nGo back', ['Visit /', 'Verify "A" is shown', 'Reload', 'Go back']],
    [
      '1. Put a cap in\nthe cart\n2. > 5 are left\n3. 2*3*4 is 24',
      ['Put a cap in the cart', '> 5 are left', '2*3*4 is 24'],
    ],
    ['1. Pay\n## Expected\n- Priority: High', ['Pay → Priority: High']],
    ['1. Fill in:\n   - Summary: Late', ['Fill in: Summary: Late']],
    ['1. Pay\n\nNotes:\n- It is slow\n\n2. The total is 5', ['Pay', 'The total is 5']],
    ['1. Pay\n\nExpected: It is paid\n---', ['Pay → It is paid']],
  ])('%j is run whole', async (content, texts) => {
    expect(await textsOf(content)).toEqual(texts);
  });

  test.each([
    ['# T\n| Action | Soll |\n|-|-|\n| Pay | Paid |', ':2: The column "Soll" is not known'],
    ['| Schritt | Erwartet |\n|-|-|\n| a | b |', ':1: The table with the columns "Schritt", "Erwartet"'],
    ['| Action | Expected |\n|-|-|\n| Click a|b | Paid |', ':3: "Paid" is in no named column'],
    ['# T\nOpen the cart\n- Reload', ':2: "Open the cart" could be a step or a note'],
    ['---\nlogin: a\n---\n<!-- a\nb -->\n- Pay\n\nDie Summe ist 5.', ':8: "Die Summe ist 5." could be a step'],
    ['- **Locale:** de-DE\n- Reload', ':1: "Locale" is not a field'],
    ['- **Bildschirm:** klein\n- Reload', ':1: "Bildschirm" is not a field'],
    ['- Pay\n- Priority: High', ':2: "Priority: High" could be a fact'],
    ['- Pay\n## Comments\n- Click "Add"', ':3: "Click "Add"" reads as a step'],
    ['# T\n- Pay\n## Postconditions\nThe order exists.', ':3: "Postconditions" has no steps'],
    ['# Scenario: T\n- Pay\n## The order exists', ':3: "The order exists" is a heading with nothing'],
    ['- Pay\n```\n- Reload', ':2: "```" begins a code block'],
    ['- Variables:\n  - code =\n- Pay', ':2: variables.code: it is empty'],
  ])('%j is refused', async (content, message) => {
    await expect(read('t.md', content)).rejects.toThrow(`t.md${message}`);
  });

  test('notes go to the model and are listed as not run', async () => {
    const [found] = await read(
      't.md',
      '# T\n**ID:** TC-1\n\nFor the till.\n## Preconditions\n- Visit /\n## Steps\n1. Pay\n\n> Slow\n\n```\nlog\n```',
    );
    const notes = ['ID: TC-1', 'For the till.', 'Visit /', 'Slow', 'log'];
    expect(found).toMatchObject({ steps: [{ action: 'Pay' }], notes: notes.join('\n'), notesNotRun: notes });
  });

  test('what stands under a heading without steps holds for the tests below it', async () => {
    const tests = await read('t.md', '## A\n- Pay\n## Staff\nLogin: staff\n### B\n- Pay\n## C\n- Pay');
    expect(tests.map(({ login }) => login)).toEqual([undefined, 'staff', undefined]);
  });

  test('no key of YAML is left out, and a number after a hash is no comment', async () => {
    const yaml =
      'id: 7\nsteps:\n  - Open bug #3\n  - action: Type into "Count"\n    test data: 3\n    expected: -\n    note: Slow';
    expect(await textsOf(yaml, 't.yaml')).toEqual(['Open bug #3', 'Type into "Count": 3']);
    expect(await read('t.yaml', yaml)).toMatchObject([{ notesNotRun: ['id: 7', 'Slow'] }]);
    await expect(read('t.yaml', 'steps: [Pay]\nsamples: a')).rejects.toThrow('t.yaml:2: "samples" is not known');
  });

  test.each(['a.feature', 'a.csv', 'a.xlsx'])(
    '%s is read in a folder of tests, but not among the files',
    async (name) => {
      await using project = await makeProject({ 'qa/tests/t.md': '- Pay', [`qa/files/${name}`]: 'a' });
      const load = () => loadTests(['qa'], { projectDir: project.dir });
      expect(await load()).toHaveLength(1);
      await project.write({ [`qa/tests/${name}`]: 'a' });
      await expect(load()).rejects.toThrow(`qa/tests/${name}`);
    },
  );
});

describe('YAML', () => {
  test('reads any letter case, and a bare list', async () => {
    const yaml = 'Name: Buy\nSTEPS:\n\t- Visit /\n\t- Action: Click "Add"\n\t  Expected_Result: The cart holds a cap';
    expect(await read('t.yaml', yaml)).toMatchObject([{ name: 'Buy', steps }]);
    expect(await read('t.yml', '- Visit /')).toMatchObject([{ name: 't', steps: [{ action: 'Visit /' }] }]);
  });

  test('sentences that YAML would cut, split or refuse are read whole', async () => {
    const lines = [
      'Verify "Total: $5" is shown',
      'Open "Bug #3"',
      '"Saved" is shown',
      '{{name}} is listed',
      'Fill in the form: all of it',
    ];
    const [found] = await read(
      't.yaml',
      `variables: {zip: 007}\nsteps:\n${lines.map((line) => `  - ${line}\n`).join('')}  - expected: "A: b" is shown # why`,
    );
    expect(found.steps).toEqual([...lines.map((action) => ({ action })), { expected: '"A: b" is shown' }]);
    expect(found.variables).toEqual({ zip: '007' });
  });

  test('every expected result of a list is kept', async () => {
    const [{ steps }] = await read('t.yaml', 'steps:\n  - action: Pay\n    expected: [One, Two]');
    expect(steps).toEqual([{ action: 'Pay', expected: 'One' }, { expected: 'Two' }]);
  });

  test.each([
    ['name: A', /t\.yaml has no steps/],
    ['steps:\n  - action: Pay\n    expceted: Paid', /steps\.1: "expceted" is not known/],
    ['steps: [a\nname: b', /t\.yaml is not valid YAML.*line 2/],
    ['timeout: 30\nsteps: [a]', /timeout: expected a time with its unit/],
  ])('refuses %j', async (yaml, message) => {
    await expect(read('t.yaml', yaml)).rejects.toThrow(message);
  });
});

test('a folder gives its tests in order, each once, and not the other parts of qa/', async () => {
  const files = [
    'qa/10.md',
    'qa/2.md',
    'qa/deep/a.yaml',
    'qa/README.md',
    'qa/config.yaml',
    'qa/knowledge/app.md',
    'qa/logins/a.md',
  ];
  await using project = await makeProject(Object.fromEntries(files.map((name) => [name, '- Visit /'])));
  const context = { projectDir: project.dir };
  expect((await loadTests(['qa', 'qa/2.md'], context)).map(({ source }) => source.location)).toEqual([
    'qa/2.md',
    'qa/10.md',
    'qa/deep/a.yaml',
  ]);
  await expect(loadTests(['nowhere'], context)).rejects.toThrow('There is no file or folder "nowhere"');
});

test.each([
  ['- Click "Save"\n- **Expected error:** "Name is required"', /:3: "Expected error" could be a result or a setting/],
  ['1. Click "Save"\n\nExpected errors:\n- Name is required', /:4: "Expected errors" could be/],
  ['## Preconditions\n- Signed out\n\n1. Open the shop\n## Expected result\n- It greets', /:5: .* stands among notes/],
  ['Preconditions:\n- Signed out\n\n- Visit /\n\nExpected: It greets', /:5: .* stands among notes/],
])('what could hide a step or a result is refused: %j', async (text, message) => {
  await using project = await makeProject({ 'a.md': `# A\n${text}` });
  await expect(readTestFile(`${project.dir}/a.md`, project.dir)).rejects.toThrow(message);
});

test('a heading between steps is a step or a note, and a new list ends a note', async () => {
  const text =
    '# Scenario: A\n## Start\n- Visit /\n## Verify "Hi" is shown\n- Reload\n\nNotes:\n- Slow\n\n**Check that:**\n- It greets';
  await using project = await makeProject({ 'a.md': text });
  const [{ steps, notesNotRun }] = await readTestFile(`${project.dir}/a.md`, project.dir);
  expect(steps.map(({ action }) => action)).toEqual(['Visit /', 'Verify "Hi" is shown', 'Reload', 'It greets']);
  expect(notesNotRun).toEqual(['Start', 'Slow', 'Check that:']);
});
