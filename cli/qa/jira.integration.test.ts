// The whole path: the built command, a server, Chrome and the shop, with stand-ins for Jira and the model.
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { makeProject } from '../../agent/testing/project.ts';
import { reproduction, startPlanner } from '../../agent/tickets/testing/scripted-planner.ts';
import { adf, plainText, startJira } from '../../examples/jira/index.ts';
import { exampleTicket } from '../../examples/jira/tickets.ts';
import { startShop } from '../../examples/shop/index.ts';
import { startTestServer } from '../../testing/server.ts';
import { baas } from '../testing/baas.ts';

let server;
let fixed;
let unfixed;
beforeAll(async () => {
  [server, fixed, unfixed] = await Promise.all([startTestServer(), startShop(), startShop({ bugs: ['wrong-total'] })]);
});
afterAll(() => Promise.all([server.close(), fixed.close(), unfixed.close()]));

async function setUp(seed, kind = 'cloud') {
  const files = { 'qa/config.yaml': 'commandTimeout: 2s\nvideo: false' };
  const [jira, model, project] = await Promise.all([startJira(kind), startPlanner(), makeProject(files)]);
  onTestFinished(() => Promise.all([jira.close(), model.close(), project[Symbol.asyncDispose]()]));
  const issue = jira.site.addIssue(seed);
  const settings = { ...jira.env, ...model.env, BAAS_URL: server.url, BAAS_API_KEY: server.apiKey };
  const cli = (args, env) => baas(args, { cwd: project.dir, env: { ...settings, ...env } });
  async function qa(args, shop = fixed) {
    const { code, stdout, stderr } = await cli(['qa', ...args, '--url', shop.url, '--json']);
    expect(stdout, stderr).not.toBe('');
    return { code, stderr, ...JSON.parse(stdout) };
  }
  const writes = () => jira.requests.filter(({ method }) => method !== 'GET');
  return { jira, model, project, issue, cli, qa, writes, said: () => plainText(issue.comments.at(-1).body) };
}

test('an unfixed bug stays open with evidence, its fix closes it, and a retest makes no model call', async () => {
  const { model, issue, qa, said } = await setUp(exampleTicket('SHOP-165'));
  expect(await qa(['SHOP-165'], unfixed)).toMatchObject({ code: 1, verdict: 'failed' });
  expect(issue.status).toBe('In QA');
  expect(said()).toMatch(/^QA failed\. It stopped at step 5 of 5\.[\s\S]*Expected: Total \$42\.00\nActual: .*\$24\.00/);
  const [screenshot, report] = issue.attachments;
  expect(screenshot.bytes.toString('hex', 0, 3)).toBe('ffd8ff');
  expect(String(report.bytes)).toContain('data:image/jpeg');

  expect(await qa(['SHOP-165'])).toMatchObject({ code: 0, publications: [{ state: 'posted', movedTo: 'Done' }] });
  expect(issue.status).toBe('Done');
  expect(said()).toMatch(/^QA passed\.[\s\S]*the total is \$42\.00, shipping included\. \| 5 \| Met/);
  expect([model.asked('planner').length, model.asked('actor').length]).toEqual([1, 1]);

  const requests = model.requests.length;
  expect(await qa(['SHOP-165'])).toMatchObject({ code: 0, modelCalls: 0 });
  expect(model.requests).toHaveLength(requests);
  expect(issue.comments).toHaveLength(3);
});

test('on Data Center, a reproduction that is only in comment 120 is used', async () => {
  const comments = Array.from({ length: 130 }, (_, at) => (at === 119 ? `*Found it:* ${reproduction}` : 'Any news?'));
  const { jira, issue, qa, said } = await setUp({ key: 'SHOP-2', summary: 'Total is off', comments }, 'data-center');
  expect(await qa([`${jira.url}/browse/SHOP-2`], unfixed)).toMatchObject({ code: 1, verdict: 'failed' });
  expect(said()).toContain('|3|Type "2" into "Quantity"|(/) Passed|');
  expect(issue.status).toBe('In QA');
});

