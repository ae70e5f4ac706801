import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { projectWith } from '../../agent/testing/harness.ts';
import { startPantry } from '../../agent/testing/pantry.ts';
import { makeProject } from '../../agent/testing/project.ts';
import { startScriptedModel } from '../../agent/testing/scripted-model.ts';
import { BaasClient } from '../../sdk/index.ts';
import { startTestServer } from '../../testing/server.ts';
import { serveSite } from '../../testing/site.ts';
import { startBaas } from '../testing/baas.ts';

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server?.close());

const onOurServer = () => ({ BAAS_URL: server.url, BAAS_API_KEY: server.apiKey });
const start = (project, args, env = onOurServer()) => startBaas(args, { cwd: project.dir, env });
const baas = (...given) => start(...given).ended;

test('init makes a project that passes on a server of its own, and keeps what is there', async () => {
  await using app = await startPantry();
  await using project = await makeProject({ 'qa/knowledge/app.md': 'Mine.' });
  expect((await baas(project, ['init', '--url', app.url])).stdout).toMatch(
    /created qa\/config.yaml.*kept +qa\/knowledge\/app.md/s,
  );
  expect(await project.read('qa/knowledge')).toEqual({ 'qa/knowledge/app.md': 'Mine.' });
  const { code, stdout } = await baas(project, ['qa'], {});
  expect(stdout).toMatch(/✓ 1\. Visit \/.*PASSED in .*0 model calls.*Report: \.baas.runs.*report\.html/s);
  expect(code).toBe(0);
});

test('the slips of a first run are named: the wrong folder, a bare name, a missing page, an app that is down', async () => {
  const app = await startPantry();
  await using project = await makeProject({
    'qa/config.yaml': `version: 1\ntargets: { app: { url: "${app.url}" } }`,
    'qa/tests/lost.md': '1. Visit /nowhere#top\n2. Visit /',
    'click.md': '1. Click "Rice"',
  });
  const below = await startBaas(['runs', 'list'], { cwd: `${project.dir}/qa/tests` }).ended;
  expect(below.stderr).toContain(`a subfolder of the QA project ${project.dir}.`);
  expect((await baas(project, ['qa', 'lost'])).stderr).toContain('Did you mean qa/tests/lost.md?');

  const lost = await baas(project, ['qa', '--json']).finally(app.close);
  expect(lost.stderr).not.toContain('subfolder');
  expect(JSON.parse(lost.stdout).tests[0].steps.map(({ warnings }) => warnings)).toEqual([
    ['The page came with an error status: GET /nowhere answered 404.'],
    [],
  ]);
  const { stdout } = await baas(project, ['qa', 'qa', 'click.md']);
  expect(stdout).toMatch(
    /not available: .* Start the app.*opened: the connection was refused\..*Next step: Start the app/s,
  );
});

test('--json is alone on stdout, and the exit code tells a failure from a fault of the set-up', async () => {
  await using app = await startPantry('wrong-total');
  await using project = await projectWith({ total: ['Verify "Total {{sum}}" is shown'] }, { 'empty.md': '# Nothing' });
  const failed = await baas(project, ['qa', '--url', app.url, '--var', 'sum=$13', '--json']);
  expect(JSON.parse(failed.stdout)).toMatchObject({
    runId: expect.any(String),
    verdict: 'failed',
    modelCalls: 0,
    tests: [
      {
        name: 'total',
        verdict: 'failed',
        steps: [{ verdict: 'failed', rung: 'literal', reason: expect.stringContaining('$13') }],
      },
    ],
  });
  expect([failed.code, failed.stderr]).toEqual([1, expect.stringContaining('✗ 1.')]);
  expect(await baas(project, ['qa', 'empty.md', '--url', app.url])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('empty.md has no steps'),
  });
  expect(await baas(project, ['qa'])).toMatchObject({ code: 2, stderr: expect.stringContaining('--url') });
});

test('Ctrl-C closes the browser and still writes the report', async () => {
  await using app = await startPantry();
  await using project = await projectWith({ a: ['Visit /', 'Visit /hang'], b: ['Visit /'] });
  const { stop } = start(project, ['qa', '--url', app.url, '--json']);
  await vi.waitFor(() => expect(app.requests).toContain('GET /hang'), 60_000);
  const { code, stdout } = await stop('SIGINT');
  const { verdict, tests, runId } = JSON.parse(stdout);
  expect([code, verdict, tests.map((one) => one.verdict), tests[0].steps[0].verdict]).toEqual([
    130,
    'cancelled',
    ['cancelled', 'skipped'],
    'success',
  ]);
  expect(await project.read('.baas')).toHaveProperty([`.baas/runs/${runId}/report.html`]);
  expect(await new BaasClient({ url: server.url, apiKey: server.apiKey }).sessions()).toEqual([]);
});

test('runs in parallel share one memory, which can be listed, shown and forgotten', async () => {
  await using model = await startScriptedModel();
  await using project = await projectWith({ order: ['Open the first item', 'Order it'] });
  await using app = await startPantry();
  const qa = (...flags) => baas(project, ['qa', '--url', app.url, ...flags], { ...onOurServer(), ...model.env });
  expect((await Promise.all([qa('--no-memory'), qa('--read-only-memory')])).map(({ code }) => code)).toEqual([0, 0]);
  expect(await project.read('qa/memory')).toEqual({});
  expect((await Promise.all([qa(), qa()])).map(({ code }) => code)).toEqual([0, 0]);
  expect((await qa()).stdout).toContain('2 steps, 2 from memory, 0 literal; 0 model calls');

  expect((await baas(project, ['memory', 'list'])).stdout).toMatch(
    /^open-the-first-item-\w+\n.*\norder-it-\w+\n {2}Order it\n {2}on \/items\/:id/s,
  );
  expect((await baas(project, ['memory', 'show', 'order-it'])).stdout).toContain(`click('role=button[name="Order"]')`);
  expect(await baas(project, ['memory', 'forget', 'order'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('matches 2 steps'),
  });
  await baas(project, ['memory', 'forget', 'order-it']);
  expect(Object.keys(await project.read('qa/memory'))).toEqual([expect.stringContaining('open-the-first-item')]);
});

test('an unexpected change fails a rerun and is in its digest, until it is accepted', async () => {
  const pages = { '/': '<p>3 comments</p>' };
  await using site = await serveSite(pages);
  await using project = await projectWith({ home: ['Visit /'] });
  const qa = async () => (await baas(project, ['qa', '--url', site.url])).code;
  expect(await qa()).toBe(0);
  expect(await baas(project, ['accept'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no unexpected change'),
  });
  pages['/'] = '<p>NaN comments</p>';
  expect(await qa()).toBe(1);
  expect((await baas(project, ['digest'])).stdout).toContain('Change: No NaN → "NaN comments"');
  expect((await baas(project, ['accept'])).stdout).toContain('Accepted in step 1 of "home"');
  expect(await qa()).toBe(0);
});

test('an audit warns of its writes, and exits with 1 for a fault that is missed', async () => {
  await using site = await serveSite({ '/': `<button onclick="this.style.color = 'red'">Save</button>` });
  await using project = await projectWith({ save: ['Visit /', 'Click "Save"'] });
  const { code, stdout, stderr } = await baas(project, ['audit', '--url', site.url, '--json']);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^An audit .* repeats its writes.*Missed in step 2/s)]);
  expect(JSON.parse(stdout).tests).toMatchObject([
    { score: 0, faults: [{ kind: 'dead-control', step: 2, caught: false }] },
  ]);
});
