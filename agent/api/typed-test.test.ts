import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeProject } from '../testing/project.ts';
import { readTestFile } from '../tests/files.ts';
import { stepText } from '../tests/test.ts';
import { writeTypedTest } from './typed-test.ts';

async function read(typed) {
  await using project = await makeProject();
  const { path } = await writeTypedTest(project.dir, typed);
  const [{ name, login, steps }] = await readTestFile(join(project.dir, path), project.dir);
  return { name, login, path, steps: steps.map(stepText) };
}

test('each line is a step, whatever marks it and whatever YAML would make of it', async () => {
  const steps = ['Type "a: b # c" into "Note"', '{{item}} is listed', '1.5 kg is shown', 'true', '-5% is shown'];
  for (const text of [steps.join('\n'), steps.map((step, at) => ` ${at + 1}) ${step} `).join('\r\n\r\n')])
    expect(await read({ text })).toMatchObject({ name: '-5% is shown', steps });
});

test.each([
  ['# Scenario: Pay\n- **Action:** Click "Pay"\n- **Expected:** It is paid', 'Pay'],
  ['---\ntimeout: 90s\n---\n# Pay\n1. Click "Pay"\n   - Expected: It is paid', 'Pay'],
  ['1. Click "Pay"\n   Expected: It is paid', 'Expected: It is paid'],
  ['Click "Pay"\nExpected: It is paid', 'Expected: It is paid'],
  ['# Pay\nClick "Pay"\nExpected: It is paid', 'Pay'],
  ['Click "Pay"\n# by card\nExpected: It is paid', 'Expected: It is paid'],
  ['Pay\n===\n1. Click "Pay"\n# by card\nExpected: It is paid', 'Pay'],
  ['# Pay\n\nFor the till.\n\n- Click "Pay"\n- Expected: It is paid', 'Pay'],
  ['#\u00a0Pay\n-\u00a0Click\u00a0"Pay"\n-\u00a0Expected:\u00a0It is paid', 'Pay'],
  ['# Pay\n| Action | Expected |\n|---|---|\n| Click "Pay" | It is paid |', 'Pay'],
])('a test in Markdown is read as one: %j', async (text, name) => {
  const steps = ['Click "Pay" → It is paid'];
  expect(await read({ text })).toMatchObject({ name, steps });
  expect(await read({ text, name: 'Mine', login: 'cook' })).toMatchObject({ name: 'Mine', login: 'cook', steps });
});

test.each([
  '# Two caps\nVisit /cart\nClick "Add"\n- Verify "Oops" is not shown',
  '# Two caps\n1. Visit /cart\n\nClick "Add"\n\n2. Verify "Oops" is not shown',
])('a bare step among listed ones is not left out: %j', async (text) => {
  expect((await read({ text })).steps).toEqual(['Visit /cart', 'Click "Add"', 'Verify "Oops" is not shown']);
});

test('a field that is not known is refused, and not run', async () => {
  await expect(read({ text: '**Locale:** de-DE\nReload' })).rejects.toThrow('"Locale" is not a field');
});

test('a name keeps its file when its steps change, and never leaves the folder', async () => {
  const [first, second] = await Promise.all(['Reload', 'Go back'].map((text) => read({ text, name: '../../Pay' })));
  expect(first.path).toMatch(/^\.baas\/typed\/pay-\w{6}\.yaml$/);
  expect(second.path).toBe(first.path);
});
