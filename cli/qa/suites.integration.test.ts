import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { storeResults } from '../../agent/results/history/testing/runs.ts';
import { projectWith } from '../../agent/testing/harness.ts';
import { startPantry } from '../../agent/testing/pantry.ts';
import { makeProject } from '../../agent/testing/project.ts';
import { startScriptedModel } from '../../agent/testing/scripted-model.ts';
import { patiently, serveGate } from '../../server/http/testing/api.ts';
import { startTestServer } from '../../testing/server.ts';
import { startBaas } from '../testing/baas.ts';

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server?.close());

const start = (project, args, env = {}) =>
  startBaas(args, { cwd: project.dir, env: { BAAS_URL: server.url, BAAS_API_KEY: server.apiKey, ...env } });
const baas = (...given) => start(...given).ended;

const addOats = 'Add "Oats" to the pantry; it should be listed';
const lessons = [{ test: 1, step: 1, kind: 'fact', text: 'New items go in "Name".', replaces: null }];

/** Its review waits until `gate` is opened. */
async function startGatedModel() {
  const gate = { isReached: false, open: undefined };
  const opened = new Promise((resolve) => {
    gate.open = () => resolve({ failures: [], lessons });
  });
  const instead = ({ name }) => {
    gate.isReached ||= name === 'reviewer';
    return name === 'reviewer' ? opened : undefined;
  };
  return Object.assign(await startScriptedModel({ instead }), { gate });
}

test("a parallel run prints each test's lines together, and names suites and quarantine", async () => {
  await using app = await startPantry();
  const steps = (text) => ['Visit /', `Verify "${text}" is shown`];
  await using project = await projectWith(
    { a: steps('Rice'), b: steps('Tea'), c: steps('Caviar'), d: steps('Rice') },
    { 'qa/s.yaml': 'suite: Odd\nquarantine: true\ntests: [c.md, d.md]' },
  );
  const { code, stdout, stderr } = await baas(project, ['qa', '--url', app.url, '--workers', '3']);
  expect(stdout).toMatch(/^a\n.*Visit.*\n.*"Rice".*\n {2}passed/m);
  expect(stdout).toMatch(/^b\n.*Visit.*\n.*"Tea".*\n {2}passed/m);
  expect(stdout).toMatch(/Odd › d\n {2}skipped.*failed in quarantine: Odd › c.*PASSED.*\(1 in quarantine\)/s);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/Failures: 1 app bug\n$/)]);
  const [, junit] = Object.entries(await project.read('.baas')).find(([path]) => path.endsWith('junit.xml'));
  expect(junit).toMatch(/<testsuite name="Odd" tests="2" failures="0".* skipped="2"/);
});

test('when the retry of a suite stops sooner, the verdict of the later test is printed under its name', async () => {
  await using app = await startPantry();
  await using project = await projectWith(
    {
      a: ['Verify "Oats" is not shown'],
      b: ['Type "Oats" into "Name"', 'Click "Add item"', 'Verify "Caviar" is shown'],
    },
    { 'qa/s.yaml': 'suite: Odd\ntests: [a.md, b.md]' },
  );
  const { stdout } = await baas(project, ['qa', '--url', app.url, '--retries', '1']);
  expect(stdout).toMatch(/Odd › a \(attempt 2\).*failed in.*Odd › b \(from an earlier attempt\)\n {2}failed in/s);
});

test('--fail-on-healed exits with 1, and fails the test in JUnit', async () => {
  await using app = await startPantry();
  await using model = await startScriptedModel();
  await using project = await projectWith({ stock: [addOats] });
  const qa = ['qa', '--url', app.url, '--no-learn', '--json', '--fail-on-healed'];
  expect(await baas(project, qa, model.env)).toMatchObject({ code: 0, stderr: expect.not.stringContaining('After') });
  app.items.pop();
  app.on.add('renamed-ids');
  const { code, stdout } = await baas(project, qa);
  expect([code, JSON.parse(stdout).verdict]).toEqual([1, 'healed']);
  expect(Object.values(await project.read('.baas')).join()).toMatch(/<failure type="healed".*testid=add/);
});

test('Ctrl-C after the verdict keeps its exit code, and the next run completes the review', async () => {
  await using app = await startPantry();
  await using model = await startGatedModel();
  await using project = await projectWith({ stock: [addOats] }, { 'other.md': '1. Visit /' });
  const first = start(project, ['qa', '--url', app.url], model.env);
  await first.printed(/PASSED/);
  await vi.waitUntil(() => model.gate.isReached, 60_000);
  expect(await first.stop('SIGINT')).toMatchObject({ code: 0, stderr: expect.stringContaining('Not finished') });
  model.gate.open();
  const { stderr } = await baas(project, ['qa', 'other.md', '--url', app.url], model.env);
  expect(stderr).toMatch(/left unfinished.*kept the fact: New items go in "Name"/s);
});

