import { expect, test, vi } from 'vitest';
import { markdown, projectWith, useAgent } from './testing/harness.ts';
import { startPantry } from './testing/pantry.ts';
import { startScriptedModel } from './testing/scripted-model.ts';

const { run, client } = useAgent();

const add = (name) => [`Type "${name}" into "Name"`, 'Click "Add item"'];
const signIn = ['Visit /account', 'Type "{{secret:PANTRY_PASSWORD}}" into "Password"', 'Click "Sign in"'];
const verdicts = ({ tests }) => tests.map(({ name, verdict }) => `${name} ${verdict}`);
const post = (name) =>
  `evaluateJS("fetch('/api/items', {method: 'POST', body: JSON.stringify({name: '" + ${name} + "', price: 1})}).then(() => true)");`;

test.concurrent('a suite runs in order in one browser, and skips the rest after a failure', async () => {
  await using project = await projectWith(
    {
      'z-in': [...signIn, 'Verify "Hello, cook" is shown'],
      'a-still-in': ['Verify "Hello, cook" is shown', 'Reload', 'Verify "Hello, cook" is shown'],
      wrong: ['Verify "Goodbye" is shown'],
      never: ['Visit /orders'],
      alone: ['Visit /account', 'Verify "Hello, cook" is not shown'],
    },
    {
      'qa/suites/account.yaml':
        'suite: Account\ntests: [z-in.md, tests/a-still-in.md, ../tests/wrong.md, qa/tests/never.md]',
    },
  );
  const result = await run(project);
  expect(verdicts(result)).toEqual([
    'z-in passed',
    'a-still-in passed',
    'wrong failed',
    'never skipped',
    'alone passed',
  ]);
  expect(result.tests[3]).toMatchObject({ suite: 'Account', reason: expect.stringContaining('"wrong"') });
  expect(result.pantry.requests).not.toContain('GET /orders');
  expect(result.verdict).toBe('failed');
});

test.concurrent("a suite's tests share their values, and the export of the last does it all again", async () => {
  await using app = await startPantry();
  const suite = `# Suite: Stock\n- **Setup:** seed.js\n\n## Scenario: Add\n1. ${add('N {{unique}}').join('\n2. ')}\n\n## Scenario: Find\n1. Reload\n2. Verify "N {{unique}}" is shown\n3. Verify "{{seeded}}" is shown`;
  const seed = `const name = 'S ' + getValue('unique');\n${post('name')}\nremember('seeded', name);`;
  await using project = await projectWith({}, { 'qa/suites/stock.md': suite, 'qa/seed.js': seed });
  const result = await run(project, { app, targets: ['stock'] });
  expect(result.tests.map(({ verdict, reason }) => reason ?? verdict)).toEqual(['passed', 'passed']);
  const { program, browser } = result.tests[1].export;
  await client().run(program, { ...browser, timeout: '1m' });
  expect(new Set(app.items.map(({ name }) => name)).size).toBe(6);
});

test.concurrent("an error that one test of a suite expects is not the next one's fault", async () => {
  const suite = `suite: S\ntests:\n  - name: a\n    expectErrors: /api/items\n    steps: ['Click "Add item"']\n  - name: b\n    steps: [Reload]\n  - name: c\n    steps: ['Click "Add item"']`;
  await using project = await projectWith({}, { 'qa/s.yaml': suite });
  expect(verdicts(await run(project, { switches: ['500'] }))).toEqual(['a passed', 'b passed', 'c failed']);
});

test.concurrent('a suite is started again from its first test, and only the one that failed is flaky', async () => {
  await using app = await startPantry('wrong-total');
  await using project = await projectWith(
    { a: ['Visit /orders'], b: ['Visit /', 'Verify "Total $13" is shown'] },
    { 'qa/s.yaml': 'tests: [a.md, b.md]' },
  );
  const onEvent = ({ type, attempt }) => type === 'suiteStarted' && attempt === 2 && app.on.clear();
  const { tests, verdict } = await run(project, { app, retries: 1, onEvent });
  expect(tests.map(({ flaky, failure }) => [flaky, failure?.class])).toEqual([
    [false, undefined],
    [true, 'flake'],
  ]);
  expect([verdict, app.requests.filter((request) => request === 'GET /orders').length]).toEqual(['passed', 2]);
});

