import { expect, test } from 'vitest';
import { markdown } from '../../agent/testing/harness.ts';
import { password, startPantry } from '../../agent/testing/pantry.ts';
import { startScriptedModel } from '../../agent/testing/scripted-model.ts';
import { answer, startPlanner, step } from '../../agent/tickets/testing/scripted-planner.ts';
import { startJira } from '../../examples/jira/index.ts';
import { BaasClient, quote } from '../../sdk/index.ts';
import { patiently, serveGate } from '../../server/http/testing/api.ts';
import { serveSite } from '../../testing/site.ts';
import { hostile, useVisitor } from '../testing/console.ts';
import { startQaServer } from '../testing/qa-server.ts';

const visit = useVisitor();
const verdict = '.facts .badge';

async function runSteps(page, url, ...steps) {
  await page.goTo('New run');
  await page.fill('role=textbox[name="Steps"]', steps.join('\n'));
  await page.fill('label=Address of the app', url);
  await page.button('Start the run');
}

test('steps arrive while the run goes on, and it is kept with its evidence and history', async () => {
  await using gate = await serveGate();
  const page = await visit(await startQaServer(), 'runs');
  await page.assertText('main', 'No runs yet');
  await runSteps(page, gate.url, '1. Visit /first', '', '2. Visit /held', '3. Verify "closed" is shown', '4. Reload');
  await page.assertText('.step.running', 'Visit /held');
  await page.assertVisible('.step:has-text("Visit /first") >> role=img[name="Passed"]');
  await page.assertVisible('role=img[name="Live view of the session"]');
  // A page that comes late is told all that has happened.
  await page.reload();
  await page.assertCount('.step', 2);
  gate.open();

  await page.assertText(verdict, 'Failed');
  await page.assertText('.claim', 'closed');
  await page.assertText('.step.skipped', 'Reload');
  const pictureWidth = () => page.evaluateJS(`document.querySelector('.screenshot img')?.naturalWidth`);
  await expect.poll(pictureWidth, patiently).toBe(1280);
  await page.button('Report');
  expect(Buffer.from((await page.waitFileDownload()).bytes).toString()).toContain('Visit /held');

  await page.goTo('Tests');
  await page.click('.row-link');
  await page.assertText('.facts', 'Failing since');
  await page.click('.row-link');
  await page.assertText('.step.skipped', 'Reload');
});

test('an unexpected change is shown before and after, and can be accepted', async () => {
  const pages = { '/': '<p>3 comments</p>' };
  await using site = await serveSite(pages);
  const page = await visit(await startQaServer(), 'qa');
  await runSteps(page, site.url, 'Visit /');
  await page.assertText(verdict, 'Passed');
  pages['/'] = '<p>NaN comments</p>';
  await runSteps(page, site.url, 'Visit /');
  await page.assertText('.claim', 'First pass No NaN Now "NaN comments"');
  await page.button('Accept the change');
  await page.assertText('main', 'Accepted.');
  await runSteps(page, site.url, 'Visit /');
  await page.assertText(verdict, 'Passed');
});

test('a run is listed while it goes on, and can be cancelled', async () => {
  await using gate = await serveGate();
  const server = await startQaServer();
  const page = await visit(server, 'qa');
  await runSteps(page, gate.url, 'Visit /held');
  await page.assertText('.step.running', 'Visit /held');
  await page.goTo('Runs');
  await page.assertText('tbody', 'Running');
  await page.click('.row-link');
  await page.button('Cancel the run');
  await page.assertText(verdict, 'Cancelled');
  expect(await new BaasClient(server).sessions()).toEqual([]);
});

test('what keeps a run from starting is said beside the steps, which stay', async () => {
  const page = await visit(await startQaServer(), 'qa');
  await runSteps(page, 'not an address', 'Visit /');
  await page.assertText('role=alert', '"not an address" is not a web address.');
  await page.assertValue('role=textbox[name="Steps"]', 'Visit /');
  await page.tab('Ticket');
  await page.fill('role=textbox[name="Ticket"]', 'SHOP-1');
  await page.button('Start the run');
  await page.assertText('role=alert', 'JIRA_URL');
});

