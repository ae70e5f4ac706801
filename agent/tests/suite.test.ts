import { expect, test } from 'vitest';
import { loadTests } from '../runner/load-tests.ts';
import { makeProject } from '../testing/project.ts';

const tests = { 'qa/tests/a.md': '# A\n1. Visit /a', 'qa/tests/my b.yaml': 'name: B\ntimeout: 9s\nsteps: [Visit /b]' };

async function load(name, content, targets = [name]) {
  await using project = await makeProject({ ...tests, [name]: content });
  return await loadTests(targets, { projectDir: project.dir, env: {} });
}

const outline = (loaded) => loaded.map(({ suite, name, login }) => `${suite?.name}/${name}/${login}`);

test.each([
  ['qa/s.yaml', 'suite: Shop\nlogin: cook\ntests:\n  - tests/a.md\n  - my b.yaml'],
  ['qa/s.yaml', 'Name: Shop\r\nLogin: cook\r\nTests:\r\n\t- tests\\a.md\r\n\t- file: tests/my b.yaml\r\n'],
  ['qa/s.yaml', 'suite:\n  name: Shop\n  login: cook\n  tests: [tests]'],
  [
    'qa/suites/s.yml',
    'name: Shop\nlogin: cook\ntests:\n  - {name: A, steps: [Visit /a]}\n  - {test: B, steps: [Visit /b]}',
  ],
  ['qa/Shop.suite.yaml', 'login: cook\ntests:\n  - {name: A, steps: [Visit /a]}\n  - {name: B, steps: [Visit /b]}'],
  [
    'qa/s.md',
    '# Suite: Shop\nWhat a cook does.\n\n- **Login:** cook\n\n## Tests\n1. [A](tests/a.md)\n2. [B](tests/my%20b.yaml)',
  ],
  ['qa/s.md', '# Test suite: Shop\n- Login: cook\n- `a.md`\n\n## Scenario: B\n1. Visit /b'],
  ['qa/s.md', 'Suite: Shop\n===\nLogin: cook\n\nA\n---\n1. Visit /a\n\nB\n---\n1. Visit /b'],
  ['qa/s.md', '---\nsuite: Shop\nlogin: cook\n---\n# A\n1. Visit /a\n# B\n1. Visit /b'],
  ['qa/suites/s.md', '# Shop\n- Login: cook\n\n## A\n1. Visit /a\n## B\n1. Visit /b'],
  ['qa/suites/s.md', '# Shop\n- Login: cook\n- a.md\n- my b.yaml'],
])('a suite may be written as %s: %j', async (name, content) => {
  expect(outline(await load(name, content))).toEqual(['Shop/A/cook', 'Shop/B/cook']);
});

test("a test's limits win over its suite's, and those of the list over both", async () => {
  const suite = 'timeout: 5s\ntags: x\ntests: [a.md, my b.yaml, {test: my b.yaml, timeout: 1s, tags: y}]';
  expect((await load('qa/s.yaml', suite)).map(({ timeout, tags }) => [timeout, tags.join()])).toEqual([
    [5_000, 'x'],
    [9_000, 'x'],
    [1_000, 'x,y'],
  ]);
});

test('a test of a suite runs alone only when it is named', async () => {
  const names = async (targets) =>
    outline(await load('qa/s.yaml', 'tests: [a.md]', targets)).map((line) => line.slice(0, -10));
  expect(await names(['qa', 'qa/s.yaml'])).toEqual(['s/A', 'undefined/B']);
  expect(await names(['qa/s.yaml', './qa/tests/a.md'])).toEqual(['s/A', 'undefined/A']);
});

test('several tests in another file stay independent, and "Setup:" with no program stays a step', async () => {
  const loaded = await load(
    'qa/two.md',
    '# One\n- Setup: open the admin page\n- Reload\n# Two\n- **Setup:** `seed.js`\n- Reload',
  );
  expect(loaded.map(({ suite, setup, steps }) => [suite, setup, steps.length])).toEqual([
    [undefined, undefined, 2],
    [undefined, 'seed.js', 1],
  ]);
});