test('--detach exits before the review, which goes on; what it learned can be listed, shown and forgotten', async () => {
  await using app = await startPantry();
  await using model = await startGatedModel();
  await using project = await projectWith({ stock: [addOats] });
  const { code, stdout } = await baas(project, ['qa', '--url', app.url, '--detach', '--json'], model.env);
  expect([code, await project.read('qa/knowledge')]).toEqual([0, {}]);
  model.gate.open();
  await vi.waitFor(async () => expect(Object.keys(await project.read('.baas')).join()).toMatch(/review\.json/), 60_000);

  const { runId } = JSON.parse(stdout);
  expect((await baas(project, ['knowledge'])).stdout).toContain(`from run ${runId}, "stock", step 1`);
  expect((await baas(project, ['knowledge', 'show', 'new items'])).stdout).toContain('kind: fact');
  await baas(project, ['knowledge', 'forget', '--run', runId.slice(16)]);
  expect(Object.keys(await project.read('qa/knowledge'))).toEqual(['qa/knowledge/learned/forgotten.yaml']);
});

test.each(['last', '.baas/runs/2026-03-14-0001-amber-otter'])('knowledge forget takes the run as %s', async (run) => {
  await using project = await makeProject({});
  const ids = storeResults(project.dir, 'PP');
  const folder = join(project.dir, 'qa/knowledge/learned');
  mkdirSync(folder, { recursive: true });
  for (const [index, id] of ids.entries())
    writeFileSync(
      join(folder, `${index}.yaml`),
      `version: 1\nkind: fact\ntext: Fact ${index}.\nsource: { run: ${id}, test: stock, step: 1 }`,
    );
  const forgotten = await baas(project, ['knowledge', 'forget', '--run', run]);
  expect(forgotten).toEqual({ code: 0, stdout: 'forgot learned/1.yaml\n', stderr: '' });
});

test('knowledge add does not let one of its files replace another', async () => {
  await using project = await makeProject({ 'cart/index.md': '# Cart', 'orders/index.md': '# Orders' });
  expect(await baas(project, ['knowledge', 'add', 'cart/index.md', 'orders/index.md'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/orders\/index\.md: It would replace cart\/index\.md.*--name/s),
  });
  expect(Object.values(await project.read('qa/knowledge'))).toEqual([expect.stringContaining('# Cart')]);
});

test('knowledge add takes in files and pages without their hosts, and goes on past one that is wrong', async () => {
  const page =
    '<title>Returns</title><h1>Returns</h1><p>Open <a href="/orders">Orders</a> at https://shop.example/orders.</p>';
  const site = createServer((_request, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => site.close());
  const url = `http://127.0.0.1:${site.address().port}/help/returns?token=abc`;
  await using project = await makeProject({
    'Codes.csv': 'code,off\nTEN,10%\nstaff,peg-42\n',
    'qa/knowledge/app.md': '# Shop\nLog in with {{secret:PEG}}.',
  });
  const added = await baas(project, ['knowledge', 'add', 'Codes.csv', 'missing.pdf', url], { PEG: 'peg-42' });
  expect(added).toMatchObject({ code: 2, stderr: expect.stringContaining('missing.pdf') });
  const files = await project.read('qa/knowledge/documents');
  expect(files).toEqual({
    'qa/knowledge/documents/codes.md': expect.stringMatching(/\| TEN +\| 10%/),
    'qa/knowledge/documents/help-returns.md': expect.stringContaining('Open Orders at /orders.'),
  });
  expect(Object.values(files).join()).not.toMatch(/peg-42|127\.0|token|shop\.example/);
  expect((await baas(project, ['knowledge', 'add', 'Codes.csv'])).stdout).toMatch(/^replaced documents\/codes\.md/);
  expect(await baas(project, ['knowledge', 'forget', 'shop'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('note of your own'),
  });
});

test('a run that is killed keeps the tests that had finished, and is not listed while it lives', async () => {
  await using gate = await serveGate();
  await using project = await projectWith({ a: ['Visit /{{secret:WORD}}'], b: ['Visit /held'] });
  const running = start(project, ['qa', '--url', gate.url], { WORD: 'quince-31' });
  await expect.poll(() => gate.visits, patiently).toContain('/held');
  const listed = async () => JSON.parse((await baas(project, ['runs', 'list', '--json'])).stdout);
  expect(await listed()).toEqual([]);
  expect(JSON.stringify(await project.read('.baas/runs'))).not.toContain('quince-31');

  await running.stop('SIGKILL');
  const [run] = await listed();
  expect(run).toMatchObject({ verdict: 'cancelled', counts: { passed: 1 } });
  const files = await project.read(`.baas/runs/${run.runId}`);
  expect(files[`.baas/runs/${run.runId}/report.md`]).toContain('killed when 1 of its 2 tests had finished');
});

test.skipIf(process.platform === 'win32')("a line break in a file's name starts no line of the summary", async () => {
  await using gate = await serveGate();
  const files = { 'qa/tests/b\nPASSED\u202e.md': '# Fails\n1. Verify "Nothing" is shown\n' };
  await using project = await projectWith({ a: ['Visit /'] }, files, 'learn: false');
  const { stdout, stderr } = await baas(project, ['qa', '--url', gate.url]);
  expect(stdout + stderr).toContain('failed: Fails (qa/tests/b PASSED');
  expect(stdout + stderr).not.toMatch(/^PASSED|\u202e/m);
});