test("a ticket is tested and answered, and its words and the page's stay text", async () => {
  await using site = await serveSite({
    '/': `<button onclick="go()">Go</button><p></p><script>function go() {
      document.querySelector('p').textContent = ${quote(hostile)}; console.error(${quote(hostile)}) }</script>`,
  });
  await using jira = await startJira();
  const steps = [step('Click "Go"', `"${hostile}" is shown`, [1]), step(null, '"Done" is shown')];
  await using model = await startPlanner({ planner: () => answer({ steps }) });
  const description = `Press Go.\n\n## Acceptance criteria\n- It says ${hostile}`;
  const issue = jira.site.addIssue({ key: 'SHOP-9', summary: hostile, description });
  const page = await visit(await startQaServer({}, { ...jira.env, ...model.env }), 'qa');
  await page.tab('Ticket');
  await page.fill('role=textbox[name="Ticket"]', 'shop-9');
  await page.selectOption('label=Afterwards, in the tracker', 'Only comment');
  await page.fill('label=Address of the app', site.url);
  await page.button('Start the run');

  await page.assertText(verdict, 'Failed');
  await page.assertText('main', 'SHOP-9 has the result as a comment.');
  expect(issue.comments).toHaveLength(1);
  await page.assertText('.test h2', hostile);
  await page.click('.step summary');
  await page.assertText('.evidence >> nth=0 >> pre >> nth=-1', hostile);
  for (const name of ['Runs', 'Tests']) {
    await page.goTo(name);
    await page.assertText('h1', name);
    await page.assertText('.row-link', hostile);
  }
});

test('the setup page tells what is set from what works, and shows no key', async () => {
  await using jira = await startJira();
  await using model = await startScriptedModel({
    instead: ({ name }) => (name === 'ready' ? { ready: true } : undefined),
  });
  const page = await visit(await startQaServer({}, { ...jira.env, ...model.env, JIRA_TOKEN: 'outdated' }), 'setup');
  const states = () => page.getTexts('role=region[name="Services"] >> .badge');
  await expect.poll(states, patiently).toEqual(['Set, not tried', 'Set, not tried', 'Not set up', 'Not set up']);
  expect([model.requests, jira.requests]).toEqual([[], []]);
  await page.button('Try them');
  await expect.poll(states, patiently).toEqual(['Working', 'Not working', 'Not set up', 'Not set up']);
  await page.assertNoText('main', 'outdated');
  await page.assertText('role=region[name="Server"]', 'Its browser is ready');

  const bare = await visit(await startQaServer(), 'setup');
  await bare.assertCount('.badge:has-text("Not set up")', 4);
  const misspelt = await visit(await startQaServer({ 'qa/config.yaml': 'tragets: {}' }), 'setup');
  await misspelt.assertText('role=alert', 'tragets');
});