test('--jql works through a column, and a ticket that says too little is told what it lacks', async () => {
  const { jira, issue, cli, qa, said } = await setUp(exampleTicket('SHOP-167'), 'scoped');
  const others = ['In QA', 'To Do', 'In QA'].map((status, at) =>
    jira.site.addIssue({ ...exampleTicket('SHOP-166'), key: `SHOP-${at + 1}`, status }),
  );
  const { code, tests } = await qa(['--jql', 'project = SHOP AND status = "In QA"']);
  expect([code, ...tests.map(({ verdict, modelCalls }) => `${verdict} ${modelCalls}`)]).toEqual([
    2,
    'broken 2',
    'passed 0',
    'passed 0',
  ]);
  expect([issue, ...others].map(({ status }) => status)).toEqual(['In QA', 'Done', 'To Do', 'Done']);
  expect(said()).toContain('says too little to test. What is missing:\nWhich page is wrong?\nWhat should it show?');

  expect(await cli(['qa', '--jql', 'project = NONE'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('No ticket matches'),
  });
  expect(await cli(['qa', '--jql', 'project = NONE', '--allow-empty'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^PASSED in .*: no tests$/m),
  });
});

test('--plan-only prints a test that catches the bug without Jira', async () => {
  const { project, cli, qa, writes } = await setUp(exampleTicket('SHOP-165'));
  const { code, stdout } = await cli(['qa', 'SHOP-165', '--url', fixed.url, '--plan-only']);
  expect(code).toBe(0);
  expect(await project.read('.baas/runs')).toEqual({});
  await project.write({ 'qa/tests/SHOP-165.md': stdout });
  const { tests } = await qa(['qa/tests/SHOP-165.md'], unfixed);
  expect(tests).toMatchObject([
    { verdict: 'failed', source: { kind: 'markdown' }, reason: expect.stringMatching(/^Step 5/) },
  ]);
  expect(writes()).toEqual([]);
});

test('a ticket in a file is planned, and nothing is posted', async () => {
  const { jira, project, qa } = await setUp({ key: 'SHOP-9' });
  await project.write({
    'SHOP-9.md': `# Wrong total for /products/101\n## Steps to reproduce\n1. Open a cap and ${reproduction}`,
  });
  expect(await qa(['SHOP-9.md'], unfixed)).toMatchObject({ code: 1, publications: [] });
  expect(jira.requests).toEqual([]);
});

test('--dry-run writes nothing, and --no-transition or the target only comments', async () => {
  const { project, issue, qa, writes } = await setUp(exampleTicket('SHOP-166'));
  expect(await qa(['SHOP-166', '--dry-run'])).toMatchObject({ code: 0, publications: [{ state: 'dry_run' }] });
  expect(writes()).toEqual([]);
  await qa(['SHOP-166', '--no-transition']);
  await project.write({ 'qa/config.yaml': `targets: { shop: { url: "${fixed.url}", transition: false } }` });
  await qa(['SHOP-166']);
  expect([issue.comments.length, issue.status]).toEqual([2, 'In QA']);
});

test('when Jira fails after the run, the verdict stands and runs publish posts it once', async () => {
  const { jira, issue, cli, qa } = await setUp(exampleTicket('SHOP-166'));
  jira.faults.push({ on: /^POST/, answer: 503, headers: { 'retry-after': '0' } });
  const { code, stderr, runId } = await qa(['SHOP-166']);
  expect([code, issue.comments.length]).toEqual([0, 0]);
  expect(stderr).toContain(`baas runs publish ${runId}`);
  expect((await cli(['runs', 'publish', runId])).code).toBe(2);

  jira.faults.length = 0;
  expect(await cli(['runs', 'publish', runId])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Moved to Done.'),
  });
  expect((await cli(['runs', 'publish', 'last'])).stdout).toContain('Posted before.');
  expect([issue.comments.length, issue.status]).toEqual([1, 'Done']);
});

test.each([
  ['SHOP-1', { JIRA_TOKEN: 'wrong' }, 'Jira did not accept the credentials.'],
  ['SHOP-404', {}, 'There is no ticket SHOP-404'],
  ['SHOP-1', { JIRA_URL: '', JIRA_TOKEN: '' }, 'Jira is not set up.'],
  ['https://other.example/browse/SHOP-1', {}, 'the site that is set up for Jira'],
])('%s with %j is refused', async (target, env, message) => {
  const { cli } = await setUp({ key: 'SHOP-1', description: adf('Wrong') });
  expect(await cli(['qa', target, '--url', fixed.url], env)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test("doctor asks Jira and each of the config's models", async () => {
  const { jira, project, cli } = await setUp({ key: 'SHOP-1' });
  const findings = async (env) => {
    const { checks } = JSON.parse((await cli(['doctor', '--json'], env)).stdout);
    return Object.fromEntries(checks.map(({ name, status, detail }) => [name, `${status}: ${detail}`]));
  };
  expect(await findings()).toMatchObject({ jira: expect.stringMatching(/^ok: Jira Cloud at .* of QA account/) });
  jira.site.denied = ['ADD_COMMENTS'];
  expect((await findings()).jira).toMatch(/^fail: .*QA account lacks ADD_COMMENTS/);
  await project.write({ 'qa/config.yaml': 'models: { large: { keyVariable: LARGE_KEY } }' });
  expect(await findings({ JIRA_TOKEN: 'wrong' })).toMatchObject({
    jira: expect.stringMatching(/^fail: Jira did not accept the credentials\. Check JIRA_TOKEN/),
    qa: expect.stringMatching(/^fail: Model "large": .*key is not set/),
  });
});