test.concurrent('workers run at most so many at once, log in once, and keep the order of the record', async () => {
  const names = ['a', 'b', 'c', 'd', 'e'];
  await using project = await projectWith(
    Object.fromEntries(names.map((name) => [name, ['Visit /account', 'Verify "Hello, cook" is shown']])),
    { 'qa/logins/cook.md': markdown('cook', ...signIn), 'qa/tests/0.yaml': 'parallel: false\nsteps: [Visit /]' },
    'targets: {app: {url: "http://app.test", login: cook}}\nlogins: {cook: {test: logins/cook.md}}',
  );
  const running = new Set();
  const beside = [];
  const onEvent = ({ type, testIndex }) => {
    if (type === 'testStarted') beside[testIndex] = running.add(testIndex).size;
    if (type === 'testFinished') running.delete(testIndex);
  };
  const result = await run(project, { parallel: true, onEvent });
  expect(verdicts(result)).toEqual(['0', ...names].map((name) => `${name} passed`));
  expect(beside).toEqual([1, 1, 2, 3, 3, 3]);
  expect(result.pantry.requests.filter((request) => request === 'POST /account')).toHaveLength(1);
});

test.concurrent('teardowns follow a failure, a failed setup, a timeout and a stop, and change no verdict', async () => {
  const yaml = (name, more) => `teardown: |\n  ${post(`'after ${name}'`)}\n${more}`;
  await using app = await startPantry();
  await using project = await projectWith(
    {},
    {
      'qa/1.yaml': yaml('failure', `steps: ['Verify "Caviar" is shown']`),
      'qa/2.yaml': yaml('setup', `setup: throw new Error('no seed')\nsteps: [Visit /orders]`),
      'qa/3.yaml': yaml('timeout', `timeout: 15s\ncommandTimeout: 1m\nsteps: ['Verify "Caviar" is shown']`),
      'qa/4.yaml': `teardown: throw new Error('stuck')\nsteps: ['Verify "Rice" is shown']`,
      'qa/5.yaml': yaml('stop', `commandTimeout: 1m\nsteps: ['Verify "Caviar" is shown']`),
    },
  );
  const stop = new AbortController();
  const onEvent = ({ type, testIndex }) => type === 'stepStarted' && testIndex === 4 && stop.abort();
  const { tests } = await run(project, { app, onEvent, signal: stop.signal });
  expect(tests.map(({ verdict }) => verdict)).toEqual(['failed', 'broken', 'timeout', 'passed', 'cancelled']);
  expect([tests[1].reason, tests[3].warnings[0]]).toEqual([
    expect.stringContaining('no seed'),
    expect.stringContaining('stuck'),
  ]);
  expect(app.items.slice(2).map(({ name }) => name)).toEqual([
    'after failure',
    'after setup',
    'after timeout',
    'after stop',
  ]);
  expect(app.requests).not.toContain('GET /orders');
});

test.concurrent('quarantine fails no run, but does not excuse the tests that it kept from running', async () => {
  await using project = await projectWith(
    { listed: ['Verify "Caviar" is shown'], good: ['Visit /'], after: ['Visit /'] },
    {
      'qa/s.yaml': `suite: S\ntests:\n  - {name: bad, quarantine: See SHOP-1, steps: ['Verify "Caviar" is shown']}\n  - after.md`,
    },
    'quarantine: [tests/listed.md]',
  );
  const result = await run(project, { workers: 3 });
  expect([result.verdict, ...verdicts(result)]).toEqual([
    'broken',
    'bad failed',
    'after skipped',
    'good passed',
    'listed failed',
  ]);
  expect(result.first).toMatchObject({
    quarantined: true,
    quarantineReason: 'See SHOP-1',
    failure: { class: 'app_bug' },
  });
  expect(result.warnings).toEqual([expect.stringContaining('kept 1 test of the suite "S" from running')]);
  expect((await run(project, { targets: ['qa/tests/good.md', 'qa/tests/listed.md'] })).verdict).toBe('passed');
});

