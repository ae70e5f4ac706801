import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { markdown } from '../../agent/testing/harness.ts';
import { startPantry } from '../../agent/testing/pantry.ts';
import { startScriptedModel } from '../../agent/testing/scripted-model.ts';
import { BaasClient } from '../../sdk/index.ts';
import { patiently, serveGate } from '../../server/http/testing/api.ts';
import { reply, serveSite } from '../../testing/site.ts';
import { useVisitor } from '../testing/console.ts';
import { startQaServer } from '../testing/qa-server.ts';

const visit = useVisitor();

/** The next request with this method reaches the server, and its answer does not reach the page. */
const loseNextAnswer = (page, method) =>
  page.evaluateJS(`{
    const real = fetch;
    window.fetch = async (url, init) => {
      const reply = await real(url, init);
      if (init.method !== '${method}') return reply;
      window.fetch = real;
      throw new TypeError('Failed to fetch');
    };
    null
  }`);

test("a run's page has the worst test first and open, with counts that filter", async () => {
  await using site = await serveSite({
    '/': '<h1>Plants</h1><a href="/stock.csv">Export</a>',
    '/stock.csv': reply('fern,3', { 'content-disposition': 'attachment' }),
  });
  const server = await startQaServer({
    'qa/tests/a.md': markdown('Passes', 'Click "Export"'),
    'qa/tests/b.md': markdown('Needs words read', 'Water the driest plant'),
    'qa/tests/c.md': markdown('Fails', 'Verify "Cactus" is shown'),
  });
  const page = await visit(server, 'qa');
  await page.tab('Project tests');
  await page.fill('label=Address of the app', site.url);
  await page.button('Start the run');
  await page.assertText('role=alert', 'Tick the tests to run.');
  await page.check('role=checkbox[name="All 3 files"]');
  await page.goTo('Runs');
  await page.goBack();
  await page.assertChecked('role=checkbox[name="All 3 files"]');
  await page.button('Start the run');

  await page.assertText('role=group[name="Tests by verdict"]', '1 failed 1 broken 1 passed');
  expect(await page.getTexts('.test h2')).toEqual(['Fails', 'Needs words read', 'Passes']);
  expect(await page.getTexts('.test[open] h2')).toEqual(['Fails']);
  await page.button('Report');
  const report = Buffer.from((await page.waitFileDownload()).bytes).toString();
  expect([report.includes(`base64,${btoa('fern,3')}`), report.includes('./files/')]).toEqual([true, false]);
  await page.button('1 broken');
  await page.assertCount('.test', 1);
  await page.assertText('.test summary', 'No model is configured');
  await page.click('.test summary');
  await page.assertText('.step summary', 'Needs a model');
});

test('a run whose answer was lost begins once, is under no verdict while it runs, and has no figures', async () => {
  await using gate = await serveGate();
  const server = await startQaServer();
  const page = await visit(server, 'qa');
  await page.fill('role=textbox[name="Steps"]', 'Visit /held');
  await page.fill('label=Address of the app', gate.url);
  await loseNextAnswer(page, 'POST');
  await page.button('Start the run');
  await page.assertText('role=alert', 'may have begun');
  await page.button('Start the run');
  await page.assertText('.step.running', 'Visit /held');
  await page.goTo('Runs');
  await page.assertCount('tbody tr', 1);
  await page.selectOption('label=Verdict', 'Cancelled');
  await page.assertText('main', 'No run has that verdict');

  await page.goBack();
  await page.button('Cancel the run');
  await page.assertText('.facts .badge', 'Cancelled');
  await page.goTo('Runs');
  await page.assertValue('label=Verdict', 'cancelled');
  await page.goTo('Tests');
  await page.assertText('tbody', 'Cancelled');
  await page.assertNoText('tbody', '0%');
});

test('a save whose answer was lost is no conflict with the next', async () => {
  const server = await startQaServer({ 'qa/knowledge/app.md': '# App\n' });
  const page = await visit(server, 'knowledge');
  const field = 'label=Text of qa/knowledge/app.md';
  await page.fill(field, '# App\n\nOne.');
  await loseNextAnswer(page, 'PUT');
  await page.button('Save');
  await page.assertText('role=alert', 'does not answer');
  await page.fill(field, '# App\n\nOne. Two.');
  await page.button('Save');
  await page.assertHidden('text=Not saved');
  expect((await server.project.read('qa/knowledge'))['qa/knowledge/app.md']).toContain('One. Two.');
});

