// Fail before, pass after: the built command and two builds of the shop, with stand-ins for the trackers and the model.
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { makeProject } from '../../agent/testing/project.ts';
import { answer, reproduction, startPlanner, step } from '../../agent/tickets/testing/scripted-planner.ts';
import { startForge } from '../../examples/github/index.ts';
import { plainText, startJira } from '../../examples/jira/index.ts';
import { exampleTicket } from '../../examples/jira/tickets.ts';
import { startShop } from '../../examples/shop/index.ts';
import { startTestServer } from '../../testing/server.ts';
import { serveSite } from '../../testing/site.ts';
import { baas } from '../testing/baas.ts';

let server;
let fixed;
let old;
beforeAll(async () => {
  [server, fixed, old] = await Promise.all([startTestServer(), startShop(), startShop({ bugs: ['wrong-total'] })]);
});
afterAll(() => Promise.all([server.close(), fixed.close(), old.close()]));

async function setUp(tracker, { planner, config = '' } = {}) {
  const model = await startPlanner({ planner });
  const project = await makeProject({ 'qa/config.yaml': `commandTimeout: 1s\nvideo: false\nlearn: false\n${config}` });
  onTestFinished(() => Promise.all([tracker.close(), model.close(), project[Symbol.asyncDispose]()]));
  const env = { ...tracker.env, ...model.env, BAAS_URL: server.url, BAAS_API_KEY: server.apiKey };
  return { model, project, qa: (...args) => baas(['qa', ...args], { cwd: project.dir, env }) };
}

test('a blind plan is made again, the fix is shown side by side, and the kept test catches the bug', async () => {
  const forge = await startForge('gitea');
  const issue = forge.repository.addIssue({ title: 'Wrong total', body: `At /products/101, ${reproduction}.` });
  const blind = answer({ steps: [step('Visit /cart', '"Your cart is empty" is shown')] });
  const planner = ({ prompt }) => (prompt.includes('Your last plan') ? undefined : blind);
  const { project, qa } = await setUp(forge, { planner });
  const { code, stdout } = await qa('acme/shop#1', '--url', fixed.url, '--before', old.url, '--keep');
  expect(stdout).toMatch(
    /passed on the old build[\s\S]*failed on the old build[\s\S]*Kept as qa\/tests\/acme-shop-1\.md/,
  );
  expect([code, issue.state]).toEqual([0, 'closed']);
  expect(issue.comments[0].body).toMatch(
    /\| ❌ Failed at step 5\..*24\.00.* \| ✅ Passed \|\n\| !\[.*before.* \| !\[.*screenshot/,
  );
  expect(issue.assets).toHaveLength(3);
  expect(Object.keys(await project.read('qa/tests'))).toEqual(['qa/tests/acme-shop-1.md']);
  const rerun = JSON.parse((await qa('--url', old.url, '--json')).stdout);
  expect(rerun).toMatchObject({ verdict: 'failed', tests: [{ reason: expect.stringMatching(/^Step 5/) }] });
  expect(rerun.tests[0].steps[3]).toMatchObject({ rung: 'remembered', modelCalls: 0 });
});

test('a test that passes on both builds leaves the ticket open, is not kept, and is planned twice at most', async () => {
  const forge = await startForge('github');
  const issue = forge.repository.addIssue({ title: 'Wrong total' });
  const planner = () => answer({ steps: [step('Visit /cart', '"Your cart is empty" is shown')] });
  const config = `targets: { shop: { url: "${fixed.url}", before: "${old.url}" } }`;
  const { model, project, qa } = await setUp(forge, { planner, config });
  await qa('acme/shop#1', '--keep');
  await qa(`${forge.url}/acme/shop/issues/1`);
  expect([issue.state, model.asked('planner').length, await project.read('qa/tests')]).toEqual(['open', 2, {}]);
  expect(issue.comments[1].body).toContain('because the test passes on the old build too');
});

test('an old build that does not let the test in shows no bug', async () => {
  const forge = await startForge();
  const issue = forge.repository.addIssue({
    body: '## Test steps\n1. Visit /cart\n2. Verify "Your cart is empty" is shown',
  });
  const refuse = (_request, response) =>
    response.writeHead(403, { 'content-type': 'text/html' }).end('<h1>No entry</h1>');
  await using wall = await serveSite({ '/': refuse, '/cart': refuse });
  await (await setUp(forge)).qa('acme/shop#1', '--url', fixed.url, '--before', wall.url);
  expect([issue.state, issue.comments[0].body]).toEqual([
    'open',
    expect.stringContaining('Its first page answered 403'),
  ]);
});

test('an old build that is down shows nothing, and what could prove nothing is refused', async () => {
  const jira = await startJira();
  const issue = jira.site.addIssue(exampleTicket('SHOP-166'));
  const gone = await startShop();
  await gone.close();
  const { qa } = await setUp(jira);
  await qa('SHOP-166', '--url', fixed.url, '--before', gone.url);
  expect(issue.status).toBe('In QA');
  expect(plainText(issue.comments[0].body)).toMatch(/the old build could not be tested[\s\S]*Not tested/);
  expect((await qa('SHOP-166', '--url', fixed.url, '--before', fixed.url)).stderr).toContain('are both');
  expect((await qa('SHOP-166', '--url', fixed.url, '--keep')).stderr).toContain('Name that build with --before.');
});