test.concurrent('tags choose tests, and take a suite whole', async () => {
  const tagged = (tags) => `# T\n- Tags: ${tags}\n1. Visit /`;
  await using project = await projectWith(
    { plain: ['Visit /'] },
    {
      'qa/a.md': tagged('@Smoke @slow'),
      'qa/b.md': tagged('smoke'),
      'qa/c.md': tagged('cart'),
      'qa/s.yaml': '[plain.md, c.md]',
    },
  );
  const files = async (options) => (await run(project, options)).tests.map(({ source }) => source.location);
  expect(await files({ tags: ['SMOKE'], skipTags: ['slow'] })).toEqual(['qa/b.md']);
  expect(await files({ tags: ['cart,none'] })).toEqual(['qa/tests/plain.md', 'qa/c.md']);
  await expect(files({ tags: ['smok'] })).rejects.toMatchObject({ hint: 'These tests have: cart, slow, smoke.' });
});

test.concurrent('a suite gives its model and limits to the tests that have none', async () => {
  await using usual = await startScriptedModel();
  await using other = await startScriptedModel();
  const step = (name) => `steps: ['Add "${name}" to the pantry']`;
  await using project = await projectWith(
    {},
    {
      'qa/s.yaml': `suite: S\nmodel: other\nmaxActions: 1\ntests:\n  - {maxActions: 5, ${step('Oats')}}\n  - {${step('Figs')}}`,
    },
    `model: usual\nmodels: {usual: {url: "${usual.url}"}, other: {url: "${other.url}"}}`,
  );
  const { tests } = await run(project, { model: usual });
  expect(tests.map(({ verdict, reason }) => reason ?? verdict)).toEqual([
    'passed',
    expect.stringContaining('limit of 1 actions'),
  ]);
  expect([usual.requests.length, other.requests.length > 0]).toEqual([0, true]);
});

test.concurrent('products keep memory and knowledge apart, and a run that mixes them is refused', async () => {
  await using app = await startPantry();
  await using model = await startScriptedModel();
  const onTarget = (target, name) => `target: ${target}\nsteps: ['Add "${name}" to the pantry']`;
  await using project = await projectWith(
    {},
    {
      'qa/a.yaml': onTarget('shop', 'Oats'),
      'qa/b.yaml': onTarget('depot', 'Figs'),
      'qa/knowledge/retail/app.md': 'Retail only.',
      'qa/knowledge/trade/app.md': 'Trade only.',
    },
    `targets:\n${['shop: retail', 'staging: Retail', 'depot: trade'].map((pair) => `  ${pair.replace(': ', `: {url: "${app.url}", product: `)}}`).join('\n')}`,
  );
  const go = (options) => run(project, { app, model, url: undefined, ...options });
  await expect(go({})).rejects.toThrow(
    'A run tests one product, but "a" is for the product retail and "b" is for the product trade.',
  );
  await expect(go({ target: 'staging' })).rejects.toThrow('"b" is for the product trade');
  expect(await project.read('.baas')).toEqual({});

  expect(await go({ product: 'retail' })).toMatchObject({
    product: 'retail',
    rungs: ['written'],
    tests: [{ target: 'shop' }],
  });
  expect((await go({ product: 'retail', target: 'staging' })).rungs).toEqual(['remembered']);
  const asked = model.requests
    .splice(0)
    .map(({ prompt }) => prompt)
    .join();
  expect([asked.includes('Retail only.'), asked.includes('Trade only.')]).toEqual([true, false]);
  expect((await go({ product: 'trade' })).rungs).toEqual(['written']);
  expect(
    Object.keys(await project.read('qa/memory'))
      .map((path) => path.split('/')[2])
      .sort(),
  ).toEqual(['retail', 'trade']);
});

test.concurrent.each([
  ['suite: S\ntests: []', 'has no tests'],
  ['tests: [nowhere.md]', 'lists "nowhere.md", where there is no test'],
  ['tests: [s.yaml]', 'which is a suite'],
  ['tests: [{test: a.md, retries: 2}]', '"retries" is not known'],
  ['tests: [a.md, {test: a.md, login: cook}]', 'differ in their login: none, cook'],
  ['setup: missing.js\ntests: [a.md]', 'there is no setup program missing.js'],
  ['teardown: |\n  reload();\n  clik("x");\ntests: [a.md]', /line 2 of the teardown program.*clik/],
])('a wrong suite is refused before anything runs: %j', async (suite, message) => {
  await using project = await projectWith({ a: ['Visit /'] }, { 'qa/s.yaml': suite });
  const onEvent = vi.fn();
  await expect(run(project, { onEvent })).rejects.toThrow(message);
  expect(onEvent).not.toHaveBeenCalled();
});