test('Save login says what it would replace, and Cancel keeps that', async () => {
  let held: (() => void)[] | undefined;
  await using site = await serveSite({
    '/'({ headers }, response) {
      const answer = () =>
        response.setHeader('content-type', 'text/html').end(headers.cookie ? '<button>Log out</button>' : '<p>Who?');
      if (held) held.push(answer);
      else answer();
    },
  });
  const server = await startQaServer();
  const client = new BaasClient(server);
  const session = await client.createSession();
  await session.navigate(site.url);
  const page = await visit(server, `sessions/${session.id}`);
  await page.waitVisible('.screen img');
  async function beginSaving(user) {
    await session.evaluateJS(`document.cookie = 'user=${user}'`);
    await page.button('Save login');
    await page.fill('label=Role', 'sso');
    await page.press('Enter');
  }
  await beginSaving('customer');
  await page.assertText('main', 'The login is saved.');
  const saved = await server.project.read('.baas/logins');

  held = [];
  await beginSaving('staff');
  await page.assertText('role=dialog', 'This replaces the login sso');
  await expect.poll(() => held.length, patiently).toBe(2);
  await page.button('Cancel');
  await page.assertHidden('role=dialog');
  for (const answer of held.splice(0)) answer();
  held = undefined;
  await expect.poll(async () => (await client.sessions()).length, patiently).toBe(1);
  await page.goTo('Setup');
  await page.assertText('role=region[name="Logins"]', 'sso');
  expect(await server.project.read('.baas/logins')).toEqual(saved);
});

test('Setup tells of models among which none is the default, and New run lets one be chosen', async () => {
  await using pantry = await startPantry();
  await using model = await startScriptedModel();
  const small = { url: model.env.OPENAI_BASE_URL, keyVariable: 'MODEL_KEY', model: model.env.OPENAI_MODEL };
  const config = { learn: false, video: false, models: { large: { provider: 'ollama', model: 'any' }, small } };
  const server = await startQaServer({ 'qa/config.yaml': stringify(config) }, { MODEL_KEY: model.env.OPENAI_TOKEN });
  const page = await visit(server, 'setup');
  await page.assertText('.line:has-text("Not working")', 'Add "model: large"');
  await page.goTo('New run');
  await page.assertText('main', 'No model is chosen');
  await page.selectOption('role=combobox[name="Model"]', 'small');
  await page.assertNoText('main', 'No model is chosen');
  await page.fill('role=textbox[name="Steps"]', 'Open the first item');
  await page.fill('label=Address of the app', pantry.url);
  await page.button('Start the run');
  await page.assertText('.test', 'Passed');
  expect(model.requests).not.toEqual([]);
});

test('Setup calls neither a server without a browser ready, nor a model that answers wrongly working', async () => {
  await using model = await startScriptedModel({
    instead: ({ name }) => (name === 'ready' ? { ready: false } : undefined),
  });
  const page = await visit(
    await startQaServer({}, model.env, { BROWSER_EXECUTABLE: process.execPath, LOG_LEVEL: 'silent' }),
    'setup',
  );
  await page.assertText('role=region[name="Server"]', 'Its browser did not start');
  await page.assertText('role=region[name="Server"] >> .badge', 'Not ready');
  await page.button('Try them');
  await page.assertText('.line:has-text("Not working")', 'answered false');
});

test('Memory says which wordings are forgotten together', async () => {
  const entry = (step, more) =>
    `${stringify({ version: 2, kind: 'step', step, pattern: step, page: { route: '/', screen: '' }, learnedIn: { test: 'Buy', step: 1 }, program: 'reload()', checks: [], ...more })}...\n`;
  const files = {
    'qa/memory/a.yaml': entry('fill the cart'),
    'qa/memory/b.yaml': entry('fill the basket', { sameAs: 'fill the cart' }),
  };
  const page = await visit(await startQaServer(files), 'memory');
  await page.click('summary:has-text("fill the cart")');
  await page.button('Forget');
  await page.assertText('role=dialog', 'fill the basket');
  await page.click('role=dialog >> role=button[name="Forget"]');
  await page.assertText('main', 'Nothing is remembered yet');
});

test('the list of tests names the tickets of a suite without asking their tracker', async () => {
  await using gate = await serveGate();
  const suite = { 'qa/suites/release.yaml': 'name: Release\ntests: [SHOP-1]' };
  const server = await startQaServer(suite, { JIRA_URL: `${gate.url}/held`, JIRA_TOKEN: 'any' });
  expect((await server.api.call('/api/qa/test-files')).body).toMatchObject([{ suite: 'Release', names: ['SHOP-1'] }]);
  expect(gate.visits).toEqual([]);
});
