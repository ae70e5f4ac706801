import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { reply, serveSite } from '../../testing/site.ts';
import { auditTests } from '../index.ts';
import { projectWith, useAgent } from '../testing/harness.ts';
import { makeProject } from '../testing/project.ts';
import { readTestFile } from '../tests/files.ts';
import { appendSteps } from './append-steps.ts';
import { faultsFor } from './faults.ts';

const { client, run } = useAgent();

/** It greets by what was typed, whatever the server has kept. */
function serveProfile({ isOnce = false } = {}) {
  let name = '';
  const script = `fetch('/name', { method: 'POST', body: new URLSearchParams({ name: field.value }) })
    .then((answer) => out.textContent = answer.ok ? 'Hello ' + field.value : 'Sorry')`;
  return serveSite({
    '/': (...exchange) =>
      reply(
        `<label>Name <input id="field"></label><p id="out">Hello ${name}</p><button onclick="${script}">Save</button>`,
      )(...exchange),
    async '/name'(request, response) {
      const status = isOnce && name ? 409 : 200;
      name = new URLSearchParams(await text(request)).get('name');
      reply('{}', { status, 'content-type': 'application/json' })(request, response);
    },
  });
}

const rename = [
  'Visit /',
  'Type "Zoë & {{unique}}" into "Name"',
  'Click "Save"',
  'Verify "Hello Zoë & {{unique}}" is shown',
];

async function audit(project, app, options = {}) {
  const { audit, report } = await auditTests({
    projectDir: project.dir,
    targets: ['qa'],
    url: app.url,
    client: client(),
    env: {},
    ...options,
  });
  const [first] = audit.tests;
  return { ...first, report, caught: Object.fromEntries(first.faults.map(({ kind, caught }) => [kind, caught])) };
}

test('a test that never reads back misses a lost write, and the fix closes that gap', async () => {
  await using project = await projectWith({ '<rename>': rename });
  await using app = await serveProfile();
  const files = await project.read('qa');
  const weak = await audit(project, app);
  expect(weak.caught).toEqual({
    'lost-write': false,
    'refused-write': true,
    'dropped-field': false,
    'altered-field': false,
    'dead-control': true,
  });
  expect(weak).toMatchObject({
    score: 0.4,
    faults: [{ step: 3, advice: expect.stringContaining('Reload') }, {}, {}, {}, {}],
  });
  expect(await readFile(weak.report, 'utf8')).toMatch(/catch 2 of 5 faults[\s\S]*&lt;rename&gt;/);
  expect(await project.read('qa')).toEqual(files);

  expect(await audit(project, app, { fix: true })).toMatchObject({
    score: 1,
    added: ['Reload', 'Verify "Zoë & {{unique}}" is shown'],
  });
  expect((await run(project, { app })).first).toMatchObject({ verdict: 'passed', steps: { length: 6 } });
});

test('a test that reloads catches stale and altered reads too', async () => {
  await using project = await projectWith({ rename: [...rename, 'Reload', rename.at(-1)] });
  await using app = await serveProfile();
  expect(await audit(project, app)).toMatchObject({ score: 1, caught: { 'stale-read': true, 'altered-read': true } });
});

test('a test that cannot be repeated is reported as that, and catches nothing', async () => {
  await using project = await projectWith({ rename });
  await using app = await serveProfile({ isOnce: true });
  expect(await audit(project, app)).toMatchObject({
    score: null,
    faults: [],
    problem: expect.stringContaining('cannot be repeated'),
  });
});

test.each([
  ['a.md', '# A\r\n1. Visit /\r\n2. Click "Save"\r\n', '# A\r\n1. Visit /\r\n2. Click "Save"\r\n3. Reload\r\n'],
  [
    'a.md',
    '# A\n- **Action:** Save\n- **Expected:** Done\n# B\n- Save',
    '# A\n- **Action:** Save\n- **Expected:** Done\n- **Action:** Reload\n# B\n- Save',
  ],
  [
    'a.md',
    '# A\n| # | Action | Expected |\n|-|-|-|\n| 1 | Save | Done |',
    '# A\n| # | Action | Expected |\n|-|-|-|\n| 1 | Save | Done |\n| 2 | Reload |  |',
  ],
  [
    'a.yaml',
    'name: A\nsteps:\n  - action: Save\n    expected: Done\n',
    'name: A\nsteps:\n  - action: Save\n    expected: Done\n  - action: Reload\n',
  ],
  ['a.yaml', 'name: A\nsteps: [Visit /, Save]\n', undefined],
])('a step is added to %s in the form of its own: %j', async (name, before, after) => {
  await using project = await makeProject({ [`qa/${name}`]: before });
  const [first] = await readTestFile(`${project.dir}/qa/${name}`, project.dir);
  expect(await appendSteps(project.dir, first, ['Reload'])).toBe(after !== undefined);
  expect(await project.read('qa')).toEqual({ [`qa/${name}`]: after ?? before });
});

test('a path with a stray percent sign gets its faults', () => {
  const write = {
    method: 'POST',
    url: 'http://app.test/off/half%/7',
    sent: '',
    reply: { status: 200, headers: {}, body: '' },
  };
  const [lost] = faultsFor([{ number: 1, hasClicked: false, hasTriggered: true, typed: [], exchanges: [write] }]);
  expect(lost).toMatchObject({ kind: 'lost-write', fault: { path: '/off/half%/*' } });
});