test('edited knowledge and prompts reach the model, and what it learned can be forgotten', async () => {
  await using pantry = await startPantry();
  const asked = [];
  await using model = await startScriptedModel({ instead: (question) => void asked.push(question) });
  const files = { 'qa/tests/first.md': markdown('First item', 'Open the first item'), 'qa/tests/bad.yaml': 'steps: [' };
  const server = await startQaServer({ ...files, 'qa/config.yaml': 'learn: false' }, model.env);
  const page = await visit(server, 'knowledge');
  await page.button('New note');
  await page.fill('label=Title', 'App');
  await page.button('Create');
  await page.fill('label=Text of qa/knowledge/app.md', '# App\n\nItems are kept in jars.');
  await page.press('ControlOrMeta+s');
  await page.assertText('role=region[name="Editor"]', 'Saved');

  await page.goTo('Prompts');
  await page.click('role=link:has-text("Actor")');
  await page.fill('label=Text of qa/prompts/actor.md', '{{default}}\nMind the lids.');
  // A change outlasts a visit elsewhere.
  await page.goTo('Memory');
  await page.assertText('main', 'Nothing is remembered yet');
  await page.goBack();
  await page.button('Save');
  await page.assertText('role=link:has-text("Actor")', 'Edited');

  await page.goTo('New run');
  await page.tab('Project tests');
  await page.assertText('.test-files', 'Unreadable');
  await page.check('role=checkbox[name="All 1 file"]');
  await page.fill('label=Address of the app', pantry.url);
  await page.button('Start the run');
  await page.assertText(verdict, 'Passed');
  const { system, prompt } = asked.find(({ name }) => name === 'actor');
  expect(system).toMatch(/^You carry out one step[\s\S]*Mind the lids\./);
  expect(system + prompt).toContain('Items are kept in jars.');

  await page.goTo('Memory');
  await page.click('summary:has-text("Open the first item")');
  await page.assertText('.evidence', "remember('item'");
  await page.button('Forget');
  await page.click('role=dialog >> role=button[name="Forget"]');
  await page.assertText('main', 'Nothing is remembered yet');
  expect(await server.project.read('qa/memory')).toEqual({});
});

test('an edit does not overwrite one that was made meanwhile', async () => {
  const server = await startQaServer({ 'qa/knowledge/app.md': '# App\n\nOld.' });
  const page = await visit(server, 'knowledge');
  const field = 'label=Text of qa/knowledge/app.md';
  await page.fill(field, '# App\n\nMine.');
  await server.project.write({ 'qa/knowledge/app.md': '# App\n\nTheirs.' });
  await page.button('Save');
  await page.assertText('role=alert', 'has changed since you opened it');
  await page.assertValue(field, '# App\n\nMine.');
  await page.button('Discard');
  await page.assertValue(field, '# App\n\nTheirs.');
});

test('a person logs in and saves that, and tests use it until it expires', async () => {
  await using pantry = await startPantry();
  const server = await startQaServer();
  const session = await new BaasClient(server).createSession();
  await session.navigate(`${pantry.url}/account`);
  await session.click('label=Password');
  const page = await visit(server, `sessions/${session.id}`);
  await page.waitVisible('.screen img');
  await page.button('Save login');
  await page.fill('label=Role', 'Cook');
  await page.button('Save');
  await page.assertText('role=alert', 'a new browser is not logged in');
  await page.button('Cancel');

  await page.button('Take over');
  await page.sendKeys(`${password}\n`);
  await session.assertText('main', 'Hello, cook');
  await page.button('Save login');
  await page.fill('label=Role', 'Cook');
  await page.button('Save');
  await page.assertText('main', 'The login is saved.');

  await page.goTo('New run');
  await page.selectOption('label=Log in as', 'cook');
  await runSteps(page, pantry.url, 'Visit /account', 'Verify "Hello, cook" is shown');
  await page.assertText(verdict, 'Passed');
  pantry.sessions.clear();
  await runSteps(page, pantry.url, 'Visit /');
  await page.assertText(verdict, 'Broken');
  await page.assertText('.findings', 'has expired');

  await page.goTo('Setup');
  await page.button('Delete the login cook');
  await page.button('Delete');
  await page.assertHidden('role=dialog');
  expect(await server.project.read('.baas/logins')).toEqual({});
});

test('a token without the scope qa is told so, and keeps the other pages', async () => {
  const server = await startQaServer();
  const { token } = (await server.api.call('/api/tokens', { tenant: 'team', scopes: ['browser'] })).body;
  const page = await visit(server, 'runs', { key: token });
  await page.assertText('main', 'Your token does not open this page');
  await page.goTo('Sessions');
  await page.assertText('main', 'No session is open');
});
